#ifndef CUDA_TIDY_DRIVER_COMMANDS_ASMSPELLING_H
#define CUDA_TIDY_DRIVER_COMMANDS_ASMSPELLING_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace cudatidy {

/// Mends two things in an `asm` with operands that nvcc accepts, and for which
/// Clang drops the statement: `, %clock;` becomes `,%%clock;`, and a missing
/// comma between operands is put in. Only text within a string moves. Returns
/// nothing if there is nothing to mend.
std::optional<std::string> respellAsm(llvm::StringRef Source);

} // namespace cudatidy

#endif
