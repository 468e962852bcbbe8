#ifndef CUDA_TIDY_DRIVER_UNITCOVERAGE_H
#define CUDA_TIDY_DRIVER_UNITCOVERAGE_H

#include "Driver/Commands/SourceOutline.h"
#include "Driver/Positions.h"
#include "Driver/Unit.h"

namespace cudatidy {

struct CompilerError {
  Position Where;
  std::string Message;
  bool IsInFunction = false;
  /// The parser gave up here.
  bool EndsParse = false;
};

/// What became of a unit's source.
struct ParseReport {
  /// The model's account of each kernel and device function.
  std::vector<KernelResult> Roots;
  /// Kernels that the text defines, outside any branch that `#if` left out.
  std::vector<KernelResult> Written;
  /// Kernels of the main file that `#if` left out.
  std::vector<KernelResult> LeftOut;
  std::vector<CompilerError> Errors;
  std::vector<std::string> MissingHeaders;
  /// The main file mentions device code. Set only if there are errors.
  bool MentionsDevice = false;
};

/// Of which a stand-in is built in.
bool isPyTorchHeader(llvm::StringRef Name);

/// Says what was analysed, what was not, why, and what would mend it.
FileResult judgeCoverage(const Unit &Work, ParseReport Report);

/// A unit of which nothing was analysed, with the kernels of its own text.
FileResult lostUnit(const Unit &Work, std::string Reason, std::string Remedy,
                    llvm::vfs::FileSystem &FS);

} // namespace cudatidy

#endif
