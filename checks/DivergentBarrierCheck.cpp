#include "checks/CudaCheck.h"

namespace cudatidy {
namespace {

class DivergentBarrierCheck : public CudaCheck {
public:
  DivergentBarrierCheck(llvm::StringRef Name,
                        clang::tidy::ClangTidyContext *Context)
      : CudaCheck(Name, Context, Topic::Barriers),
        RequireWitness(Options.get("RequireWitness", false)) {}

  void storeOptions(clang::tidy::ClangTidyOptions::OptionMap &Map) override {
    Options.store(Map, "RequireWitness", RequireWitness);
  }

private:
  void report(const Facts &Unit) override {

    for (const BarrierFact &Barrier : Unit.Barriers) {
      const bool HasWitness = Barrier.Reaching && !Barrier.Reaching->IsExample;
      if (Barrier.Kind == BarrierFact::Exited ||
          (RequireWitness && !HasWitness))
        continue;
      const bool IsLoop = Barrier.Kind == BarrierFact::TripCount;
      const std::string What = Barrier.InnerLoc.isValid()
                                   ? "the barrier in '" + Barrier.Name + "'"
                                   : "this '" + Barrier.Name + "'";
      const std::string Who =
          Barrier.Reaching ? describe(*Barrier.Reaching, *Barrier.Block) : "";
      std::string Problem =
          "only " + (HasWitness ? Who : "some threads of a block") +
          (HasWitness && Barrier.Reaching->isOneThread() ? " reaches "
                                                         : " reach ") +
          What;
      if (Barrier.Kind == BarrierFact::SkippedByBlocks)
        Problem = "only some blocks of the grid reach " + What;
      if (IsLoop)
        Problem = "threads reach " + What + " different numbers of times";
      if (Barrier.Reaching && (IsLoop || !HasWitness))
        Problem +=
            llvm::formatv(" ({0}{1}{2})", HasWitness ? "" : "for example, ",
                          IsLoop ? "one round has only " : "", Who);

      llvm::json::Object Prediction{
          {"effect", IsLoop ? "trip-count" : "skipped"}};
      if (Barrier.Reaching)
        Prediction[HasWitness && !IsLoop ? "threads" : "exampleThreads"] =
            toJSON(Barrier.Reaching->Threads);
      if (!warn(Barrier, Problem + "; the block can hang or read stale data",
                std::move(Prediction)))
        continue;
      note(Barrier.InnerLoc, "the barrier is here");
      if (Barrier.Reaching)
        noteShape(Barrier);
      note(Barrier.Loc, IsLoop ? "loop on a bound that the block shares, and "
                                 "guard the work instead of the barrier"
                               : "move the barrier out of the branch, or pool "
                                 "the condition with '__syncthreads_or'");
    }
  }

  /// Report only where the threads are known.
  const bool RequireWitness;
};

} // namespace

CUDA_CHECK_FACTORY(DivergentBarrierCheck)

} // namespace cudatidy
