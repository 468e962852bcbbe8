#ifndef CUDA_TIDY_CLANGD_DIAGNOSTICFILTER_H
#define CUDA_TIDY_CLANGD_DIAGNOSTICFILTER_H

#include "clang-tidy/NoLintDirectiveHandler.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/ADT/SetVector.h"

namespace clang {
class FunctionDecl;
} // namespace clang

namespace cudatidy {

/// Stands between the compiler and clangd for one parse of a CUDA file, so that
/// the editor shows what nvcc and an audit would.
class DiagnosticFilter : public clang::DiagnosticConsumer {
public:
  /// The compiler owns the result.
  static DiagnosticFilter &install(clang::CompilerInstance &Compiler);

  void BeginSourceFile(const clang::LangOptions &Language,
                       const clang::Preprocessor *PP) override {
    Next->BeginSourceFile(Language, PP);
  }
  void EndSourceFile() override { Next->EndSourceFile(); }
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  /// The functions in whose bodies there were errors.
  llvm::ArrayRef<clang::FunctionDecl *> damagedFunctions() const {
    return Damaged.getArrayRef();
  }

private:
  explicit DiagnosticFilter(clang::CompilerInstance &Compiler);

  void noteError(const clang::Diagnostic &Info);
  void handleFinding(clang::DiagnosticsEngine::Level Level,
                     const clang::Diagnostic &Info, llvm::StringRef Check);
  void forward(clang::DiagnosticsEngine::Level Level, clang::SourceLocation Loc,
               unsigned ID, llvm::StringRef Message);
  bool restsOnGuess(clang::SourceLocation Loc) const;

  clang::CompilerInstance &Compiler;
  clang::DiagnosticConsumer *Next;
  std::unique_ptr<clang::DiagnosticConsumer> OwnedNext;
  clang::tidy::NoLintDirectiveHandler NoLint;
  llvm::SmallSetVector<clang::FunctionDecl *, 4> Damaged;
  /// Where Clang went on with a name other than the one written.
  llvm::SmallSetVector<clang::FunctionDecl *, 4> Guessed;
  bool DropsNotes = false;
};

} // namespace cudatidy

#endif
