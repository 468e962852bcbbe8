#include "Confirm/Oracles/ThreadSet.h"
#include "Confirm/Base/Text.h"

namespace cudatidy::confirm {

static std::vector<std::pair<unsigned, unsigned>>
runsOf(const ThreadSet &Threads) {
  std::vector<std::pair<unsigned, unsigned>> Runs;
  for (const unsigned Thread : Threads) {
    if (Runs.empty() || Runs.back().second + 1 != Thread)
      Runs.emplace_back(Thread, Thread);
    Runs.back().second = Thread;
  }
  return Runs;
}

Json toRanges(const ThreadSet &Threads) {
  Json::Array Ranges;
  for (const auto &[First, Last] : runsOf(Threads))
    Ranges.emplace_back(Json::Array{First, Last});
  return Ranges;
}

bool equalsRanges(const ThreadSet &Threads, const Json &Ranges) {
  ThreadSet Named;
  for (const Json &Range : Ranges.items()) {
    const Json::Array &Ends = Range.items();
    if (Ends.size() != 2 || !Ends[0].count() || !Ends[1].count())
      return false;
    for (unsigned Thread = *Ends[0].count(); Thread <= *Ends[1].count();
         ++Thread) {
      if (!Threads.contains(Thread))
        return false;
      Named.insert(Thread);
    }
  }
  return Named == Threads;
}

std::string describe(const ThreadSet &Threads) {
  std::string Text;
  unsigned Shown = 0;
  for (const auto &[First, Last] : runsOf(Threads)) {
    if (Shown++ == 3)
      return Text + ",...";
    Text += concat(Text.empty() ? "" : ",", First);
    if (Last != First)
      Text += concat('-', Last);
  }
  return Text.empty() ? "none" : Text;
}

} // namespace cudatidy::confirm
