#ifndef CUDA_TIDY_REPORT_PRINTABLE_H
#define CUDA_TIDY_REPORT_PRINTABLE_H

#include "Report/Results.h"

namespace cudatidy {

/// \p Text on one line and safe for a terminal. As in Clang, a control
/// character becomes <U+001B> and a byte that is not UTF-8 becomes <E9>.
std::string printable(llvm::StringRef Text);

/// "file:line:column", or as much of it as is known.
std::string describe(const Position &Where);

/// "1 file", "2 files".
std::string counted(size_t Count, llvm::StringRef Noun);

} // namespace cudatidy

#endif
