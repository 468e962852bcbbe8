#ifndef CUDA_TIDY_DRIVER_AMENDMENTS_H
#define CUDA_TIDY_DRIVER_AMENDMENTS_H

#include "Driver/Unit.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <set>

namespace cudatidy {

/// What kept a parse from covering its unit.
struct Symptoms {
  /// What errors say is not declared, in their order.
  std::vector<std::string> UnknownNames;
  /// The kernels that `#if` left out, if it left no other.
  std::vector<std::string> LeftOutKernels;
  /// Device functions that are called and not defined.
  std::set<std::string> MissingBodies;
  /// As DiagnosticSorter has them.
  MissingKeywords Unmarked;
  NamePlaces OwnCopies;
  bool NarrowsPointer = false;
  llvm::ArrayRef<std::string> MissingHeaders;
  /// The file uses a name that removed.h declares.
  bool ClashesWithRemoved = false;
  /// The user's files that were read.
  llvm::ArrayRef<std::string> Entered;
  std::function<bool(llvm::StringRef)> IsMacroDefined;
};

/// A unit with other flags, which may well cure the symptoms.
struct Amendment {
  Unit Amended;
  /// For the coverage report: "with -DGPU". Empty if users need not know.
  std::string Change;
};

/// Likeliest first. Only another parse can tell whether one helps.
std::vector<Amendment> amendmentsFor(const Unit &Work, const Symptoms &Seen,
                                     llvm::vfs::FileSystem &FS);

} // namespace cudatidy

#endif
