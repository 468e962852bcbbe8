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

/// The first toolkit of: \p Hint; CUDA_PATH, CUDA_HOME and CUDA_ROOT; that of
/// the nvcc on PATH; the active conda environment; the usual places.
std::optional<Toolkit> findToolkit(llvm::StringRef Hint,
                                   llvm::vfs::FileSystem &FS);

} // namespace cudatidy

#endif
