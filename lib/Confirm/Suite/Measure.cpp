#include "Confirm/Suite/Measure.h"
#include "Confirm/Base/Process.h"
#include "Confirm/Base/Text.h"
#include <deque>
#include <numeric>

namespace cudatidy::confirm {

namespace {

void refuseUnsupportedWaits(const Side &Traced) {
  for (const BlockTrace &Block : Traced.Blocks)
    for (const std::vector<Step> &Steps : Block.Threads)
      if (!Steps.empty())
        if (const Site &Last = Traced.Sites[Steps.back().Site];
            Last.Kind == SiteKind::Unsupported)
          throw Error("it uses ", Last.Opcode,
                      ", which can wait forever and has no instrumented form");
}

class Session {
public:
  Session(const std::vector<Pair> &Pairs, const BuiltSuite &Built)
      : Pairs(Pairs), Built(Built), Measured(Pairs.size()) {}

  std::vector<MeasuredPair> run(const Path &Folder) {
    std::deque<size_t> All(2 * Pairs.size()), Safe;
    std::iota(All.begin(), All.end(), 0);
    launch(All, Built.InstrumentedCode, Folder / "traced",
           [&](size_t Id, Recording Traced) {
             Side &This = sideOf(Id);
             This = {Built.Sites, std::move(Traced.Blocks)};
             refuseUnsupportedWaits(This);
             const bool Forbidden =
                 Id % 2 == 0 && Pairs[Id / 2].Test->CanDeadlock;
             if (!Forbidden && isSafeUninstrumented(This))
               Safe.push_back(Id);
           });
    launch(Safe, "native", Folder / "native",
           [&](size_t Id, const Recording &Timed) {
             sideOf(Id).Native = Timed.Head;
             if (Timed.Head.Line != 0)
               sideOf(Id).Loads = loadsFrom(Pairs[Id / 2].File, Built.Listing);
           });
    return std::move(Measured);
  }

private:
  Side &sideOf(size_t Id) {
    return Id % 2 == 0 ? Measured[Id / 2].Faulty : Measured[Id / 2].Fixed;
  }

  void fail(size_t Id, std::string_view Why) {
    if (std::string &Failure = Measured[Id / 2].Failure; Failure.empty())
      Failure = concat(Id % 2 == 0 ? "faulty: " : "fixed: ", Why);
  }

  /// One process runs them all, since starting CUDA is slow. A side that
  /// crashes or times out ends it, and a new one takes over the rest.
  template <class TakeFn>
  void launch(std::deque<size_t> Waiting, const std::string &Code,
              const Path &Folder, TakeFn Take) {
    create_directory(Folder);
    while (!Waiting.empty()) {
      Command Runner{.Words = {Built.Runner, Folder},
                     .Environment = {"CUDA_TIDY_CODE=" + Code}};
      for (const size_t Id : Waiting)
        Runner.Words.push_back(std::to_string(Id));
      const Completion Done = execute(Runner);
      if (!Done.Output.contains("ready"))
        throw Error("the runner ", Done.explain());
      for (bool Ran = true; Ran && !Waiting.empty(); Waiting.pop_front()) {
        const Path File = Folder / std::to_string(Waiting.front());
        Ran = exists(File);
        try {
          if (!Ran)
            throw Error("the runner ", Done.Ending,
                        Done.Errors.empty() ? "" : ": ", trim(Done.Errors));
          Take(Waiting.front(),
               parseRecording(readFile(File), Built.Sites.size()));
        } catch (const Error &Fault) {
          fail(Waiting.front(), Fault.what());
        }
      }
    }
  }

  const std::vector<Pair> &Pairs;
  const BuiltSuite &Built;
  std::vector<MeasuredPair> Measured;
};

} // namespace

std::vector<MeasuredPair> measureSuite(const std::vector<Pair> &Pairs,
                                       const BuiltSuite &Built,
                                       const Path &Folder) {
  return Session(Pairs, Built).run(Folder);
}

} // namespace cudatidy::confirm
