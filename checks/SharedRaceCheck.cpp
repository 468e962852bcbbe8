#include "checks/CudaCheck.h"

namespace cudatidy {
namespace {

class SharedRaceCheck : public CudaCheck {
public:
  SharedRaceCheck(llvm::StringRef Name, clang::tidy::ClangTidyContext *Context)
      : CudaCheck(Name, Context, Topic::Races),
        TrustLockstep(Options.get("TrustLockstep", false)) {}

  void storeOptions(clang::tidy::ClangTidyOptions::OptionMap &Map) override {
    Options.store(Map, "TrustLockstep", TrustLockstep);
  }

private:
  void report(const Facts &Unit) override {

    for (const RaceFact &Race : Unit.Races) {
      const bool CrossesWarps =
          Race.EarlierThread / WarpSize != Race.LaterThread / WarpSize;
      if (TrustLockstep && !CrossesWarps)
        continue;
      const char *Effect = !Race.LaterWrites    ? "read-after-write"
                           : Race.EarlierWrites ? "write-after-write"
                                                : "write-after-read";
      const std::string Message =
          Race.IsScratch
              ? llvm::formatv(
                    "thread {0} reuses the scratch space '{1}' while thread "
                    "{2} may still be in the previous collective",
                    Race.LaterThread, Race.Element, Race.EarlierThread)
                    .str()
              : llvm::formatv("thread {0} {1} '{2}', which thread {3} {4}, "
                              "with no barrier between",
                              Race.LaterThread,
                              Race.LaterWrites ? "writes" : "reads",
                              Race.Element, Race.EarlierThread,
                              !Race.EarlierWrites ? "reads"
                              : Race.LaterWrites  ? "also writes"
                                                  : "writes")
                    .str();
      if (!warn(Race, Message + "; the result depends on timing",
                llvm::json::Object{{"effect", Effect},
                                   {"earlierThread", Race.EarlierThread},
                                   {"laterThread", Race.LaterThread},
                                   {"element", Race.Element}}))
        continue;
      note(Race.CallLoc, llvm::formatv("thread {0} gets here through this call",
                                       Race.LaterThread));
      note(Race.EarlierLoc,
           llvm::formatv("thread {0} {1} it here", Race.EarlierThread,
                         Race.IsScratch       ? "uses"
                         : Race.EarlierWrites ? "writes"
                                              : "reads"));
      for (const clang::SourceLocation Step : Race.LaterSteps)
        note(Step, "lanes of one warp also race here");
      noteShape(Race);
      if (Race.BarrierLoc.isValid())
        note(Race.BarrierLoc,
             "all threads reach this statement, so a barrier can go before it",
             insertStatement(Race.BarrierLoc, "__syncthreads();"));
      else if (!CrossesWarps)
        note(Race.Loc, "lanes do not run in lockstep: separate the two "
                       "accesses with '__syncwarp()'");
      else
        note(Race.Loc, "separate the two accesses with a barrier that all "
                       "threads reach, or give each thread its own element");
    }
  }

  /// Take the lanes of a warp to run together, as they did before sm_70.
  const bool TrustLockstep;
};

} // namespace

CUDA_CHECK_FACTORY(SharedRaceCheck)

} // namespace cudatidy
