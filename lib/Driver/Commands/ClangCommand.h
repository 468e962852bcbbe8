#ifndef CUDA_TIDY_DRIVER_COMMANDS_CLANGCOMMAND_H
#define CUDA_TIDY_DRIVER_COMMANDS_CLANGCOMMAND_H

#include "Driver/Commands/BuildCommand.h"
#include "Driver/Commands/CompatibilityFiles.h"
#include "Driver/Commands/Toolkit.h"

namespace cudatidy {

/// The clang++ of the LLVM that this program was built with. It is never run,
/// but Clang's driver finds the C++ library relative to it.
llvm::StringRef clangProgram();

/// The Clang command, less its input file, that parses the device side of a
/// source as nvcc would with \p Flags. With no toolkit it uses the built-in
/// declarations. \p Headers is where compatibilityHeaders() are to be found.
std::vector<std::string>
clangCommand(const BuildFlags &Flags, llvm::StringRef Architecture,
             const std::optional<Toolkit> &Cuda,
             llvm::StringRef Headers = CompatibilityRoot);

} // namespace cudatidy

#endif
