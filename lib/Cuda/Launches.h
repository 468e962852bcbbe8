#ifndef CUDA_TIDY_CUDA_LAUNCHES_H
#define CUDA_TIDY_CUDA_LAUNCHES_H

#include "Cuda/Block.h"
#include "Cuda/BodyScan.h"
#include "Cuda/Interval.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/MapVector.h"
#include <bitset>
#include <optional>

namespace clang {
class ASTContext;
} // namespace clang

namespace cudatidy {

class CompileErrors;

/// Among the first members of a structure, by field index.
using MemberSet = std::bitset<64>;

/// An integer argument, as Factor * (a side of the block or 1) * (some value or
/// 1).
struct ArgumentFact {
  int64_t Factor = 1;
  std::optional<uint8_t> BlockAxis;
  bool TimesUnknown = true;
  /// That side of the block is added instead, as when it is `min(n, 1024)`.
  bool AddsBlock = false;
  /// Of the unknown value.
  Interval Range;
  /// By axis: the grid has at most this many threads.
  std::array<bool, 3> BoundsGrid = {};
  /// By axis, for a structure: the members that are the block's side.
  std::array<MemberSet, 3> SideMembers = {};

  bool hasFormOf(const ArgumentFact &Other) const {
    return std::tie(Factor, BlockAxis, TimesUnknown, AddsBlock) ==
           std::tie(Other.Factor, Other.BlockAxis, Other.TimesUnknown,
                    Other.AddsBlock);
  }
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
  /// The grid has a thread, or a block, for each item that an argument counts;
  /// a grid-stride loop then runs once.
  std::array<bool, 3> CoversItems = {};
  /// Invalid if no launch is in sight.
  clang::SourceLocation Loc;

  bool hasKnownBlock() const { return Block[0] && Block[1] && Block[2]; }
};

/// The launches in a translation unit's functions.
class Launches {
public:
  Launches(const clang::ASTContext &Context,
           llvm::ArrayRef<const clang::FunctionDecl *> Functions,
           BodyScans &Scans, const CompileErrors &Errors);

  /// A few launches that together stand for all of them; never empty.
  std::vector<Launch> of(const clang::FunctionDecl &Kernel) const;
  auto kernels() const { return llvm::make_first_range(ByKernel); }

private:
  llvm::MapVector<const clang::FunctionDecl *, std::vector<Launch>> ByKernel;
};

} // namespace cudatidy

#endif
