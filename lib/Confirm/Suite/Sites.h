#ifndef CUDA_TIDY_CONFIRM_SUITE_SITES_H
#define CUDA_TIDY_CONFIRM_SUITE_SITES_H

#include "Confirm/Base/Files.h"
#include <vector>

namespace cudatidy::confirm {

enum class SiteKind {
  Barrier,
  WarpBarrier,
  /// A vote, match or reduction.
  WarpVote,
  ShuffleUp,
  ShuffleDown,
  ShuffleXor,
  ShuffleIndex,
  Load,
  Store,
  Atomic,
  Branch,
  /// A wait that has no instrumented form. It was removed.
  Unsupported
};

/// What is traced in a pair, beside its barriers and warp primitives.
enum class Watch { Nothing, GlobalMemory, SharedMemory, Branches };

/// One instrumented PTX instruction.
struct Site {
  SiteKind Kind = SiteKind::Barrier;
  /// Its line in the pair's file, then those of the calls that it is inlined
  /// through. A finding may name any of them.
  std::vector<unsigned> Lines;
  /// For each lane of a memory access.
  unsigned Bytes = 0;
  std::string Opcode;

  bool isWarpPrimitive() const {
    return Kind >= SiteKind::WarpBarrier && Kind <= SiteKind::ShuffleIndex;
  }
  bool isAccess() const {
    return Kind >= SiteKind::Load && Kind <= SiteKind::Atomic;
  }
};

} // namespace cudatidy::confirm

#endif
