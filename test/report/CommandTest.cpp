#include "MarkedProject.h"
#include "Report/Catalogue.h"

using namespace llvm;
using namespace testing;

namespace cudatidy {
namespace {

using Command = MarkedProject;

TEST_F(Command, FindingsOutrankGapsInTheExitStatus) {
  Results All = sample();
  EXPECT_EQ(run(All).Status, 1);
  All.Findings.clear();
  EXPECT_EQ(run(All).Status, 2);
  EXPECT_EQ(run(All, {.AllowGaps = true}).Status, 0);
  All.Files.pop_back();
  EXPECT_EQ(run(All).Status, 2);
  All.Files[0].Kernels.pop_back();
  EXPECT_EQ(run(All).Status, 0);
}

TEST_F(Command, FailOnChoosesTheChecksThatFail) {
  Results All{{finding("a.cu", 1, 1, "cuda-bank-conflict")}};
  for (const char *Passes : {"none", "correctness", "*,-performance",
                             "-cuda-bank-*", "cuda-spin-wait"}) {
    Outcome Result = run(All, {.FailOn = Passes});
    EXPECT_EQ(Result.Status, 0) << Passes;
    EXPECT_THAT(Result.Out, HasSubstr("a fault"));
  }
  for (const char *Fails :
       {"performance", "correctness, cuda-bank-*", "-cuda-spin-wait"})
    EXPECT_EQ(run(All, {.FailOn = Fails}).Status, 1) << Fails;
  All.Findings[0].IsError = true;
  EXPECT_EQ(run(All, {.FailOn = "none"}).Status, 1);
}

TEST_F(Command, MistakesAreNamedBeforeTheAudit) {
  write("a.cu", "int x;");
  EXPECT_THAT(run({.FailOn = "cuda-spin"}).Log,
              HasSubstr("'cuda-spin' matches no check"));
  EXPECT_THAT(run({.Output = "no/x"}).Log, HasSubstr("folder does not exist"));
  EXPECT_THAT(run({.Paths = {"a.cu"}, .Output = "./a.cu"}).Log,
              HasSubstr("would overwrite"));
  EXPECT_THAT(run({.Baseline = "absent"}).Log,
              HasSubstr("'absent': No such file"));
  EXPECT_THAT(run({.Root = "a.cu"}).Log, HasSubstr("not a folder"));
  EXPECT_THAT(run({.Verdicts = "v"}).Log, HasSubstr("needs --format=html"));
  EXPECT_THAT(run({.Diff = "HEAD"}).Log, HasSubstr("--diff: git rev-parse"));
  EXPECT_EQ(Audits, 0U);
}

TEST_F(Command, AnOutputFileHoldsPlainText) {
  EXPECT_EQ(run(sample(), {.Output = "out.txt"}).Out, "");
  EXPECT_EQ(read("out.txt"), run(sample()).Out);
}

TEST_F(Command, AnOutputThatCannotBeWrittenIsAnError) {
  EXPECT_THAT(run(sample(), {.Output = "/dev/full"}).Log,
              HasSubstr("No space left"));
}

TEST(Catalogue, ListsAndExplainsEveryCheck) {
  std::string List;
  raw_string_ostream ListStream(List);
  listChecks(ListStream);
  for (const CheckInfo &Check : allChecks()) {
    EXPECT_THAT(List, HasSubstr(Check.Name.str() + " "));
    std::string Page;
    raw_string_ostream PageStream(Page);
    EXPECT_EQ(toString(explainCheck(Check.Name, PageStream)), "");
    EXPECT_EQ(Page, pageOf(Check).rtrim().str() + "\n");
  }
  EXPECT_THAT(toString(explainCheck("x", nulls())),
              HasSubstr("no check is named 'x'"));
}

} // namespace
} // namespace cudatidy
