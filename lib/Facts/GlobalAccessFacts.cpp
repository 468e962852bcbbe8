// Global accesses that touch more sectors than their bytes need.

#include "Facts/Finders.h"
#include "Facts/WarpAccess.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"

using namespace llvm;

namespace cudatidy {
namespace {

constexpr unsigned WidestAccess = 16;

/// The sectors that the lanes touch and the fewest that would do, where each
/// lane touches the bytes in Mask, counted from its offset plus Shift.
std::pair<unsigned, unsigned> countSectors(const WarpAccess &Warp,
                                           uint64_t Mask, int64_t Shift = 0) {
  SmallVector<std::pair<int64_t, uint32_t>, 2 * WarpSize> Used;
  forEachLane(Warp.Lanes, [&](unsigned Lane) {
    const int64_t First = Warp.Offsets[Lane] + Shift;
    int64_t Sector = divideFloorSigned(First, int64_t(SectorBytes));
    for (auto Bytes = static_cast<unsigned __int128>(Mask)
                      << (First - Sector * SectorBytes);
         Bytes; Bytes >>= SectorBytes, ++Sector)
      if (static_cast<uint32_t>(Bytes))
        Used.emplace_back(Sector, static_cast<uint32_t>(Bytes));
  });
  sort(Used);
  unsigned Sectors = 0, Bytes = 0;
  uint32_t Seen = 0;
  for (const auto [Index, Each] : enumerate(Used)) {
    if (!Index || Each.first != Used[Index - 1].first) {
      ++Sectors;
      Seen = 0;
    }
    Bytes += popcount(Each.second & ~Seen);
    Seen |= Each.second;
  }
  return {Sectors, divideCeil(Bytes, SectorBytes)};
}

class AccessExaminer {
public:
  explicit AccessExaminer(Describer &Source)
      : Source(Source), Model(Source.Model) {
    for (const Instruction *Inst : Model.operations())
      if (isa<LoadInst, StoreInst>(Inst) && Model.site(*Inst).Bytes &&
          !Model.site(*Inst).IsTile &&
          Model.Origins.ofAccess(*Inst).Space == MemorySpace::Global &&
          Model.dependence().of(addressOf(*Inst)).splitsWarp())
        Accesses.push_back(Inst);
  }

  std::optional<GlobalAccessFact> examine(const Instruction &Access) {
    LaneEvaluator &Lanes = Model.typicalLanes();
    const Site &Origin = Model.site(Access);
    const IndexForm Address = Lanes.form(addressOf(Access));
    WarpAccess Warp(Address, Lanes.reach(Access.getParent()), Lanes.Forms,
                    Model.dependence());
    if (isLibraryState(Origin))
      return std::nullopt;
    GlobalAccessFact Result;
    Result.Bytes = Origin.Bytes <= SectorBytes
                       ? Origin.Bytes
                       : std::min(Origin.Alignment, WidestAccess);
    if (Warp.Scattered)
      forEachLane(Warp.Lanes, [&](unsigned Lane) {
        Warp.Offsets[Lane] = int64_t(Lane) << 12;
      });
    std::tie(Result.Cost, Result.Ideal) =
        countSectors(Warp, maskTrailingOnes<uint64_t>(Result.Bytes));
    // Rows that merely start inside a sector are not at fault.
    const int64_t Misalignment =
        Warp.Lanes ? Warp.Offsets[countr_zero(Warp.Lanes)] : 0;
    if (Result.Cost <= Result.Ideal + 1 ||
        countSectors(Warp, maskTrailingOnes<uint64_t>(Result.Bytes),
                     -Misalignment)
                .first == Result.Ideal ||
        mayBeSparse(Model, Access.getParent()) || isForwarded(Model, Access) ||
        !Source.start(Result, Access, &Lanes.shape()))
      return std::nullopt;
    Result.Pattern = classify(Access, Address, Warp);
    Result.RecordSectors = Result.Cost;
    Result.RecordIdeal = Result.Ideal;
    if (isInSmallRecords(Warp) && (isa<LoadInst>(Access) || Origin.InVector)) {
      // The statement that reads the rest may have been dropped.
      if (Model.Kernel.HasErrors)
        return std::nullopt;
      std::tie(Result.RecordSectors, Result.RecordIdeal) =
          countSectors(Warp, recordBytes(Access), -int64_t(SectorBytes));
    }
    if (Warp.RunTimeStride)
      Result.StrideName = Source.nameOf(
          Lanes.Forms.symbol(Warp.RunTimeStride->Symbols[0]).Source);
    Warp.describe(Source, Access, Result);
    return Result;
  }

  SmallVector<const Instruction *, 16> Accesses;

private:
  /// A curandState, say, whose layout is not the user's to change.
  bool isLibraryState(const Site &Access) const {
    const auto *Node = dyn_cast<clang::Expr>(Access.Node);
    const clang::RecordDecl *Record =
        Node ? Node->getType()->getAsRecordDecl() : nullptr;
    return Record && Access.Bytes > SectorBytes &&
           Source.Sources.isInSystemHeader(Record->getLocation());
  }

  /// Whether some lane has a neighbour at most a sector away.
  static bool isInSmallRecords(const WarpAccess &Warp) {
    SmallVector<int64_t, WarpSize> Sorted;
    forEachLane(Warp.Lanes,
                [&](unsigned Lane) { Sorted.push_back(Warp.Offsets[Lane]); });
    sort(Sorted);
    return std::ranges::adjacent_find(Sorted, [](int64_t A, int64_t B) {
             return B != A && B - A <= SectorBytes;
           }) != Sorted.end();
  }

  const Loop *shortStepLoop(const Term &Each) const {
    return Model.typicalLanes().shortStepLoop(Each, SectorBytes);
  }

  /// Equal for accesses of one kind that differ by constants and short steps.
  hash_code recordKey(const Instruction &Access) const {
    const IndexForm Address = Model.typicalLanes().form(addressOf(Access));
    hash_code Key = hash_combine(Access.getOpcode(), Address.Base.Scale,
                                 Address.Base.Table);
    for (const Term &Each : Address.Terms)
      if (!shortStepLoop(Each))
        Key = hash_combine(Key, IndexForm{{}, Each}.hash());
    return Key;
  }

  /// The bytes within a sector's length of the access that the same thread
  /// also touches; bit 32 is the access's own first byte.
  uint64_t recordBytes(const Instruction &Access) {
    LaneEvaluator &Lanes = Model.typicalLanes();
    if (Records.empty())
      for (const Instruction *Each : Accesses)
        Records[recordKey(*Each)].emplace(
            Lanes.form(addressOf(*Each)).Base.Offset, Each);
    const int64_t Own = Lanes.form(addressOf(Access)).Base.Offset;
    const auto &Members = Records[recordKey(Access)];
    uint64_t Mask = 0;
    for (const auto &[Offset, Member] :
         make_range(Members.upper_bound(Own - SectorBytes),
                    Members.lower_bound(Own + SectorBytes))) {
      uint64_t Bytes = maskTrailingOnes<uint64_t>(
                           std::min(Model.site(*Member).Bytes, SectorBytes))
                       << (Offset - Own + SectorBytes);
      for (const Term &Each : Lanes.form(addressOf(*Member)).Terms)
        if (const Loop *Around = shortStepLoop(Each))
          for (int64_t Rounds = std::min<int64_t>(
                   Lanes.tripCount(*Around).value_or(SectorBytes), SectorBytes);
               Rounds > 1; --Rounds)
            Bytes |= Each.Coefficient.Offset > 0
                         ? Bytes << Each.Coefficient.Offset
                         : Bytes >> -Each.Coefficient.Offset;
      Mask |= Bytes;
    }
    return Mask;
  }

  /// `for (j = start[row]; ...; ++j) value[j]`, with a row for each lane.
  bool isLoadedRun(const IndexForm &Address, const WarpAccess &Warp) const {
    LaneEvaluator &Lanes = Model.typicalLanes();
    const auto *Start = dyn_cast_or_null<LoadInst>(
        Lanes.Forms.symbol(Warp.Scattered->Symbols[0]).Source);
    if (!Start || !Warp.Scattered->isLinear() || !Address.Base.isConstant())
      return false;
    const WarpAccess Starts(Lanes.form(Start->getPointerOperand()),
                            Lanes.reach(Start->getParent()), Lanes.Forms,
                            Model.dependence());
    return Starts.stride().value_or(0) != 0 &&
           any_of(Address.Terms, [&](const Term &Each) {
             const Loop *Around = shortStepLoop(Each);
             return Around && !Around->contains(Start) &&
                    Each.Coefficient == Warp.Scattered->Coefficient &&
                    !Lanes.tripCount(*Around);
           });
  }

  /// A stride is a row length if something that it does not multiply is added.
  bool isRowLength(const IndexForm &Address, const Term &Stride) const {
    const FormAlgebra &Forms = Model.typicalLanes().Forms;
    if (Forms.anySymbol({{}, Stride}, [&](const Symbol &Each) {
          return Each.Kind != Symbol::Opaque ||
                 (Model.Kernel.Root->isDependentContext() &&
                  Model.Kernel.op(Each.Source) != Op::Argument);
        }))
      return false;
    // Two of a tensor's strides say nothing of which is the larger.
    const auto IsOtherStride = [&](const Value *Added) {
      const auto *Own =
          dyn_cast_or_null<LoadInst>(Forms.symbol(Stride.Symbols[0]).Source);
      const auto *Other = dyn_cast_or_null<LoadInst>(Added);
      return Own && Other &&
             Model.Origins.ofAccess(*Own).Root ==
                 Model.Origins.ofAccess(*Other).Root;
    };
    return !Address.Base.isZero() ||
           any_of(Address.Terms, [&](const Term &Each) {
             const Value *Added = Forms.symbol(Each.Symbols[0]).Source;
             return Each.isLinear() && Each.Coefficient.isConstant() &&
                    !is_contained(Stride.Symbols, Each.Symbols[0]) &&
                    !(Added && Added->getType()->isPointerTy()) &&
                    !IsOtherStride(Added);
           });
  }

  GlobalAccessFact::PatternType classify(const Instruction &Access,
                                         const IndexForm &Address,
                                         const WarpAccess &Warp) const {
    if (Warp.Scattered)
      return isLoadedRun(Address, Warp) ? GlobalAccessFact::LoadedRun
                                        : GlobalAccessFact::Gather;
    if (Warp.RunTimeStride && !isInSmallRecords(Warp))
      return isRowLength(Address, *Warp.RunTimeStride)
                 ? GlobalAccessFact::Rows
                 : GlobalAccessFact::RunTimeStride;
    const Site &Origin = Model.site(Access);
    const auto *Node = dyn_cast<clang::Expr>(Origin.Node);
    while (const auto *Element =
               dyn_cast_or_null<clang::ArraySubscriptExpr>(Node)) {
      Node = Element->getBase()->IgnoreParenImpCasts();
      if (!Node->getType()->isArrayType())
        Node = nullptr;
    }
    if (isa_and_nonnull<clang::MemberExpr>(Node) || Origin.Bytes > SectorBytes)
      return GlobalAccessFact::Member;
    const BlockShape &Shape = Model.lanes().shape();
    if (Shape.threads() > Shape.Size[0] &&
        std::abs(Address.Base.at(Shape.Size[0]) - Address.Base.at(0)) ==
            Origin.Bytes)
      return GlobalAccessFact::Transposed;
    return any_of(Address.Terms,
                  [&](const Term &Each) { return shortStepLoop(Each); })
               ? GlobalAccessFact::PrivateRun
               : GlobalAccessFact::Strided;
  }

  Describer &Source;
  KernelModel &Model;
  DenseMap<hash_code, std::multimap<int64_t, const Instruction *>> Records;
};

} // namespace

void findGlobalAccessFacts(Describer &Source, Facts &Into) {
  AccessExaminer Examiner(Source);
  for (const Instruction *Access : Examiner.Accesses)
    if (std::optional<GlobalAccessFact> Found = Examiner.examine(*Access))
      Into.GlobalAccesses.push_back(std::move(*Found));
}

} // namespace cudatidy
