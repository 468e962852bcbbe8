#ifndef CUDA_TIDY_CONFIRM_SUITE_SASS_H
#define CUDA_TIDY_CONFIRM_SUITE_SASS_H

#include "Confirm/Base/Files.h"
#include <vector>

namespace cudatidy::confirm {

/// A load in the machine code, where ptxas has had its say.
struct SassLoad {
  /// As Site::Lines.
  std::vector<unsigned> Lines;
  /// "global", "shared", or empty for a generic address.
  std::string_view Space;
  bool InLoop = false;
};

/// The loads that come from File, in the output of `nvdisasm -c -gi`.
std::vector<SassLoad> loadsFrom(const Path &File, std::string_view Listing);

} // namespace cudatidy::confirm

#endif
