#ifndef CUDA_TIDY_REPORT_FINGERPRINT_H
#define CUDA_TIDY_REPORT_FINGERPRINT_H

#include "Report/Results.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"

namespace cudatidy {

/// Sixteen hexadecimal digits. Baselines store these, so it must not change.
std::string hashOf(llvm::ArrayRef<llvm::StringRef> Parts);

/// Hands out names that are stable from run to run, and unique within one.
class Fingerprints {
public:
  std::string next(llvm::ArrayRef<llvm::StringRef> Parts);
  std::string of(const Finding &Found);

private:
  llvm::StringMap<unsigned> Uses;
};

} // namespace cudatidy

#endif
