// Waits and timed intervals. Any probe would change the code in question, so
// these pairs run as compiled and report through the helpers of Pair.h.

#include "Confirm/Base/Text.h"
#include "Confirm/Oracles/Oracle.h"
#include <algorithm>

namespace cudatidy::confirm {

static const Summary &readingOf(const Side &This, std::string_view Helper) {
  if (!This.Native)
    throw Error("its barriers or warp primitives could deadlock, so it was not "
                "run as compiled");
  if (This.Native->Line == 0)
    throw Error("it measured nothing; both sides must call ", Helper);
  return *This.Native;
}

Observation observeSpinWait(const Side &This, const Side &) {
  const Summary &Read =
      readingOf(This, "Deadline::inTime and Deadline::report");
  const bool TimedOut = Read.Cycles >= Read.CycleLimit;
  if (TimedOut && !Read.FlagWasRaised)
    throw Error("nothing raised the flag; call raiseLater from another warp");
  Evidence Shown{concat(TimedOut ? "missed the raised flag for "
                        : Read.FlagWasRaised
                            ? "saw the flag after "
                            : "left before the flag was raised, after ",
                        Read.Cycles, " cycles"),
                 {{"cyclesWaited", Read.Cycles}}};
  if (!TimedOut && Read.FlagWasRaised)
    return {.Overview = Shown};

  const SassLoad *Poll = nullptr;
  for (const SassLoad &Load : This.Loads)
    if (std::ranges::count(Load.Lines, Read.Line) > 0 && (!Poll || Load.InLoop))
      Poll = &Load;
  if (Poll)
    Shown.append({Poll->InLoop ? "the load is in the machine code's loop"
                               : "the machine code loads it once",
                  {{"loadInLoop", Poll->InLoop}}});
  const auto Objection = [Poll](const Finding &Claim) {
    if (!Poll)
      return std::string();
    // The deadline keeps a loop that would be deleted, but not its load.
    const bool Deleted =
        !Poll->InLoop && Claim.Prediction["effect"].text() == "deleted";
    const std::string Wrong =
        Deleted
            ? ""
            : mismatch(Claim, {{"effect", Poll->InLoop ? "stale" : "hoisted"}});
    return Wrong.empty() && !Poll->Space.empty()
               ? mismatch(Claim, {{"space", std::string(Poll->Space)}})
               : Wrong;
  };
  return {{{{Read.Line}, Shown, Objection}}};
}

Observation observeDeviceClock(const Side &This, const Side &Twin) {
  // Less than one load from global memory.
  constexpr int64_t CyclesOfNoWork = 30;
  const Summary &Read = readingOf(This, "reportCycles");
  const int64_t OfTwin = readingOf(Twin, "reportCycles").Cycles;
  const Evidence Shown{concat(Read.Cycles, " cycles in the interval, against ",
                              OfTwin, " in its twin"),
                       {{"cycles", Read.Cycles}, {"twinCycles", OfTwin}}};
  const bool Lost = Read.Cycles < std::max(CyclesOfNoWork, OfTwin / 2);
  const auto Objection = [Lost](const Finding &Claim) {
    const std::string_view Kind = Claim.Prediction["effect"].text();
    return Lost && (Kind == "deleted" || Kind == "moves-out")
               ? ""
               : mismatch(Claim, {{"effect", "free-to-move"}});
  };
  return {{{{Read.Line}, Shown, Objection, !Lost, !Lost}}, Shown};
}

Observation observeHostClock(const Side &This, const Side &) {
  const Summary &Read = readingOf(This, "reportSeconds");
  const Evidence Shown{
      concat("the interval is ", decimal(Read.Seconds * 1e3),
             " ms, and the GPU worked ", decimal(Read.SecondsAfter * 1e3),
             " ms more"),
      {{"seconds", Read.Seconds}, {"secondsAfter", Read.SecondsAfter}}};
  if (Read.SecondsAfter <= Read.Seconds)
    return {.Overview = Shown};
  return {{{{Read.Line}, Shown, [](const Finding &Claim) {
              return mismatch(Claim, {{"effect", "launch-only"}});
            }}}};
}

} // namespace cudatidy::confirm
