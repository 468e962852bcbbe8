// Seeded mutations of real input. A parser may refuse with an Error; it may not
// crash, hang, throw anything else, or yield verdicts that are not valid JSON.

#include "Confirm/Program/Marks.h"
#include "Support.h"
#include <random>

namespace cudatidy::confirm {

static std::string mutate(std::string Text, std::mt19937 &Random) {
  static constexpr std::string_view Tokens[] = {"\"",
                                                "\",\"",
                                                "\n",
                                                "\r\n",
                                                "[",
                                                "]",
                                                "{",
                                                ":",
                                                " in ",
                                                " at ",
                                                "and ",
                                                "0",
                                                "-",
                                                "\\",
                                                "\\u",
                                                "=========",
                                                "99999999999999999999",
                                                "18446744073709551615",
                                                "1e999",
                                                "\xff",
                                                {"\0", 1}};
  for (unsigned Edits = 1 + Random() % 6; Edits > 0; --Edits) {
    const size_t At = Random() % (Text.size() + 1), Length = Random() % 40;
    switch (Random() % 8) {
    case 0:
      Text.resize(At);
      break;
    case 1:
    case 2:
      Text.erase(At, Length);
      break;
    case 3:
      Text.insert(At, Text.substr(Random() % (Text.size() + 1), Length * 8));
      break;
    default:
      Text.replace(At, Length % 3, Tokens[Random() % std::size(Tokens)]);
    }
  }
  return Text;
}

/// CUDA_TIDY_FUZZ_ROUNDS asks for a longer run.
template <class ReadFn>
static void fuzz(const std::string &Sample, ReadFn Read) {
  const char *Asked = getenv("CUDA_TIDY_FUZZ_ROUNDS");
  const unsigned Rounds = leadingNumber(Asked ? Asked : "").value_or(1500);
  unsigned Accepted = 0;
  for (unsigned Seed = 0; Seed < Rounds; ++Seed) {
    std::mt19937 Random(Seed);
    const std::string Text = mutate(Sample, Random);
    SCOPED_TRACE(concat("seed ", Seed));
    Accepted += errorOf([&] { Read(Text); }) == "no error";
  }
  EXPECT_GT(Accepted, 0U);
}

static void expectSoundVerdicts(const ToolOutputs &Seen) {
  std::vector<Finding> Findings;
  for (const char *Check :
       {"cuda-uncoalesced-access", "cuda-bank-conflict",
        "cuda-warp-unaligned-branch", "cuda-shared-race", "cuda-warp-mask"})
    for (const unsigned Line : {5, 10, 11})
      Findings.push_back({Check, "a b/demo.cu", Line});
  const Conclusion Result{.Rows = markFindings(Findings, Seen)};
  Json Written;
  EXPECT_NO_THROW(Written = Json::parse(formatJson(Result)));
  EXPECT_EQ(Written["verdicts"].items().size(), Findings.size());
  EXPECT_NE(exitStatusOf(Result), Contradicted);
}

TEST(Fuzz, Profile) {
  fuzz(recorded("profile.csv"), [](const std::string &Text) {
    expectSoundVerdicts({parseProfile(Text)});
  });
}

TEST(Fuzz, SanitizerLogs) {
  fuzz(recorded("racecheck.log") + recorded("synccheck.log"),
       [](const std::string &Text) {
         const Complaints Read = parseSanitizerLog(Text);
         for (const auto &[File, Lines] : Read)
           EXPECT_FALSE(File.empty() || Lines.contains(0));
         expectSoundVerdicts({.Races = Read, .BarrierFaults = Read});
       });
}

TEST(Fuzz, Findings) {
  fuzz(
      R"({"format":"cuda-tidy-findings","version":1,"findings":[{"check":"cuda-warp-mask","file":"\u00e9\n.cu","line":4,)"
      R"("message":"only lanes 0-15 reach this call","prediction":{"mask":4294967295,"threads":[[0,9]],"x":[null,true,-1.5e3]}}]})",
      [](const std::string &Text) {
        for (const Finding &Claim : parseFindings(Text, "fuzz")) {
          const std::string Once = Claim.Prediction.dump();
          std::string Twice;
          EXPECT_NO_THROW(Twice = Json::parse(Once).dump());
          EXPECT_EQ(Twice, Once);
        }
      });
}

} // namespace cudatidy::confirm
