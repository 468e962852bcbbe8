#ifndef CUDA_TIDY_DRIVER_PROGRESS_H
#define CUDA_TIDY_DRIVER_PROGRESS_H

#include "llvm/Support/raw_ostream.h"

namespace cudatidy {

/// A bar on a terminal, and a line for each finished file elsewhere.
class Progress {
public:
  Progress(llvm::raw_ostream &Out, size_t Total);
  /// Leaves the terminal's line empty.
  ~Progress();

  void finished(llvm::StringRef File);

private:
  void draw(llvm::StringRef Label);

  llvm::raw_ostream &Out;
  size_t Total, Done = 0;
};

} // namespace cudatidy

#endif
