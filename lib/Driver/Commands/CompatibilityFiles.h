#ifndef CUDA_TIDY_DRIVER_COMMANDS_COMPATIBILITYFILES_H
#define CUDA_TIDY_DRIVER_COMMANDS_COMPATIBILITYFILES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace cudatidy {

/// Where the compatibility headers appear. It exists on no disk.
inline constexpr llvm::StringLiteral CompatibilityRoot = "/cuda-tidy-headers";

struct EmbeddedHeader {
  /// Relative to CompatibilityRoot.
  llvm::StringLiteral Path;
  llvm::StringLiteral Text;
};

/// The files of lib/Driver/Headers.
llvm::ArrayRef<EmbeddedHeader> compatibilityHeaders();

/// \p Source with what only nvcc accepts respelled in as many bytes, so that
/// positions and fixes hold for the saved file. Nothing if it needs no change.
std::optional<std::string> inClangsDialect(llvm::StringRef Source);

/// \p Base as Clang needs to see it: with the compatibility headers, and with
/// inClangsDialect() applied to each file that is read.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
withCompatibilityFiles(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Base);

} // namespace cudatidy

#endif
