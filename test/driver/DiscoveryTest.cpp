#include "Driver/Discovery.h"
#include "MemoryTree.h"

using namespace llvm;
using namespace testing;

namespace cudatidy {
namespace {

constexpr StringLiteral Kernel = "__global__ void k() {}\n";

class Discovery : public MemoryTree {
protected:
  Texts sources(const Texts &Paths, StringRef Build = "") {
    IncludeGraph Graph(FS, {});
    Found = cantFail(discoverSources(Paths, Build, {}, Graph, FS));
    Texts Files;
    for (const Source &One : Found.Sources)
      Files.push_back(One.Command.File);
    sort(Files);
    return Files;
  }

  Discovered Found;
};

TEST_F(Discovery, TakesAnIncludedFileThroughItsIncluder) {
  write("/x/p/Makefile");
  write("/x/p/main.cu", "#include \"sub/kernel.cu\"\n#include \"outer.h\"\n");
  write("/x/p/sub/kernel.cu", Kernel);
  write("/x/p/outer.h", "#include \"sub/inner.cuh\"");
  write("/x/p/sub/inner.cuh", Kernel);
  for (const char *Path :
       {"/x/p", "/x/p/sub", "/x/p/sub/inner.cuh", "/x/p/sub/kernel.cu"})
    EXPECT_EQ(sources({Path}), Texts{"/x/p/main.cu"}) << Path;
  EXPECT_THAT(Found.Sources[0].OnlyFor, ElementsAre("/x/p/sub/kernel.cu"));
}

TEST_F(Discovery, TakesEveryOtherFileWithCudaInIt) {
  write("/p/orphan.h", Kernel);
  write("/p/launch.cpp", "void f() { k<<<1, 1>>>(); }");
  write("/p/plain.cpp", "// no __global__ here");
  write("/p/test.cu", "#include \"train.cu\"\n");
  write("/p/train.cu", "#ifndef TESTING\nint main() {}\n#endif");
  write("/p/CMakeFiles/probe.cu", Kernel);
  write("/p/.git/old.cu", Kernel);
  EXPECT_EQ(sources({"/p"}), (Texts{"/p/launch.cpp", "/p/orphan.h",
                                    "/p/test.cu", "/p/train.cu"}));
}

TEST_F(Discovery, KeepsOneOfTwoFilesThatIncludeEachOther) {
  write("/p/a.cu", "#include \"b.cu\"");
  write("/p/b.cu", "#include \"a.cu\"");
  EXPECT_EQ(sources({"/p"}), Texts{"/p/a.cu"});
}

TEST_F(Discovery, DoubtsAFileUnderACondition) {
  write("/p/a.cu", "#ifdef X\n#include \"k.cuh\"\n#endif");
  write("/p/k.cuh", Kernel);
  EXPECT_EQ(sources({"/p"}), Texts{"/p/a.cu"});
  ASSERT_EQ(Found.Doubts.size(), 1U);
  EXPECT_THAT(Found.Doubts[0].Includers, ElementsAre(0));
}

TEST_F(Discovery, LeavesOutHipUnlessItIsNamed) {
  write("/p/amd.cpp", "#include <hip/hip_runtime.h>\n#include \"k.h\"");
  write("/p/k.h", Kernel);
  write("/p/both.cu", "#ifdef AMD\n#include <hip/hip_runtime.h>\n#endif");
  EXPECT_EQ(sources({"/p"}), Texts{"/p/both.cu"});
  EXPECT_EQ(Found.HipFiles, 1U);
  EXPECT_EQ(sources({"/p/k.h"}), Texts{"/p/amd.cpp"});
}

TEST_F(Discovery, LendsTheBuildsFlagsToFilesOutsideIt) {
  write("/p/a.cu");
  write("/p/new.cu");
  write("/p/log", "nvcc -DA -arch=sm_70 a.cu\nnvcc -DA -arch=sm_80 a.cu");
  EXPECT_EQ(sources({}, "/p/log"), Texts{"/p/a.cu"});
  EXPECT_EQ(Found.Sources[0].Command.Flags.Architectures,
            (Texts{"sm_70", "sm_80"}));
  EXPECT_EQ(sources({"/p/new.cu"}, "/p/log"), Texts{"/p/new.cu"});
  EXPECT_EQ(macrosOf(Found.Sources[0].Command.Flags), Texts{"A"});
}

} // namespace
} // namespace cudatidy
