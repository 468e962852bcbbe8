#ifndef CUDA_TIDY_TEST_CONFIRM_SUPPORT_H
#define CUDA_TIDY_TEST_CONFIRM_SUPPORT_H

#include "Confirm/Base/Files.h"
#include "Confirm/Base/Text.h"
#include <gtest/gtest.h>

namespace cudatidy::confirm {

/// Excerpts of what Nsight Compute 2025.3 and compute-sanitizer printed for a
/// small program on an H100.
inline std::string recorded(const char *Name) {
  return readFile(Path(SOURCE_ROOT) / "test/confirm/data" / Name);
}

inline testing::AssertionResult mentions(std::string_view Text,
                                         std::string_view Part) {
  return testing::AssertionResult(Text.contains(Part))
         << "looked for: " << Part << "\nin: " << Text;
}

template <class ActionFn> std::string errorOf(ActionFn Action) {
  try {
    Action();
  } catch (const Error &Fault) {
    return Fault.what();
  }
  return "no error";
}

} // namespace cudatidy::confirm

#endif
