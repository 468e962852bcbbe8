#ifndef CUDA_TIDY_LOWERING_NORMALIZE_H
#define CUDA_TIDY_LOWERING_NORMALIZE_H

namespace cudatidy {

struct LoweredKernel;

/// Brings freshly emitted IR into the form that LoweredKernel promises, and
/// computes its dominators and loops. Nothing that can run is merged, moved or
/// deleted, apart from accesses to local variables.
void normalize(LoweredKernel &Kernel);

} // namespace cudatidy

#endif
