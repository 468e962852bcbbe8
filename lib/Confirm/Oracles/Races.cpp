// Shared races: two threads' traced accesses that no barrier orders. The result
// rests on each thread's own order alone, so it does not depend on luck.

#include "Confirm/Base/Text.h"
#include "Confirm/Oracles/Oracle.h"
#include <algorithm>
#include <map>

namespace cudatidy::confirm {

namespace {

struct Access {
  unsigned Thread;
  const Site *Where;
  uint32_t Address;
  /// The masks of the warp barriers that its thread had passed.
  std::span<const uint32_t> WarpBarriers;

  bool writes() const { return Where->Kind != SiteKind::Load; }
  size_t meetingsWith(unsigned Other) const {
    return std::ranges::count_if(WarpBarriers, [&](uint32_t Mask) {
      return hasLane(Mask, Other % WarpLanes);
    });
  }
};

bool conflict(const Access &A, const Access &B) {
  if (A.Thread == B.Thread || (!A.writes() && !B.writes()) ||
      (A.Where->Kind == SiteKind::Atomic && B.Where->Kind == SiteKind::Atomic))
    return false;
  if (A.Address + A.Where->Bytes <= B.Address ||
      B.Address + B.Where->Bytes <= A.Address)
    return false;
  return A.Thread / WarpLanes != B.Thread / WarpLanes ||
         A.meetingsWith(B.Thread) == B.meetingsWith(A.Thread);
}

/// An access of the source: its lines, and whether it writes.
using Party = std::pair<std::vector<unsigned>, bool>;
/// For two accesses, the pairs of threads that race, in the same order.
using Races =
    std::map<std::pair<Party, Party>, std::set<std::pair<unsigned, unsigned>>>;

/// Returns how many accesses the block made.
size_t collect(const BlockTrace &Block, const Side &This, Races &Found) {
  size_t Count = 0;
  std::vector<std::vector<uint32_t>> Masks(Block.Threads.size());
  std::map<std::pair<unsigned, uint32_t>, std::vector<Access>>
      ByIntervalAndWord;
  for (unsigned Thread = 0; Thread < Block.Threads.size(); ++Thread) {
    // Accesses point into it.
    Masks[Thread].reserve(Block.Threads[Thread].size());
    unsigned Interval = 0;
    for (const Step &Taken : Block.Threads[Thread]) {
      const Site &Here = This.Sites[Taken.Site];
      Interval += Here.Kind == SiteKind::Barrier;
      Count += Here.isAccess();
      if (Here.Kind == SiteKind::WarpBarrier)
        Masks[Thread].push_back(Taken.Value);
      for (unsigned Byte = 0; Byte < Here.Bytes; Byte += 4)
        ByIntervalAndWord[{Interval, (Taken.Value + Byte) / 4}].push_back(
            {Thread, &Here, Taken.Value, Masks[Thread]});
    }
  }
  for (const auto &[Key, Accesses] : ByIntervalAndWord)
    for (const Access &A : Accesses)
      for (const Access &B : Accesses)
        if (conflict(A, B)) {
          Party First{A.Where->Lines, A.writes()},
              Second{B.Where->Lines, B.writes()};
          if (First <= Second)
            Found[{std::move(First), std::move(Second)}].emplace(A.Thread,
                                                                 B.Thread);
        }
  return Count;
}

std::string describe(const Party &Access, unsigned Thread) {
  return concat("thread ", Thread, Access.second ? " writes" : " reads",
                " at line ", Access.first.front());
}

/// Whether the finding is right, if it means that Later follows Earlier.
template <class RacesFn>
bool agrees(const Finding &Claim, const Party &Earlier, const Party &Later,
            RacesFn ThreadsRace) {
  const auto Verb = [](const Party &Access) {
    return Access.second ? "write" : "read";
  };
  const std::optional<unsigned> First =
                                    Claim.Prediction["earlierThread"].count(),
                                Second =
                                    Claim.Prediction["laterThread"].count();
  return std::ranges::count(Later.first, Claim.Line) > 0 &&
         mismatch(Claim,
                  {{"effect", concat(Verb(Later), "-after-", Verb(Earlier))}})
             .empty() &&
         (!First || !Second || ThreadsRace(*First, *Second));
}

Effect effectOf(const Party &A, const Party &B,
                const Races::mapped_type &Threads) {
  Effect Race{B.first};
  Race.Lines.insert(Race.Lines.end(), A.first.begin(), A.first.end());
  const auto [OfA, OfB] = *Threads.begin();
  Race.Shown = {
      concat(Threads.size(), " unordered pairs of threads share an element: ",
             describe(A, OfA), ", ", describe(B, OfB)),
      {{"racingPairs", Threads.size()}, {"otherLine", A.first.front()}}};
  Race.Objection = [=](const Finding &Claim) -> std::string {
    if (agrees(
            Claim, A, B,
            [&](unsigned X, unsigned Y) { return Threads.contains({X, Y}); }) ||
        agrees(Claim, B, A, [&](unsigned X, unsigned Y) {
          return Threads.contains({Y, X});
        }))
      return "";
    return concat("predicted ", Claim.Prediction["effect"].text(),
                  " of thread ", Claim.Prediction["earlierThread"].dump(),
                  " then thread ", Claim.Prediction["laterThread"].dump(),
                  ", which did not occur");
  };
  return Race;
}

} // namespace

Observation observeRaces(const Side &This, const Side &) {
  Races Found;
  size_t Accesses = 0;
  for (const BlockTrace &Block : This.Blocks)
    Accesses += collect(Block, This, Found);
  Observation Seen{
      .Overview = {concat("no conflict among ", Accesses, " shared accesses"),
                   {{"accesses", Accesses}}}};
  for (const auto &[Parties, Threads] : Found)
    Seen.Effects.push_back(effectOf(Parties.first, Parties.second, Threads));
  return Seen;
}

} // namespace cudatidy::confirm
