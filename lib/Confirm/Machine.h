#ifndef CUDA_TIDY_CONFIRM_MACHINE_H
#define CUDA_TIDY_CONFIRM_MACHINE_H

#include <string>

namespace cudatidy::confirm {

struct Machine {
  /// Why no kernel can run; empty if there is a GPU.
  std::string NoGpu;
  std::string Gpu;
  std::string Driver;
  /// For nvcc's -arch. Without a GPU, kernels are compiled for this one.
  std::string Architecture = "sm_90";
  std::string Nvcc;
};

/// Describes the first GPU that CUDA sees, and the toolkit.
Machine detectMachine();

} // namespace cudatidy::confirm

#endif
