// Block barriers: which threads reach each one, and how often.

#include "Confirm/Base/Text.h"
#include "Confirm/Oracles/Oracle.h"
#include "Confirm/Oracles/ThreadSet.h"
#include <algorithm>
#include <map>

namespace cudatidy::confirm {

namespace {

/// One barrier of the source, on one call path, in one block.
struct Attendance {
  std::vector<unsigned> Visits;
  /// Some copy of it, in an unrolled loop say, was not reached equally.
  bool Uneven = false;
  uint32_t LongestWait = 0;

  unsigned most() const { return std::ranges::max(Visits); }
  ThreadSet visitedAtLeast(unsigned Times) const {
    ThreadSet Threads;
    for (unsigned Thread = 0; Thread < Visits.size(); ++Thread)
      if (Visits[Thread] >= Times)
        Threads.insert(Thread);
    return Threads;
  }
};

std::map<std::vector<unsigned>, Attendance>
attendanceIn(const BlockTrace &Block, const Side &This) {
  const size_t Size = Block.Threads.size();
  std::map<std::vector<unsigned>, Attendance> Barriers;
  std::map<uint32_t, std::vector<unsigned>> VisitsOfSite;
  for (size_t Thread = 0; Thread < Size; ++Thread)
    for (const Step &Taken : Block.Threads[Thread]) {
      if (This.Sites[Taken.Site].Kind != SiteKind::Barrier)
        continue;
      Attendance &Barrier = Barriers[This.Sites[Taken.Site].Lines];
      Barrier.Visits.resize(Size);
      ++Barrier.Visits[Thread];
      Barrier.LongestWait = std::max(Barrier.LongestWait, Taken.Value);
      ++VisitsOfSite.try_emplace(Taken.Site, Size).first->second[Thread];
    }
  for (const auto &[Id, Visits] : VisitsOfSite)
    Barriers[This.Sites[Id].Lines].Uneven |=
        std::ranges::min(Visits) != std::ranges::max(Visits);
  return Barriers;
}

Evidence evidenceOf(const Attendance &Barrier, const BlockTrace &Block) {
  const ThreadSet Reached = Barrier.visitedAtLeast(1);
  const unsigned Fewest = std::ranges::min(Barrier.Visits);
  const std::string Who =
      Fewest == 0
          ? concat("threads ", describe(Reached), " of ", Block.Threads.size(),
                   " reached it")
          : concat("threads ", describe(Barrier.visitedAtLeast(Barrier.most())),
                   " of ", Block.Threads.size(), " reached it ", Barrier.most(),
                   " times, and some only ", Fewest);
  return {concat("in block ", Block.Index, ", ", Who),
          {{"blockIndex", Block.Index},
           {"threads", toRanges(Reached)},
           {"blockThreads", Block.Threads.size()},
           {"fewestVisits", Fewest},
           {"mostVisits", Barrier.most()},
           {"cyclesWaited", Barrier.LongestWait}}};
}

/// In a loop, a prediction may name those who reach it in any one round.
std::string objectToThreads(const Finding &Claim, const Attendance &Barrier) {
  const Json &Predicted = Claim.Prediction["threads"];
  for (unsigned Round = 1; Round <= Barrier.most(); ++Round) {
    const ThreadSet Reached = Barrier.visitedAtLeast(Round);
    if (Predicted.isNull() || (Reached.size() < Barrier.Visits.size() &&
                               equalsRanges(Reached, Predicted)))
      return "";
  }
  return concat("predicted threads ", Predicted.dump());
}

/// Shared words that a thread loads and no thread stores.
size_t unwrittenWordsRead(const BlockTrace &Block, const Side &This) {
  std::set<uint32_t> Read, Written;
  for (const std::vector<Step> &Steps : Block.Threads)
    for (const Step &Taken : Steps)
      if (const Site &Here = This.Sites[Taken.Site]; Here.isAccess())
        for (unsigned Byte = 0; Byte < Here.Bytes; Byte += 4)
          (Here.Kind == SiteKind::Load ? Read : Written)
              .insert((Taken.Value + Byte) / 4);
  return std::ranges::count_if(
      Read, [&](uint32_t Word) { return !Written.contains(Word); });
}

template <class EffectFn>
Observation observeBarriers(const Side &This, EffectFn EffectOf) {
  Observation Seen;
  unsigned Passed = 0;
  for (const BlockTrace &Block : This.Blocks)
    for (const auto &[Lines, Barrier] : attendanceIn(Block, This)) {
      Passed += Barrier.most();
      if (!Barrier.Uneven)
        continue;
      Effect Found{Lines, evidenceOf(Barrier, Block)};
      EffectOf(Found, Barrier, Block);
      Seen.Effects.push_back(std::move(Found));
    }
  Seen.Overview = {
      concat("every thread reached every barrier (", Passed, " passed)"),
      {{"barriers", Passed}}};
  return Seen;
}

} // namespace

Observation observeDivergentBarriers(const Side &This, const Side &) {
  return observeBarriers(
      This, [](Effect &Found, const Attendance &Barrier, const BlockTrace &) {
        Found.Objection = [Barrier](const Finding &Claim) {
          // In a loop, to skip a round is also to come fewer times.
          const bool Repeats = Barrier.most() > 1;
          const std::string Kind =
              Repeats && Claim.Prediction["effect"].text() == "trip-count"
                  ? ""
                  : mismatch(Claim, {{"effect", "skipped"}});
          return Kind.empty() ? objectToThreads(Claim, Barrier) : Kind;
        };
      });
}

Observation observeEarlyExits(const Side &This, const Side &Twin) {
  return observeBarriers(This, [&](Effect &Found, const Attendance &Barrier,
                                   const BlockTrace &Block) {
    const size_t Stale = unwrittenWordsRead(Block, This);
    const bool Compared = This.Native && Twin.Native;
    const bool SameOutput =
        Compared && This.Native->OutputHash == Twin.Native->OutputHash;
    Found.Shown.append({concat(Stale, " shared words read that nobody wrote"),
                        {{"unwrittenWordsRead", Stale}}});
    if (Compared)
      Found.Shown.append(
          {SameOutput ? "the real barrier was released, and the output is right"
                      : "the output is wrong",
           {{"sameOutput", SameOutput}}});
    Found.Harmless = Stale == 0 && SameOutput;
    const char *Kind = Found.Harmless ? "released"
                       : Stale > 0    ? "reads-exited-slot"
                                      : "neither";
    Found.Objection = [Barrier, Kind](const Finding &Claim) {
      const std::string Wrong = mismatch(Claim, {{"effect", Kind}});
      return Wrong.empty() ? objectToThreads(Claim, Barrier) : Wrong;
    };
  });
}

bool isSafeUninstrumented(const Side &Traced) {
  for (const BlockTrace &Block : Traced.Blocks) {
    // All threads meet the same barriers in the same order, until they exit.
    std::vector<uint32_t> Order;
    for (const std::vector<Step> &Steps : Block.Threads) {
      size_t Met = 0;
      for (const Step &Taken : Steps) {
        if (Traced.Sites[Taken.Site].Kind != SiteKind::Barrier)
          continue;
        if (Met == Order.size())
          Order.push_back(Taken.Site);
        if (Order[Met++] != Taken.Site)
          return false;
      }
    }
  }
  return observeMasks(Traced, Traced).Effects.empty();
}

} // namespace cudatidy::confirm
