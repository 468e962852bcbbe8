#include "AuditedProject.h"

using namespace llvm;
using namespace testing;

namespace cudatidy {
namespace {

using Project = AuditedProject;

TEST_F(Project, IsParsedAtItsNewestArchitectureOrAtAll) {
  write("src/a.cpp", "#if __CUDA_ARCH__ < 800\n" +
                         barrierUnder("threadIdx.x < LIMIT", "old") +
                         "#else\n" + barrierUnder("threadIdx.x < LIMIT") +
                         "#endif\n");
  write("build/flags.rsp", "-DLIMIT=7");
  write("build/compile_commands.json",
        R"([{"directory": ".", "file": "../src/a.cpp", "command":
    "nvcc --options-file flags.rsp -gencode arch=compute_86,code=sm_86 -arch=sm_70 -x cu ../src/a.cpp"}])");
  const Audited Newest = audit("src --root=.");
  EXPECT_EQ(Newest.findings(), Texts{"src/a.cpp:4"});
  EXPECT_EQ(Newest.ofFiles("reason"),
            Texts{"#if leaves out 1 kernel, first 'old'"});
  EXPECT_EQ(at(Newest.Report, "findings/0/kernel"), "k");
  EXPECT_EQ(at(Newest.Report, "findings/0/prediction/threads"), "[[0,6]]");
  const Audited Each = audit("-p build --all-architectures");
  EXPECT_EQ(Each.findings(), (Texts{"src/a.cpp:2", "src/a.cpp:4"}));
  EXPECT_EQ(Each.ofFiles("architecture"), (Texts{"sm_70", "sm_86"}));
}

TEST_F(Project, HasEachKernelAnalysedOnceInAnyNumberOfShards) {
  write("include/lib/k.cuh", "static " + barrierUnder());
  write("entered.cuh", barrierUnder("threadIdx.x < OWN", "entered"));
  write("skipped.cuh", barrierUnder("threadIdx.x", "skipped"));
  write("a.cu", "#include <lib/k.cuh>\n#define OWN 3\n#if OWN\n#include "
                "\"entered.cuh\"\n#else\n#include \"skipped.cuh\"\n#endif\n");
  write("b.cu", "#include <lib/k.cuh>\n");
  const Audited Whole = audit();
  EXPECT_EQ(Whole.findings(),
            (Texts{"entered.cuh:1", "include/lib/k.cuh:1", "skipped.cuh:1"}));
  EXPECT_EQ(Whole.ofFiles("file"), (Texts{"a.cu", "b.cu", "skipped.cuh"}));
  EXPECT_EQ(at(Whole.Report, "coverage/kernels/analysed"), "3");
  for (const StringRef Part : {"1", "2", "3"})
    audit((". --shard=" + Part + "/3 -o " + Part + ".json").str());
  EXPECT_EQ(shell("cuda-tidy merge --format=json ?.json").Out, Whole.Out);
}

TEST_F(Project, ShowsOnlyTheFileThatWasAskedFor) {
  write("main.cu", "#define N 5\n#include \"part.cu\"\n" + barrierUnder());
  write("part.cu", barrierUnder("threadIdx.x < N", "part"));
  EXPECT_EQ(audit("part.cu").findings(), Texts{"part.cu:1"});
}

TEST_F(Project, IsConfiguredAsForClangTidy) {
  write("a.cu", barrierUnder("threadIdx.x < N") +
                    "// NOLINTNEXTLINE(cuda-divergent-barrier)\n" +
                    barrierUnder("threadIdx.x", "quiet"));
  write("vendor/b.cu", barrierUnder());
  write("vendor/.clang-tidy", "Checks: -cuda-*");
  write(".clang-tidy",
        "Checks: -*,bugprone-*\nWarningsAsErrors: '*'\nExtraArgs: [-DN=3]");
  const Audited Run = audit(". --fail-on=none");
  EXPECT_EQ(Run.findings(), Texts{"a.cu:1"});
  EXPECT_EQ(Run.Status, 1);
}

TEST_F(Project, LosesOnlyWhatAnErrorTouches) {
  write("a.cu", "#include <mpi.h>\nvoid host() { MPI_Init(); }\n" +
                    barrierUnder() +
                    "__global__ void hurt(int *p) { *p = MPI_SIZE; }\n");
  const Audited Run = audit();
  EXPECT_EQ(Run.findings(), Texts{"a.cu:3"});
  EXPECT_EQ(at(Run.Report, "coverage/kernels"),
            R"({"analysed":1,"lost":0,"partial":1})");
  EXPECT_THAT(at(Run.Report, "coverage/gaps/0/message"),
              HasSubstr("holds 'mpi.h'"));
  EXPECT_THAT(Run.Log, HasSubstr("no CUDA Toolkit was used"));
}

TEST_F(Project, LendsAFragmentTheHeaderThatItWasWrittenFor) {
  write("kernels/k.c", barrierUnder("threadIdx.x < LIMIT"));
  EXPECT_EQ(audit("--root=. .").Status, 2);
  write("main.h", "#define LIMIT 3\n");
  EXPECT_EQ(audit("--root=. .").findings(), Texts{"kernels/k.c:1"});
}

TEST_F(Project, TurnsOnTheSwitchesThatHideItsCode) {
  write("gpu.h", "#ifdef _WIN32\n#define LIMIT 0\n#endif\n#if "
                 "defined(GPU)\n#define LIMIT 3\n#endif\n");
  write("a.cu", "#include \"gpu.h\"\n#if HAVE_CUDA == 1\n" +
                    barrierUnder("threadIdx.x < LIMIT") + "#endif\n");
  const Audited Run = audit();
  EXPECT_EQ(Run.findings(), Texts{"a.cu:3"});
  EXPECT_EQ(Run.ofFiles("reason"),
            Texts{"parsed with -DHAVE_CUDA and with -DGPU"});
  write("build.log", "nvcc -c a.cu\n");
  EXPECT_THAT(audit("-p build.log").findings(), IsEmpty());
}

TEST_F(Project, IsParsedAsCpp20IfItNeedsThatAndNamesNoStandard) {
  write("a.cu", "template <class T> concept Small = sizeof(T) < 8;\n" +
                    barrierUnder("threadIdx.x < 3 + Small<int>"));
  const Audited Run = audit();
  EXPECT_EQ(Run.findings(), Texts{"a.cu:2"});
  EXPECT_EQ(Run.ofFiles("reason"), Texts{"parsed as C++20"});
  EXPECT_EQ(audit("a.cu -- -std=c++17").Status, 2);
}

TEST_F(Project, FindsABodyInTheSourceBeside) {
  write("a.cu", "__device__ void meet();\n__global__ void k() { if "
                "(threadIdx.x) meet(); }\n");
  EXPECT_EQ(audit("a.cu").Status, 2);
  write("b.cu",
        "__device__ void wait();\n__device__ void meet() { wait(); }\n");
  write("c.cu", "__device__ void wait() { __syncthreads(); }\n" +
                    barrierUnder("threadIdx.x", "other"));
  const Audited Run = audit("a.cu");
  EXPECT_EQ(Run.findings(), Texts{"a.cu:2"});
  EXPECT_EQ(Run.ofFiles("reason"), Texts{"parsed after b.cu and after c.cu"});
}

TEST_F(Project, IsParsedForTheArchitectureThatItsKernelsNeed) {
  write("a.cu", "#if __CUDA_ARCH__ >= 700\n#define LIMIT 3\n#endif\n" +
                    barrierUnder("threadIdx.x < LIMIT"));
  write("build.log", "nvcc -arch=sm_60 -c a.cu\n");
  const Audited Run = audit("-p build.log");
  EXPECT_EQ(Run.findings(), Texts{"a.cu:4"});
  EXPECT_EQ(Run.ofFiles("architecture"), Texts{"sm_90"});
}

TEST_F(Project, AddsTheTemplateKeywordsThatNvccDoesNotNeed) {
  write("a.cu",
        "struct A { template <int N> __device__ static void wait(int) { "
        "__syncthreads(); }\n"
        "  template <int N> __device__ void meet(int) { __syncthreads(); } };\n"
        "template <class T> __global__ void k(T a) {\n"
        "  if (threadIdx.x) T::wait<1>(2);\n"
        "  if (threadIdx.x) a.meet<1>(2);\n"
        "}\nvoid f() { k<<<1, 64>>>(A()); }\n");
  const Audited Run = audit();
  EXPECT_EQ(Run.findings(), (Texts{"a.cu:4", "a.cu:5"}));
  EXPECT_THAT(at(Run.Report, "findings/0/message"), HasSubstr("'wait'"));
  EXPECT_EQ(at(Run.Report, "coverage/gaps"), "[]");
}

TEST_F(Project, DeclaresWhatAMissingHeaderCommonlyBrings) {
  write("a.cu", "#include <gone/types.h>\n" +
                    barrierUnder("threadIdx.x < int32(3 * FLT_RADIX)"));
  EXPECT_EQ(audit().findings(), Texts{"a.cu:2"});
}

TEST_F(Project, DoesNotLetOneInstantiationVouchForAnother) {
  write("k.cuh", "template <class T> __global__ void k() { T::run(); }\n");
  write("a.cu", "#include \"k.cuh\"\nstruct A { __device__ static void run() "
                "{} };\nvoid f() { k<A><<<1, 1>>>(); }\n");
  write("b.cu", "#include \"k.cuh\"\nstruct B { __device__ static void "
                "unseen(); __device__ static void run() { unseen(); } };\nvoid "
                "f() { k<B><<<1, 1>>>(); }\n");
  EXPECT_EQ(at(audit().Report, "coverage/kernels/partial"), "1");
}

TEST_F(Project, CountsAKernelThatTheParserDropped) {
  write("a.cu", "int open = (1 + \n__global__ void dropped() {}\n");
  const Audited Run = audit();
  EXPECT_EQ(Run.Status, 2);
  EXPECT_EQ(at(Run.Report, "coverage/kernels/lost"), "1");
}

TEST_F(Project, GivesTheSameResultHoweverAFileWasSaved) {
  write("a.cu", "\xEF\xBB\xBF" + barrierUnder() + "// caf\xE9\r\n" +
                    barrierUnder("threadIdx.x", "j"));
  const Audited Run = audit();
  EXPECT_EQ(Run.findings(), (Texts{"a.cu:1", "a.cu:3"}));
  EXPECT_EQ(at(Run.Report, "findings/0/column"),
            std::to_string(barrierUnder().find("__sync") + 1));
}

TEST_F(Project, PrintsItsModel) {
  write("a.cu", barrierUnder("threadIdx.x", "shown"));
  EXPECT_THAT(
      shell("cuda-tidy --cuda-path=none --print-model -o found a.cu").Out,
      HasSubstr("shown"));
}

TEST_F(Project, IsWrittenOutForStockClangTidy) {
  const std::string Source =
      "#include <gone/x.h>\n" + barrierUnder() +
      "void f() { k<< <1, 64>> >(); cudaThreadSynchronize(); }\n";
  write("a.cu", Source);
  ASSERT_EQ(audit(". --write-database=db").Status, 0);
  const Outcome Stock =
      shell("clang-tidy-22 -p db -load \"$CUDA_TIDY_BUILD/lib/libCudaTidy.so\" "
            "--checks=-*,cuda-* a.cu");
  EXPECT_EQ(Stock.Status, 0) << Stock.Out;
  EXPECT_THAT(Stock.Out, HasSubstr("[cuda-divergent-barrier]"));
  EXPECT_EQ(audit("-p db .").findings(), Texts{"a.cu:2"});
  EXPECT_EQ(read("a.cu"), Source);
}

} // namespace
} // namespace cudatidy
