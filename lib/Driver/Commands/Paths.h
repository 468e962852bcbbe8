#ifndef CUDA_TIDY_DRIVER_COMMANDS_PATHS_H
#define CUDA_TIDY_DRIVER_COMMANDS_PATHS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <string>

namespace cudatidy {

/// \p Path as seen from \p Directory. Keeps `..`, which may follow a link.
std::string absolutePath(llvm::StringRef Path, llvm::StringRef Directory);

/// The one name of a file: absolute, with no link and no dots.
std::string realPath(llvm::vfs::FileSystem &FS, const llvm::Twine &Path);

/// Whether \p Path is \p Folder or lies below it. Both are real paths.
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);

bool isFile(llvm::vfs::FileSystem &FS, const llvm::Twine &Path);
bool isFolder(llvm::vfs::FileSystem &FS, const llvm::Twine &Path);

/// Of two paths, the one with the greater nearness to \p Origin is more likely
/// to belong to the same part of a project.
std::pair<size_t, int> nearness(llvm::StringRef Path, llvm::StringRef Origin);

} // namespace cudatidy

#endif
