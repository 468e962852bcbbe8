#include "checks/CudaCheck.h"

namespace cudatidy {
namespace {

class WarpUnalignedBranchCheck : public CudaCheck {
public:
  WarpUnalignedBranchCheck(llvm::StringRef Name,
                           clang::tidy::ClangTidyContext *Context)
      : CudaCheck(Name, Context, Topic::Branches),
        MinArmInstructions(Options.get("MinArmInstructions", 7U)) {}

  void storeOptions(clang::tidy::ClangTidyOptions::OptionMap &Map) override {
    Options.store(Map, "MinArmInstructions", MinArmInstructions);
  }

private:
  void report(const Facts &Unit) override {

    for (const BranchFact &Branch : Unit.Branches) {
      if (Branch.LighterArm < MinArmInstructions)
        continue;
      llvm::json::Object Prediction{{"threads", toJSON(Branch.Taken.Threads)},
                                    {"splitWarps", Branch.SplitWarps},
                                    {"warps", Branch.Block->warps()}};
      if (Branch.Taken.BlockIndex)
        Prediction["blockIndex"] = *Branch.Taken.BlockIndex;
      if (!warn(Branch,
                llvm::formatv(
                    "this branch splits {0} of {1} warps ({2} go one way); a "
                    "split warp runs the arms one after the other",
                    Branch.SplitWarps, Branch.Block->warps(),
                    describe(Branch.Taken, *Branch.Block)),
                std::move(Prediction)))
        continue;
      noteShape(Branch);
      if (const std::optional<int64_t> Threshold = Branch.Threshold) {
        const int64_t Below =
            *Threshold - (*Threshold - Branch.Taken.BlockIndex.value_or(0) *
                                           Branch.Block->threads()) %
                             WarpSize;
        note(Branch.Loc,
             llvm::formatv("the arms part at thread {0}; the nearest warp "
                           "boundaries are {1} and {2}",
                           *Threshold, Below, Below + WarpSize));
      } else {
        note(Branch.Loc, "regroup the work so that whole warps take one arm, "
                         "for example by testing 'threadIdx.x / 32'");
      }
    }
  }

  /// Shorter arms are predicated, and cost nothing extra.
  const unsigned MinArmInstructions;
};

} // namespace

CUDA_CHECK_FACTORY(WarpUnalignedBranchCheck)

} // namespace cudatidy
