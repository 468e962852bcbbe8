// The built command, and the suite in test/gpu. Any GPU is hidden from it.

#include "Confirm/Base/Process.h"
#include "Confirm/Suite/ConfirmSuite.h"
#include "Confirm/Suite/Judge.h"
#include "Support.h"
#include <map>

namespace cudatidy::confirm {

constexpr const char *Suite = SOURCE_ROOT "/test/gpu";

static Completion harness(std::vector<std::string> Words) {
  Words.insert(Words.begin(), HARNESS);
  return execute({.Words = Words, .Environment = {"CUDA_VISIBLE_DEVICES="}});
}

static Path writePair(const WorkFolder &Folder, const char *Check,
                      std::string_view Text) {
  const Path File = Folder.path() / "my suite" / Check / "pair.cu";
  create_directories(File.parent_path());
  writeFile(File, Text);
  return File;
}

TEST(Suite, HasFivePairsForEveryCheck) {
  std::map<std::string_view, unsigned> Counts;
  for (const Pair &One : findPairs(Suite))
    ++Counts[One.Test->Check];
#define CUDA_CHECK(Class, Name, Kind, Summary)                                 \
  EXPECT_GE(Counts[Name], 5U) << (Name);
#include "checks/Checks.def"
}

#ifdef WITH_CUDA_TIDY
TEST(Suite, EveryPairIsFlagged) {
  if (!findProgram("nvcc"))
    GTEST_SKIP() << "a pair uses CUB, which needs a CUDA Toolkit";
  const WorkFolder Cache;
  setenv("XDG_CACHE_HOME", Cache.path().c_str(), 1);
  setenv(
      "PATH",
      concat(Path(HARNESS).parent_path().native(), ':', getenv("PATH")).c_str(),
      1);
  const std::vector<Pair> Pairs = findPairs(Suite);
  const std::vector<std::vector<Finding>> Claims =
      assignFindings(Pairs, makeFindings(Suite));
  for (size_t Index = 0; Index < Pairs.size(); ++Index)
    EXPECT_FALSE(Claims[Index].empty()) << Pairs[Index].Name;
}
#endif

TEST(Suite, CompilesWithoutAGpu) {
  if (!findProgram("nvcc"))
    GTEST_SKIP() << "needs nvcc";
  const Completion Done = harness({Suite, "--format=json"});
  ASSERT_EQ(Done.Status, 77) << Done.explain();
  EXPECT_TRUE(mentions(Done.Errors, "nothing ran: "));
  const Json Verdicts = Json::parse(Done.Output)["verdicts"];
  EXPECT_EQ(Verdicts.items().size(), findPairs(Suite).size());
  for (const Json &Row : Verdicts.items())
    EXPECT_EQ(Row["verdict"].text(), "not-run");
}

TEST(Command, ShowsTheCompilersMessage) {
  if (!findProgram("nvcc"))
    GTEST_SKIP() << "needs nvcc";
  const WorkFolder Folder;
  const Completion Done = harness(
      {writePair(Folder, "cuda-shared-race",
                 "\xEF\xBB\xBFvoid faulty(const Buffers &) { undeclared(); "
                 "}\r\nvoid fixed(const Buffers &) {}\r\n")});
  EXPECT_EQ(Done.Status, 2);
  EXPECT_TRUE(
      mentions(Done.Errors,
               "pair.cu(1): error: identifier \"undeclared\" is undefined"));
}

static void expectRefusal(const std::vector<std::string> &Words,
                          std::string_view Reason) {
  const Completion Done = harness(Words);
  EXPECT_EQ(Done.Status, 2);
  EXPECT_TRUE(mentions(Done.Errors, Reason));
}

TEST(Command, RefusesBadPairs) {
  const WorkFolder Folder;
  expectRefusal({Folder.path()}, "holds no .cu file");
  expectRefusal({Folder.path() / "absent"}, "does not exist");
  expectRefusal({writePair(Folder, "cuda-typo", "")},
                "there is no check 'cuda-typo'");
  expectRefusal(
      {writePair(Folder, "cuda-warp-mask", "void faulty(const Buffers &) {}")},
      "void fixed(");
  expectRefusal({writePair(Folder, "cuda-spin-wait",
                           "\nwhile (*Flag == 0) {} // inTime()")},
                "pair.cu:2: this loop could wait forever");
}

TEST(Command, RefusesBadUsage) {
  const WorkFolder Folder;
  const Path Findings = Folder.path() / "findings.json";
  writeFile(Findings, "a.cu:1:1: warning");
  expectRefusal({}, "give either a suite");
  expectRefusal({"--", "true"}, "needs --findings");
  expectRefusal({Suite, "--findings"}, "--findings needs a value");
  expectRefusal({Suite, "--launches=-1"}, "whole number");
  expectRefusal({Suite, "--fast"}, "unknown option '--fast'");
  expectRefusal({Suite, "--findings", Findings},
                "findings.json: line 1: expected a JSON value");
  expectRefusal({Suite, "--findings", Findings, "--output", Findings},
                "would overwrite");
  expectRefusal({Suite, "--output", Folder.path() / "absent/out.json"},
                "a folder that exists");
}

} // namespace cudatidy::confirm
