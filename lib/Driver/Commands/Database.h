#ifndef CUDA_TIDY_DRIVER_COMMANDS_DATABASE_H
#define CUDA_TIDY_DRIVER_COMMANDS_DATABASE_H

#include "Driver/Commands/BuildCommand.h"
#include <optional>

namespace cudatidy {

/// The CUDA compilations in \p Path: a compile_commands.json, a folder that has
/// one, or a build log. A log's build is taken to have started beside the log,
/// or in the working directory if its files are there.
llvm::Expected<std::vector<BuildCommand>>
readCommands(llvm::StringRef Path, llvm::vfs::FileSystem &FS);

/// The compile_commands.json for a file or folder: the nearest one in a folder
/// from there up to \p Root, or in a usual build folder of one of those.
std::optional<std::string> findDatabase(llvm::StringRef Path,
                                        llvm::StringRef Root,
                                        llvm::vfs::FileSystem &FS);

} // namespace cudatidy

#endif
