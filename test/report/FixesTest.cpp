#include "Report/Fixes.h"
#include "MarkedProject.h"

using namespace llvm;
using namespace testing;

namespace cudatidy {
namespace {

class Fixes : public MarkedProject {
protected:
  Finding fixing(unsigned Line, std::vector<Edit> Fix) const {
    Finding Found = finding("a.cu", Line, 1);
    for (Edit &Change : Fix)
      Change.File = realPath(Change.File);
    Found.Fix = std::move(Fix);
    return Found;
  }
  std::string fix(std::vector<Finding> Findings) {
    return run({std::move(Findings)}, {.Fix = true}).Log;
  }
};

TEST_F(Fixes, KeepEncodingLineEndsModeAndLinks) {
  write("a.cu", "\xEF\xBB\xBF//\xE9\r\nint x;\r\n");
  shell("chmod 750 a.cu; ln -s a.cu link.cu");
  EXPECT_THAT(fix({fixing(2, {{"link.cu", 8, 0, "f();\n"}})}),
              HasSubstr("fixed 1 of 1"));
  EXPECT_EQ(read("a.cu"), "\xEF\xBB\xBF//\xE9\r\nf();\r\nint x;\r\n");
  EXPECT_EQ(shell("stat -c '%n %a' *").Out, "a.cu 750\nlink.cu 777\n");
}

TEST_F(Fixes, OnNotesAreNotApplied) {
  Results All = sample();
  std::string Before = read("src/blur.cu");
  EXPECT_THAT(run(All, {.Fix = true}).Log, HasSubstr("fixed 0 of 2"));
  EXPECT_EQ(read("src/blur.cu"), Before);
}

TEST_F(Fixes, ThatFindingsShareAreAppliedOnce) {
  write("a.cu", "int x;");
  fix({fixing(1, {{"a.cu", 0, 0, "volatile "}}),
       fixing(2, {{"a.cu", 0, 0, "volatile "}})});
  EXPECT_EQ(read("a.cu"), "volatile int x;");
}

TEST_F(Fixes, ThatOverlapAreLeftOutWhole) {
  write("a.cu", "int x;");
  write("b.cu", "int y;");
  EXPECT_THAT(fix({fixing(1, {{"a.cu", 0, 3, "long"}}),
                   fixing(2, {{"b.cu", 0, 3, "char"}, {"a.cu", 1, 4, "z"}})}),
              HasSubstr("a.cu:2:1: not fixed: it overlaps"));
  EXPECT_EQ(read("a.cu") + read("b.cu"), "long x;int y;");
}

TEST_F(Fixes, LeaveOtherPeoplesFilesAlone) {
  write("a.cu", "int x;");
  write("../outside.h", "int y;");
  shell("chmod a-w a.cu");
  EXPECT_THAT(
      fix({fixing(1, {{"a.cu", 0, 3, "long"}}),
           fixing(2, {{"../outside.h", 0, 3, "long"}})}),
      AllOf(HasSubstr("is read-only"), HasSubstr("outside the project")));
  EXPECT_EQ(read("a.cu") + read("../outside.h"), "int x;int y;");
}

TEST_F(Fixes, LeaveAFileThatWasSavedDuringTheRun) {
  write("a.cu", "int x;");
  Project Home(Root);
  FixOutcome Result = cantFail(applyFixes(
      buildReport({{fixing(1, {{"a.cu", 0, 3, "long"}})}}, Home), Home,
      std::chrono::system_clock::now() - std::chrono::minutes(1)));
  EXPECT_THAT(Result.Skipped, ElementsAre(HasSubstr("changed during the run")));
  EXPECT_EQ(read("a.cu"), "int x;");
}

} // namespace
} // namespace cudatidy
