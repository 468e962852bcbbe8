#include "AuditedProject.h"

using namespace llvm;
using namespace testing;

namespace cudatidy {
namespace {

class Isolation : public AuditedProject {
protected:
  /// Reading a pipe that nobody writes waits for ever.
  void writeHangingFile() {
    write("hangs.cu",
          "#define PIPE \"pipe\"\n#include PIPE\n__global__ void stuck() {}\n");
    ASSERT_EQ(shell("mkfifo pipe").Status, 0);
  }
};

TEST_F(Isolation, ABadFileCostsItselfAlone) {
  write("binary.cu", std::string("\x7F"
                                 "ELF\0\0\0\0",
                                 8));
  write("brackets.cu",
        "void f() " + std::string(3000, '{') + ";\n" + barrierUnder());
  write("crashes.cu", "int x = " + std::string(1000000, '!') + "0;\n");
  write("good.cu", barrierUnder());
  write("prose.cu", "This isn't CUDA at all.\n");
  const Audited Run = audit();
  EXPECT_EQ(Run.findings(), Texts{"good.cu:1"});
  EXPECT_EQ(Run.ofFiles("state"),
            (Texts{"lost", "partial", "lost", "analysed", "partial"}));
  EXPECT_THAT(Run.ofFiles("reason"),
              ElementsAre(HasSubstr("binary"), HasSubstr("nesting"),
                          HasSubstr("crashed"), _,
                          HasSubstr("compiler error")));
}

TEST_F(Isolation, AHangIsNamedWithItsKernels) {
  writeHangingFile();
  const Audited Run = audit("--timeout=1 --no-cache .");
  EXPECT_EQ(Run.Status, 2);
  EXPECT_EQ(Run.ofFiles("remedy"), Texts{"raise --timeout"});
  EXPECT_EQ(Run.ofFiles("kernels/0/name"), Texts{"stuck"});
}

TEST_F(Isolation, NoWorkerOutlivesTheCommand) {
  writeHangingFile();
  for (const std::string Signal : {"INT", "KILL"}) {
    const Outcome Run = shell("signal=" + Signal + R"sh(
      set -m
      await() { for _ in $(seq 200); do "$@" && return; sleep 0.1; done; false; }
      started() { grep -ls "^PPid:\s*$!\$" /proc/*/status >worker; test -s worker; }
      ended() { ! grep -qs '^State:\s*[^Z[:space:]]' "$(cat worker)"; }
      cuda-tidy --cuda-path=none --no-cache --timeout=60 . &
      await started
      kill -$signal $!
      wait $! || echo "status $?"
      await ended)sh");
    EXPECT_EQ(Run.Status, 0) << Signal;
    EXPECT_EQ(Run.Out, Signal == "INT" ? "status 130\n" : "status 137\n");
  }
}

TEST_F(Isolation, BadUsageNamesTheCause) {
  write("a.cu", barrierUnder());
  write("empty/readme", "");
  write("broken/a.cu", "");
  write("broken/.clang-tidy", "Checks: '*'\nChekcs: x\n");
  write("cut/compile_commands.json", "[{");
  const std::pair<const char *, const char *> Cases[] = {
      {"gone.cu", "gone.cu': No such file"},
      {"empty", "no CUDA source in 'empty'"},
      {"broken", ".clang-tidy:2:1: unknown key 'Chekcs'"},
      {"-p cut", "cut/compile_commands.json"},
      {"a.cu --checks=-*", "no check is enabled"},
      {"a.cu --shard=3/2", "--shard=3/2"},
      {"a.cu --cuda-path=empty", "no CUDA Toolkit"},
      {"a.cu -- -arch=x", "'x' is not a CUDA architecture"},
      {"a.cu --write-database=cut", "another tool's database"}};
  for (const auto &[Arguments, Cause] : Cases) {
    const Audited Run = audit(Arguments);
    EXPECT_EQ(Run.Status, 2) << Arguments;
    EXPECT_THAT(Run.Log, HasSubstr(Cause));
  }
}

} // namespace
} // namespace cudatidy
