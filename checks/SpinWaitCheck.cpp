#include "checks/CudaCheck.h"

namespace cudatidy {
namespace {

/// The predicted effect, and the reason in words.
std::pair<const char *, const char *> explain(SpinFact::KindType Kind) {
  switch (Kind) {
  case SpinFact::ReadOnce:
    return {"hoisted", "reads it only once, before the loop"};
  case SpinFact::Hoisted:
    return {"hoisted", "the compiler may load it only once"};
  case SpinFact::Hinted:
    return {"deleted",
            "a cache hint does not keep the compiler from deleting the loop"};
  case SpinFact::ReadOnly:
    return {"hoisted", "'const __restrict__' promises that it never changes"};
  case SpinFact::Stale:
    return {"stale",
            "each load may be answered by a stale line of the L1 cache"};
  }
  llvm_unreachable("every kind is handled");
}

class SpinWaitCheck : public CudaCheck {
public:
  SpinWaitCheck(llvm::StringRef Name, clang::tidy::ClangTidyContext *Context)
      : CudaCheck(Name, Context, Topic::Spins),
        ReportStaleCache(Options.get("ReportStaleCache", true)) {}

  void storeOptions(clang::tidy::ClangTidyOptions::OptionMap &Map) override {
    Options.store(Map, "ReportStaleCache", ReportStaleCache);
  }

private:
  void report(const Facts &Unit) override {

    for (const SpinFact &Spin : Unit.Spins) {
      if (Spin.Kind == SpinFact::Stale && !ReportStaleCache)
        continue;
      const auto [Effect, Reason] = explain(Spin.Kind);
      llvm::json::Object Prediction{{"effect", Effect}};
      if (Spin.Space != MemorySpace::Unknown)
        Prediction["space"] =
            Spin.Space == MemorySpace::Shared ? "shared" : "global";
      if (!warn(Spin,
                "this loop waits on '" + Spin.Flag + "', but " + Reason +
                    "; it may never see the change",
                std::move(Prediction), Spin.Fix))
        continue;
      note(Spin.InnerLoc, "the flag is read here");
      note(Spin.Loc, "read it in every round through a pointer to volatile "
                     "data, or with a device-scope 'cuda::atomic_ref'");
    }
  }

  /// Also report a load that is repeated, but may be answered by the L1 cache.
  const bool ReportStaleCache;
};

} // namespace

CUDA_CHECK_FACTORY(SpinWaitCheck)

} // namespace cudatidy
