#include "Driver/Commands/LaunchBrackets.h"

using namespace llvm;

namespace cudatidy {
namespace {

/// The length of three \p Bracket at the start of \p Text, with any white space
/// between them; 0 if they are not there.
size_t tripleLength(StringRef Text, StringRef Bracket) {
  StringRef Rest = Text;
  for (int I = 0; I < 3; ++I) {
    if (I > 0)
      Rest = Rest.ltrim();
    if (!Rest.consume_front(Bracket))
      return 0;
  }
  return Text.size() - Rest.size();
}

/// The brackets that close the launch configuration which starts \p Text.
StringRef closingBrackets(StringRef Text) {
  constexpr size_t LongestConfiguration = 4096;
  Text = Text.take_front(LongestConfiguration);
  for (int Depth = 0;
       !Text.empty() && Text.front() != ';' && !tripleLength(Text, "<");
       Text = Text.drop_front()) {
    Depth += (Text.front() == '(') - (Text.front() == ')');
    const size_t Length = Depth == 0 ? tripleLength(Text, ">") : 0;
    if (Length && Text.drop_front(Length).ltrim(" \t\r\n\\").starts_with("("))
      return Text.take_front(Length);
  }
  return {};
}

} // namespace

std::optional<std::string> joinLaunchBrackets(StringRef Source) {
  std::optional<std::string> Joined;
  auto Join = [&](StringRef Brackets) {
    if (Brackets.size() <= 3)
      return;
    if (!Joined)
      Joined = Source.str();
    std::string Blanks = Brackets.str();
    std::erase(Blanks, Brackets.front());
    Joined->replace(Brackets.data() - Source.data(), Brackets.size(),
                    std::string(3, Brackets.front()) + Blanks);
  };
  for (size_t At = Source.find('<'); At != StringRef::npos;
       At = Source.find('<', At + 1)) {
    const StringRef Opening =
        Source.substr(At, tripleLength(Source.substr(At), "<"));
    if (Opening.empty() || Source.take_front(At).rtrim().ends_with("operator"))
      continue;
    At += Opening.size() - 1;
    Join(Opening);
    Join(closingBrackets(Source.substr(At + 1)));
  }
  return Joined;
}

} // namespace cudatidy
