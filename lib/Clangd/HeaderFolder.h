#ifndef CUDA_TIDY_CLANGD_HEADERFOLDER_H
#define CUDA_TIDY_CLANGD_HEADERFOLDER_H

#include "Driver/Commands/BuildCommand.h"

namespace cudatidy {

/// The compatibility headers as files in the user's cache, so that "go to
/// definition" has something to open. With no cache they stay virtual.
class HeaderFolder {
public:
  HeaderFolder();

  llvm::StringRef path() const { return Path; }

  /// Frees the names `texture` and `surface`, which old toolkits declared. An
  /// audit parses again when they clash; an editor has just one parse.
  void freeRemovedNames(BuildFlags &Flags) const;

private:
  std::string Path;
};

} // namespace cudatidy

#endif
