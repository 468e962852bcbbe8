#ifndef CUDA_TIDY_DRIVER_SYSTEMDIRECTORIES_H
#define CUDA_TIDY_DRIVER_SYSTEMDIRECTORIES_H

#include "Driver/Commands/Toolkit.h"

namespace cudatidy {

/// The folders in which a clangCommand() finds headers that are not the user's.
std::vector<std::string> systemDirectories(const std::optional<Toolkit> &Cuda,
                                           llvm::vfs::FileSystem &FS);

} // namespace cudatidy

#endif
