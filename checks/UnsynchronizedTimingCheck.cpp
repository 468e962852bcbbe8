#include "checks/CudaCheck.h"

namespace cudatidy {
namespace {

class UnsynchronizedTimingCheck : public CudaCheck {
public:
  UnsynchronizedTimingCheck(llvm::StringRef Name,
                            clang::tidy::ClangTidyContext *Context)
      : CudaCheck(Name, Context, Topic::Timings),
        SynchronizeCall(
            Options.get("SynchronizeCall", "cudaDeviceSynchronize()")) {}

  void storeOptions(clang::tidy::ClangTidyOptions::OptionMap &Map) override {
    Options.store(Map, "SynchronizeCall", SynchronizeCall);
  }

private:
  void report(const Facts &Unit) override {

    for (const TimingFact &Timing : Unit.Timings) {
      if (!warn(Timing,
                "nothing waits for the kernel before this clock read; the "
                "interval measures the launch alone",
                llvm::json::Object{{"effect", "launch-only"}}))
        continue;
      note(Timing.FirstRead, "the interval starts here");
      note(Timing.Launch, "this launch returns at once");
      // Waiting changes what overlaps, so the fix is only offered.
      note(Timing.Loc,
           "call '" + SynchronizeCall + "' first, or time with CUDA events",
           insertStatement(Timing.Statement, SynchronizeCall + ";"));
    }
  }

  /// What the fix inserts, for projects that wrap runtime calls.
  const std::string SynchronizeCall;
};

} // namespace

CUDA_CHECK_FACTORY(UnsynchronizedTimingCheck)

} // namespace cudatidy
