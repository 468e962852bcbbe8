#include "Facts/UnitModel.h"
#include "Facts/Instantiations.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudatidy {

/// Every fault of a function whose arguments are shared needs the thread index,
/// a clock, an atomic or a loop that can spin. Most helpers have none of them.
bool UnitModel::canBeFaultyAlone(const FunctionDecl &Function, unsigned Depth) {
  constexpr unsigned MaxDepth = 32;
  const FunctionDecl *Definition = nullptr;
  if (const std::optional<Builtin> Known = findBuiltin(Function))
    return Known->differsBetweenThreads();
  if (libraryOf(Function) == Library::Groups || Depth > MaxDepth)
    return true;
  if (!Function.getBody(Definition))
    return false;
  if (const auto [Entry, IsNew] = Notable.try_emplace(Definition, false);
      !IsNew)
    return Entry->second;
  const BodyScan &Scan = Scans.of(*Definition);
  const bool Result =
      Scan.ReadsThreadState || Scan.HasOpenLoop ||
      llvm::any_of(Scan.Calls, [&](const CallExpr *Call) {
        return Call->getDirectCallee() &&
               canBeFaultyAlone(*Call->getDirectCallee(), Depth + 1);
      });
  return Notable[Definition] = Result;
}

std::vector<RootCoverage> UnitModel::forEachRoot(
    llvm::function_ref<void(const LoweredKernel &, KernelModel *)> Visit) {
  std::vector<const FunctionDecl *> Launchers = Functions.Host;
  llvm::append_range(Launchers, llvm::concat<const FunctionDecl *const>(
                                    Functions.Kernels, Functions.Device));
  const Launches Starts(Context, Launchers, Scans, Errors);
  const SourceManager &Sources = Context.getSourceManager();
  Lowering Lowerer(Context, Scans, Errors, Functions.Device);
  ShapeCache Shapes;
  llvm::MapVector<std::pair<SourceLocation, const void *>, RootCoverage>
      Coverage;

  const auto Analyse = [&](const FunctionDecl &Root) {
    const FunctionDecl *Pattern = Root.getTemplateInstantiationPattern();
    const SourceLocation Loc =
        Sources.getFileLoc((Pattern ? Pattern : &Root)->getLocation());
    for (const Launch &Start : Starts.of(Root)) {
      const std::unique_ptr<LoweredKernel> Kernel = Lowerer.lower(Root, Start);
      std::optional<KernelModel> Model;
      if (Kernel->Function)
        Model.emplace(*Kernel, Start, Shapes);
      Visit(*Kernel, Model ? &*Model : nullptr);
      RootCoverage &Entry =
          Coverage
              .try_emplace({Loc, Root.getIdentifier()},
                           RootCoverage{Root.getNameAsString(), Loc,
                                        Kernel->IsKernel, "", true})
              .first->second;
      Entry.Lost &= !Model;
      llvm::append_range(Entry.MissingBodies, Kernel->MissingBodies);
      if (Entry.Gap.empty()) {
        Entry.Gap = Kernel->Gap;
        Entry.IsGapFromErrors = Kernel->HasErrors;
      }
    }
    Shapes.trim();
    return &Coverage[{Loc, Root.getIdentifier()}];
  };

  llvm::SetVector<const FunctionDecl *> Kernels(llvm::from_range,
                                                Functions.Kernels);
  // In an editor, the declarations of headers are not among the top-level ones.
  for (const FunctionDecl *Launched : Starts.kernels())
    if (const FunctionDecl *Definition = Launched->getDefinition();
        Definition && Definition->hasAttr<CUDAGlobalAttr>() &&
        !Definition->isDependentContext() &&
        !Sources.isInSystemHeader(Definition->getLocation()))
      Kernels.insert(Definition);
  llvm::MapVector<const Decl *, std::vector<const FunctionDecl *>> ByTemplate;
  for (const FunctionDecl *Kernel : Kernels) {
    const FunctionDecl *Pattern = Kernel->getTemplateInstantiationPattern();
    ByTemplate[Pattern ? Pattern : Kernel].push_back(Kernel);
  }
  for (const auto &All : llvm::make_second_range(ByTemplate)) {
    const std::vector<const FunctionDecl *> Chosen =
        All.size() > MaxInstantiations ? coveringInstantiations(All) : All;
    for (const FunctionDecl *Kernel : Chosen)
      if (RootCoverage *Entry = Analyse(*Kernel);
          Chosen.size() < All.size() && Entry->Gap.empty())
        Entry->Gap = llvm::formatv(
            "{0} of its {1} instantiations, which have each value of each "
            "template parameter, stand for the rest; cuda-tidy analyses all",
            Chosen.size(), All.size());
  }
  // Callers come after their callees in the source, and know more.
  for (const FunctionDecl *Function : llvm::reverse(Functions.Device))
    if (const FunctionDecl *Pattern =
            Function->getTemplateInstantiationPattern();
        !Lowerer.wasInlined(Pattern ? *Pattern : *Function) &&
        canBeFaultyAlone(*Function, 0))
      Analyse(*Function);

  const auto Entries = llvm::make_second_range(Coverage);
  return {Entries.begin(), Entries.end()};
}

std::vector<const FunctionDecl *> UnitModel::hostFunctionsWithoutErrors() {
  std::vector<const FunctionDecl *> Result;
  llvm::copy_if(Functions.Host, std::back_inserter(Result),
                [&](const FunctionDecl *Each) {
                  return !Each->isDependentContext() && !Errors.damageTo(*Each);
                });
  return Result;
}

} // namespace cudatidy
