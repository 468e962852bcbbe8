#ifndef CUDA_TIDY_DRIVER_COMMANDS_MAKEFILEFLAGS_H
#define CUDA_TIDY_DRIVER_COMMANDS_MAKEFILEFLAGS_H

#include "Driver/Commands/BuildCommand.h"

namespace cudatidy {

/// The macros, include folders and standard that the nearest Makefile for
/// nvcc, from \p File up to \p Root, always puts in its variables of flags.
/// The Makefile is only read: `make -n` would run its `$(shell ...)` calls.
BuildFlags makefileFlags(llvm::StringRef File, llvm::StringRef Root,
                         llvm::vfs::FileSystem &FS);

} // namespace cudatidy

#endif
