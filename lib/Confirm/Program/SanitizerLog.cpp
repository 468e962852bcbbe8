#include "Confirm/Program/SanitizerLog.h"
#include "Confirm/Base/Text.h"
#include <set>

namespace cudatidy::confirm {

namespace {

using Place = std::pair<Path, unsigned>;

/// From "kernel(int *)+0x90 in /a b/file.cu:41 [508 hazards]".
std::optional<Place> placeIn(std::string_view Text) {
  if (Text.ends_with(']'))
    Text = Text.substr(0, Text.rfind(" ["));
  const std::string_view Location = after(Text, " in ");
  const size_t Colon = Location.rfind(':');
  if (Colon == 0 || Colon == std::string_view::npos)
    return std::nullopt;
  const unsigned Line = leadingNumber(Location.substr(Colon + 1)).value_or(0);
  if (Line == 0)
    return std::nullopt;
  return Place(Path(Location.substr(0, Colon)).lexically_normal(), Line);
}

class LogReader {
public:
  Complaints read(std::string_view Log) {
    constexpr std::string_view Prefix = "=========";
    for (const std::string_view Line : split(Log, '\n'))
      if (Line.starts_with(Prefix))
        readLine(trim(Line.substr(Prefix.size())));
    return std::move(Found);
  }

private:
  void note(const std::optional<Place> &Where, std::string_view Kind,
            uint64_t Count) {
    if (!Where)
      return;
    Complaint &Entry = Found[Where->first][Where->second];
    Entry.Count += Count;
    if (Entry.Kind.empty())
      Entry.Kind = Kind;
  }

  static std::string_view accessIn(std::string_view Text) {
    return Text.substr(0, Text.find(" at "));
  }

  void readLine(std::string_view Text) {
    if (const std::string_view First = after(Text, "Race reported between ");
        !First.empty()) {
      Race = First;
      BarrierFault = {};
    } else if (Text.starts_with("Barrier error detected")) {
      const std::string_view Kind = split(after(Text, "."), '.').front();
      BarrierFault = Kind.empty() ? "Barrier error" : Kind;
      Race = {};
      Frames.clear();
    } else if (Text.empty()) {
      Race = BarrierFault = {};
    } else if (!Race.empty() && Text.starts_with("and ")) {
      const uint64_t Hazards =
          leadingNumber(Text.substr(Text.rfind('[') + 1)).value_or(1);
      note(placeIn(Text), accessIn(after(Text, "and ")), Hazards);
      if (placeIn(Race) != placeIn(Text))
        note(placeIn(Race), accessIn(Race), Hazards);
    } else if (!BarrierFault.empty() &&
               (Text.starts_with("at ") || Text.starts_with("Device Frame:"))) {
      if (const std::optional<Place> Where = placeIn(Text);
          Where && Frames.insert(*Where).second)
        note(Where, BarrierFault, 1);
    }
  }

  Complaints Found;
  /// Of the report being read.
  std::string_view Race, BarrierFault;
  std::set<Place> Frames;
};

} // namespace

Complaints parseSanitizerLog(std::string_view Log) {
  return LogReader().read(Log);
}

} // namespace cudatidy::confirm
