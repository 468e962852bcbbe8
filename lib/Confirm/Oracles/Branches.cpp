// Branches: which way each thread went, the first time that it came.

#include "Confirm/Base/Text.h"
#include "Confirm/Oracles/Oracle.h"
#include "Confirm/Oracles/ThreadSet.h"
#include <map>

namespace cudatidy::confirm {

namespace {

/// The compiler may invert a condition, so neither way is known to be "true".
using Ways = std::array<ThreadSet, 2>;

std::map<uint32_t, Ways> waysIn(const BlockTrace &Block, const Side &This) {
  std::map<uint32_t, Ways> Branches;
  for (unsigned Thread = 0; Thread < Block.Threads.size(); ++Thread) {
    std::set<uint32_t> Visited;
    for (const Step &Taken : Block.Threads[Thread])
      if (This.Sites[Taken.Site].Kind == SiteKind::Branch &&
          Visited.insert(Taken.Site).second)
        Branches[Taken.Site][Taken.Value != 0].insert(Thread);
  }
  return Branches;
}

std::optional<Effect> effectOf(const Site &Here, const Ways &Went,
                               const BlockTrace &Block) {
  std::map<unsigned, std::array<unsigned, 2>> Lanes;
  for (const unsigned Way : {0, 1})
    for (const unsigned Thread : Went[Way])
      ++Lanes[Thread / WarpLanes][Way];
  std::erase_if(Lanes, [](const auto &Warp) {
    return Warp.second[0] == 0 || Warp.second[1] == 0;
  });
  if (Lanes.empty())
    return std::nullopt;
  const size_t Split = Lanes.size(),
               Warps = (Block.Threads.size() + WarpLanes - 1) / WarpLanes;
  const auto [One, Other] = Lanes.begin()->second;
  Effect Found{Here.Lines,
               {concat(Split, " of ", Warps, " warps split in block ",
                       Block.Index, ", the first ", One, " lanes to ", Other),
                {{"blockIndex", Block.Index},
                 {"splitWarps", Split},
                 {"warps", Warps},
                 {"lanes", Json::Array{One, Other}}}}};
  Found.Objection = [=, Index = Block.Index](const Finding &Claim) {
    if (std::string Wrong = mismatch(
            Claim,
            {{"blockIndex", Index}, {"splitWarps", Split}, {"warps", Warps}});
        !Wrong.empty())
      return Wrong;
    const Json &Threads = Claim.Prediction["threads"];
    if (Threads.isNull() || equalsRanges(Went[0], Threads) ||
        equalsRanges(Went[1], Threads))
      return std::string();
    return concat("predicted threads ", Threads.dump(), ", measured ",
                  describe(Went[0]), " against ", describe(Went[1]));
  };
  return Found;
}

} // namespace

Observation observeBranches(const Side &This, const Side &) {
  Observation Seen;
  std::set<uint32_t> Branches;
  for (const BlockTrace &Block : This.Blocks)
    for (const auto &[Id, Went] : waysIn(Block, This)) {
      Branches.insert(Id);
      if (std::optional<Effect> Found = effectOf(This.Sites[Id], Went, Block))
        Seen.Effects.push_back(std::move(*Found));
    }
  Seen.Overview = {
      concat("no warp split at any of ", Branches.size(), " branches"),
      {{"splitWarps", 0}}};
  return Seen;
}

} // namespace cudatidy::confirm
