#include "Clangd/DiagnosticFilter.h"
#include "Clangd/PublishedDiagnostics.h"
#include "Cuda/CompileErrors.h"
#include "Driver/Configuration.h"
#include "clang/Sema/Sema.h"
#include "clang/Tooling/Core/Diagnostic.h"

using namespace llvm;
using namespace clang;

namespace cudatidy {
namespace {

StringRef formatOf(const Diagnostic &Info) {
  return Info.getDiags()->getDiagnosticIDs()->getDescription(Info.getID());
}

/// clang-tidy ends each message with the check's name in brackets.
StringRef checkOf(const Diagnostic &Info) {
  return formatOf(Info).rsplit('[').second.rtrim(']');
}

/// Such as a narrowing conversion, or `register`.
bool isErrorOnlyInClang(const Diagnostic &Info) {
  const DiagnosticIDs &IDs = *Info.getDiags()->getDiagnosticIDs();
  return IDs.isWarningOrExtension(Info.getID()) &&
         IDs.isDefaultMappingAsError(Info.getID());
}

} // namespace

DiagnosticFilter::DiagnosticFilter(CompilerInstance &Compiler)
    : Compiler(Compiler), Next(Compiler.getDiagnostics().getClient()),
      OwnedNext(Compiler.getDiagnostics().takeClient()) {}

DiagnosticFilter &DiagnosticFilter::install(CompilerInstance &Compiler) {
  auto *Filter = new DiagnosticFilter(Compiler);
  Compiler.getDiagnostics().setClient(Filter, /*ShouldOwnClient=*/true);
  return *Filter;
}

void DiagnosticFilter::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                        const Diagnostic &Info) {
  if (Level != DiagnosticsEngine::Note) {
    DropsNotes = false;
    if (const StringRef Check = checkOf(Info); isOurCheck(Check))
      return handleFinding(Level, Info, Check);
    if (Level >= DiagnosticsEngine::Error &&
        (isErrorOnlyInClang(Info) || leavesTreeWhole(Info)))
      Level = DiagnosticsEngine::Warning;
    if (Level >= DiagnosticsEngine::Error)
      noteError(Info);
  }
  if (!DropsNotes)
    Next->HandleDiagnostic(Level, Info);
}

void DiagnosticFilter::noteError(const Diagnostic &Info) {
  if (!Compiler.hasSema() ||
      Info.getDiags()->getDiagnosticIDs()->isWarningOrExtension(Info.getID()))
    return;
  FunctionDecl *Function = Compiler.getSema().getCurFunctionDecl();
  if (!Function)
    return;
  Damaged.insert(Function);
  if (formatOf(Info).contains("did you mean"))
    Guessed.insert(Function);
}

bool DiagnosticFilter::restsOnGuess(SourceLocation Loc) const {
  const SourceManager &Sources = Compiler.getSourceManager();
  return any_of(Guessed, [&](const FunctionDecl *Function) {
    const CharSourceRange Range =
        Sources.getExpansionRange(Function->getSourceRange());
    return Range.isValid() &&
           Sources.isPointWithin(Loc, Range.getBegin(), Range.getEnd());
  });
}

void DiagnosticFilter::handleFinding(DiagnosticsEngine::Level Level,
                                     const Diagnostic &Info, StringRef Check) {
  const SourceLocation Loc = Info.getLocation();
  // clangd shows a header's finding at a note in the open file, such as the
  // launch, but neither reads the header's NOLINT nor links to the header.
  const bool IsInHeader =
      Loc.isValid() && !Compiler.getSourceManager().isInMainFile(Loc);
  SmallVector<tooling::Diagnostic, 1> Misuses;
  DropsNotes =
      (Loc.isValid() && restsOnGuess(Loc)) ||
      (IsInHeader && NoLint.shouldSuppress(Level, Info, Check, Misuses,
                                           /*AllowIO=*/true,
                                           /*EnableNoLintBlocks=*/true));
  if (DropsNotes)
    return;
  if (Level == DiagnosticsEngine::Remark) {
    SmallString<128> Message(CoverageMark);
    Info.FormatDiagnostic(Message);
    return forward(DiagnosticsEngine::Warning, Loc, Info.getID(), Message);
  }
  Next->HandleDiagnostic(Level, Info);
  if (IsInHeader)
    forward(DiagnosticsEngine::Note, Loc,
            Compiler.getDiagnostics().getCustomDiagID(DiagnosticsEngine::Note,
                                                      "%0"),
            "the finding is here, in a header");
}

void DiagnosticFilter::forward(DiagnosticsEngine::Level Level,
                               SourceLocation Loc, unsigned ID,
                               StringRef Message) {
  const DiagnosticStorage NoArguments{};
  Next->HandleDiagnostic(Level, Diagnostic(&Compiler.getDiagnostics(), Loc, ID,
                                           NoArguments, Message));
}

} // namespace cudatidy
