#ifndef CUDA_TIDY_REPORT_REVISION_H
#define CUDA_TIDY_REPORT_REVISION_H

#include "Report/Report.h"

namespace cudatidy {

/// The files of the git checkout around \p Folder that differ from
/// \p Revision, as they were then. Where the two have diverged, "then" is where
/// HEAD branched off. Submodules and untracked files are included.
llvm::Expected<FileContents> contentsAtRevision(llvm::StringRef Folder,
                                                llvm::StringRef Revision);

} // namespace cudatidy

#endif
