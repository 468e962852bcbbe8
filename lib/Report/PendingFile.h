#ifndef CUDA_TIDY_REPORT_PENDINGFILE_H
#define CUDA_TIDY_REPORT_PENDINGFILE_H

#include "llvm/Support/Error.h"
#include <utility>

namespace cudatidy {

/// New contents for a file, written beside it and not yet in its place. A
/// reader sees the old file or the new one, never a part of either.
class PendingFile {
public:
  /// Keeps the file's owner and permissions, and follows a symbolic link.
  static llvm::Expected<PendingFile> prepare(llvm::StringRef Path,
                                             llvm::StringRef Contents);
  PendingFile(PendingFile &&Other) noexcept
      : Path(std::move(Other.Path)),
        Temporary(std::exchange(Other.Temporary, {})) {}
  /// Leaves the file as it was, unless commit was called.
  ~PendingFile();

  llvm::Error commit();

private:
  PendingFile(std::string Path, std::string Temporary)
      : Path(std::move(Path)), Temporary(std::move(Temporary)) {}

  std::string Path, Temporary;
};

} // namespace cudatidy

#endif
