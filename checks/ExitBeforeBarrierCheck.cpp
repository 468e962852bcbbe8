#include "checks/CudaCheck.h"

namespace cudatidy {
namespace {

class ExitBeforeBarrierCheck : public CudaCheck {
public:
  ExitBeforeBarrierCheck(llvm::StringRef Name,
                         clang::tidy::ClangTidyContext *Context)
      : CudaCheck(Name, Context, Topic::Barriers),
        OnlyExitedSlotReads(Options.get("OnlyExitedSlotReads", false)) {}

  void storeOptions(clang::tidy::ClangTidyOptions::OptionMap &Map) override {
    Options.store(Map, "OnlyExitedSlotReads", OnlyExitedSlotReads);
  }

private:
  void report(const Facts &Unit) override {
    // A return is one fault, however many barriers follow it.
    llvm::MapVector<std::pair<clang::SourceLocation, llvm::StringRef>,
                    llvm::SmallVector<const BarrierFact *, 2>>
        ByCondition;
    for (const BarrierFact &Barrier : Unit.Barriers)
      if (Barrier.Kind == BarrierFact::Exited)
        ByCondition[{Barrier.Cause.front().Loc, Barrier.Kernel}].push_back(
            &Barrier);
    for (const auto &Missed : llvm::make_second_range(ByCondition))
      reportWorst(Missed);
  }

  void reportWorst(llvm::ArrayRef<const BarrierFact *> Missed) {
    const BarrierFact &Barrier =
        **std::ranges::min_element(Missed, {}, [](const BarrierFact *Each) {
          return std::pair(Each->ExitedSlotRead.isInvalid(), Each->Loc);
        });
    const bool ReadsSlot = Barrier.ExitedSlotRead.isValid();
    if (OnlyExitedSlotReads && !ReadsSlot)
      return;
    std::string Message = Barrier.InnerLoc.isValid()
                              ? "some threads return before the barrier in '"
                              : "some threads return before this '";
    Message += Barrier.Name + "'";
    llvm::json::Object Prediction;
    if (Barrier.Reaching) {
      Message +=
          llvm::formatv(" ({0}only {1} {2} it)",
                        Barrier.Reaching->IsExample ? "for example, " : "",
                        describe(*Barrier.Reaching, *Barrier.Block),
                        Barrier.Reaching->isOneThread() ? "reaches" : "reach");
      Prediction[Barrier.Reaching->IsExample ? "exampleThreads" : "threads"] =
          toJSON(Barrier.Reaching->Threads);
    }
    if (ReadsSlot || Barrier.IsReleased)
      Prediction["effect"] = ReadsSlot ? "reads-exited-slot" : "released";
    Message +=
        ReadsSlot
            ? "; the others then read shared memory that was never written"
        : Barrier.IsReleased
            ? "; current GPUs release the barrier, but CUDA "
              "does not promise to"
            : "; current GPUs release the barrier, but the others must not "
              "read what those threads would have written";
    if (!warn(Barrier, Message, std::move(Prediction)))
      return;
    note(Barrier.InnerLoc, "the barrier is here");
    note(Barrier.ExitedSlotRead,
         "a surviving thread reads the slot of an exited one here");
    if (Barrier.Reaching)
      noteShape(Barrier);
    note(std::ranges::max(Missed, {}, &BarrierFact::Loc)->Loc,
         "keep every thread until this barrier, the last: guard the work, and "
         "give idle threads a neutral value");
  }

  /// Report only where a survivor is known to read an exited thread's slot.
  const bool OnlyExitedSlotReads;
};

} // namespace

CUDA_CHECK_FACTORY(ExitBeforeBarrierCheck)

} // namespace cudatidy
