#include "checks/CudaCheck.h"

namespace cudatidy {
namespace {

std::string spacing(const GlobalAccessFact &Access) {
  if (Access.Stride)
    return llvm::formatv("neighbouring lanes are {0} bytes apart",
                         std::abs(*Access.Stride));
  const std::string Stride =
      Access.StrideName.empty() ? "" : " of '" + Access.StrideName + "'";
  switch (Access.Pattern) {
  case GlobalAccessFact::Rows:
    return "lanes are a row" + Stride + " apart";
  case GlobalAccessFact::RunTimeStride:
    return "lanes are a run-time stride" + Stride + " apart";
  case GlobalAccessFact::LoadedRun:
    return "each lane walks on from its own start";
  case GlobalAccessFact::Gather:
    return "each lane computes its own address";
  default:
    return "its lanes are not adjacent";
  }
}

const char *remedy(GlobalAccessFact::PatternType Pattern) {
  switch (Pattern) {
  case GlobalAccessFact::Member:
    return "keep each member in an array of its own (a structure of arrays)";
  case GlobalAccessFact::PrivateRun:
    return "use a block-stride loop, so that in each round neighbouring lanes "
           "take neighbouring elements";
  case GlobalAccessFact::Transposed:
  case GlobalAccessFact::Rows:
    return "swap the axes so that 'threadIdx.x' moves along a row, or "
           "transpose through a shared tile";
  case GlobalAccessFact::LoadedRun:
    return "give each run to a warp instead of a thread";
  default:
    return "lay the data out so that lanes are adjacent, or stage it through a "
           "shared tile";
  }
}

class UncoalescedAccessCheck : public CudaCheck {
public:
  UncoalescedAccessCheck(llvm::StringRef Name,
                         clang::tidy::ClangTidyContext *Context)
      : CudaCheck(Name, Context, Topic::GlobalAccesses),
        MinSectorRatio(Options.get("MinSectorRatio", 2U)),
        ReportUnproven(Options.get("ReportUnproven", false)) {}

  void storeOptions(clang::tidy::ClangTidyOptions::OptionMap &Map) override {
    Options.store(Map, "MinSectorRatio", MinSectorRatio);
    Options.store(Map, "ReportUnproven", ReportUnproven);
  }

private:
  void report(const Facts &Unit) override {

    // Four sectors are one cache line's worth, which any warp may use.
    constexpr unsigned FreeSectors = 4;
    for (const GlobalAccessFact &Access : Unit.GlobalAccesses) {
      const bool IsProven = Access.Pattern < GlobalAccessFact::RunTimeStride;
      if (Access.Cost <= FreeSectors ||
          Access.Cost < MinSectorRatio * Access.Ideal ||
          Access.RecordSectors < MinSectorRatio * Access.RecordIdeal ||
          !(IsProven || ReportUnproven))
        continue;
      const bool IsBound =
          !IsProven || Access.Pattern == GlobalAccessFact::LoadedRun;
      llvm::json::Object Prediction = predict(Access);
      Prediction["sectors"] = Access.Cost;
      Prediction["idealSectors"] = Access.Ideal;
      if (!warn(Access,
                llvm::formatv("{0} of '{1}' touches {2}{3} sectors per warp "
                              "where {4} would do; {5}",
                              Access.IsStore ? "store" : "load", Access.Text,
                              IsBound ? "up to " : "", Access.Cost,
                              Access.Ideal, spacing(Access)),
                std::move(Prediction)))
        continue;
      noteAssumptions(Access);
      note(Access.Loc, remedy(Access.Pattern));
    }
  }

  /// How many times the sectors needed a warp must touch.
  const unsigned MinSectorRatio;
  /// Also report gathers and bare run-time strides, for an audit.
  const bool ReportUnproven;
};

} // namespace

CUDA_CHECK_FACTORY(UncoalescedAccessCheck)

} // namespace cudatidy
