#include "EditedProject.h"
#include "llvm/Support/Process.h"
#include <random>

using namespace llvm;
using namespace testing;

namespace cudatidy {
namespace {

/// The parts of \p Text that an editor's cursor would step over, comments
/// aside.
std::vector<StringRef> tokensOf(StringRef Text) {
  const auto IsInWord = [](char Letter) {
    return isAlnum(Letter) || Letter == '_';
  };
  std::vector<StringRef> Tokens;
  while (!(Text = Text.ltrim()).empty()) {
    if (Text.starts_with("//") || Text.starts_with("#")) {
      Text = Text.split('\n').second;
      continue;
    }
    Tokens.push_back(IsInWord(Text.front()) ? Text.take_while(IsInWord)
                                            : Text.take_front());
    Text = Text.drop_front(Tokens.back().size());
  }
  return Tokens;
}

class HalfTyped : public EditedProject {
protected:
  void SetUp() override {
    EditedProject::SetUp();
    useNoToolkit();
  }

  struct Reply {
    bool HasErrors = false;
    /// The names of our checks that warned.
    std::set<std::string> Checks;
  };

  /// One buffer takes all texts, which saves most preambles.
  Reply show(StringRef Text) {
    Reply Seen;
    for (const json::Value &One : type("typed.cu", Text)) {
      Seen.HasErrors |= at(One, "severity") == "1";
      if (at(One, "severity") == "2" &&
          StringRef(at(One, "code")).starts_with("cuda-"))
        Seen.Checks.insert(at(One, "code"));
    }
    return Seen;
  }

  std::string cutOff(StringRef Text) {
    return {Text.begin(), anyToken(Text).begin()};
  }

  /// As when the rest of the line is not typed yet.
  std::string withLineCutOff(StringRef Text) {
    const size_t Start = anyToken(Text).begin() - Text.begin();
    return Text.str().erase(Start, Text.find('\n', Start) - Start);
  }

  std::string withoutTokens(std::string Text, unsigned Count) {
    while (Count-- > 0) {
      const StringRef Token = anyToken(Text);
      Text.replace(Token.data() - Text.data(), Token.size(), " ");
    }
    return Text;
  }

private:
  StringRef anyToken(StringRef Text) {
    const std::vector<StringRef> Tokens = tokensOf(Text);
    return Tokens[Random() % Tokens.size()];
  }

  /// A longer search tries other seeds.
  std::mt19937 Random{
      std::stoul(sys::Process::GetEnv("CUDA_TIDY_SEED").value_or("5"))};
};

TEST_F(HalfTyped, CodeDrawsNoNewWarningAndNoCrash) {
  constexpr unsigned Rounds = 3;
  unsigned Broken = 0;
  for (const std::string &File : copySources("test/checks/cases")) {
    const std::string Whole = read(File);
    const Reply Before = show(Whole);
    for (unsigned Round = 0; Round < Rounds; ++Round) {
      // Code that still compiles is another program, and may well be faulty.
      for (const std::string &Text :
           {cutOff(Whole), withLineCutOff(Whole), withoutTokens(Whole, 1)}) {
        const Reply After = show(Text);
        ASSERT_EQ(editor().problem(), "") << Text;
        Broken += After.HasErrors;
        if (After.HasErrors) {
          EXPECT_THAT(After.Checks, IsSubsetOf(Before.Checks)) << Text;
        }
      }
      const std::string Wreck = withoutTokens(Whole, 8);
      show(Wreck);
      ASSERT_EQ(editor().problem(), "") << Wreck;
    }
    EXPECT_EQ(show(Whole).Checks, Before.Checks) << File;
  }
  EXPECT_GT(Broken, 500U);
}

TEST_F(HalfTyped, EditsLeaveMemoryFlat) {
  std::string Whole;
  for (const std::string &File : copySources("test/checks/cases"))
    if (StringRef(File).ends_with("tile-refilled-while-read.bug.cu"))
      Whole = read(File) + DivergentKernel.str();
  const auto Type = [&](unsigned Edits) {
    for (unsigned Edit = 0; Edit < Edits; ++Edit)
      show(withoutTokens(Whole, Edit % 2));

    return editor().residentBytes();
  };
  const uint64_t Warm = Type(200), After = Type(1000);
  RecordProperty("WarmKiB", std::to_string(Warm >> 10));
  RecordProperty("AfterKiB", std::to_string(After >> 10));
  EXPECT_THAT(show(Whole).Checks, SizeIs(2));
  EXPECT_GT(Warm, 0U);
  // Losing 4 KiB an edit would show.
  EXPECT_LT(After, Warm + (4 << 20));
}

} // namespace
} // namespace cudatidy
