#ifndef CUDA_TIDY_ANALYSIS_MEMORYORIGINS_H
#define CUDA_TIDY_ANALYSIS_MEMORYORIGINS_H

#include "Lowering/LoweredKernel.h"

namespace cudatidy {

/// What a pointer points into.
struct Origin {
  /// A variable, a local, an argument or a loaded pointer; null if several.
  const llvm::Value *Root = nullptr;
  MemorySpace Space = MemorySpace::Unknown;
};

class MemoryOrigins {
public:
  explicit MemoryOrigins(const LoweredKernel &Kernel) : Kernel(Kernel) {}

  Origin of(const llvm::Value *Pointer);
  Origin ofAccess(const llvm::Instruction &Access) {
    return of(addressOf(Access));
  }
  /// Every object that the pointer may be derived from.
  llvm::SmallVector<const llvm::Value *, 2>
  roots(const llvm::Value *Pointer) const;

private:
  MemorySpace spaceOf(const llvm::Value &Root);

  const LoweredKernel &Kernel;
  llvm::DenseMap<const llvm::Value *, Origin> Known;
};

} // namespace cudatidy

#endif
