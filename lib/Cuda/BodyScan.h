#ifndef CUDA_TIDY_CUDA_BODYSCAN_H
#define CUDA_TIDY_CUDA_BODYSCAN_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallVector.h"
#include <memory>

namespace clang {

class CallExpr;
class Expr;
class FunctionDecl;
class LambdaExpr;
class QualType;
class Stmt;
class ValueDecl;
} // namespace clang

namespace cudatidy {

/// What one pass over a function's body shows.
struct BodyScan {
  /// The variables that are assigned or may have their address taken; null is
  /// `*this`.
  llvm::SmallPtrSet<const clang::ValueDecl *, 8> Modified;
  llvm::SmallVector<const clang::LambdaExpr *, 0> Lambdas;
  llvm::SmallVector<const clang::CallExpr *, 8> Calls;
  unsigned Nodes = 0;
  bool HasLabels = false;
  /// Has a loop that is not plainly counted.
  bool HasOpenLoop = false;
  /// Names threadIdx, or has asm whose result differs between threads.
  bool ReadsThreadState = false;
};

/// Skips the nodes that only wrap another expression.
const clang::Expr *unwrap(const clang::Expr *Node);

bool isWritableReference(clang::QualType Type);

BodyScan scanOf(const clang::Stmt &Node);

/// Whether it ends in a call such as exit or abort.
bool neverReturns(const clang::Stmt *Node);

class BodyScans {
public:
  /// Function must be a definition.
  const BodyScan &of(const clang::FunctionDecl &Function);

private:
  llvm::DenseMap<const clang::FunctionDecl *, std::unique_ptr<BodyScan>> Scans;
};

} // namespace cudatidy

#endif
