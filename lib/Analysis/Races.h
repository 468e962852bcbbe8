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
};

/// At most one for each later access. Finds none where memory is ordered in
/// ways that the model cannot follow.
std::vector<Race> findRaces(KernelModel &Model);

} // namespace cudatidy

#endif
