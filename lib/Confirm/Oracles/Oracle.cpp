#include "Confirm/Oracles/Oracle.h"
#include "Confirm/Base/Text.h"
#include <algorithm>

namespace cudatidy::confirm {

constexpr Oracle Oracles[] = {
    {.Check = "cuda-divergent-barrier",
     .Observe = observeDivergentBarriers,
     .CanDeadlock = true},
    {"cuda-exit-before-barrier", observeEarlyExits, Watch::SharedMemory},
    {"cuda-spin-wait", observeSpinWait},
    {"cuda-shared-race", observeRaces, Watch::SharedMemory},
    {.Check = "cuda-warp-mask", .Observe = observeMasks, .CanDeadlock = true},
    {"cuda-clock-reorder", observeDeviceClock},
    {"cuda-unsynchronized-timing", observeHostClock},
    {.Check = "cuda-uncoalesced-access",
     .Observe = observeSectors,
     .Traced = Watch::GlobalMemory,
     .IsAboutSpeed = true},
    {.Check = "cuda-bank-conflict",
     .Observe = observeBanks,
     .Traced = Watch::SharedMemory,
     .IsAboutSpeed = true},
    {.Check = "cuda-warp-unaligned-branch",
     .Observe = observeBranches,
     .Traced = Watch::Branches,
     .IsAboutSpeed = true}};

const Oracle *oracleFor(std::string_view Check) {
  const Oracle *Found = std::ranges::find(Oracles, Check, &Oracle::Check);
  return Found == std::end(Oracles) ? nullptr : Found;
}

std::string mismatch(const Finding &Claim, const Json::Object &Measured) {
  for (const auto &[Key, Value] : Measured)
    if (const Json &Predicted = Claim.Prediction[Key];
        !Predicted.isNull() && Predicted.dump() != Value.dump())
      return concat("predicted ", Key, ' ', Predicted.dump(), ", measured ",
                    Value.dump());
  return "";
}

} // namespace cudatidy::confirm
