#include "Confirm/Base/Process.h"
#include "Confirm/Findings.h"
#include "Confirm/Verdicts.h"
#include "Support.h"
#include <thread>

namespace cudatidy::confirm {

TEST(Json, ReadsWhatItWrites) {
  const std::string Text =
      R"({"a":[1,-2.5,4294967295,true,null],"b":{"c":"q\"\\\u000a"},"d":[],"e":{}})";
  EXPECT_EQ(Json::parse(Text).dump(), Text);
}

TEST(Json, DecodesEscapes) {
  EXPECT_EQ(Json::parse(R"("\t\/\u00e9\u20ac\ud83d\ude00")").text(), "\t/é€😀");
}

TEST(Json, NamesTheLineOfAFault) {
  EXPECT_EQ(errorOf([] { Json::parse("{\n\"a\": 1\n\"b\""); }),
            "line 3: expected '}'");
  EXPECT_TRUE(mentions(errorOf([] { Json::parse(std::string(100000, '[')); }),
                       "nesting"));
}

TEST(Findings, AreReadWithABomAndCrlf) {
  const std::vector<Finding> Read = parseFindings(
      "\xEF\xBB\xBF{\"format\":\"cuda-tidy-findings\",\r\n\"version\":1,"
      "\"findings\":[\r\n"
      R"({"check":"c","file":"a b.cu","line":7,"prediction":{"sectors":8}}]})",
      "f");
  ASSERT_EQ(Read.size(), 1U);
  EXPECT_EQ(Read[0].File, "a b.cu");
  EXPECT_EQ(Read[0].Line, 7U);
  EXPECT_EQ(Read[0].Prediction["sectors"].count(), 8U);
}

TEST(Findings, OtherFormatsAreRefused) {
  const auto Refusal = [](const char *Text) {
    return errorOf([&] { parseFindings(Text, "f.json"); });
  };
  EXPECT_EQ(Refusal("[]"),
            "f.json: not the output of 'cuda-tidy --format=json'");
  EXPECT_TRUE(mentions(
      Refusal(R"({"format":"cuda-tidy-findings","version":2,"findings":[]})"),
      "version 2"));
  EXPECT_TRUE(mentions(
      Refusal(R"({"format":"cuda-tidy-findings","version":1,"findings":[{}]})"),
      "finding 1 lacks"));
}

TEST(Findings, MatchTheEndOfAPath) {
  const std::set<Path> Measured = {"/p/demo/main.cu", "/p/main.cu",
                                   "/p/domain.cu"};
  EXPECT_EQ(matchFile("main.cu", Measured), "/p/main.cu");
  EXPECT_EQ(matchFile("./demo/main.cu", Measured), "/p/demo/main.cu");
  EXPECT_EQ(matchFile("/p/domain.cu", Measured), "/p/domain.cu");
  EXPECT_EQ(matchFile("ain.cu", Measured), std::nullopt);
}

TEST(Process, PassesWordsUntouchedAndKeepsTheStreamsApart) {
  const Completion Done =
      execute({.Words = {"/bin/sh", "-c",
                         R"(printf %s "$1$EXTRA"; echo bad >&2; exit 3)", "sh",
                         "a $b;"},
               .Environment = {"EXTRA=c"}});
  EXPECT_EQ(Done.Status, 3);
  EXPECT_EQ(Done.Output, "a $b;c");
  EXPECT_EQ(Done.Errors, "bad\n");
}

TEST(Process, TheLimitEndsChildrenToo) {
  const WorkFolder Folder;
  const Path Sign = Folder.path() / "survived";
  const Completion Done =
      execute({{"/bin/sh", "-c", R"((sleep 1.3; touch "$0") & sleep 60)", Sign},
               std::chrono::seconds(1)});
  EXPECT_EQ(Done.Status, std::nullopt);
  EXPECT_EQ(Done.Ending, "was stopped at its limit of 1 s");
  std::this_thread::sleep_for(std::chrono::milliseconds(600));
  EXPECT_FALSE(exists(Sign));
}

static Conclusion conclusionOf(std::initializer_list<Verdict> Kinds) {
  Conclusion Result{{.Gpu = "H100", .Driver = "580", .Nvcc = "13.0"}};
  for (const Verdict Kind : Kinds)
    Result.Rows.push_back(
        {"c", "a\x1b.cu", 3, Kind, {"seen", {{"sectors", 8}}}});
  return Result;
}

TEST(Verdicts, DecideTheExitStatus) {
  using enum Verdict;
  EXPECT_EQ(exitStatusOf(
                conclusionOf({Confirmed, Latent, Clean, NotObserved, NotRun})),
            0);
  EXPECT_EQ(exitStatusOf(conclusionOf({Confirmed, Refuted})), 1);
  EXPECT_EQ(exitStatusOf(conclusionOf({Missed, Clean})), 1);
  EXPECT_EQ(exitStatusOf(conclusionOf({NotRun})), 2);
  EXPECT_EQ(exitStatusOf(conclusionOf({})), 2);
  Conclusion Result = conclusionOf({Confirmed, NotRun});
  Result.Errors = {"crashed"};
  EXPECT_EQ(exitStatusOf(Result), 2);
  Result = conclusionOf({NotRun});
  Result.Host.NoGpu = "no driver";
  EXPECT_EQ(exitStatusOf(Result), 77);
}

TEST(Verdicts, AreWrittenWithTheirNumbersAndMachine) {
  const Conclusion Result = conclusionOf({Verdict::NotObserved});
  EXPECT_EQ(
      formatJson(Result),
      R"({"format":"cuda-tidy-verdicts","version":1,"gpu":"H100","driver":"580","nvcc":"13.0","verdicts":[)"
      R"({"check":"c","file":"a\u001b.cu","line":3,"verdict":"not-observed","evidence":"seen","sectors":8}]})"
      "\n");
  EXPECT_TRUE(mentions(
      formatTable(Result),
      "a?.cu:3  seen\n\n1 not-observed\nH100, driver 580, nvcc 13.0\n"));
}

} // namespace cudatidy::confirm
