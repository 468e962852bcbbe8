#include "Confirm/Suite/Trace.h"
#include "Confirm/Base/Text.h"

#include <cstring>
#include <map>

namespace cudatidy::confirm {

Recording parseRecording(std::string_view Bytes, size_t SiteCount) {
  Recording Read;
  if (Bytes.size() < sizeof(Summary))
    throw Error("its recording is cut short");
  std::memcpy(&Read.Head, Bytes.data(), sizeof(Summary));
  Bytes.remove_prefix(sizeof(Summary));
  if (Read.Head.Events > MostEvents)
    throw Error("its first ", TracedBlocks, " blocks make ", Read.Head.Events,
                " events, and a trace holds ", MostEvents,
                "; give each block less work");
  if (Bytes.size() != Read.Head.Events * sizeof(Event))
    throw Error("its recording is cut short");
  std::map<std::pair<uint32_t, uint32_t>, BlockTrace> Blocks;
  for (Event Seen; !Bytes.empty(); Bytes.remove_prefix(sizeof Seen)) {
    std::memcpy(&Seen, Bytes.data(), sizeof Seen);
    const uint64_t Threads =
        uint64_t(Seen.Shape[0]) * Seen.Shape[1] * Seen.Shape[2];
    if (Seen.Taken.Site >= SiteCount || Threads > 1024 ||
        Seen.Thread >= Threads)
      throw Error(
          "its recording is damaged; does the kernel write out of bounds?");
    BlockTrace &Block = Blocks[{Seen.Launch, Seen.Block}];
    Block.Index = Seen.Block;
    Block.Shape = {Seen.Shape[0], Seen.Shape[1], Seen.Shape[2]};
    Block.Threads.resize(Threads);
    Block.Threads[Seen.Thread].push_back(Seen.Taken);
  }
  for (auto &[Key, Block] : Blocks)
    Read.Blocks.push_back(std::move(Block));
  return Read;
}

std::vector<WarpTrace> warpsOf(const std::vector<BlockTrace> &Blocks) {
  std::vector<WarpTrace> Warps;
  for (const BlockTrace &Block : Blocks)
    for (size_t First = 0; First < Block.Threads.size(); First += WarpLanes)
      Warps.emplace_back(
          &Block.Threads[First],
          std::min<size_t>(WarpLanes, Block.Threads.size() - First));
  return Warps;
}

std::vector<Meeting> meetingsOf(WarpTrace Warp) {
  std::vector<Meeting> Meetings;
  std::map<std::pair<uint32_t, unsigned>, size_t> IndexOfVisit;
  for (unsigned Lane = 0; Lane < Warp.size(); ++Lane) {
    std::map<uint32_t, unsigned> Visits;
    for (size_t Position = 0; Position < Warp[Lane].size(); ++Position) {
      const Step &Taken = Warp[Lane][Position];
      const auto [Entry, IsNew] = IndexOfVisit.try_emplace(
          {Taken.Site, Visits[Taken.Site]++}, Meetings.size());
      if (IsNew)
        Meetings.push_back({Taken.Site});
      Meeting &Met = Meetings[Entry->second];
      Met.Lanes |= 1U << Lane;
      Met.Values[Lane] = Taken.Value;
      Met.Details[Lane] = Taken.Detail;
      Met.Positions[Lane] = Position;
    }
  }
  return Meetings;
}

} // namespace cudatidy::confirm
