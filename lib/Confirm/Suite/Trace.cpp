#include "Confirm/Suite/Trace.h"
#include "Confirm/Base/Text.h"
#include <bit>
#include <cstring>
#include <map>

namespace cudatidy::confirm {

static uint64_t threadsOf(const Event &Seen) {
  return uint64_t(Seen.Shape[0]) * Seen.Shape[1] * Seen.Shape[2];
}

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
  Read.Events.resize(Read.Head.Events);
  for (Event &Seen : Read.Events) {
    std::memcpy(&Seen, Bytes.data(), sizeof(Event));
    Bytes.remove_prefix(sizeof(Event));
    if (Seen.Site >= SiteCount || threadsOf(Seen) > 1024 ||
        uint64_t(Seen.Warp) * WarpLanes + std::bit_width(Seen.Lanes) >
            threadsOf(Seen))
      throw Error(
          "its recording is damaged; does the kernel write out of bounds?");
  }
  return Read;
}

std::vector<BlockTrace> blocksOf(const std::vector<Event> &Events) {
  std::map<std::pair<uint32_t, uint32_t>, BlockTrace> Blocks;
  for (const Event &Seen : Events) {
    BlockTrace &Block = Blocks[{Seen.Launch, Seen.Block}];
    Block.Index = Seen.Block;
    Block.Shape = std::to_array(Seen.Shape);
    Block.Threads.resize(threadsOf(Seen));
    for (unsigned Lane = 0; Lane < WarpLanes; ++Lane)
      if (hasLane(Seen.Lanes, Lane))
        Block.Threads[Seen.Warp * WarpLanes + Lane].push_back(
            {Seen.Site, Seen.Value[Lane], Seen.Detail[Lane]});
  }
  std::vector<BlockTrace> Ordered;
  Ordered.reserve(Blocks.size());
  for (auto &[Key, Block] : Blocks)
    Ordered.push_back(std::move(Block));
  return Ordered;
}

} // namespace cudatidy::confirm
