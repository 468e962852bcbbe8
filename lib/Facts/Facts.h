#ifndef CUDA_TIDY_FACTS_FACTS_H
#define CUDA_TIDY_FACTS_FACTS_H

#include "Cuda/Block.h"
#include "Cuda/Op.h"
#include "clang/Basic/Diagnostic.h"
#include <bitset>
#include <optional>
#include <utility>

// What checks may ask about a translation unit, in source terms.
namespace cudatidy {

/// One step on the way from a condition or an address to the thread index.
struct CauseLink {
  enum KindType : uint8_t { Condition, Address, Variable } Kind = Condition;
  clang::SourceLocation Loc;
  /// Of a variable.
  std::string Name;
  /// What it depends on, ready to print: "'threadIdx.x'".
  std::string From;
  /// It is read from memory at an address that depends on that.
  bool IsLoaded = false;
};

struct Fact {
  /// A file location in the user's code.
  clang::SourceLocation Loc;
  std::string Kernel;
  /// Absent where the fact holds for any shape.
  std::optional<BlockShape> Block;
  /// The launch that gave the shape; invalid if the shape is assumed.
  clang::SourceLocation LaunchLoc;
  std::vector<CauseLink> Cause;
  /// Where the operation itself stands, if Loc is a call that leads to it.
  clang::SourceLocation InnerLoc;
};

/// Threads of one block that go one way at a branch.
struct Witness {
  ThreadSet Threads;
  /// Other values of the arguments or of the loop counter give other threads.
  bool IsExample = false;
  /// The block along x, where the threads are not these in every block.
  std::optional<int64_t> BlockIndex;

  bool isOneThread() const { return Threads.count() == 1; }
};

struct BarrierFact : Fact {
  /// "__syncthreads", or the function that leads to the barrier.
  std::string Name;
  enum KindType : uint8_t {
    Skipped,
    SkippedByBlocks,
    TripCount,
    Exited
  } Kind = Skipped;
  std::optional<Witness> Reaching;
  /// Where a survivor reads what an exited thread would have written.
  clang::SourceLocation ExitedSlotRead;
  /// No survivor reads shared memory afterwards that it did not write.
  bool IsReleased = false;
};

struct SpinFact : Fact {
  std::string Flag;
  MemorySpace Space = MemorySpace::Unknown;
  enum KindType : uint8_t {
    ReadOnce,
    Hoisted,
    Hinted,
    ReadOnly,
    Stale
  } Kind = Hoisted;
  /// Makes the load volatile; empty if the text does not allow it.
  std::vector<clang::FixItHint> Fix;
};

/// The memory that one warp touches in one access.
struct AccessFact : Fact {
  std::string Text;
  bool IsStore = false;
  unsigned Bytes = 0;
  bool IsSizeAssumed = false;
  /// From an aligned base; absent for an inactive lane.
  std::array<std::optional<int64_t>, WarpSize> LaneOffsets;
  std::optional<int64_t> Stride;
  /// Sectors or passes.
  unsigned Cost = 0, Ideal = 0;
};

struct GlobalAccessFact : AccessFact {
  enum PatternType : uint8_t {
    Strided,
    /// A member of a wide record.
    Member,
    /// Each thread walks through its own run.
    PrivateRun,
    /// Another axis or counter has unit stride.
    Transposed,
    /// Lanes are a run-time row length apart.
    Rows,
    /// Each thread walks on from its own loaded start.
    LoadedRun,
    /// These two prove nothing.
    RunTimeStride,
    Gather,
  } Pattern = Strided;
  std::string StrideName;
  /// With the thread's other accesses to the same small record.
  unsigned RecordSectors = 0, RecordIdeal = 0;
};

struct SharedAccessFact : AccessFact {
  std::string Array;
  /// Cost over ideal, once the compiler has joined it with its neighbours.
  unsigned JoinedRatio = 0;
  /// Elements to add to the last dimension; 0 if no padding is known to help.
  unsigned Padding = 0;
  clang::FixItHint Fix;
};

struct BranchFact : Fact {
  Witness Taken;
  unsigned SplitWarps = 0;
  /// Instructions in the second heaviest of the arms that one warp runs.
  unsigned LighterArm = 0;
  /// Where one run of threads ends, counted across blocks if the index is.
  std::optional<int64_t> Threshold;
};

struct ClockFact : Fact {
  enum KindType : uint8_t { Deleted, MovesOut, FreeToMove } Kind = FreeToMove;
  clang::SourceLocation FirstRead;
  bool IsTiedToFirst = false, IsTiedToSecond = false;
  clang::SourceLocation DivergentLoop;
};

struct RaceFact : Fact {
  std::string Element;
  bool EarlierWrites = false, LaterWrites = false;
  bool IsScratch = false;
  unsigned EarlierThread = 0, LaterThread = 0;
  clang::SourceLocation EarlierLoc;
  /// The call that leads to the later access, if the earlier is outside it.
  clang::SourceLocation CallLoc;
  /// A statement between the two, before which all threads can meet.
  clang::SourceLocation BarrierLoc;
  /// The statements after it that also count on lockstep.
  std::vector<clang::SourceLocation> LaterSteps;
};

struct MaskFact : Fact {
  std::string Name;
  enum KindType : uint8_t {
    AbsentLane,
    CallerOmitted,
    AbsentSource,
    ActiveMask
  } Kind = AbsentLane;
  uint32_t Mask = 0;
  unsigned Warp = 0;
  /// The lanes present, unless that depends on data.
  std::optional<uint32_t> Lanes;
  bool IsExample = false;
  /// Of an absent source: the lane that reads, and the one it reads from.
  std::optional<std::pair<unsigned, unsigned>> Transfer;
  /// The block ends before the absent lanes.
  bool IsPartialWarp = false;
};

struct TimingFact : Fact {
  clang::SourceLocation FirstRead, Launch;
  /// The start of the statement that holds the second read.
  clang::SourceLocation Statement;
};

/// Each is computed only if a check asks for it before the parse.
enum class Topic : uint8_t {
  Barriers,
  Spins,
  GlobalAccesses,
  SharedAccesses,
  Branches,
  Clocks,
  Races,
  Masks,
  Timings,
  Count
};

using Topics = std::bitset<std::to_underlying(Topic::Count)>;

struct Facts {
  std::vector<BarrierFact> Barriers;
  std::vector<SpinFact> Spins;
  std::vector<GlobalAccessFact> GlobalAccesses;
  std::vector<SharedAccessFact> SharedAccesses;
  std::vector<BranchFact> Branches;
  std::vector<ClockFact> Clocks;
  std::vector<RaceFact> Races;
  std::vector<MaskFact> Masks;
  std::vector<TimingFact> Timings;
};

} // namespace cudatidy

#endif
