// Sectors and bank passes, from the addresses that each warp really used.

#include "Confirm/Oracles/MemoryCost.h"
#include "Confirm/Base/Text.h"
#include "Confirm/Oracles/Oracle.h"
#include <algorithm>
#include <map>

namespace cudatidy::confirm {

constexpr unsigned SectorBytes = 32, BankBytes = 4, Banks = 32;

/// The aligned pieces of Size bytes that the lanes touch.
static std::set<uint32_t> piecesOf(std::span<const uint32_t> Addresses,
                                   uint32_t Lanes, unsigned Bytes,
                                   unsigned Size) {
  std::set<uint32_t> Pieces;
  for (unsigned Lane = 0; Lane < WarpLanes; ++Lane)
    for (unsigned Byte = 0; hasLane(Lanes, Lane) && Byte < Bytes; Byte += Size)
      Pieces.insert((Addresses[Lane] + Byte) / Size);
  return Pieces;
}

Cost sectorsOf(std::span<const uint32_t> Addresses, uint32_t Lanes,
               unsigned Bytes) {
  const unsigned Needed =
      piecesOf(Addresses, Lanes, Bytes, Bytes).size() * Bytes;
  return {unsigned(piecesOf(Addresses, Lanes, Bytes, SectorBytes).size()),
          (Needed + SectorBytes - 1) / SectorBytes};
}

Cost passesOf(std::span<const uint32_t> Addresses, uint32_t Lanes,
              unsigned Bytes) {
  // Wide accesses are served a half or a quarter of the warp at a time.
  const unsigned Together = Banks * BankBytes / std::max(Bytes, BankBytes);
  Cost Total;
  for (unsigned First = 0; First < WarpLanes; First += Together) {
    const uint32_t Group = Lanes & (~0U >> (WarpLanes - Together) << First);
    unsigned WordsInBank[Banks] = {};
    for (const uint32_t Word : piecesOf(Addresses, Group, Bytes, BankBytes))
      ++WordsInBank[Word % Banks];
    Total.Actual += std::ranges::max(WordsInBank);
    Total.Ideal += Group != 0;
  }
  return Total;
}

static Effect effectOf(const Site &Here, Cost Worst, const CostUnit &Unit) {
  const char *Access = Here.Kind == SiteKind::Load ? "load" : "store";
  const Evidence Shown{concat("a warp's ", Access, " takes ", Worst.Actual, ' ',
                              Unit.Name, " against an ideal ", Worst.Ideal),
                       {{Unit.Name, Worst.Actual},
                        {Unit.IdealName, Worst.Ideal},
                        {"accessBytes", Here.Bytes}}};
  return {Here.Lines, Shown, [=](const Finding &Claim) {
            return mismatch(Claim, {{"access", Access},
                                    {Unit.Name, Worst.Actual},
                                    {Unit.IdealName, Worst.Ideal}});
          }};
}

static Observation observeCost(const Side &This, const CostUnit &Unit) {
  std::map<uint32_t, Cost> Dearest;
  for (const WarpTrace Warp : warpsOf(This.Blocks))
    for (const Meeting &Request : meetingsOf(Warp)) {
      const Site &Here = This.Sites[Request.Site];
      if (Here.Kind != SiteKind::Load && Here.Kind != SiteKind::Store)
        continue;
      const Cost Taken =
          Unit.Measure(Request.Values, Request.Lanes, Here.Bytes);
      if (Cost &Worst = Dearest[Request.Site]; Taken.Actual > Worst.Actual)
        Worst = Taken;
    }
  Observation Seen;
  Cost Overall;
  for (const auto &[Id, Worst] : Dearest) {
    if (Worst.Actual > Overall.Actual)
      Overall = Worst;
    if (Worst.Actual >= Unit.Ratio * Worst.Ideal &&
        Worst.Actual > Unit.Harmless)
      Seen.Effects.push_back(effectOf(This.Sites[Id], Worst, Unit));
  }
  Seen.Overview = {
      concat(Unit.Name, " of the dearest request: ", Overall.Actual,
             " against an ideal ", Overall.Ideal),
      {{Unit.Name, Overall.Actual}, {Unit.IdealName, Overall.Ideal}}};
  return Seen;
}

Observation observeSectors(const Side &This, const Side &) {
  return observeCost(This, Sectors);
}

Observation observeBanks(const Side &This, const Side &) {
  return observeCost(This, Passes);
}

} // namespace cudatidy::confirm
