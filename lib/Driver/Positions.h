#ifndef CUDA_TIDY_DRIVER_POSITIONS_H
#define CUDA_TIDY_DRIVER_POSITIONS_H

#include "Report/Results.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace cudatidy {

/// Turns byte offsets into lines and columns of real paths.
class Positions {
public:
  explicit Positions(llvm::vfs::FileSystem &FS) : FS(FS) {}

  Position at(llvm::StringRef File, unsigned Offset);

private:
  struct Lines {
    std::string RealPath;
    std::vector<unsigned> Starts;
  };

  llvm::vfs::FileSystem &FS;
  llvm::StringMap<Lines> Files;
};

} // namespace cudatidy

#endif
