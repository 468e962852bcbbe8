#include "Driver/Commands/SourceOutline.h"
#include "Driver/Commands/ShellWords.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy {
namespace {

using Step = SourceOutline::Step;

bool isWordCharacter(char C) { return isAlnum(C) || C == '_'; }

/// Splits C++ into words, literals, line ends and single characters.
class Tokens {
public:
  explicit Tokens(StringRef Source) : Rest(withoutByteOrderMark(Source)) {}

  /// Empty at the end.
  StringRef next() {
    skipBlanks();
    const StringRef Token = Rest.take_front(tokenLength());
    Rest = Rest.drop_front(Token.size());
    return Token;
  }

  StringRef rest() {
    skipBlanks();
    return Rest;
  }

private:
  void skipBlanks() {
    while (!Rest.empty()) {
      const char Next = Rest.front();
      if (Next != '\n' && isSpace(Next))
        Rest = Rest.drop_front();
      else if (Next == '/' && Rest.consume_front("/*"))
        Rest = Rest.split("*/").second;
      else if (Next == '/' && Rest.starts_with("//"))
        Rest = Rest.substr(Rest.find('\n'));
      else if (!Rest.consume_front("\\\n") && !Rest.consume_front("\\\r\n"))
        return;
    }
  }

  size_t tokenLength() const {
    if (Rest.empty())
      return 0;
    const char First = Rest.front();
    size_t End = 1;
    if (First == '"' || First == '\'') {
      while (End < Rest.size() && Rest[End] != First && Rest[End] != '\n')
        End += Rest[End] == '\\' ? 2 : 1;
      return End + (End < Rest.size() && Rest[End] == First);
    }
    if (!isWordCharacter(First))
      return Rest.starts_with("<<<") ? 3 : 1;
    while (End < Rest.size() && (isWordCharacter(Rest[End]) ||
                                 (Rest[End] == '\'' && isDigit(First))))
      ++End;
    if (End > 3 || Rest[End - 1] != 'R' || !Rest.substr(End).starts_with("\""))
      return End;
    const StringRef Delimiter = Rest.substr(End + 1, 17).split('(').first;
    const std::string Closing = (")" + Delimiter + "\"").str();
    return std::min(Rest.find(Closing, End), Rest.size()) + Closing.size();
  }

  StringRef Rest;
};

class Outliner {
public:
  explicit Outliner(StringRef Source) : Source(Source), Input(Source) {}

  SourceOutline run() {
    Result.Size = Source.size();
    bool AtLineStart = true;
    for (StringRef Token; !(Token = Input.next()).empty();) {
      if (Token == "#" && AtLineStart) {
        readDirective();
        continue;
      }
      AtLineStart = Token == "\n";
      if (!AtLineStart)
        readCode(Token);
    }
    resolveGuard();
    return std::move(Result);
  }

private:
  void readDirective() {
    const StringRef Name = Input.next();
    const StringRef Operand = Input.rest();
    SmallVector<StringRef, 4> Words;
    for (StringRef Token = Name; !Token.empty() && Token != "\n";) {
      Token = Input.next();
      noteCuda(Token);
      Result.ProbesHeaders |= Token == "__has_include";
      if (!Token.empty() && isWordCharacter(Token.front()))
        Words.push_back(Token);
    }
    noteSwitch(Name, Operand, Words);
    if (Name.starts_with("if")) {
      const bool Negated = Name == "ifndef"
                               ? Words.size() == 1
                               : Operand.starts_with("!") &&
                                     Words.size() == 2 && Words[0] == "defined";
      if (Depth++ == 0 && ++OuterConditionals == 1 && Negated)
        Guard = Words.back();
    } else if (Name == "endif") {
      Depth -= Depth > 0;
    } else if (Name.starts_with("el")) {
      if (Depth == 1)
        Guard = "";
    } else if (Name == "include" &&
               (Operand.starts_with("<") || Operand.starts_with("\""))) {
      const StringRef Header = Operand.drop_front().take_until(
          [](char C) { return C == '>' || C == '"' || C == '\n'; });
      add({Step::Include, Header.str(), Operand.front() == '<'});
    } else if ((Name == "define" || Name == "undef") && !Words.empty()) {
      add({Step::Macro, Words[0].str()});
    } else if (Name == "pragma" && Operand.starts_with("once")) {
      Result.HasIncludeGuard |= Depth == 0;
    } else {
      add({Step::Other});
    }
  }

  void noteSwitch(StringRef Directive, StringRef Operand,
                  ArrayRef<StringRef> Words) {
    if (Directive == "endif" || Directive.starts_with("el"))
      if (const auto Ended = OpenSwitches.find(Depth);
          Ended != OpenSwitches.end()) {
        Result.Switches[Ended->second].End = offsetOf(Directive);
        OpenSwitches.erase(Ended);
      }
    const StringRef Test = Operand.split('\n').first;
    if (!Words.empty() && Words.front() == "defined")
      Words.consume_front();
    if (Words.size() == 2 && Words.back() == "1" && Test.contains("=="))
      Words.consume_back();
    if ((Directive != "if" && Directive != "ifdef") || Words.size() != 1 ||
        isDigit(Words[0].front()) || Test.starts_with("!"))
      return;
    OpenSwitches[Depth + 1] = Result.Switches.size();
    Result.Switches.push_back({Words[0].str(), offsetOf(Directive)});
  }

  void readCode(StringRef Token) {
    noteCuda(Token);
    add({Step::Other});
    Result.HasMain |= Token == "(" && LastWord == "main" && Braces == 0;
    Braces += (Token == "{") - (Token == "}" && Braces > 0);
    if (Token == "__global__" || (Token == "__device__" && !Open)) {
      Open = SourceOutline::Kernel{"", offsetOf(Token)};
      IsKernelOpen = Token == "__global__";
      Brackets = Angles = 0;
    } else if (Open) {
      readFunctionHead(Token);
    }
    if (isWordCharacter(Token.front()) && (!Open || Angles == 0))
      LastWord = Token;
  }

  /// The name is the word before the last outer bracket, which skips
  /// `__launch_bounds__(...)` and the like wherever they stand.
  void readFunctionHead(StringRef Token) {
    if (Brackets == 0)
      Angles += (Token == "<") - (Token == ">" && Angles > 0);
    if (Token == "(" && Brackets++ == 0 && !LastWord.ends_with("__")) {
      Open->Name = LastWord;
      Open->NameOffset = offsetOf(LastWord);
    } else if (Token == ")") {
      --Brackets;
    } else if (Brackets <= 0 && (Token == "{" || Token == ";")) {
      Open->Body = offsetOf(Token);
      if (Token == "{" && !Open->Name.empty()) {
        if (IsKernelOpen)
          Result.Kernels.push_back(std::move(*Open));
        else
          Result.DeviceFunctions.push_back(std::move(Open->Name));
      }
      Open.reset();
    }
  }

  void noteCuda(StringRef Token) {
    Result.MentionsKernel |= Token == "__global__";
    Result.MentionsDevice |= Token == "__device__" || Token == "threadIdx";
    Result.HasLaunch |= Token == "<<<";
  }

  void add(Step Next) {
    if (Next.Kind == Step::Other && !Depths.empty() && Depths.back() == Depth &&
        Result.Steps.back().Kind == Step::Other)
      return;
    Next.IsNested = Braces > 0;
    Result.Steps.push_back(std::move(Next));
    Depths.push_back(Depth);
  }

  void resolveGuard() {
    std::vector<Step> &Steps = Result.Steps;
    const bool Guarded = OuterConditionals == 1 && !Guard.empty() &&
                         !is_contained(Depths, 0U) && !Steps.empty() &&
                         Steps[0].Kind == Step::Macro && Steps[0].Name == Guard;
    for (auto [One, Level] : zip(Steps, Depths))
      One.IsConditional = Level > (Guarded ? 1 : 0);
    if (Guarded)
      Steps.erase(Steps.begin());
    Result.HasIncludeGuard |= Guarded;
  }

  unsigned offsetOf(StringRef Token) const {
    return Token.data() - Source.data();
  }

  StringRef Source;
  Tokens Input;
  SourceOutline Result;
  /// How many `#if` are open, now and at each step.
  unsigned Depth = 0;
  std::vector<unsigned> Depths;
  unsigned OuterConditionals = 0;
  StringRef Guard;
  unsigned Braces = 0;
  /// By depth: the place in Result.Switches.
  std::map<unsigned, size_t> OpenSwitches;
  /// The function whose head is being read.
  std::optional<SourceOutline::Kernel> Open;
  bool IsKernelOpen = false;
  int Brackets = 0, Angles = 0;
  StringRef LastWord;
};

} // namespace

SourceOutline outlineOf(StringRef Source) { return Outliner(Source).run(); }

} // namespace cudatidy
