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

/// One lane at a primitive, after Position other barriers and primitives.
struct Caller {
  unsigned Lane;
  Step Taken;
  size_t Position;
};

/// What went wrong, the mask, and the lanes present.
using Fault = std::tuple<std::string, uint32_t, uint32_t>;
using Faults = std::map<std::vector<unsigned>, std::set<Fault>>;

class WarpReview {
public:
  WarpReview(std::span<const std::vector<Step>> Lanes, const Side &This)
      : This(This), Waits(Lanes.size()) {
    for (unsigned Lane = 0; Lane < Lanes.size(); ++Lane) {
      std::map<uint32_t, unsigned> Visits;
      for (const Step &Taken : Lanes[Lane]) {
        const Site &Here = This.Sites[Taken.Site];
        if (Here.isWarpPrimitive())
          Meetings[{Taken.Site, Visits[Taken.Site]++}].push_back(
              {Lane, Taken, Waits[Lane].size()});
        if (Here.isWarpPrimitive() || Here.Kind == SiteKind::Barrier)
          Waits[Lane].push_back(Taken.Site);
      }
    }
  }

  /// Returns how many primitives the warp executed.
  size_t collect(Faults &Found) const {
    for (const auto &[Key, Callers] : Meetings) {
      const Site &Here = This.Sites[Key.first];
      uint32_t Present = 0;
      for (const Caller &One : Callers)
        Present |= 1U << One.Lane;
      for (const Caller &One : Callers) {
        const uint32_t Mask = One.Taken.Value;
        if (!hasLane(Mask, One.Lane))
          Found[Here.Lines].emplace("caller-omitted", Mask, Present);
        else if (Here.Kind >= SiteKind::ShuffleUp &&
                 !hasLane(Present & Mask,
                          sourceLane(Here.Kind, One.Lane, One.Taken.Detail)))
          Found[Here.Lines].emplace("absent-source", Mask, Present);
        for (unsigned Lane = 0; Lane < Waits.size(); ++Lane)
          if (hasLane(Mask & ~Present, Lane) && waitsElsewhere(Lane, One))
            Found[Here.Lines].emplace("absent-lane", Mask, Present);
      }
    }
    return Meetings.size();
  }

private:
  /// A named lane that only exits is excused; one that goes on to wait is not.
  bool waitsElsewhere(unsigned Lane, const Caller &One) const {
    return Waits[Lane].size() > One.Position ||
           !std::equal(Waits[Lane].begin(), Waits[Lane].end(),
                       Waits[One.Lane].begin());
  }

  const Side &This;
  /// For each lane, the sites at which it waited.
  std::vector<std::vector<uint32_t>> Waits;
  /// Who made their Nth visit to a site.
  std::map<std::pair<uint32_t, unsigned>, std::vector<Caller>> Meetings;
};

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
  for (const BlockTrace &Block : blocksOf(This.Events))
    for (size_t First = 0; First < Block.Threads.size(); First += WarpLanes) {
      const size_t Lanes =
          std::min<size_t>(WarpLanes, Block.Threads.size() - First);
      Calls += WarpReview(std::span(Block.Threads).subspan(First, Lanes), This)
                   .collect(Found);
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
