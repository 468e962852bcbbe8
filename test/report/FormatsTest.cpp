#include "Report/Formats.h"
#include "MarkedProject.h"
#include "Report/ResultsJSON.h"

using namespace llvm;
using namespace testing;

namespace cudatidy {
namespace {

using Formats = MarkedProject;

TEST_F(Formats, TextIsLaidOutAsClangTidys) {
  Outcome Result = run(sample());
  EXPECT_EQ(
      Result.Out,
      R"(src/blur.cu:3:3: warning: 32 sectors, not 4 [cuda-uncoalesced-access]
    3 |   a[row * 8] = 0;
      |   ^
src/blur.cu:5:5: warning: only threads 0-9 reach this [cuda-divergent-barrier]
    5 |     __syncthreads();
      |     ^
src/blur.cu:4:7: note: this condition depends on 'row'
    4 |   if (row < 10)
      |       ^
src/blur.cu:2:13: note: 'row' comes from 'threadIdx.x'
    2 |   int row = threadIdx.x;
      |             ^
src/blur.cu:5:5: note: use a warp barrier
    5 |     __syncthreads();
      |     ^~~~~~~~~~~~~
      |     __syncwarp
old.cu: remark: this file was not analysed for sm_90: 'x.h' not found; pass -I [cuda-tidy-coverage]
src/blur.cu:6:1: remark: kernel 'deep' was only partly analysed for sm_90: it is recursive [cuda-tidy-coverage]
)");
  EXPECT_EQ(
      Result.Log,
      R"(cuda-tidy: 2 findings; 2 files: 1 analysed, 0 partial, 1 lost; 2 kernels: 1 analysed, 1 partial, 0 lost (sm_90)
      1  cuda-divergent-barrier
      1  cuda-uncoalesced-access
Not fully analysed:
      1  'x.h' not found (old.cu)
         to mend: pass -I
      1  it is recursive (src/blur.cu:6:1)
)");
}

TEST_F(Formats, TheCaretFollowsTabsAndBytesThatAreNotText) {
  write("a.cu", "\t/*\xE9\xC3\xA9\x1B*/ f();\r\n");
  EXPECT_EQ(run({{finding("a.cu", 1, 11)}}).Out,
            "a.cu:1:11: warning: a fault [cuda-divergent-barrier]\n"
            "    1 |         /*<E9>\xC3\xA9<U+001B>*/ f();\n"
            "      |                           ^\n");
}

TEST_F(Formats, AByteOrderMarkAndLineEndsChangeNothing) {
  write("a.cu", "f();\ng();\n");
  std::string Clean =
      run({{finding("a.cu", 1, 1)}}, {.Style = Format::JSON}).Out;
  write("a.cu", "\xEF\xBB\xBF"
                "f();\r\ng();\r\n");
  EXPECT_EQ(run({{finding("a.cu", 1, 1)}}, {.Style = Format::JSON}).Out, Clean);
}

TEST_F(Formats, EachShowsTheGapsNoRootAndOneOrder) {
  Results Forward = sample(), Backward = Forward;
  std::ranges::reverse(Backward.Findings);
  std::ranges::reverse(Backward.Files);
  for (Format Style : {Format::Text, Format::JSON, Format::Sarif,
                       Format::GitHub, Format::GitLab, Format::HTML}) {
    std::string Out = run(Forward, {.Style = Style}).Out;
    EXPECT_THAT(Out, AllOf(HasSubstr("kernel 'deep' was only partly analysed"),
                           HasSubstr("this file was not analysed"),
                           Not(HasSubstr("cuda-tidy-test"))));
    EXPECT_EQ(run(Backward, {.Style = Style}).Out, Out);
  }
}

TEST_F(Formats, JSONHasWhatTheHarnessReads) {
  json::Value All = parsed(run(sample(), {.Style = Format::JSON}).Out);
  EXPECT_EQ(at(All, "format"), "cuda-tidy-findings");
  EXPECT_EQ(at(All, "version"), "1");
  EXPECT_EQ(at(All, "findings/1/file"), "src/blur.cu");
  EXPECT_EQ(at(All, "findings/1/line"), "5");
  EXPECT_EQ(at(All, "findings/1/kernel"), "blur");
  EXPECT_EQ(at(All, "findings/1/prediction/threads"), "[[0,9]]");
  EXPECT_EQ(at(All, "coverage/kernels"),
            R"({"analysed":1,"lost":0,"partial":1})");
}

TEST_F(Formats, ResultsKeepBytesThatAreNotUnicode) {
  Results Before{{finding("caf\xE9.cu", 1, 1)}};
  Before.Findings[0].Fix = {{"caf\xE9.cu", 3, 1, "/*\xFF*/"}};
  Results After =
      cantFail(json::parse<Results>(formatv("{0}", toJSON(Before)).str()));
  EXPECT_EQ(After.Findings[0].Where, Before.Findings[0].Where);
  EXPECT_EQ(After.Findings[0].Fix[0].Text, "/*\xFF*/");
}

TEST_F(Formats, SarifHasTheCauseChainAndTheFix) {
  json::Value All = parsed(run(sample(), {.Style = Format::Sarif}).Out);
  json::Value Result = parsed(at(All, "runs/0/results/1"));
  EXPECT_EQ(
      at(All, "runs/0/tool/driver/rules/" + at(Result, "ruleIndex") + "/id"),
      "cuda-divergent-barrier");
  std::vector<std::string> Lines;
  for (std::string Step : {"0", "1", "2", "3"})
    Lines.push_back(
        at(Result, "codeFlows/0/threadFlows/0/locations/" + Step +
                       "/location/physicalLocation/region/startLine"));
  EXPECT_THAT(Lines, ElementsAre("2", "4", "5", "(absent)"));
  EXPECT_EQ(
      at(Result, "fixes/0/artifactChanges/0/replacements/0/deletedRegion"),
      R"({"endColumn":18,"endLine":5,"startColumn":5,"startLine":5})");
}

TEST_F(Formats, SarifEscapesPathsAndMessagesAndCountsUTF16) {
  write("a b#%.cu", "/*\xC3\xA9\xF0\x9F\x98\x80*/f();\n");
  Finding Found = finding("a b#%.cu", 1, 11);
  Found.Message = "f[i](x) {0}";
  json::Value Result =
      parsed(at(parsed(run({{Found}}, {.Style = Format::Sarif}).Out),
                "runs/0/results/0"));
  EXPECT_EQ(at(Result, "message/text"), "f\\[i\\](x) {{0}}");
  EXPECT_EQ(at(Result, "locations/0/physicalLocation/artifactLocation/uri"),
            "a%20b%23%25.cu");
  EXPECT_EQ(at(Result, "locations/0/physicalLocation/region/startColumn"), "8");
}

TEST_F(Formats, FingerprintsAreUniqueAndSurviveMovedLines) {
  std::string Source = "void k() { /*!*/ sync(); /*!*/ sync(); }\n";
  write("a.cu", Source);
  json::Value Before = parsed(run({.Style = Format::GitLab}).Out);
  write("a.cu", "int x;\n\n" + Source);
  json::Value After = parsed(run({.Style = Format::GitLab}).Out);
  EXPECT_NE(at(Before, "0/fingerprint"), at(Before, "1/fingerprint"));
  EXPECT_EQ(at(Before, "1/fingerprint"), at(After, "1/fingerprint"));
  EXPECT_EQ(at(After, "1/location"), R"({"lines":{"begin":3},"path":"a.cu"})");
  EXPECT_EQ(at(After, "1/severity"), "major");
}

TEST_F(Formats, UsersTextCannotEndAGitHubCommand) {
  Finding Found = finding("a,b::c%\n.cu", 1, 1);
  Found.Message = "t % 2\n::stop-commands::x";
  EXPECT_EQ(
      run({{Found}}, {.Style = Format::GitHub}).Out,
      "::error "
      "file=a%2Cb%3A%3Ac%25%0A.cu,line=1,col=1,title=cuda-divergent-barrier"
      "::t %25 2<U+000A>::stop-commands::x%0Aat a,b::c%25<U+000A>.cu:1:1\n");
}

TEST_F(Formats, GitHubPutsTheWorstFirstAndAdmitsItsLimit) {
  Results All;
  for (int Line = 1; Line <= 11; ++Line) {
    All.Findings.push_back(finding("a.cu", Line, 1, "cuda-bank-conflict"));
    All.Findings.back().Prediction =
        json::Object{{"passes", Line}, {"idealPasses", 1}};
  }
  All.Findings.back().Message.assign(5000, 'x');
  std::string Out = run(All, {.Style = Format::GitHub}).Out;
  auto Lines = to_vector(split(Out, '\n'));
  EXPECT_THAT(Lines[0].str(),
              StartsWith("::notice title=cuda-tidy::11 findings"));
  EXPECT_THAT(Lines[1].str(), StartsWith("::warning file=a.cu,line=11,"));
  EXPECT_LT(Lines[1].size(), 4096U);
}

TEST_F(Formats, PathsAreRelativeToTheCheckoutButTextToTheUser) {
  write("src/a.cu", "/*!*/ f();");
  write(".git", "");
  ASSERT_FALSE(sys::fs::set_current_path("src"));
  EXPECT_THAT(places({}), ElementsAre("src/a.cu:1"));
  EXPECT_THAT(places({.Root = "."}), ElementsAre("a.cu:1"));
  EXPECT_THAT(run().Out, StartsWith("a.cu:1:7: "));
}

TEST_F(Formats, AKernelInAHeaderCountsOnceAndAsItsWorst) {
  KernelResult Whole{"k", {path("k.cuh"), 1, 1}}, Broken = Whole;
  Broken.State = Coverage::Partial;
  Results All{
      .Files = {
          {.File = path("a.cu"), .Architecture = "sm_90", .Kernels = {Broken}},
          {.File = path("b.cu"), .Architecture = "sm_90", .Kernels = {Whole}}}};
  EXPECT_THAT(run(All).Log,
              HasSubstr("2 files analysed; 1 kernel: 0 analysed, 1 partial"));
  All.Files[0].Architecture = "sm_70";
  EXPECT_THAT(run(All).Out, HasSubstr("only partly analysed for sm_70"));
}

} // namespace
} // namespace cudatidy
