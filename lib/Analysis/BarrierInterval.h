#ifndef CUDA_TIDY_ANALYSIS_BARRIERINTERVAL_H
#define CUDA_TIDY_ANALYSIS_BARRIERINTERVAL_H

#include "Analysis/BlockSimulator.h"
#include "Analysis/Races.h"

namespace cudatidy {

/// The shared accesses since the last block barrier. Conflicts are found
/// through shadow memory, so the cost is linear in the accesses.
class BarrierInterval {
public:
  struct Event {
    /// An access, or a warp barrier if Object is null.
    const llvm::Instruction *Inst = nullptr;
    const MemoryObject *Object = nullptr;
    Op Kind = Op::None;
    unsigned Bytes = 0;
    /// From the start of the object.
    IndexForm Offset;
    Presence Threads;
  };

  /// Called once for each pair of events in conflict.
  using Reporter = llvm::function_ref<void(
      const Event &Earlier, const Event &Later, const Race &Found)>;

  explicit BarrierInterval(BlockShape Shape) : Shape(Shape) {}

  void add(const Event &Happened) { Events.push_back(Happened); }
  /// Reports the interval's conflicts and starts the next.
  void close(Reporter Report);

private:
  /// An event, counted from 1, and a thread.
  struct Touch {
    uint32_t Event = 0;
    uint32_t Thread = 0;
  };
  struct Cell {
    Touch Write;
    /// The last read, and the last by another warp or else another thread.
    Touch Read, OtherRead;
  };
  static constexpr int64_t PageCells = 64;

  void replay(const MemoryObject *Object, unsigned Granule, Reporter Report);
  void touch(Cell &Shadow, Touch Now, Reporter Report);
  void check(Touch Before, Touch Now, Reporter Report);

  BlockShape Shape;
  std::vector<Event> Events;
  /// Those of the intervals before.
  unsigned EarlierEvents = 0;
  /// By thread: the last warp barrier that it passed, as an event number.
  std::vector<uint32_t> Synchronized;
  /// The earlier events already dealt with for the current one.
  llvm::SmallVector<uint32_t, 4> Settled;
};

} // namespace cudatidy

#endif
