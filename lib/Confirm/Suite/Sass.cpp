#include "Confirm/Suite/Sass.h"
#include "Confirm/Base/Text.h"
#include "Confirm/Suite/PtxReader.h"
#include <map>

namespace cudatidy::confirm {

static std::optional<std::string_view>
spaceLoadedBy(std::string_view Instruction) {
  if (Instruction.contains(" LDG"))
    return "global";
  if (Instruction.contains(" LDS"))
    return "shared";
  if (Instruction.contains(" LD."))
    return "";
  return std::nullopt;
}

std::vector<SassLoad> loadsFrom(const Path &File, std::string_view Listing) {
  std::vector<SassLoad> Loads;
  std::map<std::string_view, size_t> LoadsBeforeLabel;
  std::vector<unsigned> Lines;
  bool InOrigins = false;
  for (const std::string_view Line : split(Listing, '\n')) {
    const bool IsOrigin = Line.starts_with("//## File");
    if (IsOrigin && !InOrigins)
      Lines.clear();
    InOrigins = IsOrigin;
    if (IsOrigin) {
      if (quotedPath(Line) == File)
        Lines.push_back(leadingNumber(after(Line, "\", line ")).value_or(0));
    } else if (Line.ends_with(':')) {
      LoadsBeforeLabel[Line.substr(0, Line.size() - 1)] = Loads.size();
    } else if (Line.contains(" BRA")) {
      // A branch to a label already seen closes a loop.
      const auto Head =
          LoadsBeforeLabel.find(split(after(Line, "`("), ')').front());
      if (Head != LoadsBeforeLabel.end())
        for (size_t Load = Head->second; Load < Loads.size(); ++Load)
          Loads[Load].InLoop = true;
    } else if (const auto Space = spaceLoadedBy(Line);
               Space && !Lines.empty()) {
      Loads.push_back({Lines, *Space});
    }
  }
  return Loads;
}

} // namespace cudatidy::confirm
