#ifndef CUDA_TIDY_CLANGD_FRAGMENTS_H
#define CUDA_TIDY_CLANGD_FRAGMENTS_H

#include "Driver/Commands/IncludeGraph.h"

// Many kernel files are fragments: they compile only after the text that comes
// before their `#include`. An audit parses the includer, but an editor parses
// the open file, so that text is lent to it as a forced include.
namespace cudatidy {

/// A name for the text of \p Includer up to where it includes \p File. Nothing
/// if the file looks able to stand alone, or is not plainly included there.
std::optional<std::string> textBeforeFragment(llvm::StringRef File,
                                              const BuildCommand &Includer,
                                              IncludeGraph &Graph,
                                              llvm::vfs::FileSystem &FS);

/// \p Base, in which those names can be read.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
withTextsBeforeFragments(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Base);

} // namespace cudatidy

#endif
