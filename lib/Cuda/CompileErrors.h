#ifndef CUDA_TIDY_CUDA_COMPILEERRORS_H
#define CUDA_TIDY_CUDA_COMPILEERRORS_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/StringSet.h"
#include <map>
#include <optional>
#include <string>

namespace clang {
class Diagnostic;
class FunctionDecl;
} // namespace clang

namespace cudatidy {

/// Whether an error is about code that nvcc accepts, and Clang's recovery keeps
/// all of it.
bool leavesTreeWhole(const clang::Diagnostic &Error);

/// What compile errors did to one function.
struct Damage {
  /// "line 12: use of undeclared identifier 'x'"
  std::string FirstError;
  /// Variables that a dropped statement may have assigned.
  llvm::StringSet<> Suspects;
  /// Braces do not match, so even the nesting is in doubt.
  bool IsMisshapen = false;
};

/// Error recovery can drop a statement and leave no mark in the AST, so the
/// places of errors are kept on the side.
class CompileErrors {
public:
  /// Loc must be a file location.
  void add(clang::SourceLocation Loc, std::string Message) {
    Messages.emplace(Loc, std::move(Message));
  }
  bool empty() const { return Messages.empty(); }
  std::optional<Damage> damageTo(const clang::FunctionDecl &Function) const;

private:
  std::multimap<clang::SourceLocation, std::string> Messages;
};

} // namespace cudatidy

#endif
