#ifndef CUDA_TIDY_DRIVER_COMMANDS_LAUNCHBRACKETS_H
#define CUDA_TIDY_DRIVER_COMMANDS_LAUNCHBRACKETS_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace cudatidy {

/// Turns `k<< <a, b>> >()`, which nvcc accepts and Clang does not, into
/// `k<<< a, b>>> ()`. All else keeps its offset and its line. Returns
/// nothing if there is nothing to join.
std::optional<std::string> joinLaunchBrackets(llvm::StringRef Source);

} // namespace cudatidy

#endif
