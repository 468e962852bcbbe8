#ifndef CUDA_TIDY_DRIVER_COMMANDS_TOOLKIT_H
#define CUDA_TIDY_DRIVER_COMMANDS_TOOLKIT_H

#include "llvm/Support/VirtualFileSystem.h"
#include <optional>
#include <string>
#include <vector>

namespace cudatidy {

/// The headers of an installed CUDA Toolkit.
struct Toolkit {
  std::vector<std::string> IncludeDirectories;
  unsigned Major = 0;
  unsigned Minor = 0;
};

/// The toolkit installed under \p Root, by NVIDIA, a distribution or conda.
std::optional<Toolkit> toolkitAt(llvm::StringRef Root,
                                 llvm::vfs::FileSystem &FS);

/// The include folder of the toolkit that \p Folder is that of, or is the
/// `cccl` of. Headers of two toolkits do not mix, so such a folder is searched
/// only as part of the toolkit in use.
std::optional<llvm::StringRef> toolkitHeadersAt(llvm::StringRef Folder,
                                                llvm::vfs::FileSystem &FS);

/// The first toolkit of: \p Hint; CUDA_PATH, CUDA_HOME and CUDA_ROOT; that of
/// the nvcc on PATH; the active conda environment; the usual places.
std::optional<Toolkit> findToolkit(llvm::StringRef Hint,
                                   llvm::vfs::FileSystem &FS);

} // namespace cudatidy

#endif
