// Shared accesses that need more passes through the banks than their width
// does.

#include "Analysis/BlockSimulator.h"
#include "Facts/Finders.h"
#include "Facts/WarpAccess.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/TypeLoc.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace cudatidy {
namespace {

struct Passes {
  unsigned Needed = 0, Ideal = 0;
};

unsigned widthOf(const Site &Access) {
  return std::clamp(std::min(Access.Bytes, Access.Alignment), 1U, 16U);
}

/// Wide accesses are served half or a quarter of a warp at a time.
Passes countPasses(const WarpAccess &Warp, unsigned Width) {
  const unsigned Words = divideCeil(Width, BankBytes);
  const unsigned LanesAtOnce = WarpSize / Words;
  Passes Result;
  for (unsigned First = 0; First < WarpSize; First += LanesAtOnce) {
    SmallVector<int64_t, WarpSize> Wanted;
    forEachLane(Warp.Lanes & (maskTrailingOnes<uint32_t>(LanesAtOnce) << First),
                [&](unsigned Lane) {
                  for (unsigned Word = 0; Word < Words; ++Word)
                    Wanted.push_back(Warp.Offsets[Lane] / BankBytes + Word);
                });
    sort(Wanted);
    std::array<unsigned, BankCount> Queues = {};
    for (const int64_t Word : make_range(Wanted.begin(), unique(Wanted)))
      ++Queues[static_cast<uint64_t>(Word) % BankCount];
    Result.Needed += *max_element(Queues);
    Result.Ideal += !Wanted.empty();
  }
  return Result;
}

/// Finds the worst round of accesses whose stride changes in a loop.
struct WorstRounds : BlockSimulator::Observer {
  WorstRounds(KernelModel &Model, ArrayRef<const Instruction *> Accesses)
      : Model(Model), Simulator(Model, Model.lanes().shape(), Accesses) {
    Simulator.run(*this);
  }

  bool execute(const Instruction &Access, const Presence &Threads) override {
    const WarpAccess Warp(Simulator.form(addressOf(Access)), Threads.Sure,
                          Simulator.Forms, Model.dependence());
    if (Warp.Scattered || Warp.RunTimeStride)
      return true;
    const unsigned Width = widthOf(Model.site(Access));
    WarpAccess &Worst = Found.try_emplace(&Access, Warp).first->second;
    if (countPasses(Warp, Width).Needed > countPasses(Worst, Width).Needed)
      Worst = Warp;
    return true;
  }

  KernelModel &Model;
  BlockSimulator Simulator;
  MapVector<const Instruction *, WarpAccess> Found;
};

/// For an array of rows, finds the padding of a row that removes the conflict.
void suggestPadding(const clang::VarDecl &Array, const WarpAccess &Warp,
                    SharedAccessFact &Into) {
  const clang::ASTContext &Context = Array.getASTContext();
  clang::ConstantArrayTypeLoc Row;
  unsigned Dimensions = 0;
  for (clang::TypeLoc Type = Array.getTypeSourceInfo()
                                 ? Array.getTypeSourceInfo()->getTypeLoc()
                                 : clang::TypeLoc();
       Type && Type.getUnqualifiedLoc().getAs<clang::ConstantArrayTypeLoc>();
       Type = Row.getElementLoc(), ++Dimensions)
    Row = Type.getUnqualifiedLoc().getAs<clang::ConstantArrayTypeLoc>();
  if (Dimensions < 2 || Row.getType()->isDependentType() ||
      Array.isInvalidDecl() || !Row.getSizeExpr())
    return;
  const int64_t RowBytes =
      Context.getTypeSizeInChars(Row.getType()).getQuantity();
  const int64_t ElementBytes =
      Context.getTypeSizeInChars(Row.getElementLoc().getType()).getQuantity();
  for (unsigned Padding = 1; Padding <= 16 && RowBytes && !Into.Padding;
       ++Padding) {
    WarpAccess Padded = Warp;
    for (int64_t &Offset : Padded.Offsets)
      Offset += Offset / RowBytes * Padding * ElementBytes;
    if (Padding * ElementBytes % Into.Bytes == 0 &&
        countPasses(Padded, Into.Bytes).Needed <= Into.Ideal)
      Into.Padding = Padding;
  }
  const auto *Binary =
      dyn_cast<clang::BinaryOperator>(Row.getSizeExpr()->IgnoreImplicit());
  const bool BindsTightly =
      Binary ? Binary->isMultiplicativeOp() || Binary->isAdditiveOp()
             : !isa<clang::ConditionalOperator>(
                   Row.getSizeExpr()->IgnoreImplicit());
  if (Into.Padding && BindsTightly && Row.getRBracketLoc().isFileID())
    Into.Fix = clang::FixItHint::CreateInsertion(
        Row.getRBracketLoc(), " + " + std::to_string(Into.Padding));
}

/// The compiler unrolls counted loops, and joins neighbouring accesses to one
/// aligned record into one wide one.
unsigned joinedWidth(KernelModel &Model, const Instruction &Access) {
  constexpr unsigned MaxDistance = 64;
  constexpr int64_t Widest = 16;
  LaneEvaluator &Lanes = Model.typicalLanes();
  const IndexForm Own = Lanes.form(addressOf(Access));
  int64_t Record = std::gcd(Widest, Own.Base.Scale);
  // What the rounds of unrolled loops add to the address.
  SmallVector<int64_t, Widest> Moves = {0};
  for (const Term &Each : Own.Terms) {
    const Symbol &First = Lanes.Forms.symbol(Each.Symbols[0]);
    const Loop *Around = Lanes.shortStepLoop(Each, Widest);
    if (const std::optional<int64_t> Rounds =
            Around ? Lanes.tripCount(*Around) : std::nullopt;
        Rounds && Moves.size() <= Widest) {
      for (const size_t Earlier : seq(Moves.size()))
        for (int64_t Round = 1; Round < std::min(*Rounds, Widest); ++Round)
          Moves.push_back(Moves[Earlier] + Round * Each.Coefficient.Offset);
    } else if (!isa_and_nonnull<GlobalVariable>(First.Source) &&
               !Model.Kernel.Root->isDependentContext()) {
      // Only an instantiation can show that a template's offsets are not
      // aligned.
      Record = std::gcd<uint64_t, uint64_t>(Record, Each.Coefficient.divisor());
    }
  }
  const size_t Index = Model.operationsBefore(Access).size();
  uint32_t Used = 0;
  for (const Instruction *Other :
       Model.operations()
           .drop_front(Index - std::min<size_t>(Index, MaxDistance))
           .take_front(2 * MaxDistance)) {
    if (Other->getParent() != Access.getParent() ||
        Other->getOpcode() != Access.getOpcode() ||
        Model.site(*Other).What.Order != Ordering::Plain)
      continue;
    const IndexForm Near = Lanes.form(addressOf(*Other));
    if (Near.Terms != Own.Terms || Near.Base.Table != Own.Base.Table ||
        Near.Base.Scale != Own.Base.Scale)
      continue;
    for (const int64_t Move : Moves)
      if (const int64_t Offset = Near.Base.Offset + Move;
          (Offset & -Record) == (Own.Base.Offset & -Record))
        Used |= maskTrailingOnes<uint32_t>(
                    std::min<unsigned>(Model.site(*Other).Bytes, Record))
                << (Offset & (Record - 1));
  }
  return std::max(
      widthOf(Model.site(Access)),
      bit_ceil<unsigned>(std::min<unsigned>(popcount(Used), Record)));
}

void addFact(Describer &Source, const Instruction &Access,
             const WarpAccess &Warp, Facts &Into) {
  KernelModel &Model = Source.Model;
  SharedAccessFact Result;
  Result.Bytes = widthOf(Model.site(Access));
  const auto [Needed, Ideal] = countPasses(Warp, Result.Bytes);
  if (Needed <= Ideal)
    return;
  const unsigned Joined = joinedWidth(Model, Access);
  WarpAccess Wide = Warp;
  for (int64_t &Offset : Wide.Offsets)
    Offset &= -int64_t(Joined);
  const Passes Together = countPasses(Wide, Joined);
  Result.JoinedRatio = Together.Needed / Together.Ideal;
  if (mayBeSparse(Model, Access.getParent()) || isForwarded(Model, Access) ||
      !Source.start(Result, Access, &Model.lanes().shape()))
    return;
  Result.Cost = Needed;
  Result.Ideal = Ideal;
  Warp.describe(Source, Access, Result);
  if (const clang::VarDecl *Array =
          Model.Kernel.Objects.lookup(Model.Origins.ofAccess(Access).Root)
              .Variable) {
    Result.Array = Array->getNameAsString();
    suggestPadding(*Array, Warp, Result);
  }
  Into.SharedAccesses.push_back(std::move(Result));
}

} // namespace

void findSharedAccessFacts(Describer &Source, Facts &Into) {
  KernelModel &Model = Source.Model;
  SmallVector<const Instruction *, 4> Changing;
  for (const Instruction *Access : Model.operations()) {
    const Site &Origin = Model.site(*Access);
    if (!isa<LoadInst, StoreInst>(Access) || !Origin.Bytes || Origin.IsTile ||
        !Model.dependence().of(addressOf(*Access)).splitsWarp() ||
        Model.Origins.ofAccess(*Access).Space != MemorySpace::Shared)
      continue;
    LaneEvaluator &Lanes = Model.typicalLanes();
    const IndexForm Address = Lanes.form(addressOf(*Access));
    ThreadSet Active = Lanes.reach(Access->getParent());
    // Lanes that would leave the array show that the block is narrower than
    // assumed.
    if (const uint64_t Bytes =
            Model.Kernel.Objects.lookup(Model.Origins.ofAccess(*Access).Root)
                .Bytes;
        Bytes && Address.Terms.size() == 1)
      Active = Active & Lanes.Forms.Threads.within(Address.Base, 0, Bytes - 1);
    const WarpAccess Warp(Address, Active, Lanes.Forms, Model.dependence());
    if (!Warp.Scattered && !Warp.RunTimeStride)
      addFact(Source, *Access, Warp, Into);
    else if (!Warp.Scattered &&
             Lanes.Forms.scopeOf(IndexForm{{}, *Warp.RunTimeStride}))
      Changing.push_back(Access);
  }
  if (!Changing.empty())
    for (const WorstRounds Rounds(Model, Changing);
         const auto &[Access, Warp] : Rounds.Found)
      addFact(Source, *Access, Warp, Into);
}

} // namespace cudatidy
