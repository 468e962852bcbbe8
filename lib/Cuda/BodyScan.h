#ifndef CUDA_TIDY_CUDA_BODYSCAN_H
#define CUDA_TIDY_CUDA_BODYSCAN_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include <memory>

namespace clang {
class BinaryOperator;
class CallExpr;
class FunctionDecl;
class Stmt;
class ValueDecl;
} // namespace clang

namespace cudatidy {

/// What one pass over a function's body shows.
struct BodyScan {
  /// How often each variable is assigned or may have its address taken.
  llvm::DenseMap<const clang::ValueDecl *, unsigned> Modified;
  /// Each `a = c` and `a.b = c`.
  llvm::SmallVector<const clang::BinaryOperator *, 0> Assignments;
  llvm::SmallVector<const clang::CallExpr *, 8> Calls;
  bool HasLabels = false;
  /// Has a loop that is not plainly counted.
  bool HasOpenLoop = false;
  /// Names threadIdx, or has asm whose result differs between threads.
  bool ReadsThreadState = false;
};

/// The last simple statement in Node, which may be null.
const clang::Stmt *lastOf(const clang::Stmt *Node);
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
