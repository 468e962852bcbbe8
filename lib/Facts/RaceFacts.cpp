// Races on shared memory, in the source's terms.

#include "Analysis/Races.h"
#include "Facts/Finders.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"

using namespace llvm;

namespace cudatidy {
namespace {

/// The member of a structure that holds a byte, and where it starts.
std::pair<const clang::FieldDecl *, int64_t>
memberAt(clang::QualType Type, int64_t Offset,
         const clang::ASTContext &Context) {
  std::pair<const clang::FieldDecl *, int64_t> Found;
  if (const clang::RecordDecl *Record = Type->getAsRecordDecl();
      Record && !Record->isUnion() && !Record->isInvalidDecl() &&
      !Context.getSourceManager().isInSystemHeader(Record->getLocation()))
    for (const clang::FieldDecl *Field : Record->fields())
      if (const int64_t Start = Context.getFieldOffset(Field) / CHAR_BIT;
          Start <= Offset)
        Found = {Field, Start};
  return Found;
}

/// "tile[3][7]" or "state.sums[2]"
std::string elementName(const Race &Found) {
  const clang::VarDecl &Variable = *Found.Object->Variable;
  const clang::ASTContext &Context = Variable.getASTContext();
  std::string Name = Variable.getNameAsString();
  clang::QualType Type = Variable.getType();
  if (!Found.Offset || *Found.Offset < 0 || Type->isDependentType() ||
      Variable.isInvalidDecl())
    return Name;
  for (int64_t Offset = *Found.Offset;;) {
    if (const clang::ArrayType *Array = Context.getAsArrayType(Type)) {
      Type = Array->getElementType();
      const int64_t Bytes =
          std::max<int64_t>(Context.getTypeSizeInChars(Type).getQuantity(), 1);
      Name += "[" + std::to_string(Offset / Bytes) + "]";
      Offset %= Bytes;
      continue;
    }
    const auto [Field, Start] = memberAt(Type, Offset, Context);
    if (!Field || Field->getName().empty())
      return Name;
    Name += "." + Field->getNameAsString();
    Type = Field->getType();
    Offset -= Start;
  }
}

bool holds(const Statement *Outer, const Statement *Inner) {
  while (Inner && Inner != Outer)
    Inner = Inner->Outer;
  return Inner;
}

/// The innermost statement around the later access that the whole block
/// reaches.
clang::SourceLocation placeForBarrier(Describer &Source, const Race &Found) {
  KernelModel &Model = Source.Model;
  const Statement *Earlier = Model.site(*Found.Earlier).Within;
  const Statement *Later = Model.site(*Found.Later).Within;
  const bool IsFromLastRound =
      !Model.Flow.precedes(*Found.Earlier, *Found.Later) &&
      Model.Kernel.Loops.getLoopFor(Found.Later->getParent());
  for (const Statement *Place = Later; Place; Place = Place->Outer) {
    const bool IsScratch = Model.Kernel.op(Found.Later) == Op::BlockCollective;
    if (holds(Place, Earlier) &&
        !(IsScratch && IsFromLastRound && Place == Later))
      break;
    const auto *Start = cast_or_null<BasicBlock>(Place->StartBlock);
    const auto IsShared = [&](const Guard &Each) {
      return Model.dependence().of(Each).isUniform();
    };
    // A helper may have other callers, in divergent code.
    if (Start && !Place->In->Caller && Place->Node->getBeginLoc().isFileID() &&
        !isa<clang::SwitchCase, clang::LabelStmt, clang::AttributedStmt>(
            Place->Node) &&
        all_of(Model.Flow.guards(Start), IsShared))
      return Place->Node->getBeginLoc();
  }
  return {};
}

/// Whether both are steps of one stretch of code that takes a warp's lanes to
/// run together.
bool continuesInLockstep(const KernelModel &Model, const Race &Last,
                         const Race &Next) {
  return !Last.crossesWarps() && !Next.crossesWarps() &&
         Last.FirstStep == Next.FirstStep && Last.Object == Next.Object &&
         Model.site(*Last.Later).In == Model.site(*Next.Later).In;
}

} // namespace

void findRaceFacts(Describer &Source, Facts &Into) {
  KernelModel &Model = Source.Model;
  // A missing barrier is one finding, however many accesses it would order.
  DenseSet<const Statement *> Reported;
  SmallVector<Race, 4> Mended;
  for (const Race &Found : findRaces(Model)) {
    RaceFact Result;
    const Frame *Outer = Describer::commonFrame(Model.site(*Found.Earlier).In,
                                                Model.site(*Found.Later).In);
    if (!Source.start(Result, *Found.Later, &Found.Shape) ||
        any_of(Mended,
               [&](const Race &Other) { return Found.isMendedWith(Other); }))
      continue;
    const bool IsSameCode =
        !Mended.empty() && continuesInLockstep(Model, Mended.back(), Found);
    Mended.push_back(Found);
    if (!Reported.insert(Model.site(*Found.Later).Within).second)
      continue;
    if (IsSameCode) {
      Into.Races.back().LaterSteps.push_back(Result.Loc);
      continue;
    }
    if (const clang::SourceLocation Call =
            Source.locate(Source.positionOf(*Found.Later, Outer).Node);
        Call != Result.Loc)
      Result.CallLoc = Call;
    Result.Element = elementName(Found);
    Result.EarlierWrites = !isa<LoadInst>(Found.Earlier);
    Result.LaterWrites = !isa<LoadInst>(Found.Later);
    Result.IsScratch = Model.Kernel.op(Found.Later) == Op::BlockCollective;
    Result.EarlierThread = Found.EarlierThread;
    Result.LaterThread = Found.LaterThread;
    Result.EarlierLoc = Source.locate(*Found.Earlier);
    Result.BarrierLoc = placeForBarrier(Source, Found);
    Into.Races.push_back(std::move(Result));
  }
}

} // namespace cudatidy
