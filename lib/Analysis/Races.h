#ifndef CUDA_TIDY_ANALYSIS_RACES_H
#define CUDA_TIDY_ANALYSIS_RACES_H

#include "Analysis/KernelModel.h"

namespace cudatidy {

/// Two threads that touch the same shared bytes in one barrier interval.
struct Race {
  const llvm::Instruction *Earlier = nullptr;
  const llvm::Instruction *Later = nullptr;
  unsigned EarlierThread = 0;
  unsigned LaterThread = 0;
  const MemoryObject *Object = nullptr;
  /// From the start of the object, unless it depends on a run-time value.
  std::optional<int64_t> Offset;
  BlockShape Shape;
  /// When their barrier interval starts and each access happens, counted over
  /// all simulated paths.
  unsigned FirstStep = 0, EarlierStep = 0, LaterStep = 0;

  bool crossesWarps() const {
    return EarlierThread / WarpSize != LaterThread / WarpSize;
  }
  /// Whether what mends Other, just before its later access, also mends this.
  bool isMendedWith(const Race &Other) const {
    return EarlierStep < Other.LaterStep && Other.LaterStep <= LaterStep &&
           (Other.crossesWarps() || !crossesWarps());
  }
};

/// At most one for each later access, in the order in which those happen. Finds
/// none where memory is ordered in ways that the model cannot follow.
std::vector<Race> findRaces(KernelModel &Model);

} // namespace cudatidy

#endif
