#ifndef CUDA_TIDY_DRIVER_OVERRIDDENFILES_H
#define CUDA_TIDY_DRIVER_OVERRIDDENFILES_H

#include "llvm/Support/VirtualFileSystem.h"
#include <map>
#include <optional>
#include <string>

namespace cudatidy {

using FileOverrides = std::map<std::string, std::optional<std::string>>;

/// The disk with some files replaced, added or (with no value) removed. An
/// override holds under every name of its file, links included.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
diskWith(const FileOverrides &Overrides);

} // namespace cudatidy

#endif
