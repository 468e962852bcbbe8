#ifndef CUDA_TIDY_CUDA_BUILTINS_H
#define CUDA_TIDY_CUDA_BUILTINS_H

#include "Cuda/Op.h"
#include "clang/AST/Type.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace cudatidy {

/// How a builtin's arguments map to its operation.
enum class Form : uint8_t {
  /// The arguments are the operands.
  Direct,
  /// A warp primitive from before masks: all active lanes take part.
  Maskless,
  /// Returns its first argument.
  Identity,
  Multiply,
  Minimum,
  Maximum,
  /// The linear thread index modulo, or divided by, the warp size.
  Lane,
  Warp,
  CopyBytes,
  /// Has no effect that a check cares about.
  Ignored,
};

struct Builtin {
  Operation What;
  Form Arguments = Form::Direct;
  /// Its result is 0 or 1.
  bool IsTest = false;

  /// Whether its result does, even for arguments that all threads share.
  bool differsBetweenThreads() const {
    return Arguments == Form::Lane || Arguments == Form::Warp ||
           What.Kind == Op::ThreadIdx || What.Kind == Op::Clock ||
           What.Kind == Op::Atomic;
  }
};

/// The meaning of a function that is known by name, whatever its body.
std::optional<Builtin> findBuiltin(const clang::FunctionDecl &Function);

/// A PTX special register, without the percent sign: "tid.x", "laneid".
Builtin findRegister(llvm::StringRef Name);

/// The register behind threadIdx, blockIdx, blockDim, gridDim or a copy.
std::optional<Op> findCoordinates(const clang::Expr &Object);

/// Libraries that are modelled by their documented meaning, not their source.
enum class Library : uint8_t { None, Groups, Cub, LibCuda, Wmma, Standard };
Library libraryOf(const clang::Decl &Declaration);

/// False for system functions that no kernel can call, or whose meaning is
/// known without their source.
bool needsBody(const clang::Decl &Declared);

/// Whether a cub::Block* method has a block barrier inside.
bool cubMethodHasBarrier(llvm::StringRef Class, llvm::StringRef Method,
                         llvm::ArrayRef<clang::TemplateArgument> Arguments);

/// float4, uint3 and the like.
bool isCudaVector(clang::QualType Type);

/// The identifier of a declaration; empty for operators and constructors.
llvm::StringRef nameOf(const clang::NamedDecl *Declaration);

} // namespace cudatidy

#endif
