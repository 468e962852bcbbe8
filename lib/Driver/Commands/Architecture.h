#ifndef CUDA_TIDY_DRIVER_COMMANDS_ARCHITECTURE_H
#define CUDA_TIDY_DRIVER_COMMANDS_ARCHITECTURE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace cudatidy {

/// For a command that names none.
inline constexpr llvm::StringLiteral DefaultArchitecture = "sm_90";

/// The nearest architecture that Clang can parse for, given any of nvcc's
/// spellings: `compute_86` is `sm_86`, `sm_13` is `sm_50`, `all` is the newest.
std::optional<std::string> parseArchitecture(llvm::StringRef Name);

/// Each of the parsed architectures once, oldest first; never empty.
std::vector<std::string> orderArchitectures(llvm::ArrayRef<std::string> Names);

} // namespace cudatidy

#endif
