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
  MissingKeywords Unmarked;
  /// The user's declarations that clash with a library's.
  NamePlaces OwnCopies;
  /// A pointer is cast to a smaller integer.
  bool NarrowsPointer = false;
  /// Two declarations clashed; and one of them was in removed.h.
  bool HasNameClash = false, ClashesWithRemoved = false;

private:
  void addToClash(const clang::Diagnostic &Declared);

  struct Declarations {
    NamePlaces Own;
    bool IsWithLibrary = false;
  };
  /// What the last error and its notes have named, if it was a clash.
  std::optional<Declarations> Clash;
};

} // namespace cudatidy

#endif
