#include "Analysis/BarrierInterval.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cudatidy {
namespace {

/// Gives each monomial a huge and arbitrary value, so that two addresses come
/// out equal just when they are equal whatever the symbols are.
int64_t genericOffset(const IndexForm &Offset, unsigned Thread) {
  uint64_t Sum = Offset.Base.at(Thread);
  for (const Term &Each : Offset.Terms) {
    const uint64_t Arbitrary = xxh3_64bits(ArrayRef(
        reinterpret_cast<const uint8_t *>(&Each.Symbols), sizeof(Monomial)));
    Sum += (Arbitrary << 20) * Each.Coefficient.at(Thread);
  }
  return Sum;
}

} // namespace

void BarrierInterval::close(Reporter Report) {
  struct Usage {
    unsigned Granule = 16;
    bool IsStored = false, IsLoaded = false, IsUpdated = false;
  };
  SmallMapVector<const MemoryObject *, Usage, 4> Objects;
  for (const Event &Each : Events)
    if (Each.Object) {
      Usage &Use = Objects[Each.Object];
      Use.Granule = std::gcd<uint64_t, uint64_t>(
          std::gcd(Use.Granule, Each.Bytes), Each.Offset.Base.divisor());
      (Each.Kind == Op::Store  ? Use.IsStored
       : Each.Kind == Op::Load ? Use.IsLoaded
                               : Use.IsUpdated) = true;
    }
  for (const auto &[Object, Use] : Objects)
    if (Use.IsStored || (Use.IsLoaded && Use.IsUpdated))
      replay(Object, Use.Granule, Report);
  EarlierEvents += Events.size();
  Events.clear();
}

void BarrierInterval::replay(const MemoryObject *Object, unsigned Granule,
                             Reporter Report) {
  constexpr unsigned MaxCellsPerAccess = 16;
  std::deque<std::array<Cell, PageCells>> Pages;
  DenseMap<int64_t, Cell *> PageAt;
  std::pair<int64_t, Cell *> Recent = {0, nullptr};
  const auto CellAt = [&](int64_t Index) -> Cell & {
    if (const int64_t Page = Index >> countr_zero<uint64_t>(PageCells);
        !Recent.second || Page != Recent.first) {
      Cell *&Cells = PageAt[Page];
      if (!Cells)
        Cells = Pages.emplace_back().data();
      Recent = {Page, Cells};
    }
    return Recent.second[Index & (PageCells - 1)];
  };
  Synchronized.assign(Shape.threads(), 0);
  for (uint32_t Number = 1; Number <= Events.size(); ++Number) {
    const Event &Now = Events[Number - 1];
    if (Now.Object && Now.Object != Object)
      continue;
    Settled.clear();
    const unsigned Cells = std::min(Now.Bytes / Granule, MaxCellsPerAccess);
    for (unsigned Warp = 0; Warp < Shape.warps(); ++Warp)
      forEachLane(Now.Threads.May.lanes(Warp), [&](unsigned Lane) {
        const unsigned Thread = Warp * WarpSize + Lane;
        if (!Now.Object) {
          Synchronized[Thread] = Number;
          return;
        }
        const int64_t First =
            genericOffset(Now.Offset, Thread) >> countr_zero(Granule);
        for (unsigned Step = 0; Step < Cells; ++Step)
          touch(CellAt(First + Step), {Number, Thread}, Report);
      });
  }
}

void BarrierInterval::touch(Cell &Shadow, Touch Now, Reporter Report) {
  check(Shadow.Write, Now, Report);
  if (Events[Now.Event - 1].Kind != Op::Load) {
    check(Shadow.Read, Now, Report);
    check(Shadow.OtherRead, Now, Report);
    // An atomic leaves the plain store before it in view of the next atomic.
    if (Events[Now.Event - 1].Kind == Op::Store || !Shadow.Write.Event ||
        Events[Shadow.Write.Event - 1].Kind == Op::Atomic)
      Shadow.Write = Now;
    return;
  }
  const auto IsOtherWarp = [&](Touch Before) {
    return Before.Event && Before.Thread / WarpSize != Now.Thread / WarpSize;
  };
  if (IsOtherWarp(Shadow.Read) ||
      (Shadow.Read.Thread != Now.Thread && !IsOtherWarp(Shadow.OtherRead)))
    Shadow.OtherRead = Shadow.Read;
  Shadow.Read = Now;
}

void BarrierInterval::check(Touch Before, Touch Now, Reporter Report) {
  if (!Before.Event || Before.Thread == Now.Thread)
    return;
  if (Before.Thread / WarpSize == Now.Thread / WarpSize &&
      std::min(Synchronized[Before.Thread], Synchronized[Now.Thread]) >
          Before.Event)
    return;
  const Event &Earlier = Events[Before.Event - 1];
  const Event &Later = Events[Now.Event - 1];
  if ((Earlier.Kind == Op::Atomic && Later.Kind == Op::Atomic) ||
      is_contained(Settled, Before.Event))
    return;
  // The data may well keep two threads apart if it guards both.
  if (!Earlier.Threads.Sure.has(Before.Thread) &&
      !Later.Threads.Sure.has(Now.Thread))
    return;
  const int64_t Offset = genericOffset(Later.Offset, Now.Thread);
  // A reader that stored there itself is part of a conflict between writers.
  if (Later.Kind == Op::Load && Earlier.Kind == Op::Store &&
      Earlier.Threads.May.has(Now.Thread) &&
      genericOffset(Earlier.Offset, Now.Thread) ==
          genericOffset(Earlier.Offset, Before.Thread))
    return;
  const std::optional<int64_t> Known =
      Later.Offset.isConcrete() ? std::optional(Offset) : std::nullopt;
  Report(Earlier, Later,
         {Earlier.Inst, Later.Inst, Before.Thread, Now.Thread, Later.Object,
          Known, Shape, EarlierEvents, EarlierEvents + Before.Event,
          EarlierEvents + Now.Event});
  Settled.push_back(Before.Event);
}

} // namespace cudatidy
