#include "MarkedProject.h"

using namespace llvm;
using namespace testing;

namespace cudatidy {
namespace {

const std::string Faulty = "void k() {\n/*!*/ sync();\n}\n";
const std::string Another = "void j() { /*!*/ sync(); }\n";

class Diff : public MarkedProject {
protected:
  void SetUp() override {
    MarkedProject::SetUp();
    write("a b.cu", Faulty);
    commit();
  }
};

TEST_F(Diff, ReportsOnlyWhatTheChangeAdded) {
  write("a b.cu", "\n" + Faulty + Another);
  write("untracked.cu", Faulty);
  EXPECT_THAT(places({.Diff = "HEAD"}),
              ElementsAre("a b.cu:5", "untracked.cu:2"));
  EXPECT_THAT(places({.Paths = {"untracked.cu"}, .Diff = "HEAD"}), SizeIs(1));
  commit();
  EXPECT_THAT(places({.Diff = "HEAD~"}),
              ElementsAre("a b.cu:5", "untracked.cu:2"));
}

TEST_F(Diff, AuditsOnceIfNothingChanged) {
  EXPECT_EQ(run({.Diff = "HEAD"}).Status, 0);
  EXPECT_EQ(Audits, 1U);
}

TEST_F(Diff, ARenameBringsNothingIn) {
  shell("git mv 'a b.cu' c.cu");
  EXPECT_THAT(places({.Diff = "HEAD"}), IsEmpty());
  EXPECT_THAT(places({.Paths = {"c.cu"}, .Diff = "HEAD"}), IsEmpty());
}

TEST_F(Diff, StartsWhereTheBranchDid) {
  shell("git branch topic; echo > 'a b.cu'; git commit -qam fix; git checkout "
        "-q topic");
  EXPECT_THAT(places({.Diff = "main"}), IsEmpty());
}

TEST_F(Diff, LooksInsideSubmodules) {
  write("inner/k.cu", Faulty);
  commit("inner");
  commit();
  write("inner/k.cu", Faulty + Another);
  commit("inner");
  EXPECT_THAT(places({.Diff = "HEAD"}), ElementsAre("inner/k.cu:4"));
  EXPECT_THAT(places({.Diff = "HEAD~"}), SizeIs(2));
}

TEST_F(Diff, AndABaselineTogetherHideNoNewTwin) {
  run({.WriteBaseline = "known.json"});
  write("a b.cu", "void k() {\n/*!*/ sync();\n/*!*/ sync();\n}\n");
  EXPECT_THAT(places({.Baseline = "known.json", .Diff = "HEAD"}), SizeIs(1));
}

TEST_F(Diff, ARevisionIsNeverAnOption) {
  EXPECT_THAT(run({.Diff = "--output=x"}).Log,
              HasSubstr("no commit '--output=x'"));
}

} // namespace
} // namespace cudatidy
