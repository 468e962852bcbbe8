#ifndef CUDA_TIDY_FACTS_UNITOUTCOME_H
#define CUDA_TIDY_FACTS_UNITOUTCOME_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/JSON.h"
#include <string>
#include <vector>

namespace clang {
class ASTContext;
class Decl;
} // namespace clang

// What a front end may tell and ask the model of a translation unit.
namespace cudatidy {

/// How well one kernel, or one device function that no kernel calls, was
/// understood. All instantiations of a template make one entry.
struct RootCoverage {
  std::string Name;
  clang::SourceLocation Loc;
  bool IsKernel = true;
  /// Why it was only partly analysed; empty if it was analysed in full.
  std::string Gap;
  /// Nothing of it could be analysed.
  bool Lost = false;
  /// The compiler has reported the cause already.
  bool IsGapFromErrors = false;
  /// Functions that it calls and that the unit only declares.
  std::vector<std::string> MissingBodies;
};

/// The structured side of one warning.
struct Evidence {
  std::string Check;
  /// The warning's own location, always a file location.
  clang::SourceLocation Loc;
  std::string Kernel;
  llvm::json::Object Prediction;
};

/// Names the top-level declarations in which to look for kernels and launches.
/// Call it before the checks run. The default is the traversal scope less
/// system headers, which would load the whole of a precompiled header.
void setUserDeclarations(clang::ASTContext &Context,
                         llvm::ArrayRef<clang::Decl *> Declarations);

/// Of a kernel with more instantiations, analyse a few that stand for the rest,
/// and report that as a gap.
void limitInstantiations(clang::ASTContext &Context, size_t Limit);

std::vector<RootCoverage> coverageOf(clang::ASTContext &Context);

/// Valid once the checks have run.
llvm::ArrayRef<Evidence> evidenceOf(clang::ASTContext &Context);

/// Prints what the model concluded about each value of each kernel.
void printModel(clang::ASTContext &Context, llvm::raw_ostream &Out);

} // namespace cudatidy

#endif
