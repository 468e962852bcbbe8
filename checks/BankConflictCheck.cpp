#include "checks/CudaCheck.h"

namespace cudatidy {
namespace {

class BankConflictCheck : public CudaCheck {
public:
  BankConflictCheck(llvm::StringRef Name,
                    clang::tidy::ClangTidyContext *Context)
      : CudaCheck(Name, Context, Topic::SharedAccesses),
        MinPassRatio(Options.get("MinPassRatio", 4U)) {}

  void storeOptions(clang::tidy::ClangTidyOptions::OptionMap &Map) override {
    Options.store(Map, "MinPassRatio", MinPassRatio);
  }

private:
  void report(const Facts &Unit) override {

    for (const SharedAccessFact &Access : Unit.SharedAccesses) {
      if (Access.Cost < MinPassRatio * Access.Ideal ||
          Access.JoinedRatio < MinPassRatio)
        continue;
      llvm::json::Object Prediction = predict(Access);
      Prediction["passes"] = Access.Cost;
      Prediction["idealPasses"] = Access.Ideal;
      const std::string Stride =
          Access.Stride
              ? llvm::formatv("lanes {0} bytes apart", std::abs(*Access.Stride))
                    .str()
              : "its lanes";
      if (!warn(Access,
                llvm::formatv(
                    "{0} of '{1}' takes {2} passes through the shared memory "
                    "banks where {3} would do; {4} queue for the same banks",
                    Access.IsStore ? "store" : "load", Access.Text, Access.Cost,
                    Access.Ideal, Stride),
                std::move(Prediction)))
        continue;
      noteAssumptions(Access);
      // Other code may count on the row length, so the fix is only offered.
      if (Access.Padding)
        note(Access.Fix.isNull() ? Access.Loc
                                 : Access.Fix.RemoveRange.getBegin(),
             llvm::formatv("pad each row of '{0}' by {1} element{2}",
                           Access.Array, Access.Padding,
                           Access.Padding == 1 ? "" : "s"),
             Access.Fix);
      else
        note(Access.Loc, "pad the layout so that neighbouring lanes are an odd "
                         "number of elements apart");
    }
  }

  /// How many times the passes needed an access must take.
  const unsigned MinPassRatio;
};

} // namespace

CUDA_CHECK_FACTORY(BankConflictCheck)

} // namespace cudatidy
