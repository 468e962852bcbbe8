#include "checks/CudaCheck.h"

namespace cudatidy {
namespace {

class ClockReorderCheck : public CudaCheck {
public:
  ClockReorderCheck(llvm::StringRef Name,
                    clang::tidy::ClangTidyContext *Context)
      : CudaCheck(Name, Context, Topic::Clocks),
        ReportFreeToMove(Options.get("ReportFreeToMove", true)) {}

  void storeOptions(clang::tidy::ClangTidyOptions::OptionMap &Map) override {
    Options.store(Map, "ReportFreeToMove", ReportFreeToMove);
  }

private:
  void report(const Facts &Unit) override {

    static constexpr const char *Effects[] = {"deleted", "moves-out",
                                              "free-to-move"};
    static constexpr const char *Fates[] = {
        "is deleted by the compiler", "moves out to where its result is used",
        "is free to move out"};
    for (const ClockFact &Clock : Unit.Clocks) {
      if ((Clock.Kind == ClockFact::FreeToMove && !ReportFreeToMove) ||
          !warn(Clock,
                llvm::formatv("the work before this clock read {0}; the "
                              "interval may measure nothing",
                              Fates[Clock.Kind]),
                llvm::json::Object{{"effect", Effects[Clock.Kind]}}))
        continue;
      note(Clock.FirstRead, Clock.IsTiedToFirst
                                ? "the interval starts here"
                                : "the interval starts here; take the work's "
                                  "input from a volatile load after this read");
      note(Clock.DivergentLoop, "lanes leave this loop at different times, and "
                                "then read the clock at different times");
      if (!Clock.IsTiedToSecond)
        note(Clock.Loc,
             "put the work's result in a volatile store before this read");
    }
  }

  /// Also report work that today's compiler may well leave in place.
  const bool ReportFreeToMove;
};

} // namespace

CUDA_CHECK_FACTORY(ClockReorderCheck)

} // namespace cudatidy
