#ifndef CUDA_TIDY_LOWERING_LOWERING_H
#define CUDA_TIDY_LOWERING_LOWERING_H

#include "Cuda/Builtins.h"
#include "Cuda/CompileErrors.h"
#include "Cuda/Launches.h"
#include "Lowering/LoweredKernel.h"
#include "Lowering/TypeLayout.h"

namespace cudatidy {

/// Lowers the roots of one translation unit, and holds what they share.
class Lowering {
public:
  Lowering(const clang::ASTContext &AST, BodyScans &Scans,
           const CompileErrors &Errors,
           llvm::ArrayRef<const clang::FunctionDecl *> DeviceFunctions);

  /// Never fails: what is not understood becomes an unknown value or a gap.
  /// The IR is specialised for what Start makes constant.
  std::unique_ptr<LoweredKernel> lower(const clang::FunctionDecl &Root,
                                       const Launch &Start);

  /// Whether the function, or an instantiation of it, was inlined so far.
  bool wasInlined(const clang::FunctionDecl &Function) const {
    return Inlined.contains(Function.getCanonicalDecl());
  }

private:
  friend class Emitter;

  struct Callee {
    std::optional<Builtin> Known;
    Library From = Library::None;
  };
  Callee classify(const clang::FunctionDecl &Function);
  /// Null unless Clang can evaluate the expression.
  const clang::APValue *evaluate(const clang::Expr &Node);
  /// The metadata that ties an instruction to Sites[Index].
  llvm::MDNode *tag(size_t Index);
  void indexSites(LoweredKernel &Kernel) const;

  const clang::ASTContext &AST;
  BodyScans &Scans;
  const CompileErrors &Errors;
  /// What a call through a pointer or a virtual call can reach.
  llvm::ArrayRef<const clang::FunctionDecl *> DeviceFunctions;
  llvm::LLVMContext IR;
  TypeLayout Types;
  unsigned TagKind;
  std::vector<llvm::MDNode *> Tags;
  llvm::DenseMap<const clang::FunctionDecl *, Callee> Callees;
  llvm::DenseSet<const clang::FunctionDecl *> Inlined;
  std::unordered_map<const clang::Expr *, clang::APValue> Constants;
};

} // namespace cudatidy

#endif
