#ifndef CUDA_TIDY_DRIVER_COMMANDS_ASMPERCENTS_H
#define CUDA_TIDY_DRIVER_COMMANDS_ASMPERCENTS_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace cudatidy {

/// In an `asm` with operands, turns `, %clock;` into `,%%clock;`. nvcc accepts
/// a register with one percent sign, and Clang drops the statement. Only text
/// within the string moves. Returns nothing if there is nothing to double.
std::optional<std::string> doubleAsmPercents(llvm::StringRef Source);

} // namespace cudatidy

#endif
