#ifndef CUDA_TIDY_DRIVER_JOBS_H
#define CUDA_TIDY_DRIVER_JOBS_H

#include "Driver/Preamble.h"

// What workers do. Each writes a Product.
namespace cudatidy {

/// The payload is empty if a header has an error: the checks must see errors
/// for themselves, so such a header is parsed with each unit.
void buildPreamble(const Preamble &Wanted,
                   llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk,
                   llvm::raw_ostream &Out);

struct AnalysisOptions {
  bool SkipsBodies = true;
  bool PrintsModel = false;
};

/// \p SharedInputs is passed through to UnitResult::SharedInputs.
void analyseUnit(const Unit &Work, const Preamble *Base,
                 std::vector<std::string> SharedInputs, AnalysisOptions Options,
                 const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Disk,
                 llvm::raw_ostream &Out);

} // namespace cudatidy

#endif
