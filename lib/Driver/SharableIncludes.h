#ifndef CUDA_TIDY_DRIVER_SHARABLEINCLUDES_H
#define CUDA_TIDY_DRIVER_SHARABLEINCLUDES_H

#include "Driver/Commands/IncludeGraph.h"

namespace cudatidy {

/// A header that may be parsed ahead of a file, with no change of meaning.
struct SharedHeader {
  /// The name of a system header, or the real path of one of the user's.
  std::string Name;
  bool IsUser = false;
  /// Roughly, in milliseconds.
  unsigned Cost = 0;
  /// False for a standard or toolkit header, for which libraryFlags() do.
  bool NeedsAllFlags = false;
};

struct SharableIncludes {
  /// Any leading part of one of these lists may be precompiled.
  std::vector<std::vector<SharedHeader>> Orders;
  /// Of the whole file, on the same scale.
  unsigned TotalCost = 0;
};

/// Gives two orders. One is the file's leading includes as they stand. The
/// other has the standard and toolkit headers first, in a fixed order, which
/// more files have in common.
SharableIncludes sharableIncludes(llvm::StringRef File, const BuildFlags &Flags,
                                  IncludeGraph &Graph);

/// \p Flags less those that cannot change a standard or toolkit header, unless
/// a folder of the user's shadows one.
BuildFlags libraryFlags(const BuildFlags &Flags);

} // namespace cudatidy

#endif
