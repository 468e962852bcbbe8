#include "Confirm/Base/Text.h"
#include <charconv>
#include <iomanip>

namespace cudatidy::confirm {

std::string_view trim(std::string_view Text) {
  constexpr std::string_view Blank = " \t\r\n";
  const size_t First = Text.find_first_not_of(Blank);
  if (First == std::string_view::npos)
    return {};
  return Text.substr(First, Text.find_last_not_of(Blank) - First + 1);
}

std::vector<std::string_view> split(std::string_view Text, char Separator) {
  std::vector<std::string_view> Pieces;
  for (;;) {
    const size_t End = Text.find(Separator);
    Pieces.push_back(trim(Text.substr(0, End)));
    if (End == std::string_view::npos)
      return Pieces;
    Text.remove_prefix(End + 1);
  }
}

std::string_view after(std::string_view Text, std::string_view Marker) {
  const size_t At = Text.find(Marker);
  if (At == std::string_view::npos)
    return {};
  return Text.substr(At + Marker.size());
}

std::optional<uint64_t> leadingNumber(std::string_view Text) {
  uint64_t Value = 0;
  if (std::from_chars(Text.data(), Text.data() + Text.size(), Value).ec !=
      std::errc())
    return std::nullopt;
  return Value;
}

std::string decimal(double Value) {
  std::string Text = concat(std::fixed, std::setprecision(2), Value);
  Text.erase(Text.find_last_not_of('0') + 1);
  if (Text.ends_with('.'))
    Text.pop_back();
  return Text;
}

} // namespace cudatidy::confirm
