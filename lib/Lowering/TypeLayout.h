#ifndef CUDA_TIDY_LOWERING_TYPELAYOUT_H
#define CUDA_TIDY_LOWERING_TYPELAYOUT_H

#include "clang/AST/ASTContext.h"
#include "llvm/IR/Type.h"
#include <unordered_map>

namespace cudatidy {

/// One scalar inside an object.
struct Leaf {
  uint64_t Offset = 0;
  llvm::Type *Type = nullptr;
};

struct Layout {
  /// 0 if the type is incomplete or has errors.
  uint64_t Bytes = 0;
  unsigned Alignment = 1;
  /// Moving an object scalar by scalar keeps each one's dependence apart.
  llvm::SmallVector<Leaf, 4> Leaves;
  /// Too many scalars, or unknown ones: Leaves is empty.
  bool IsBulk = false;
  bool HasArray = false;
};

/// Sizes and IR types for any Clang type, dependent and broken ones included.
class TypeLayout {
public:
  /// The size given to a type that depends on a template parameter.
  static constexpr unsigned AssumedBytes = 4;

  TypeLayout(const clang::ASTContext &AST, llvm::LLVMContext &IR)
      : AST(AST), IR(IR) {}

  /// Kept in memory and handled by address.
  static bool isAggregate(clang::QualType Type);
  /// How a scalar is held in memory; bool is a byte.
  llvm::Type *scalar(clang::QualType Type);
  const Layout &of(clang::QualType Type);
  std::optional<uint64_t> offsetOf(const clang::FieldDecl &Field);
  std::optional<uint64_t> offsetOf(const clang::CXXRecordDecl &Derived,
                                   const clang::CXXRecordDecl *Base);

private:
  Layout compute(clang::QualType Type);
  void addRecord(Layout &Into, const clang::RecordDecl &Record);
  void add(Layout &Into, clang::QualType Part, std::optional<uint64_t> Offset);

  const clang::ASTContext &AST;
  llvm::LLVMContext &IR;
  std::unordered_map<const clang::Type *, Layout> Layouts;
};

} // namespace cudatidy

#endif
