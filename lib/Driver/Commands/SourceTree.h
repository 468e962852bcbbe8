#ifndef CUDA_TIDY_DRIVER_COMMANDS_SOURCETREE_H
#define CUDA_TIDY_DRIVER_COMMANDS_SOURCETREE_H

#include "llvm/Support/VirtualFileSystem.h"
#include <string>
#include <vector>

namespace cudatidy {

/// The top of the project that holds \p Path, a real path: its repository, or
/// else the highest folder with a build file or a licence, or else its folder.
std::string projectRoot(llvm::StringRef Path, llvm::vfs::FileSystem &FS);

/// The files below \p Folder, sorted. Leaves out hidden folders, linked folders
/// and those that tools generate.
std::vector<std::string> filesBelow(llvm::StringRef Folder,
                                    llvm::vfs::FileSystem &FS);

} // namespace cudatidy

#endif
