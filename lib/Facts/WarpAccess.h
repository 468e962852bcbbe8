#ifndef CUDA_TIDY_FACTS_WARPACCESS_H
#define CUDA_TIDY_FACTS_WARPACCESS_H

#include "Facts/Describer.h"

namespace cudatidy {

/// Which bytes the lanes of one warp touch: what both memory checks start from.
struct WarpAccess {
  unsigned Warp = 0;
  uint32_t Lanes = 0;
  /// From a base that is aligned for both sectors and banks.
  std::array<int64_t, WarpSize> Offsets = {};
  /// Lanes are apart by a multiple of this run-time value, taken to be large.
  const Term *RunTimeStride = nullptr;
  /// The lanes differ in this value, which is not known; Offsets leaves it out.
  const Term *Scattered = nullptr;

  /// For the warp with the most lanes among Active.
  WarpAccess(const IndexForm &Address, const ThreadSet &Active,
             const FormAlgebra &Forms, const ThreadDependence &Dependences);

  /// The distance between neighbouring active lanes, if it is always the same.
  std::optional<int64_t> stride() const;
  /// Fills in the lanes, the text and the cause.
  void describe(Describer &Source, const llvm::Instruction &Access,
                AccessFact &Into) const;
};

/// Whether a condition that the model cannot decide may leave very few lanes
/// active in the block, as `lane == leader` does.
bool mayBeSparse(KernelModel &Model, const llvm::BasicBlock *Block);

/// Whether the thread has just stored the value, so that no load is made.
bool isForwarded(KernelModel &Model, const llvm::Instruction &Load);

} // namespace cudatidy

#endif
