#include "ScratchProject.h"
#include "gmock/gmock.h"

using namespace llvm;
using namespace testing;

namespace cudatidy {
namespace {

/// The built program and what is installed with it, on real kernels.
class EndToEnd : public ScratchProject {
protected:
  void SetUp() override {
    ScratchProject::SetUp();
    write("lib/guard.cuh", "#define ACTIVE (blockIdx.x < 10)\n"
                           "__device__ inline void wait() {\n"
                           "  if (threadIdx.x < 7)\n"
                           "    __syncthreads();\n"
                           "}\n");
    write("old.cu", "#include \"lib/guard.cuh\"\n"
                    "__global__ void old(int *a) { wait(); a[0] = 1; }\n");
    write("k.cu", kernel("ACTIVE"));
    commit();
  }

  static std::string kernel(const std::string &Condition) {
    return "#include \"lib/guard.cuh\"\n"
           "__global__ void k(int *a) {\n"
           "  if (" +
           Condition +
           ")\n"
           "    __syncthreads();\n"
           "  a[0] = 1;\n"
           "}\n";
  }

  /// The exit status, then "file:line" for each warning.
  std::string summary(StringRef Command) const {
    Outcome Result = shell(Command);
    std::string Text = std::to_string(Result.Status);
    for (StringRef Line : split(Result.Out, '\n'))
      if (Line.contains(": warning: "))
        Text += " " + Line.split(": warning: ").first.rsplit(':').first.str();
    return Result.Status > 1 ? Text + "\n" + Result.Log : Text;
  }
};

TEST_F(EndToEnd, OptionsOfItsOwn) {
  EXPECT_THAT(shell("cuda-tidy --version").Out, StartsWith("cuda-tidy 0."));
  EXPECT_LE(StringRef(shell("cuda-tidy --help").Out).count('\n'), 80U);
  EXPECT_THAT(shell("cuda-tidy --explain spin-wait").Out, HasSubstr("flag"));
  for (const char *Mistake : {"--bogus", "--format=xml", "--baseline= .",
                              "merge", "merge -j2 x", "absent.cu"})
    EXPECT_EQ(shell(std::string("cuda-tidy ") + Mistake).Status, 2) << Mistake;
  EXPECT_EQ(shell("cuda-tidy --list-checks >/dev/full").Status, 2);
}

TEST_F(EndToEnd, FlagsAfterTheDashesReachTheCompiler) {
  write("k.cu", "__global__ void k() { if (WHO.x < 10) __syncthreads(); }\n");
  EXPECT_EQ(summary("cuda-tidy k.cu -- -DWHO=blockIdx"), "0");
  EXPECT_EQ(summary("cuda-tidy k.cu -- -DWHO=threadIdx"), "1 k.cu:1");
}

TEST_F(EndToEnd, AByteOrderMarkAndCRLFChangeNoOutput) {
  std::string Source =
      "__global__ void k() { if (threadIdx.x < 10) __syncthreads(); }";
  write("k.cu", Source + "\n");
  std::string Clean = shell("cuda-tidy k.cu --format=json").Out;
  EXPECT_EQ(at(parsed(Clean), "findings/0/column"), "45");
  write("k.cu", "\xEF\xBB\xBF" + Source + "\r\n");
  EXPECT_EQ(shell("cuda-tidy k.cu --format=json").Out, Clean);
}

TEST_F(EndToEnd, ABaselineSurvivesClangFormatAndLetsANewFaultThrough) {
  EXPECT_EQ(summary("cuda-tidy ."), "1 lib/guard.cuh:4");
  EXPECT_EQ(summary("cuda-tidy . --write-baseline=known.json"), "0");
  EXPECT_EQ(summary("clang-format-22 -i --style='{BasedOnStyle: GNU, "
                    "InsertBraces: true}' *.cu lib/*\n"
                    "cuda-tidy . --baseline=known.json"),
            "0");
  write("k.cu", kernel("threadIdx.x < 7"));
  EXPECT_EQ(summary("cuda-tidy . --baseline=known.json"), "1 k.cu:4");
}

TEST_F(EndToEnd, DiffSeesThroughConditionsHeadersAndRenames) {
  write("k.cu", kernel("threadIdx.x < 10"));
  EXPECT_EQ(summary("cuda-tidy . --diff=HEAD"), "1 k.cu:4");
  write("k.cu", kernel("ACTIVE"));
  EXPECT_EQ(summary("sed -i '1s/blockIdx/threadIdx/' lib/guard.cuh; cuda-tidy "
                    ". --diff=HEAD"),
            "1 k.cu:4");
  commit();
  EXPECT_EQ(summary("mkdir src; git mv *.cu lib src; cuda-tidy . --diff=HEAD"),
            "0");
  EXPECT_EQ(summary("cuda-tidy src --diff=HEAD"), "0");
  write("new/n.cu",
        "__global__ void n() { if (threadIdx.x < 10) __syncthreads(); }\n");
  EXPECT_EQ(summary("cuda-tidy new --diff=HEAD"), "1 new/n.cu:1");
}

TEST_F(EndToEnd, AFixCuresItsFindingAndKeepsTheRestOfTheFile) {
  std::string Start =
      "\xEF\xBB\xBF// caf\xE9\r\n__global__ void k(int *flag) {\r\n";
  write("k.cu", Start + "  while (*flag == 0) {}\r\n}\r\n");
  EXPECT_EQ(summary("cuda-tidy k.cu --fix"), "1 k.cu:3");
  EXPECT_THAT(read("k.cu"), AllOf(StartsWith(Start), HasSubstr("volatile"),
                                  EndsWith("{}\r\n}\r\n")));
  EXPECT_EQ(summary("cuda-tidy k.cu"), "0");
}

TEST_F(EndToEnd, MergedShardsEqualOneRun) {
  write("k.cu", kernel("threadIdx.x < 10"));
  write("launch.cu", "#include \"lib/guard.cuh\"\n"
                     "__global__ void a() { wait(); }\n"
                     "void host() { a<<<1, 64>>>(); }\n");
  write("broken.cu", "__global__ void b(int *a) { a[0] = unknown(; }\n");
  Outcome Result = shell(R"(
    for i in 1 2 3 4 5; do
      cuda-tidy . --shard=$i/5 --format=json -o ../shard-$i.json --fail-on=none --allow-gaps
    done
    for format in text json sarif github gitlab html; do
      cmp <(cuda-tidy . --format=$format) <(cuda-tidy merge ../shard-* --format=$format)
    done
    cuda-tidy merge ../shard-* || true
    for i in 1 2 3; do
      cuda-tidy . --diff=HEAD --shard=$i/3 --format=json -o ../diff-$i.json || true
    done
    cmp <(cuda-tidy . --diff=HEAD --format=json) <(cuda-tidy merge ../diff-* --format=json))");
  EXPECT_EQ(Result.Status, 0) << Result.Log;
  EXPECT_THAT(Result.Out,
              AllOf(HasSubstr("k.cu:4:5: warning"),
                    HasSubstr("guard.cuh:4:5: warning"), HasSubstr("remark")));
}

TEST_F(EndToEnd, TheGitHubActionAnnotatesAndWritesItsOutputs) {
  write("a $(b).cu", kernel("threadIdx.x < 10"));
  Outcome Result = shell(R"(
    export GITHUB_WORKSPACE=$PWD RUNNER_TEMP=$HOME GITHUB_OUTPUT=$PWD/outputs INPUT_DIFF=HEAD
    INPUT_PATHS=$'a $(b).cu\nold.cu\n' "$CUDA_TIDY_SOURCE/integrations/github-analyse")");
  EXPECT_EQ(Result.Status, 1) << Result.Log;
  EXPECT_THAT(Result.Out, AllOf(StartsWith("::error file=a $(b).cu,line=4,"),
                                Not(HasSubstr("::error file=lib"))));
  json::Value Sarif =
      parsed(shell("cat \"$(sed -n s/^sarif=//p outputs)\"").Out);
  EXPECT_EQ(at(Sarif, "runs/0/results/0/ruleId"), "cuda-divergent-barrier");
}

TEST_F(EndToEnd, TheInstalledCMakeFunctionUsesTheBuildsFlags) {
  write("k.cpp", "__global__ void k() { if (WHO.x < 10) __syncthreads(); }\n");
  write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
    project(user CXX)
    find_package(CudaTidy 0.1 REQUIRED)
    cuda_tidy_add_target(lint PATHS k.cpp CHECKS -* cuda-divergent-barrier)
    add_library(kernels k.cpp)
    target_compile_options(kernels PRIVATE -xcuda -DWHO=threadIdx))");
  EXPECT_EQ(summary(R"(cmake --install "$CUDA_TIDY_BUILD" --prefix ../prefix
    diff <(ls "$CUDA_TIDY_BUILD/bin" | grep -Ex 'cuda-(tidy|clangd|tidy-confirm)') <(ls ../prefix/bin) >&2 || exit 9
    CXX=clang++-22 cmake -G Ninja -B ../build -DCMAKE_PREFIX_PATH="$HOME/prefix"
    grep -q "CUDA_TIDY_EXECUTABLE.*/prefix/bin" ../build/CMakeCache.txt
    cmake --build ../build --target lint)"),
            "1 k.cpp:1");
}

TEST_F(EndToEnd, CompareBuildsShowsWhatChanged) {
  write("../other", "#!/bin/sh\nexec cuda-tidy \"$@\" k.cu\n");
  write("k.cu", kernel("threadIdx.x < 10"));
  std::string Compare =
      R"(chmod +x ../other; "$CUDA_TIDY_SOURCE/tools/compare-builds" "$CUDA_TIDY_BUILD" )";
  EXPECT_EQ(shell(Compare + "cuda-tidy old.cu").Status, 0);
  EXPECT_EQ(shell(Compare + "absent old.cu").Status, 2);
  Outcome Result = shell(Compare + "../other old.cu");
  EXPECT_EQ(Result.Status, 1);
  EXPECT_THAT(Result.Out,
              AllOf(StartsWith("+ k.cu:4:5: warning"),
                    ContainsRegex("cuda-divergent-barrier +1 +2 +1 +0 +0")));
}

} // namespace
} // namespace cudatidy
