#include "Driver/Commands/IncludeGraph.h"
#include "MemoryTree.h"

using namespace llvm;
using namespace testing;

namespace cudatidy {
namespace {

TEST(Outline, FindsKernelDefinitionsOnly) {
  Texts Names;
  for (const SourceOutline::Kernel &Kernel : outlineOf(R"x(
        // __global__ void commented() {}
        const char *Text = R"(" __global__ void quoted() {})";
        __global__ void declared(int);
        int Big = 1'000; template <int N> __global__ void __launch_bounds__(f(N))
        first(S s = S{}) {}
        void __global__ ns::second<int>() {})x")
                                                 .Kernels)
    Names.push_back(Kernel.Name);
  EXPECT_EQ(Names, (Texts{"first", "second"}));
}

TEST(Outline, TellsAGuardFromACondition) {
  EXPECT_TRUE(outlineOf("/**/\r\n#ifndef A\r\n#define A\r\nint x;\r\n#endif")
                  .HasIncludeGuard);
  EXPECT_TRUE(
      outlineOf("#if !defined(A)\n#define A\n#endif\n").HasIncludeGuard);
  EXPECT_TRUE(outlineOf("\xEF\xBB\xBF#pragma once\n").HasIncludeGuard);
  EXPECT_FALSE(
      outlineOf("#ifndef A\n#define A\n#endif\nint x;").HasIncludeGuard);
  EXPECT_FALSE(
      outlineOf("#ifndef A\n#define A\n#else\n#endif").HasIncludeGuard);
}

using Includes = MemoryTree;

TEST_F(Includes, AreInferredFromTheNearestFolder) {
  write("/sys/math.h");
  write("/p/blur-cuda/a.cu", "#include <math.h>\n#include \"ref.h\"\n#include "
                             "<lib/x.h>\n#include <gone.h>");
  for (const char *File : {"/p/add-omp/ref.h", "/p/blur-omp/ref.h",
                           "/p/other/math.h", "/p/deep/y.h", "/p/mylib/x.h"})
    write(File);
  write("/p/include/lib/x.h", "#include \"y.h\"");
  IncludeGraph Graph(FS, {"/sys"});
  BuildFlags Flags;
  Graph.inferDirectories("/p/blur-cuda/a.cu", "/p", Flags);
  EXPECT_EQ(foldersOf(Flags), (Texts{"/p/blur-omp", "/p/include", "/p/deep"}));
  EXPECT_THAT(Graph.closureOf("/p/blur-cuda/a.cu", Flags).MissingHeaders,
              ElementsAre("gone.h"));
}

TEST_F(Includes, ComeLastFromAFolderOfStandInsForWindows) {
  write("/p/a.cu", "#include <settings.h>");
  write("/p/compat/settings.h");
  write("/p/compat/unistd.h");
  BuildFlags Flags;
  IncludeGraph(FS, {}).inferDirectories("/p/a.cu", "/p", Flags);
  EXPECT_THAT(Flags.Directories, ElementsAre(Field(&IncludeDirectory::Kind,
                                                   IncludeDirectory::After)));
}

TEST_F(Includes, AreCertainIfAnyWayIs) {
  write("/a.cu", "#if X\n#include \"both.h\"\n#include "
                 "\"maybe.h\"\n#endif\n#include \"sure.h\"");
  write("/sure.h", "#include \"both.h\"\n#include \"a.cu\"");
  write("/both.h");
  write("/maybe.h");
  IncludeGraph Graph(FS, {});
  IncludeGraph::Closure Closure = Graph.closureOf("/a.cu", {});
  EXPECT_EQ(Closure.Files.size(), 4U);
  EXPECT_TRUE(Closure.Files["/both.h"].IsCertain);
  EXPECT_FALSE(Closure.Files["/maybe.h"].IsCertain);
}

} // namespace
} // namespace cudatidy
