#include "Driver/Scheduler.h"
#include "Driver/Progress.h"
#include "Driver/UnitCoverage.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy {

struct Scheduler::Task {
  const Unit *Work;
  UnitResult *Result;
  std::string Key;
  unsigned Cost = 0;
  const Preamble *Wanted = nullptr;

  bool canStart() const {
    return !Wanted || Wanted->State == Preamble::Ready ||
           Wanted->State == Preamble::Failed;
  }
};

std::string Scheduler::cacheKey(const Unit &Work) {
  std::vector<std::string> Parts =
      clangCommand(Work.Flags, Work.Architecture, Work.Cuda);
  Parts.insert(Parts.end(),
               {Work.File, utostr(Kept.digestOfFile(Work.File)),
                Work.Configuration, Work.Problem, utostr(Work.IsInferred),
                utostr(Work.Flags.Standard), utostr(Options.SkipsBodies),
                utostr(Options.PrintsModel)});
  return digestOf(Parts);
}

std::optional<UnitResult> Scheduler::recall(StringRef Key) {
  const std::optional<Product> Found = Kept.find(Key);
  std::optional<UnitResult> Result =
      Found ? Found->summary<UnitResult>() : std::nullopt;
  if (Result && all_of(Result->SharedInputs, [&](StringRef Name) {
        return Kept.sharedInputsHold(Name);
      }))
    return Result;
  return std::nullopt;
}

std::vector<UnitResult> Scheduler::run(ArrayRef<Unit> Units) {
  std::vector<UnitResult> Results(Units.size());
  std::list<Task> Tasks;
  std::vector<PreambleStore::Client> Clients;
  for (auto [Work, Result] : zip(Units, Results)) {
    std::string Key = Kept.isEnabled() ? cacheKey(Work) : "";
    if (std::optional<UnitResult> Recalled = recall(Key)) {
      Result = std::move(*Recalled);
      continue;
    }
    Clients.push_back({&Work, sharableIncludes(Work.File, Work.Flags, Graph)});
    Tasks.push_back(
        {&Work, &Result, std::move(Key), Clients.back().Includes.TotalCost});
  }
  if (SharesPreambles)
    for (auto [One, Wanted] : zip(Tasks, Preambles.plan(Clients)))
      One.Wanted = Wanted;
  Tasks.sort([](const Task &A, const Task &B) { return A.Cost > B.Cost; });
  runTasks(std::move(Tasks));
  return Results;
}

void Scheduler::runTasks(std::list<Task> Waiting) {
  Progress Bar(errs(), Waiting.size());
  while (!Waiting.empty() || !Pool.isIdle()) {
    if (Preamble *Next = Pool.hasRoom() ? Preambles.takeBuildable() : nullptr) {
      startPreamble(*Next);
      continue;
    }
    const auto Next =
        find_if(Waiting, [](const Task &One) { return One.canStart(); });
    if (!Pool.hasRoom() || Next == Waiting.end()) {
      Pool.waitForOne();
      continue;
    }
    const PreambleStore::Choice Chosen =
        Preambles.choose(Next->Wanted, Next->Work->Flags);
    Pool.start(
        [&](raw_ostream &Out) {
          analyseUnit(*Next->Work, Chosen.Base, Chosen.SharedInputs, Options,
                      Disk, Out);
        },
        [&, Done = *Next, Base = Chosen.Base](WorkerOutcome Outcome) mutable {
          if (settle(Done, Base, std::move(Outcome)))
            Bar.finished(Done.Work->File);
          else
            Waiting.push_front(Done);
        });
    Waiting.erase(Next);
  }
}

void Scheduler::startPreamble(Preamble &Wanted) {
  Pool.start([&](raw_ostream &Out) { buildPreamble(Wanted, Disk, Out); },
             [this, &Wanted](WorkerOutcome Outcome) {
               Preambles.finish(Wanted,
                                Product::read(std::move(Outcome.Output)));
             });
}

bool Scheduler::settle(Task &Done, const Preamble *Base,
                       WorkerOutcome Outcome) {
  const std::optional<Product> Made = Product::read(std::move(Outcome.Output));
  std::optional<UnitResult> Result =
      Made ? Made->summary<UnitResult>() : std::nullopt;
  // A preamble may be to blame for either, and must never change the answer.
  if (Base && Outcome.How == WorkerOutcome::Crashed) {
    Done.Wanted = nullptr;
    return false;
  }
  if (Base && Base->Parent && Result && Result->HasNameClash) {
    Done.Wanted = Base->chain().front();
    return false;
  }
  if (Result) {
    Kept.keep(Done.Key, *Made);
    *Done.Result = std::move(*Result);
    return true;
  }
  const char *Remedy =
      Outcome.How == WorkerOutcome::OutOfTime ? "raise --timeout"
      : Outcome.How == WorkerOutcome::OutOfMemory
          ? "raise --memory-limit"
          : "unless its nesting is extreme, report this file as a bug";
  Done.Result->Outcome = lostUnit(
      *Done.Work,
      Outcome.Cause.empty() ? "its worker gave no result" : Outcome.Cause,
      Remedy, *Disk);
  return true;
}

} // namespace cudatidy
