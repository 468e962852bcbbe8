#include "Confirm/Suite/PtxReader.h"
#include "Confirm/Base/Text.h"
#include <algorithm>
#include <array>
#include <map>
#include <utility>

namespace cudatidy::confirm {

namespace {

constexpr std::string_view Blanks = " \t\r\n";

/// Removes and returns the start of Text, up to the first of Ends.
std::string_view takeUntil(std::string_view &Text, std::string_view Ends) {
  const std::string_view Taken = Text.substr(0, Text.find_first_of(Ends));
  Text.remove_prefix(Taken.size());
  return Taken;
}

void skipBlanks(std::string_view &Text) {
  Text.remove_prefix(std::min(Text.find_first_not_of(Blanks), Text.size()));
}

class Reader {
public:
  explicit Reader(std::string_view Module) : Rest(Module) {
    for (const std::string_view Line : split(Module, '\n'))
      if (Line.starts_with(".file"))
        Files[placeOf(after(Line, ".file"))[0]] = quotedPath(Line);
  }

  std::vector<PtxFunction> functions() {
    std::vector<PtxFunction> All;
    PtxFunction Next;
    while (skipBlanks(Rest), !Rest.empty()) {
      const std::string_view Line = trim(takeUntil(Rest, "\n"));
      if (Line.starts_with("//"))
        continue;
      if (Line.contains(".entry ") || Line.contains(".func ")) {
        const std::string_view Head = Line.substr(
            0, Line.ends_with(')') || Line.ends_with('(') ? Line.rfind('(')
                                                          : Line.size());
        Next = {.Name = Head.substr(Head.find_last_of(" \t") + 1),
                .IsKernel = Line.contains(".entry ")};
      } else if (Line.ends_with(';')) {
        Next = {};
      } else if (Line == "{" && !Next.Name.empty()) {
        Next.Start = Line.substr(1);
        Next.Instructions = body();
        All.push_back(std::exchange(Next, {}));
      }
    }
    return All;
  }

private:
  /// A file's number, a line and a column.
  using Place = std::array<unsigned, 3>;

  static Place placeOf(std::string_view Text) {
    Place Read{};
    for (unsigned &Number : Read) {
      skipBlanks(Text);
      Number = leadingNumber(takeUntil(Text, Blanks)).value_or(0);
    }
    return Read;
  }

  /// A .loc names only its nearest call; that call's own .loc came earlier.
  void locate(std::string_view Directive) {
    const Place Here = placeOf(Directive);
    Origin = {{Files[Here[0]], Here[1]}};
    if (const std::string_view Call = after(Directive, "inlined_at");
        !Call.empty()) {
      const Place Caller = placeOf(Call);
      const auto Known = Origins.find(Caller);
      if (Known == Origins.end())
        Origin.push_back({Files[Caller[0]], Caller[1]});
      else
        Origin.insert(Origin.end(), Known->second.begin(), Known->second.end());
    }
    Origins[Here] = Origin;
  }

  PtxInstruction instruction(std::string_view Text) const {
    PtxInstruction Read{.Text = Text, .Origin = Origin};
    Text.remove_suffix(1);
    if (Text.starts_with('@')) {
      Read.Guard = takeUntil(Text, Blanks).substr(1);
      skipBlanks(Text);
    }
    Read.Opcode = takeUntil(Text, Blanks);
    if (!trim(Text).empty())
      Read.Operands = split(Text, ',');
    return Read;
  }

  /// Inline assembly can put several statements and braces on one line.
  std::vector<PtxInstruction> body() {
    std::vector<PtxInstruction> All;
    Origin.clear();
    for (int Depth = 1; Depth > 0;) {
      skipBlanks(Rest);
      const size_t WordEnd = Rest.find_first_of(" \t\n.:;");
      if (Rest.starts_with('{') || Rest.starts_with('}')) {
        Depth += Rest.starts_with('{') ? 1 : -1;
        Rest.remove_prefix(1);
      } else if (Rest.starts_with("//")) {
        takeUntil(Rest, "\n");
      } else if (Rest.starts_with(".loc\t") || Rest.starts_with(".loc ")) {
        locate(takeUntil(Rest, "\n").substr(4));
      } else if (WordEnd != std::string_view::npos && Rest[WordEnd] == ':') {
        Rest.remove_prefix(WordEnd + 1);
      } else {
        const size_t End = Rest.find(';');
        if (End == std::string_view::npos)
          throw Error("the PTX that nvcc wrote ends inside a function");
        if (!Rest.starts_with('.'))
          All.push_back(instruction(Rest.substr(0, End + 1)));
        Rest.remove_prefix(End + 1);
      }
    }
    return All;
  }

  std::string_view Rest;
  std::map<unsigned, Path> Files;
  std::map<Place, std::vector<SourceLine>> Origins;
  std::vector<SourceLine> Origin;
};

} // namespace

Path quotedPath(std::string_view Line) {
  const std::string_view Text = after(Line, "\"");
  std::string Plain;
  for (size_t At = 0; At < Text.size() && Text[At] != '"'; ++At) {
    if (Text[At] == '\\' && At + 3 < Text.size() &&
        leadingNumber(Text.substr(At + 1, 1))) {
      Plain += char(std::stoi(std::string(Text.substr(At + 1, 3)), nullptr, 8));
      At += 3;
      continue;
    }
    At += Text[At] == '\\' && At + 1 < Text.size();
    Plain += Text[At];
  }
  return Path(Plain).lexically_normal();
}

std::vector<PtxFunction> readPtx(std::string_view Module) {
  return Reader(Module).functions();
}

} // namespace cudatidy::confirm
