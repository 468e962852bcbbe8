#ifndef CUDA_TIDY_DRIVER_MISSINGDEFINITION_H
#define CUDA_TIDY_DRIVER_MISSINGDEFINITION_H

#include "llvm/Support/VirtualFileSystem.h"
#include <optional>
#include <string>

namespace cudatidy {

/// The header in the folder of \p File, or in the one above, that defines
/// \p Macro. A fragment that nothing includes any more was written to follow
/// it.
std::optional<std::string> nearbyHeaderDefining(llvm::StringRef Macro,
                                                llvm::StringRef File,
                                                llvm::vfs::FileSystem &FS);

} // namespace cudatidy

#endif
