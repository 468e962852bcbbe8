#include "AuditedProject.h"

using namespace llvm;
using namespace testing;

namespace cudatidy {
namespace {

/// Three files that share a header which is worth precompiling.
class Cache : public AuditedProject {
protected:
  void SetUp() override {
    AuditedProject::SetUp();
    writeShared("late/shared.h", "blockIdx.x");
    for (const std::string Name : {"a", "b", "c"})
      write(Name + ".cu",
            "#include <shared.h>\n" + barrierUnder("pick() < 10", Name));
    write("early/unused.h", "");
  }

  void writeShared(StringRef Path, StringRef Index) {
    write(Path,
          ("#pragma once\n#include <iostream>\n#ifndef INDEX\n#define INDEX " +
           Index + "\n#endif\ninline __device__ int pick() { return INDEX; }\n")
              .str());
  }

  Audited run(const std::string &Options = "", const std::string &Flags = "") {
    return audit(Options + " . -- -Iearly -Ilate " + Flags);
  }

  static bool analysed(const Outcome &Run) {
    return StringRef(Run.Log).contains("[1/");
  }

  const Texts All{"a.cu:2", "b.cu:2", "c.cu:2"};
};

TEST_F(Cache, AnswersOnlyWhileTheInputsHold) {
  ASSERT_EQ(run().Status, 0);
  ASSERT_EQ(shell("touch *.cu late/*; echo > late/other.h").Status, 0);
  EXPECT_FALSE(analysed(run())) << "times and unrelated files";

  EXPECT_EQ(run("", "-DINDEX=threadIdx.x").findings(), All) << "a flag";

  writeShared("early/shared.h", "threadIdx.x");
  EXPECT_EQ(run().findings(), All) << "a shadowing header";

  ASSERT_EQ(shell("cp -p early/shared.h old; sed -i 's/threadIdx/ blockIdx/' "
                  "early/shared.h; touch -r old early/shared.h")
                .Status,
            0);
  EXPECT_EQ(run().Status, 0) << "a header of the same size and time";

  write("b.cu", barrierUnder());
  EXPECT_EQ(run().findings(), Texts{"b.cu:1"}) << "the file";

  write(".clang-tidy", "Checks: -cuda-divergent-barrier");
  EXPECT_EQ(run().Status, 0) << "the configuration";
}

TEST_F(Cache, NoticesAHeaderThatShadowsOneOfAPreamble) {
  ASSERT_EQ(run().Status, 0);
  write("early/ctype.h",
        "#include_next <ctype.h>\n#define INDEX threadIdx.x\n");
  EXPECT_EQ(run().findings(), All);
}

TEST_F(Cache, BelongsToOneProgram) {
  const std::string Run = "../copy --cuda-path=none . -- -Ilate";
  ASSERT_TRUE(
      analysed(shell("cp \"$CUDA_TIDY_BUILD/bin/cuda-tidy\" ../copy; " + Run)));
  EXPECT_FALSE(analysed(shell(Run)));
  EXPECT_TRUE(analysed(shell("echo >> ../copy; " + Run)));
}

TEST_F(Cache, AndPreamblesChangeNoResult) {
  writeShared("late/shared.h", "threadIdx.x");
  write("late/shared.h", read("late/shared.h") + "static " +
                             barrierUnder("threadIdx.x", "shown") +
                             "static __global__ void quiet() { if "
                             "(threadIdx.x) __syncthreads(); } // NOLINT\n");
  const Audited Plain = run("--no-speedups");
  EXPECT_EQ(Plain.findings(),
            (Texts{"a.cu:2", "b.cu:2", "c.cu:2", "late/shared.h:7"}));
  EXPECT_EQ(run("--no-cache").Out, Plain.Out);
  EXPECT_NE(shell("test -e ../cache").Status, 0) << "nothing was to be kept";
  EXPECT_EQ(run().Out, Plain.Out);
  EXPECT_EQ(run().Out, Plain.Out);
  EXPECT_TRUE(analysed(run("--no-cache")));
}

TEST_F(Cache, SurvivesDamageAndConcurrentRuns) {
  writeShared("late/shared.h", "threadIdx.x");
  const std::string Run =
      "cuda-tidy --cuda-path=none --fail-on=none . -- -Ilate";
  ASSERT_EQ(
      shell(Run + " >one & " + Run + " >two; wait; cmp one two; test -s one")
          .Status,
      0);
  EXPECT_EQ(shell("for f in ../cache/cuda-tidy/*; do printf xxxx | dd of=$f "
                  "bs=1 seek=40 conv=notrunc; done; " +
                  Run + " | cmp one; truncate -s 9 ../cache/cuda-tidy/*; " +
                  Run + " | cmp one")
                .Status,
            0);
}

TEST_F(Cache, KeepsToItsSizeAndItsOwnFiles) {
  write("kept/notes.txt", "mine");
  ASSERT_EQ(run("--cache-dir=kept --cache-size=1").Status, 0);
  EXPECT_LE(std::stoi(shell("cat kept/llvmcache-* | wc -c || true").Out),
            1 << 20);
  EXPECT_EQ(read("kept/notes.txt"), "mine");
}

TEST_F(Cache, MayBeUnwritable) {
  const Audited Run = run("--cache-dir=a.cu/cache");
  EXPECT_EQ(Run.Status, 0);
  EXPECT_THAT(Run.Log, HasSubstr("cannot write the cache"));
}

TEST_F(Cache, KeepsAnOldRevisionApartFromTheDisk) {
  write("gone/old.cu", barrierUnder());
  commit();
  ASSERT_EQ(shell("rm -r gone").Status, 0);
  writeShared("early/shared.h", "threadIdx.x");
  EXPECT_EQ(run("--diff=HEAD").findings(), All);
  const Audited Again = run("--diff=HEAD");
  EXPECT_EQ(Again.findings(), All);
  EXPECT_FALSE(analysed(Again));
  EXPECT_EQ(run().findings(), All);
}

} // namespace
} // namespace cudatidy
