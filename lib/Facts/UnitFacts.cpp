#include "Facts/UnitFacts.h"
#include "Facts/Finders.h"
#include "Facts/HostTiming.h"
#include "Facts/ModelPrinter.h"
#include "Facts/UnitModel.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudatidy {
UnitFacts::UnitFacts(DiagnosticsEngine &Compiler)
    : Next(Compiler.getClient()), OwnedNext(Compiler.takeClient()) {
  copyCounts();
}

UnitFacts &UnitFacts::of(DiagnosticsEngine &Compiler) {
  auto *Unit = dynamic_cast<UnitFacts *>(Compiler.getClient());
  if (!Unit)
    Compiler.setClient(Unit = new UnitFacts(Compiler),
                       /*ShouldOwnClient=*/true);
  return *Unit;
}

void UnitFacts::copyCounts() {
  NumErrors = Next->getNumErrors();
  NumWarnings = Next->getNumWarnings();
}

void UnitFacts::EndSourceFile() {
  Next->EndSourceFile();
  copyCounts();
}

void UnitFacts::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                 const Diagnostic &Info) {
  // A warning that a flag made an error leaves the AST whole.
  if (Level >= DiagnosticsEngine::Error && Info.getLocation().isValid() &&
      Info.hasSourceManager() && !leavesTreeWhole(Info) &&
      !Info.getDiags()->getDiagnosticIDs()->isWarningOrExtension(
          Info.getID())) {
    SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    Errors.add(Info.getSourceManager().getExpansionLoc(Info.getLocation()),
               Message.str().str());
  }
  Next->HandleDiagnostic(Level, Info);
  copyCounts();
}

ArrayRef<Decl *> UnitFacts::userDeclarations(ASTContext &Context) {
  if (!TopLevel) {
    TopLevel = Context.getTraversalScope();
    if (TopLevel->size() == 1 && isa<TranslationUnitDecl>(TopLevel->front()))
      TopLevel->assign(Context.getTranslationUnitDecl()->decls_begin(),
                       Context.getTranslationUnitDecl()->decls_end());
  }
  return *TopLevel;
}

const Facts &UnitFacts::facts(ASTContext &Context) {
  if (Found)
    return *Found;
  Found.emplace();
  UnitModel Unit(Context, userDeclarations(Context), Errors);
  Unit.MaxInstantiations = MaxInstantiations;
  Coverage = Unit.forEachRoot([&](const LoweredKernel &, KernelModel *Model) {
    if (Model)
      findFacts(*Model, Requested, *Found);
  });
  if (Requested[std::to_underlying(Topic::Timings)])
    findTimingFacts(Unit.hostFunctionsWithoutErrors(), *Found);
  return *Found;
}

ArrayRef<RootCoverage> UnitFacts::coverage(ASTContext &Context) {
  facts(Context);
  return Coverage;
}

void UnitFacts::print(ASTContext &Context, llvm::raw_ostream &Out) {
  UnitModel(Context, userDeclarations(Context), Errors)
      .forEachRoot([&](const LoweredKernel &Kernel, KernelModel *Model) {
        const PresumedLoc Where = Context.getSourceManager().getPresumedLoc(
            Kernel.Root->getLocation());
        Out << Where.getFilename() << ":" << Where.getLine()
            << (Kernel.IsKernel ? ": kernel " : ": function ");
        Kernel.Root->getNameForDiagnostic(Out, Context.getPrintingPolicy(),
                                          /*Qualified=*/true);
        Out << "\n";
        if (!Kernel.Gap.empty())
          Out << "  not fully analysed: " << Kernel.Gap << "\n";
        if (Model) {
          Describer Source(*Model);
          printKernel(Source, Out);
        }
      });
}

void setUserDeclarations(ASTContext &Context, ArrayRef<Decl *> Declarations) {
  UnitFacts::of(Context.getDiagnostics()).setUserDeclarations(Declarations);
}

void limitInstantiations(ASTContext &Context, size_t Limit) {
  UnitFacts::of(Context.getDiagnostics()).MaxInstantiations = Limit;
}

std::vector<RootCoverage> coverageOf(ASTContext &Context) {
  return UnitFacts::of(Context.getDiagnostics()).coverage(Context).vec();
}

ArrayRef<Evidence> evidenceOf(ASTContext &Context) {
  return UnitFacts::of(Context.getDiagnostics()).Reported;
}

void printModel(ASTContext &Context, llvm::raw_ostream &Out) {
  UnitFacts::of(Context.getDiagnostics()).print(Context, Out);
}

} // namespace cudatidy
