#include "checks/CudaCheck.h"
#include "Facts/UnitFacts.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudatidy {

void CudaCheck::registerPPCallbacks(const SourceManager &, Preprocessor *PP,
                                    Preprocessor *) {
  UnitFacts::of(PP->getDiagnostics()).request(Subject);
}

void CudaCheck::registerMatchers(ast_matchers::MatchFinder *Finder) {
  Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
}

void CudaCheck::check(const ast_matchers::MatchFinder::MatchResult &Result) {
  Unit = &UnitFacts::of(Result.Context->getDiagnostics());
  Sources = Result.SourceManager;
  report(Unit->facts(*Result.Context));
  if (Unit->claimGaps())
    for (const RootCoverage &Root : Unit->coverage(*Result.Context))
      if (!Root.Gap.empty() && !Root.IsGapFromErrors)
        diag(Root.Loc, "'%0' was not fully analysed: %1", DiagnosticIDs::Remark)
            << Root.Name << Root.Gap;
}

bool CudaCheck::warn(const Fact &About, const llvm::Twine &Message,
                     llvm::json::Object Prediction,
                     ArrayRef<FixItHint> SafeFix) {
  if (!Warned.insert(About.Loc).second)
    return false;
  if (About.Block) {
    Prediction["block"] = llvm::json::Array(About.Block->Size);
    Prediction["blockAssumed"] = About.LaunchLoc.isInvalid();
  }
  Unit->Reported.push_back(
      {Name, About.Loc, About.Kernel, std::move(Prediction)});
  diag(About.Loc, "%0") << Message.str() << SafeFix;
  for (const CauseLink &Link : About.Cause) {
    if (Link.Kind == CauseLink::Variable)
      note(Link.Loc,
           "'" + Link.Name +
               (Link.IsLoaded
                    ? "' is loaded here from an address that depends on "
                    : "' is computed here from ") +
               Link.From);
    else
      note(Link.Loc,
           Twine(Link.Kind == CauseLink::Address
                     ? "this address depends on "
                     : "this condition depends on ") +
               (Link.IsLoaded ? "memory at an address that depends on " : "") +
               Link.From);
  }
  return true;
}

void CudaCheck::note(SourceLocation Loc, const llvm::Twine &Message,
                     ArrayRef<FixItHint> Fix) {
  if (Loc.isValid())
    diag(Loc, "%0", DiagnosticIDs::Note) << Message.str() << Fix;
}

void CudaCheck::noteShape(const Fact &About) {
  if (About.LaunchLoc.isValid())
    note(About.LaunchLoc,
         "block shape " + About.Block->str() + " comes from this launch");
  else
    note(About.Loc,
         Twine("no launch in this file fixes the block shape; assuming ") +
             (About.Block->Size[0] % WarpSize
                  ? ""
                  : "'blockDim.x' is a multiple of 32, with ") +
             About.Block->str() + " as the example");
}

void CudaCheck::noteAssumptions(const AccessFact &Access) {
  if (Access.IsSizeAssumed)
    note(Access.Loc,
         "the template is not instantiated here; assuming elements of 4 bytes");
  noteShape(Access);
}

FixItHint CudaCheck::insertStatement(SourceLocation Loc, StringRef Text) const {
  if (Loc.isInvalid())
    return {};
  const StringRef LineEnd =
      Sources->getBufferData(Sources->getFileID(Loc)).detectEOL();
  return FixItHint::CreateInsertion(
      Loc,
      (Text + LineEnd + Lexer::getIndentationForLine(Loc, *Sources)).str());
}

std::string CudaCheck::describe(const Witness &Some, const BlockShape &Block) {
  std::string Text =
      llvm::formatv("{0} {1} of {2}", Some.isOneThread() ? "thread" : "threads",
                    Some.Threads.str(), Block.threads());
  return Some.BlockIndex
             ? Text + " in block " + std::to_string(*Some.BlockIndex)
             : Text;
}

llvm::json::Array CudaCheck::toJSON(const ThreadSet &Threads) {
  llvm::json::Array Ranges;
  for (const auto &[First, Last] : Threads.ranges())
    Ranges.push_back(llvm::json::Array{First, Last});
  return Ranges;
}

llvm::json::Object CudaCheck::predict(const AccessFact &Access) {
  llvm::json::Object Prediction{
      {"access", Access.IsStore ? "store" : "load"},
      {"accessBytes", Access.Bytes},
      {"laneOffsets", llvm::json::Array(Access.LaneOffsets)}};
  if (Access.Stride)
    Prediction["strideBytes"] = *Access.Stride;
  return Prediction;
}

} // namespace cudatidy
