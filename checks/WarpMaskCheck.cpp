#include "checks/CudaCheck.h"

namespace cudatidy {
namespace {

/// "only lanes 0-9 of warp 0 get here"
std::string lanes(const MaskFact &Call) {
  if (!Call.Lanes)
    return "only some lanes get here";
  ThreadSet Present;
  Present.setLanes(0, *Call.Lanes);
  const bool IsOne = Present.count() == 1;
  const bool AreAll = Call.Kind == MaskFact::AbsentSource && Call.IsPartialWarp;
  return llvm::formatv("{0}{1}lane{2} {3} of warp {4} {5}{6}{7}",
                       Call.IsExample ? "for example " : "",
                       Call.Kind == MaskFact::CallerOmitted ? "" : "only ",
                       IsOne ? "" : "s", Present.str(), Call.Warp,
                       AreAll ? "exist" : "get", IsOne ? "s" : "",
                       AreAll ? "" : " here");
}

std::string problem(const MaskFact &Call) {
  switch (Call.Kind) {
  case MaskFact::AbsentLane:
    return llvm::formatv(
        "the mask {0:x8} of '{1}' names lanes that go round it ({2}); "
        "the warp can hang or get undefined values",
        Call.Mask, Call.Name, lanes(Call));
  case MaskFact::CallerOmitted:
    return llvm::formatv("the mask {0:x8} of '{1}' omits lanes that call it "
                         "({2}); the result is undefined",
                         Call.Mask, Call.Name, lanes(Call));
  case MaskFact::AbsentSource:
    return llvm::formatv(
        "'{0}' reads from {1} ({2}); the value is undefined", Call.Name,
        Call.Transfer
            ? llvm::formatv("lane {0}, which {1}", Call.Transfer->second,
                            Call.IsPartialWarp ? "does not exist" : "is absent")
                  .str()
            : "lanes that are absent",
        lanes(Call));
  case MaskFact::ActiveMask:
    return llvm::formatv(
        "'{0}' takes its members from '__activemask()' after a branch; lanes "
        "that took the branch but have not converged are left out",
        Call.Name);
  }
  llvm_unreachable("every kind is handled");
}

class WarpMaskCheck : public CudaCheck {
public:
  WarpMaskCheck(llvm::StringRef Name, clang::tidy::ClangTidyContext *Context)
      : CudaCheck(Name, Context, Topic::Masks),
        ReportActiveMask(Options.get("ReportActiveMask", true)) {}

  void storeOptions(clang::tidy::ClangTidyOptions::OptionMap &Map) override {
    Options.store(Map, "ReportActiveMask", ReportActiveMask);
  }

private:
  void report(const Facts &Unit) override {

    static constexpr const char *Effects[] = {"absent-lane", "caller-omitted",
                                              "absent-source", "activemask"};
    // Lanes that have left are one fault, however many shuffles miss them.
    llvm::DenseSet<std::pair<clang::SourceLocation, llvm::StringRef>>
        Departures;
    for (const MaskFact &Call : Unit.Masks) {
      if (Call.Kind == MaskFact::AbsentSource && !Call.Cause.empty() &&
          !Departures.insert({Call.Cause.front().Loc, Call.Kernel}).second)
        continue;
      llvm::json::Object Prediction{{"effect", Effects[Call.Kind]}};
      if (Call.Kind != MaskFact::ActiveMask)
        Prediction["mask"] = Call.Mask;
      if (Call.Lanes && !Call.IsExample)
        Prediction["lanes"] = *Call.Lanes;
      if ((Call.Kind == MaskFact::ActiveMask && !ReportActiveMask) ||
          !warn(Call, problem(Call), std::move(Prediction)))
        continue;
      note(Call.InnerLoc, "'" + Call.Name + "' is called here");
      if (Call.Lanes)
        noteShape(Call);
      if (Call.IsPartialWarp)
        note(Call.Loc, "round the block up to whole warps, and give the spare "
                       "lanes a neutral value");
      else if (Call.Kind == MaskFact::CallerOmitted)
        note(Call.Loc, "name every calling lane in the mask, or call it only "
                       "from the lanes named");
      else
        note(Call.Loc, "let all lanes make the call, or take the mask from a "
                       "'__ballot_sync' before the branch");
    }
  }

  /// Also report __activemask() where a mask of members is needed.
  const bool ReportActiveMask;
};

} // namespace

CUDA_CHECK_FACTORY(WarpMaskCheck)

} // namespace cudatidy
