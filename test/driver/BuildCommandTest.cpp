#include "Driver/Commands/Architecture.h"
#include "Driver/Commands/ClangCommand.h"
#include "MemoryTree.h"

using namespace llvm;
using namespace testing;

namespace cudatidy {
namespace {

class CommandLine : public MemoryTree {
protected:
  std::vector<BuildCommand> parse(StringRef Line) {
    return parseCommand(splitWords(Line), "/src", FS);
  }
  BuildCommand one(StringRef Line) {
    std::vector<BuildCommand> Commands = parse(Line);
    EXPECT_EQ(Commands.size(), 1U) << Line.str();
    Commands.resize(1);
    return Commands.front();
  }
};

TEST_F(CommandLine, SplitsListsOnlyForNvcc) {
  EXPECT_EQ(macrosOf(one(R"(nvcc -DA,B=1 '-DC=x\,y' -U D a.cu)").Flags),
            (Texts{"A", "B=1", "C=x,y", "!D"}));
  EXPECT_EQ(macrosOf(one("clang++-18 -DA=x,y a.cu").Flags), Texts{"A=x,y"});
  EXPECT_EQ(
      foldersOf(one("nvcc -I a,/b -isystem=c --include-path=../d a.cu").Flags),
      (Texts{"/src/a", "/b", "/src/c", "/d"}));
}

TEST_F(CommandLine, ReadsTheHostCompilersOptions) {
  const BuildCommand Command = one(
      R"(nvcc -Xcompiler -DA,-DB -Xcompiler "-Wall -DC -xHost" -Xcompiler=-I,inc a.cu)");
  EXPECT_EQ(macrosOf(Command.Flags), (Texts{"A", "B", "C"}));
  EXPECT_EQ(foldersOf(Command.Flags), Texts{"/src/inc"});
}

TEST_F(CommandLine, IgnoresWhatIsMeantForOtherTools) {
  const BuildCommand Command =
      one("ccache nvcc -Xptxas -DX -Xlinker -Ib -ccbin g++ -o out.cu -MF d.cu "
          "-lm -O3 a.cu -L");
  EXPECT_EQ(Command.Problem, "");
  EXPECT_EQ(Command.File, "/src/a.cu");
  EXPECT_EQ(Command.Flags, BuildFlags());
}

TEST_F(CommandLine, KnowsWhichFilesAreCuda) {
  EXPECT_EQ(filesOf(parse("nvcc a.cu b.cpp c.o d.cu")),
            (Texts{"/src/a.cu", "/src/d.cu"}));
  EXPECT_EQ(filesOf(parse("nvcc -x cu -t 4 b.cpp c.o")), Texts{"/src/b.cpp"});
  EXPECT_THAT(parse("clang++ -x hip a.cu"), IsEmpty());
  EXPECT_THAT(parse("g++ -c b.cpp"), IsEmpty());
}

TEST_F(CommandLine, CollectsArchitectures) {
  const BuildCommand Command =
      one("nvcc --generate-code=arch=compute_100,code=[compute_100,sm_100] "
          "-arch sm_13 "
          "-gencode arch=compute_90a,code=sm_90a "
          "-gencode=arch=compute_90,code=sm_90 a.cu");
  EXPECT_EQ(orderArchitectures(Command.Flags.Architectures),
            (Texts{"sm_50", "sm_90", "sm_90a", "sm_100"}));
  EXPECT_EQ(parseArchitecture("sm_100f"), "sm_100a");
  EXPECT_EQ(parseArchitecture("sm_999"), "sm_121");
  EXPECT_THAT(one("nvcc -arch=fermi a.cu").Problem, HasSubstr("'fermi'"));
}

TEST_F(CommandLine, ExpandsResponseFiles) {
  write("/src/flags.rsp", "\xEF\xBB\xBF-I\"my dir\"\r\n@more.rsp\r\n");
  write("/src/more.rsp", "-std=c++20");
  const BuildCommand Command = one("nvcc --options-file flags.rsp a.cu");
  EXPECT_EQ(foldersOf(Command.Flags), Texts{"/src/my dir"});
  EXPECT_EQ(Command.Flags.Standard, 20U);
}

TEST_F(CommandLine, NamesBadResponseFiles) {
  write("/src/ring.rsp", "@ring.rsp @ring.rsp");
  EXPECT_THAT(one("nvcc @ring.rsp a.cu").Problem, HasSubstr("includes itself"));
  EXPECT_EQ(one("nvcc -optf gone.rsp a.cu").Problem,
            "response file '/src/gone.rsp' does not exist");
}

TEST_F(CommandLine, NeverPassesOnCodeToLoad) {
  const BuildCommand Command =
      one("clang++ -fplugin=x.so -Xclang -load -Xclang y.so a.cu");
  EXPECT_THAT(clangCommand(Command.Flags, "sm_80", std::nullopt),
              Each(Not(EndsWith(".so"))));
}

TEST_F(CommandLine, FindsTheToolkitOfItsCompiler) {
  const std::string Headers = "/env/targets/x86_64-linux/include";
  write(Headers + "/cuda.h", "#define CUDA_VERSION 12060\n");
  write(Headers + "/cuda_runtime.h");
  const std::string Hint = one("/env/bin/nvcc a.cu").ToolkitHint;
  EXPECT_FALSE(findToolkit(Hint, FS)) << "Clang's wrapper needs crt/";
  write(Headers + "/crt/host_runtime.h");
  write(Headers + "/cccl/cub/cub.cuh");
  const Toolkit Found = findToolkit(Hint, FS).value_or(Toolkit());
  EXPECT_EQ(Found.IncludeDirectories, (Texts{Headers, Headers + "/cccl"}));
  EXPECT_EQ(std::pair(Found.Major, Found.Minor), std::pair(12U, 6U));

  const BuildCommand Command =
      one("clang++ -Iown -I" + Headers + " -isystem " + Headers + "/cccl a.cu");
  EXPECT_EQ(foldersOf(Command.Flags), Texts{"/src/own"});
  EXPECT_EQ(Command.ToolkitHint, Headers);
}

} // namespace
} // namespace cudatidy
