#ifndef CUDA_TIDY_DRIVER_DATABASEEXPORT_H
#define CUDA_TIDY_DRIVER_DATABASEEXPORT_H

#include "Driver/Commands/IncludeGraph.h"
#include "Driver/Unit.h"

namespace cudatidy {

/// Writes \p Folder/compile_commands.json, with a Clang command for each unit,
/// and beside it all the files that those commands need. Refuses to replace a
/// database that it did not write.
llvm::Error exportDatabase(llvm::ArrayRef<Unit> Units, llvm::StringRef Folder,
                           IncludeGraph &Graph, llvm::vfs::FileSystem &FS);

} // namespace cudatidy

#endif
