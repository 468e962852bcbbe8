#include "Driver/Commands/ShellWords.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy {
namespace {

/// Drops `$(...)` or a backquoted command from the front of \p Text.
bool skipSubstitution(StringRef &Text) {
  if (Text.consume_front("`")) {
    Text = Text.split('`').second;
    return true;
  }
  if (!Text.consume_front("$("))
    return false;
  for (int Depth = 1; Depth > 0 && !Text.empty(); Text = Text.drop_front())
    Depth += (Text.front() == '(') - (Text.front() == ')');
  return true;
}

/// Takes one word from the front of \p Text. LLVM's own tokeniser reads a
/// backslash in quotes otherwise than a shell does, which changes `-DX="a\,b"`.
std::string takeWord(StringRef &Text, bool InShell) {
  std::string Word;
  char Quote = 0;
  while (!Text.empty()) {
    if (InShell && Quote != '\'' && skipSubstitution(Text))
      continue;
    const char Next = Text.front();
    if (!Quote &&
        (isSpace(Next) || (InShell && StringRef(";&|()<>").contains(Next))))
      break;
    Text = Text.drop_front();
    if (Next == '\\' && Quote != '\'' && !Text.empty() &&
        (!Quote || StringRef("\"\\$`").contains(Text.front()))) {
      Word += Text.front();
      Text = Text.drop_front();
    } else if (Quote ? Next == Quote : Next == '"' || Next == '\'') {
      Quote = Quote ? 0 : Next;
    } else {
      Word += Next;
    }
  }
  return Word;
}

} // namespace

std::string takeLine(StringRef &Log) {
  std::string Joined;
  for (bool Continues = true; Continues && !Log.empty();) {
    StringRef Line;
    std::tie(Line, Log) = Log.split('\n');
    Line.consume_back("\r");
    Continues = Line.consume_back("\\");
    Joined += Line;
  }
  return Joined;
}

std::vector<ShellCommand> splitCommands(StringRef Line) {
  std::vector<ShellCommand> Commands(1);
  while (!(Line = Line.ltrim()).empty() && Line.front() != '#') {
    const char Next = Line.front();
    if (Next == '<' || Next == '>') {
      Line = Line.ltrim("<>&").ltrim();
      takeWord(Line, /*InShell=*/true);
    } else if (StringRef(";&|()").contains(Next)) {
      Line = Line.drop_front();
      if (Next == '(' || Next == ')')
        Commands.push_back({std::string(1, Next)});
      Commands.emplace_back();
    } else if (std::string Word = takeWord(Line, /*InShell=*/true);
               !Word.empty()) {
      Commands.back().push_back(std::move(Word));
    }
  }
  std::erase(Commands, ShellCommand());
  return Commands;
}

std::vector<std::string> splitWords(StringRef Text) {
  std::vector<std::string> Words;
  while (!(Text = Text.ltrim()).empty())
    Words.push_back(takeWord(Text, /*InShell=*/false));
  return Words;
}

} // namespace cudatidy
