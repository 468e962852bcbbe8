#include "MarkedProject.h"
#include <random>

using namespace llvm;
using namespace testing;

namespace cudatidy {
namespace {

class Merge : public MarkedProject {
protected:
  std::string save(Results Part, unsigned Index, unsigned Count) {
    std::string Name = formatv("{0}-of-{1}.json", Index, Count);
    Part.Part = Shard{Index, Count};
    run(Part, {.Style = Format::JSON, .Output = Name});
    return Name;
  }
  Outcome merge(std::vector<std::string> Files, Format Style = Format::Text) {
    return run({.Paths = std::move(Files), .IsMerge = true, .Style = Style});
  }
};

TEST_F(Merge, AnySplitEqualsTheWholeWithTheSourcesGone) {
  std::mt19937 Random(1); // NOLINT(bugprone-random-generator-seed)
  for (int Round = 0; Round < 10; ++Round) {
    Results Whole = sample();
    write("caf\xE9.cuh", "f(); // \xE9\r\n\r\ng(); g();\r\n");
    // Units that share a header report its faults in their own words.
    for (int I = 0; I < 12; ++I) {
      Whole.Findings.push_back(finding("caf\xE9.cuh", 1 + Random() % 3, 1));
      Whole.Findings.back().Message += utostr(Random() % 2);
      Whole.Findings.back().Notes = {
          {{path("src/blur.cu"), unsigned(1 + Random() % 6), 3}, "launch"}};
    }
    std::vector<Results> Parts(1 + Random() % 4, {.Remarks = {"no toolkit"}});
    Whole.Remarks = {"no toolkit"};
    for (const Finding &Found : Whole.Findings)
      Parts[Random() % Parts.size()].Findings.push_back(Found);
    for (const FileResult &File : Whole.Files)
      Parts[Random() % Parts.size()].Files.push_back(File);
    std::vector<std::string> Files;
    for (auto [Index, Part] : enumerate(Parts))
      Files.push_back(save(Part, Index + 1, Parts.size()));
    std::ranges::shuffle(Files, Random);

    std::map<Format, Outcome> Expected;
    for (Format Style : {Format::Text, Format::JSON, Format::Sarif,
                         Format::GitHub, Format::GitLab, Format::HTML})
      Expected[Style] = run(Whole, {.Style = Style});
    shell("rm -r src *.cuh");
    for (const auto &[Style, Unsharded] : Expected) {
      Outcome Merged = merge(Files, Style);
      EXPECT_EQ(Merged.Out, Unsharded.Out);
      EXPECT_EQ(Merged.Log, Unsharded.Log);
      EXPECT_EQ(Merged.Status, Unsharded.Status);
    }
  }
}

TEST_F(Merge, NoticesShardsThatDoNotMakeOneRun) {
  std::string First = save({}, 1, 3), Third = save({}, 3, 3);
  EXPECT_EQ(merge({First, Third}).Log, "error: missing shard 2/3");
  EXPECT_THAT(merge({First, First}).Log, HasSubstr("are both shard 1/3"));
  EXPECT_THAT(merge({First, save({}, 2, 2)}).Log, HasSubstr("one of 2 shards"));
  EXPECT_THAT(merge({save({}, 1, 2000000000)}).Log,
              EndsWith("and 1999999979 more"));
  write("killed.json", "");
  EXPECT_THAT(merge({First, "killed.json", Third}).Log,
              HasSubstr("'killed.json': damaged"));
}

TEST_F(Merge, NoticesShardsOfDifferentSources) {
  write("a.cu", "f();");
  std::string First = save({{finding("a.cu", 1, 1)}}, 1, 2);
  write("a.cu", "g();");
  EXPECT_THAT(merge({First, save({{finding("a.cu", 1, 1)}}, 2, 2)}).Log,
              HasSubstr("another version of 'a.cu'"));
}

TEST_F(Merge, WritesAndAppliesBaselines) {
  std::string Only = save(sample(), 1, 1);
  run({.Paths = {Only}, .IsMerge = true, .WriteBaseline = "known.json"});
  EXPECT_THAT(run(sample(), {.Baseline = "known.json"}).Log,
              HasSubstr("hid 2 findings"));
  EXPECT_THAT(
      run({.Paths = {Only}, .IsMerge = true, .Baseline = "known.json"}).Log,
      HasSubstr("hid 2 findings"));
}

} // namespace
} // namespace cudatidy
