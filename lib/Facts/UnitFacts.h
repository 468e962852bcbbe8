#ifndef CUDA_TIDY_FACTS_UNITFACTS_H
#define CUDA_TIDY_FACTS_UNITFACTS_H

#include "Cuda/CompileErrors.h"
#include "Facts/Facts.h"
#include "Facts/UnitOutcome.h"

namespace cudatidy {

/// All that the checks of one translation unit share.
///
/// It has to see compile errors as they happen, so it stands in front of the
/// compiler's diagnostic consumer. That is also where every check finds it, and
/// what frees it, so nothing is global.
class UnitFacts : public clang::DiagnosticConsumer {
public:
  static UnitFacts &of(clang::DiagnosticsEngine &Compiler);

  /// Before the parse.
  void request(Topic Wanted) { Requested.set(std::to_underlying(Wanted)); }
  void setUserDeclarations(llvm::ArrayRef<clang::Decl *> Declarations) {
    TopLevel = Declarations.vec();
    AreGapsClaimed = true;
  }

  /// The first call analyses the unit. Each kernel's IR is freed before the
  /// next.
  const Facts &facts(clang::ASTContext &Context);
  llvm::ArrayRef<RootCoverage> coverage(clang::ASTContext &Context);
  void print(clang::ASTContext &Context, llvm::raw_ostream &Out);

  /// True just once, so that one check alone reports the gaps; and never for
  /// a front end that names the declarations, since it asks for the coverage.
  bool claimGaps() { return !std::exchange(AreGapsClaimed, true); }
  std::vector<Evidence> Reported;
  size_t MaxInstantiations = SIZE_MAX;

  void BeginSourceFile(const clang::LangOptions &Language,
                       const clang::Preprocessor *PP) override {
    Next->BeginSourceFile(Language, PP);
  }
  void EndSourceFile() override;
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;
  bool IncludeInDiagnosticCounts() const override {
    return Next->IncludeInDiagnosticCounts();
  }

private:
  explicit UnitFacts(clang::DiagnosticsEngine &Compiler);
  void copyCounts();
  llvm::ArrayRef<clang::Decl *> userDeclarations(clang::ASTContext &Context);

  clang::DiagnosticConsumer *Next;
  std::unique_ptr<clang::DiagnosticConsumer> OwnedNext;
  CompileErrors Errors;
  Topics Requested;
  std::optional<std::vector<clang::Decl *>> TopLevel;
  std::optional<Facts> Found;
  std::vector<RootCoverage> Coverage;
  bool AreGapsClaimed = false;
};

} // namespace cudatidy

#endif
