#ifndef CUDA_TIDY_DRIVER_COMMANDS_BUILDLOG_H
#define CUDA_TIDY_DRIVER_COMMANDS_BUILDLOG_H

#include "Driver/Commands/BuildCommand.h"

namespace cudatidy {

/// The CUDA compilations in a verbose build log or in the output of `make -n`,
/// for a build that started in \p Directory.
std::vector<BuildCommand> parseBuildLog(llvm::StringRef Log,
                                        llvm::StringRef Directory,
                                        llvm::vfs::FileSystem &FS);

} // namespace cudatidy

#endif
