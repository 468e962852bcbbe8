// Warp primitives: each mask and source lane against the lanes that came.

#include "Confirm/Base/Text.h"
#include "Confirm/Oracles/Oracle.h"
#include <algorithm>
#include <iomanip>
#include <map>

namespace cudatidy::confirm {

namespace {

/// The lane that a shuffle reads, as the PTX manual defines it.
unsigned sourceLane(SiteKind Kind, int Lane, uint32_t Detail) {
  const int Operand = Detail & 31, Clamp = Detail >> 8 & 31,
            Segment = Detail >> 16 & 31;
  const int Bound = (Lane & Segment) | (Clamp & ~Segment);
  if (Kind == SiteKind::ShuffleUp)
    return Lane - Operand >= Bound ? Lane - Operand : Lane;
  const int Source = Kind == SiteKind::ShuffleDown ? Lane + Operand
                     : Kind == SiteKind::ShuffleXor
                         ? Lane ^ Operand
                         : (Lane & Segment) | (Operand & ~Segment);
  return Source <= Bound ? Source : Lane;
}

std::string hex(uint32_t Mask) {
  return concat("0x", std::hex, std::setfill('0'), std::setw(8), Mask);
}

/// What went wrong, the mask, and the lanes present.
using Fault = std::tuple<std::string, uint32_t, uint32_t>;
using Faults = std::map<std::vector<unsigned>, std::set<Fault>>;

/// The sites at which a lane waited, among its first steps.
std::vector<uint32_t> waitsOf(std::span<const Step> Steps, const Side &This) {
  std::vector<uint32_t> Waits;
  for (const Step &Taken : Steps)
    if (const Site &Here = This.Sites[Taken.Site];
        Here.isWarpPrimitive() || Here.Kind == SiteKind::Barrier)
      Waits.push_back(Taken.Site);
  return Waits;
}

/// A named lane that only exits is excused; one that goes on to wait is not.
bool anyWaitsElsewhere(uint32_t Absent, std::span<const Step> Before,
                       WarpTrace Warp, const Side &This) {
  for (unsigned Lane = 0; Lane < Warp.size(); ++Lane) {
    if (!hasLane(Absent, Lane))
      continue;
    const std::vector<uint32_t> Its = waitsOf(Warp[Lane], This),
                                Common = waitsOf(Before, This);
    if (std::ranges::mismatch(Its, Common).in1 != Its.end())
      return true;
  }
  return false;
}

void review(const Meeting &Met, WarpTrace Warp, const Side &This,
            Faults &Found) {
  const Site &Here = This.Sites[Met.Site];
  for (unsigned Lane = 0; Lane < Warp.size(); ++Lane) {
    if (!hasLane(Met.Lanes, Lane))
      continue;
    const uint32_t Mask = Met.Values[Lane];
    if (!hasLane(Mask, Lane))
      Found[Here.Lines].emplace("caller-omitted", Mask, Met.Lanes);
    else if (Here.Kind >= SiteKind::ShuffleUp &&
             !hasLane(Met.Lanes & Mask,
                      sourceLane(Here.Kind, Lane, Met.Details[Lane])))
      Found[Here.Lines].emplace("absent-source", Mask, Met.Lanes);
    if (anyWaitsElsewhere(Mask & ~Met.Lanes,
                          std::span(Warp[Lane]).first(Met.Positions[Lane]),
                          Warp, This))
      Found[Here.Lines].emplace("absent-lane", Mask, Met.Lanes);
  }
}

Effect effectOf(const std::vector<unsigned> &Lines, const Fault &Seen) {
  const auto &[Kind, Mask, Present] = Seen;
  Effect Found{
      Lines,
      {concat(Kind, ": mask ", hex(Mask), ", lanes present ", hex(Present)),
       {{"effect", Kind}, {"mask", Mask}, {"lanes", Present}}}};
  Found.Objection = [Seen](const Finding &Claim) {
    const auto &[Kind, Mask, Present] = Seen;
    // A mask taken from __activemask shows as whatever it leads to.
    if (Claim.Prediction["effect"].text() == "activemask")
      return std::string();
    return mismatch(Claim,
                    {{"effect", Kind}, {"mask", Mask}, {"lanes", Present}});
  };
  return Found;
}

} // namespace

Observation observeMasks(const Side &This, const Side &) {
  Faults Found;
  size_t Calls = 0;
  for (const WarpTrace Warp : warpsOf(This.Blocks))
    for (const Meeting &Met : meetingsOf(Warp))
      if (This.Sites[Met.Site].isWarpPrimitive()) {
        review(Met, Warp, This, Found);
        ++Calls;
      }
  Observation Seen{
      .Overview = {
          concat("masks and source lanes matched the lanes present in ", Calls,
                 " calls"),
          {{"calls", Calls}}}};
  for (const auto &[Lines, AtLine] : Found)
    for (const Fault &One : AtLine)
      Seen.Effects.push_back(effectOf(Lines, One));
  return Seen;
}

} // namespace cudatidy::confirm
