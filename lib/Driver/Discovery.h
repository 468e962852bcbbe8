#ifndef CUDA_TIDY_DRIVER_DISCOVERY_H
#define CUDA_TIDY_DRIVER_DISCOVERY_H

#include "Driver/Commands/IncludeGraph.h"

namespace cudatidy {

/// A file to parse as a translation unit.
struct Source {
  BuildCommand Command;
  bool IsInferred = false;
  /// See Unit::OnlyFor.
  std::set<std::string> OnlyFor;
};

/// A file with kernels that sources include only under an `#if`.
struct Doubtful {
  /// How to parse it by itself, should none of them enter it.
  Source Alone;
  /// Indices of those sources.
  std::vector<size_t> Includers;
};

struct Discovered {
  std::vector<Source> Sources;
  std::vector<Doubtful> Doubts;
  /// Files in a requested folder that are left out because they are HIP.
  size_t HipFiles = 0;
};

/// Chooses sources so that each CUDA file under \p Paths is parsed, through a
/// file that includes it where there is one. Commands come from \p Build, a
/// database or a log, or else from a database near each path, or are inferred.
/// With no path, chooses all of the build.
llvm::Expected<Discovered> discoverSources(llvm::ArrayRef<std::string> Paths,
                                           llvm::StringRef Build,
                                           const BuildFlags &Extra,
                                           IncludeGraph &Graph,
                                           llvm::vfs::FileSystem &FS);

} // namespace cudatidy

#endif
