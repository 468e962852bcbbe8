#ifndef CUDA_TIDY_CUDA_HOSTVALUES_H
#define CUDA_TIDY_CUDA_HOSTVALUES_H

#include "Cuda/BodyScan.h"
#include "llvm/ADT/ArrayRef.h"
#include <array>
#include <optional>

namespace clang {
class ASTContext;
class Expr;
class VarDecl;
} // namespace clang

namespace cudatidy {

/// A host integer, as a constant times values that are not known. Equal
/// pointers among the unknowns stand for equal values.
struct Product {
  int64_t Factor = 1;
  llvm::SmallVector<const void *, 2> Unknowns;

  bool isConstant() const { return Unknowns.empty(); }
  /// The quotient, if Divisor is one of the factors.
  std::optional<Product> dividedBy(const Product &Divisor) const;
  bool operator==(const Product &) const = default;
};

/// Follows host expressions through variables that never change and through
/// parameters on which all callers in the translation unit agree.
class HostValues {
public:
  HostValues(const clang::ASTContext &Context,
             llvm::ArrayRef<const clang::FunctionDecl *> Functions,
             BodyScans &Scans);

  Product integer(const clang::Expr &Value, unsigned Depth = 0);
  std::array<Product, 3> dimensions(const clang::Expr &Value,
                                    unsigned Depth = 0);
  /// The expression that gives Value, with casts and such variables removed.
  const clang::Expr &source(const clang::Expr &Value);
  /// If Value is `a / b`, the two operands.
  std::optional<std::pair<Product, Product>> quotient(const clang::Expr &Value);

private:
  const clang::Expr *onlyAssignment(const clang::VarDecl &Variable);
  bool isFixed(const clang::VarDecl &Variable);
  /// Everything that the variable can be initialised with.
  llvm::SmallVector<const clang::Expr *, 2>
  sources(const clang::VarDecl &Variable);
  std::array<Product, 3> assignedDimensions(const clang::VarDecl &Variable,
                                            unsigned Depth);

  const clang::ASTContext &Context;
  BodyScans &Scans;
  llvm::DenseMap<const clang::FunctionDecl *,
                 llvm::SmallVector<const clang::CallExpr *, 1>>
      Callers;
  llvm::DenseMap<const clang::VarDecl *, Product> Known;
};

} // namespace cudatidy

#endif
