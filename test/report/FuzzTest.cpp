#include "MarkedProject.h"
#include "Report/Baseline.h"
#include "Report/Formats.h"
#include "Report/Statements.h"
#include "Report/Summary.h"
#include "llvm/Support/Process.h"
#include <random>

using namespace llvm;
using namespace testing;

namespace cudatidy {
namespace {

/// Damages a file: its bytes, or one of its values, which gets past the parser.
class Mutator {
public:
  std::string mutate(std::string Text) {
    if (Random() % 3 == 0)
      return withDamagedBytes(std::move(Text));
    json::Value Top = parsed(Text);
    for (unsigned Changes = 1 + Random() % 2; Changes > 0; --Changes) {
      std::vector<json::Value *> Values;
      collect(Top, Values);
      json::Value Other =
          Random() % 4 ? oddValue() : *Values[Random() % Values.size()];
      *Values[Random() % Values.size()] = std::move(Other);
    }
    return formatv("{0}", Top);
  }

  std::string withDamagedBytes(std::string Text) {
    for (unsigned Changes = 1 + Random() % 3; Changes > 0 && !Text.empty();
         --Changes) {
      size_t At = Random() % Text.size(), Length = Random() % 20;
      switch (Random() % 4) {
      case 0:
        Text[At] = static_cast<char>(Random());
        break;
      case 1:
        Text.erase(At, Length);
        break;
      case 2:
        Text.insert(At, Text.substr(Random() % Text.size(), Length));
        break;
      default:
        Text[At] = "\"\\{}[](),#;09"[Random() % 13];
      }
    }
    return Text;
  }

private:
  static void collect(json::Value &Value, std::vector<json::Value *> &Values) {
    Values.push_back(&Value);
    if (json::Array *List = Value.getAsArray())
      for (json::Value &Each : *List)
        collect(Each, Values);
    if (json::Object *Members = Value.getAsObject())
      for (const auto *Each : json::sortedElements(*Members))
        collect(*Members->get(Each->first), Values);
  }

  json::Value oddValue() { return Odd[Random() % Odd.size()]; }

  const json::Array Odd =
      *parsed(R"([null, true, 0, 1, -1, 7, 2147483647, 4294967296, 0.5, 1e308,
      "", "/", "\n\u0000</script>", "\ud800", [], {}, [[]], [{}]])")
           .getAsArray();
  // NOLINTNEXTLINE(bugprone-random-generator-seed)
  std::mt19937 Random{7};
};

class Fuzz : public MarkedProject {
protected:
  /// Each damaged copy of \p Seed is refused by name, or is fit for \p Use.
  template <typename T, typename User>
  void fuzz(const std::string &Seed, Expected<T> (*Parse)(MemoryBufferRef),
            User Use) {
    unsigned Accepted = 0;
    for (unsigned Round = 0; Round < Rounds && !HasFailure(); ++Round) {
      std::string Text = Damage.mutate(Seed);
      SCOPED_TRACE(Text);
      Expected<T> Read = Parse(MemoryBufferRef(Text, "input.json"));
      if (!Read) {
        EXPECT_THAT(toString(Read.takeError()), StartsWith("'input.json': "));
        continue;
      }
      ++Accepted;
      Use(*Read);
    }
    EXPECT_GT(Accepted, Rounds / 50);
    EXPECT_LT(Accepted, Rounds);
  }

  template <typename Writer> static std::string written(Writer Write) {
    std::string Text;
    raw_string_ostream Out(Text);
    Write(Out);
    return Text;
  }

  const unsigned Rounds = std::stoul(
      sys::Process::GetEnv("CUDA_TIDY_FUZZ_ROUNDS").value_or("1500"));
  Mutator Damage;
};

TEST_F(Fuzz, Baselines) {
  run(sample(), {.WriteBaseline = "known.json"});
  Project Home(Root);
  Report All = buildReport(sample(), Home);
  fuzz(read("known.json"), Baseline::parse, [&](const Baseline &Known) {
    EXPECT_LE(size_t(count(Known.recognise(All, Home), true)), Known.size());
    std::string Text = written([&](auto &Out) { Known.write(Out); });
    EXPECT_EQ(cantFail(Baseline::parse({Text, ""})).recognise(All, Home),
              Known.recognise(All, Home));
  });
}

TEST_F(Fuzz, Findings) {
  Results Seed = sample();
  Seed.Part = Shard{1, 2};
  Project Home(Root);
  fuzz(run(Seed, {.Style = Format::JSON}).Out, parseFindings,
       [&](const Report &All) {
         std::string Text = written([&](auto &Out) { writeJSON(All, Out); });
         Expected<Report> Again = parseFindings({Text, ""});
         ASSERT_TRUE(bool(Again)) << toString(Again.takeError());
         EXPECT_EQ(written([&](auto &Out) { writeJSON(*Again, Out); }), Text);
         parsed(written([&](auto &Out) { writeSarif(All, Out); }));
         parsed(written([&](auto &Out) { writeGitLab(All, Out); }));
         std::string Commands =
             written([&](auto &Out) { writeGitHub(All, Out); });
         EXPECT_EQ(StringRef(Commands).count('\n'),
                   StringRef("\n" + Commands).count("\n::"));
         std::string Page =
             written([&](auto &Out) { writeHTML(All, {}, Out); });
         EXPECT_EQ(StringRef(Page).count("</script>"), 2U);
         EXPECT_TRUE(json::isUTF8(written([&](auto &Out) {
           writeText(All, Home, Home, Out);
           writeSummary(All, Out);
         })));
       });
}

TEST_F(Fuzz, Verdicts) {
  Report All = buildReport(sample(), Project(Root));
  fuzz(
      R"({"format": "cuda-tidy-verdicts", "version": 1, "gpu": "H100", "verdicts": [
         {"check": "cuda-divergent-barrier", "file": "blur.cu", "line": 5,
          "verdict": "confirmed", "evidence": "seen"}]})",
      parseVerdicts, [&](const Verdicts &Measured) {
        std::string Page =
            written([&](auto &Out) { writeHTML(All, Measured, Out); });
        EXPECT_EQ(StringRef(Page).count("</script>"), 2U);
      });
}

TEST_F(Fuzz, Sources) {
  sample();
  std::string Seed = read("src/blur.cu") + "#define M(x) \\\nx; R\"(})\" '{'";
  for (unsigned Round = 0; Round < Rounds; ++Round) {
    std::string Text = Damage.withDamagedBytes(Seed);
    Statements Cut(Text);
    for (unsigned Offset = 0; Offset < Text.size() + 2; Offset += 3)
      ASSERT_LE(Cut.at(Offset).Index, Cut.at(Offset).Code.size()) << Text;
  }
}

} // namespace
} // namespace cudatidy
