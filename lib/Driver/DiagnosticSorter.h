#ifndef CUDA_TIDY_DRIVER_DIAGNOSTICSORTER_H
#define CUDA_TIDY_DRIVER_DIAGNOSTICSORTER_H

#include "Driver/UnitCoverage.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "clang/Frontend/CompilerInstance.h"

namespace cudatidy {

/// Hands the checks' warnings to clang-tidy, and keeps the compiler's errors.
class DiagnosticSorter : public clang::tidy::ClangTidyDiagnosticConsumer {
public:
  using ClangTidyDiagnosticConsumer::ClangTidyDiagnosticConsumer;

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  /// Set it once there is one.
  clang::CompilerInstance *Compiler = nullptr;
  std::vector<std::pair<clang::SourceLocation, CompilerError>> Errors;
  /// The first few names that errors say are not declared.
  std::vector<std::string> UnknownNames;
  /// The files and offsets of names that seem to lack the keyword `template`.
  std::set<std::pair<std::string, unsigned>> UnmarkedTemplates;
  /// Two declarations clashed; and one of them was in removed.h.
  bool HasNameClash = false, ClashesWithRemoved = false;

private:
  bool LastWasClash = false;
};

} // namespace cudatidy

#endif
