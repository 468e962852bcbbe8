#ifndef CUDA_TIDY_CONFIRM_FINDINGS_H
#define CUDA_TIDY_CONFIRM_FINDINGS_H

#include "Confirm/Base/Files.h"
#include "Confirm/Base/Json.h"
#include <set>

namespace cudatidy::confirm {

struct Finding {
  std::string Check;
  std::string File;
  unsigned Line = 0;
  /// See docs/predictions.md.
  Json Prediction;
  /// The file and line of each note.
  std::vector<std::pair<std::string, unsigned>> Notes;
};

/// Reads what `cuda-tidy --format=json` wrote. Origin names it in errors.
std::vector<Finding> parseFindings(std::string_view Text,
                                   const std::string &Origin);

/// Which of the Measured files a finding's File is. Findings are relative to
/// a project that may have been built elsewhere, so a path's end is enough.
std::optional<Path> matchFile(const Path &File, const std::set<Path> &Measured);

} // namespace cudatidy::confirm

#endif
