#include "EditedProject.h"

using namespace llvm;
using namespace testing;

namespace cudatidy {
namespace {

/// Each source asserts what its command should have said.
class Commands : public EditedProject {
protected:
  void SetUp() override {
    EditedProject::SetUp();
    useNoToolkit();
  }
};

constexpr char Nvcc[] =
    "nvcc -forward-unknown-to-host-compiler -Xcompiler=-fPIC,-DHOST=1 "
    "-Xptxas -v -rdc=true --expt-relaxed-constexpr -lineinfo -std=c++20 "
    "--generate-code=arch=compute_70,code=[sm_70] "
    "-gencode arch=compute_86,code=sm_86 --options-file build/flags.rsp";

TEST_F(Commands, OfNvccAreTranslated) {
  write("build/flags.rsp", "-isystem=outside -DTILE=16");
  write("outside/size.h", "constexpr int Size = TILE;");
  writeDatabase({{"step.cu", Nvcc}});
  EXPECT_THAT(check("step.cu", DivergentKernel.str() + R"(#include <size.h>
    static_assert(Size == 16 && HOST && __CUDA_ARCH__ == 860);
    static_assert(__cplusplus == 202002 && __NVCC__);)"),
              ElementsAre(DivergentFinding));
}

TEST_F(Commands, UseTheNewestArchitectureOfSeveralEntries) {
  writeDatabase({{"a.cu", "nvcc -arch=sm_70"}, {"a.cu", "nvcc -arch=sm_80"}});
  EXPECT_THAT(check("a.cu", "static_assert(__CUDA_ARCH__ == 800);"), IsEmpty());
}

TEST_F(Commands, FollowTheDatabaseAsItAppearsBreaksAndChanges) {
  const std::string Text = "static_assert(__CUDA_ARCH__ == 750);\n"
                           "static_assert(TILE == 2);\n";
  EXPECT_THAT(check("a.cu", Text), SizeIs(2));
  write("build/flags.rsp", "-DTILE=1");
  writeDatabase({{"a.cu", "nvcc -arch=sm_75 --options-file build/flags.rsp"}});
  EXPECT_THAT(brief(open("a.cu")), ElementsAre(StartsWith("2:")));
  write("build/flags.rsp", "-DTILE=2 ");
  EXPECT_THAT(brief(open("a.cu")), IsEmpty());
  write("build/compile_commands.json", "[{");
  EXPECT_THAT(brief(type("a.cu", DivergentKernel)),
              ElementsAre(DivergentFinding));
  writeDatabase({{"a.cu", "nvcc -arch=sm_80 -DTILE=2"}});
  EXPECT_THAT(brief(open("a.cu")), ElementsAre(StartsWith("1:")));
}

TEST_F(Commands, OfAHeaderComeFromItsIncluder) {
  write("near/other.cu", "");
  write("far/main.cu", "#include \"../near/other.cuh\"\n");
  writeDatabase({{"near/other.cu", "nvcc -arch=sm_70 -DTILE=1"},
                 {"far/main.cu", "nvcc -arch=sm_80 -DTILE=2"}});
  EXPECT_THAT(
      check("near/other.cuh", "static_assert(TILE + __CUDA_ARCH__ == 802);"),
      IsEmpty());
}

TEST_F(Commands, OfAFragmentBringWhatItsIncluderDeclaresFirst) {
  write("types.h", "struct Cell { int Age; };\n");
  write("main.cu", "#include \"types.h\"\n#define LIMIT 10\n"
                   "#include \"kernel.cu\"\nint main() { return Later; }\n");
  EXPECT_THAT(check("kernel.cu", "__global__ void step(Cell *cells) {\n"
                                 "  if (threadIdx.x < LIMIT)\n"
                                 "    __syncthreads();\n}\nint Later;\n"),
              ElementsAre(DivergentFinding));
  const json::Value Definition = editor().request(
      "textDocument/definition", path("kernel.cu"),
      {{"position", json::Object{{"line", 1}, {"character", 21}}}});
  EXPECT_THAT(at(Definition, "0/uri"), EndsWith("/main.cu"));

  write("main.cu", "#include \"types.h\"\n#define LIMIT 4096\n"
                   "#include \"kernel.cu\"\nint main() {}\n");
  EXPECT_THAT(brief(open("kernel.cu")), IsEmpty());
}

TEST_F(Commands, OfAFragmentReachThroughAnotherFragment) {
  write("main.cu", "#define REAL float\n#include \"work.cu\"\nint main() {}\n");
  write("work.cu", "struct Cell { REAL Age; };\n#include \"kernel.cu\"\n");
  EXPECT_THAT(
      check("kernel.cu", "static_assert(sizeof(Cell) == sizeof(REAL));"),
      IsEmpty());
}

TEST_F(Commands, ComeFromAPresetsBuildFolder) {
  writeDatabase({{"a.cu", "nvcc -DTILE=2"}}, "out/debug/compile_commands.json");
  EXPECT_THAT(check("a.cu", "static_assert(TILE == 2);"), IsEmpty());
}

TEST_F(Commands, ComeFromTheDatabaseThatTheUserChose) {
  writeDatabase({{"a.cu", "nvcc -DTILE=1"}, {"sub/b.cu", "nvcc -DTILE=1"}});
  writeDatabase({{"sub/b.cu", "nvcc -DTILE=2"}}, "two/compile_commands.json");
  write("sub/.clangd", "CompileFlags: {CompilationDatabase: ../two}");
  EXPECT_THAT(check("a.cu", "static_assert(TILE == 1);"), IsEmpty());
  EXPECT_THAT(check("sub/b.cu", "static_assert(TILE == 2);"), IsEmpty());
}

TEST_F(Commands, AreInferredFromAMakefileAndTheTree) {
  write("Makefile", "NVCC = nvcc\nNVCCFLAGS = -DTILE=2\n");
  write("include/size.h", "constexpr int Size = TILE;");
  EXPECT_THAT(
      check("src/a.cu", "#include \"size.h\"\nstatic_assert(Size == 2);"),
      IsEmpty());
}

TEST_F(Commands, TakeAFlagsFileOrTheEditorsFallback) {
  InitializationOptions["fallbackFlags"] = json::Array{"-DTILE=1"};
  write("sub/compile_flags.txt", "-DTILE=2\n");
  EXPECT_THAT(check("a.cu", "static_assert(TILE == 1);"), IsEmpty());
  EXPECT_THAT(check("sub/b.cu", "static_assert(TILE == 2);"), IsEmpty());
  EXPECT_THAT(check("sub/c.cuh", "static_assert(TILE == 2);"), IsEmpty());
}

TEST_F(Commands, TakeTheEditsOfAClangdFileWrittenForStockClangd) {
  writeDatabase({{"a.cu", "nvcc -arch=sm_90 -DOLD -DKEPT=1"}});
  write(".clangd", R"(CompileFlags:
  Compiler: clang++
  Add: [-xcuda, --cuda-gpu-arch=sm_75, --cuda-host-only, -DNEW=2]
  Remove: [-DOLD, -x, "--generate-code*", "-arch=*"])");
  EXPECT_THAT(check("a.cu", DivergentKernel.str() + R"(
    static_assert(__CUDA_ARCH__ + NEW + KEPT == 753);
    int OLD;)"),
              ElementsAre(DivergentFinding));
  EXPECT_THAT(check("plain.hpp", "inline dim3 Shape;"), IsEmpty());
}

TEST_F(Commands, OfNvccSayWhichCppFilesAreCuda) {
  write("build/flags.rsp", "-DTILE=16");
  writeDatabase(
      {{"device.cpp", Nvcc + std::string(" -x cu")}, {"host.cpp", Nvcc}});
  EXPECT_THAT(check("device.cpp", DivergentKernel),
              ElementsAre(DivergentFinding));
  EXPECT_THAT(check("host.cpp", "static_assert(TILE == 16);\nint __CUDACC__;"),
              IsEmpty());
}

TEST_F(Commands, OfClangKeepTheirWarnings) {
  writeDatabase({{"a.cu", "clang++ -x cuda --cuda-gpu-arch=sm_80 -Wall"}});
  EXPECT_THAT(check("a.cu", "__global__ void k() { int idle; }\nint __NVCC__;"),
              ElementsAre("1:-Wunused-variable"));
}

} // namespace
} // namespace cudatidy
