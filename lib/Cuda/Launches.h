#ifndef CUDA_TIDY_CUDA_LAUNCHES_H
#define CUDA_TIDY_CUDA_LAUNCHES_H

#include "Cuda/Block.h"
#include "Cuda/BodyScan.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/MapVector.h"
#include <optional>

namespace clang {
class ASTContext;
} // namespace clang

namespace cudatidy {

/// An integer argument, as Factor * (blockDim.x or 1) * (some value or 1).
struct ArgumentFact {
  int64_t Factor = 1;
  bool TimesBlockDim = false;
  bool TimesUnknown = true;
  bool operator==(const ArgumentFact &) const = default;
};

/// What the host says about one way in which a kernel is started.
struct Launch {
  /// 0 where it is not a constant.
  std::array<unsigned, 3> Block = {};
  std::array<unsigned, 3> Grid = {};
  /// From __launch_bounds__; 0 if there is none.
  unsigned MaxThreads = 0;
  /// By parameter; may be shorter than the parameter list.
  std::vector<ArgumentFact> Arguments;
  /// Invalid if no launch is in sight.
  clang::SourceLocation Loc;

  bool hasKnownBlock() const { return Block[0] && Block[1] && Block[2]; }
};

/// Whether a call starts a kernel: <<<>>>, cudaLaunchKernel and its kin.
bool isLaunch(const clang::CallExpr &Call);

/// The launches in a translation unit's functions, which must not be templates.
class Launches {
public:
  Launches(const clang::ASTContext &Context,
           llvm::ArrayRef<const clang::FunctionDecl *> Functions,
           BodyScans &Scans);

  /// A few launches that together stand for all of them; never empty.
  std::vector<Launch> of(const clang::FunctionDecl &Kernel) const;
  auto kernels() const { return llvm::make_first_range(ByKernel); }

private:
  llvm::MapVector<const clang::FunctionDecl *, std::vector<Launch>> ByKernel;
};

} // namespace cudatidy

#endif
