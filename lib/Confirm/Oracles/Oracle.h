#ifndef CUDA_TIDY_CONFIRM_ORACLES_ORACLE_H
#define CUDA_TIDY_CONFIRM_ORACLES_ORACLE_H

#include "Confirm/Findings.h"
#include "Confirm/Suite/Sass.h"
#include "Confirm/Suite/Trace.h"
#include "Confirm/Verdicts.h"
#include <functional>
#include <span>

namespace cudatidy::confirm {

/// Everything measured for the faulty or the fixed side of a pair.
struct Side {
  std::span<const Site> Sites;
  /// From the instrumented code.
  std::vector<BlockTrace> Blocks;
  /// From the code as compiled; absent if that might deadlock.
  std::optional<Summary> Native;
  std::vector<SassLoad> Loads;
};

/// Something that the hardware showed, and that a finding should cover.
struct Effect {
  /// A finding may name any of them; the first is the nearest.
  std::vector<unsigned> Lines;
  Evidence Shown;
  /// How a finding's prediction is wrong; empty if it is right. It may refer
  /// to the Side that was observed.
  std::function<std::string(const Finding &)> Objection;
  /// It was allowed to go wrong, and did not.
  bool Harmless = false;
  /// Correct code shows it too: an interval that holds its work may be pinned
  /// or only lucky.
  bool MayBeCorrect = false;
};

struct Observation {
  std::vector<Effect> Effects;
  /// What was looked at, for when there is no effect.
  Evidence Overview;
};

/// How one check is put to the test.
struct Oracle {
  std::string_view Check;
  Observation (*Observe)(const Side &This, const Side &Twin);
  Watch Traced = Watch::Nothing;
  /// Its faulty kernels never run without instrumentation.
  bool CanDeadlock = false;
  bool IsAboutSpeed = false;
};

/// Null if there is no such check.
const Oracle *oracleFor(std::string_view Check);

Observation observeDivergentBarriers(const Side &This, const Side &Twin);
Observation observeEarlyExits(const Side &This, const Side &Twin);
Observation observeRaces(const Side &This, const Side &Twin);
Observation observeMasks(const Side &This, const Side &Twin);
Observation observeSectors(const Side &This, const Side &Twin);
Observation observeBanks(const Side &This, const Side &Twin);
Observation observeBranches(const Side &This, const Side &Twin);
Observation observeSpinWait(const Side &This, const Side &Twin);
Observation observeDeviceClock(const Side &This, const Side &Twin);
Observation observeHostClock(const Side &This, const Side &Twin);

/// Whether the trace shows that the real barriers and warp primitives would
/// all be released.
bool isSafeUninstrumented(const Side &Traced);

/// The objection to the first member that is predicted and differs.
std::string mismatch(const Finding &Claim, const Json::Object &Measured);

} // namespace cudatidy::confirm

#endif
