#ifndef CUDA_TIDY_DRIVER_POSITIONS_H
#define CUDA_TIDY_DRIVER_POSITIONS_H

#include "Report/Results.h"
#include "Report/SourceText.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace cudatidy {

/// Turns byte offsets into lines and columns of real paths.
class Positions {
public:
  explicit Positions(llvm::vfs::FileSystem &FS) : FS(FS) {}

  Position at(llvm::StringRef File, unsigned Offset);

private:
  llvm::vfs::FileSystem &FS;
  /// The real path and the text.
  llvm::StringMap<std::pair<std::string, SourceText>> Files;
};

} // namespace cudatidy

#endif
