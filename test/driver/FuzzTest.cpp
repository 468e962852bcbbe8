#include "Driver/Commands/BuildLog.h"
#include "Driver/Commands/ClangCommand.h"
#include "Driver/Commands/MakefileFlags.h"
#include "Driver/Commands/SourceOutline.h"
#include "MemoryTree.h"
#include <random>

using namespace llvm;
using namespace testing;

namespace cudatidy {
namespace {

class Fuzz : public MemoryTree {
protected:
  size_t below(size_t Limit) { return Random() % Limit; }
  std::string pick(const Texts &Choices) {
    return Choices[below(Choices.size())];
  }

  /// A word as any of a shell's three ways would quote it.
  std::string quoted(StringRef Word) {
    const size_t Style = Word.contains('\'') ? below(2) : below(3);
    const std::string Quote = Texts{"", "\"", "'"}[Style];
    std::string Result = Quote;
    for (const char C : Word) {
      if (Style == 0 ? !isAlnum(C)
                     : Style == 1 && StringRef("\"\\$`").contains(C))
        Result += '\\';
      Result += C;
    }
    return Result + Quote;
  }

  void spell(Texts &Words, const std::string &Short, const std::string &Long,
             const std::string &Value) {
    append_range(Words, std::vector<Texts>{{Short, Value},
                                           {Short + Value},
                                           {Long, Value},
                                           {Long + "=" + Value}}[below(4)]);
  }

  /// Random flags, and one of the many ways to give them to nvcc.
  BuildFlags invent(Texts &Words) {
    BuildFlags Meant;
    for (size_t Count = below(12); Count > 0; --Count) {
      const std::string Name =
          pick({"A", "B_1", "c"}) +
          pick({"", "=1", "=a b", "=\"s\"", "=it's", "=$x;(y)&#"});
      switch (below(4)) {
      case 0:
        Meant.Macros.push_back({Name});
        spell(Words, "-D", "--define-macro", Name);
        break;
      case 1:
        Meant.Directories.push_back(
            {IncludeDirectory::Angled,
             pick({"/inc", "/my inc", "/a>b", "/caf\xE9"})});
        spell(Words, "-I", "--include-path", Meant.Directories.back().Path);
        break;
      case 2:
        Meant.Architectures.push_back(pick({"sm_60", "sm_90a"}));
        append_range(
            Words, Texts{"-gencode", "arch=compute" +
                                         Meant.Architectures.back().substr(2) +
                                         ",code=[sm_1,sm_2]"});
        break;
      default:
        append_range(Words,
                     splitWords(pick({"-O3", "-o x.cu", "-Xptxas -DNO",
                                      "-lineinfo", "-Xcompiler -Wall,-fPIC"})));
      }
    }
    return Meant;
  }

  std::string noise() {
    static const Texts Pieces = splitWords(
        R"(nvcc clang++ cd a.cu -x cu -D -I -Xcompiler -Xclang -gencode arch= sm_ 90 -std= @ /ring -optf = , \\ \" \' ` $( ) ( ${ } )"
        R"(; && > < <<< >>> '#' if ifeq endif include define /* */ // R\"( __global__ { asm( % clock : CFLAGS += )"
        R"(' ' ' ' ' ' ': Entering directory ' ': Leaving directory ')");
    std::string Text;
    for (size_t Count = below(60); Count > 0; --Count)
      Text += below(8) ? pick(Pieces) + pick({"", " ", " ", "\n"})
                       : std::string(1, static_cast<char>(below(256)));
    return Text;
  }

  // NOLINTNEXTLINE(bugprone-random-generator-seed): a failure must repeat.
  std::mt19937 Random{20};
};

TEST_F(Fuzz, EverySpellingOfACommandMeansTheSame) {
  for (int Round = 0; Round < 1000; ++Round) {
    Texts Words{"nvcc", "my file.cu"};
    const BuildFlags Meant = invent(Words);
    std::string Line;
    for (const std::string &Word : Words)
      Line += quoted(Word) + pick({" ", "\t", " \\\n  "});
    const std::vector<BuildCommand> Commands =
        parseBuildLog(pick({"", "[1/2] ", "true && ", "gcc a.c\n"}) + Line +
                          pick({"", "2>&1", "| tee log", "; rm b.cu"}),
                      "/src", FS);
    ASSERT_EQ(filesOf(Commands), Texts{"/src/my file.cu"}) << Line;
    ASSERT_EQ(Commands[0].Flags, Meant) << Line;

    // The translation keeps them too.
    const BuildFlags Again =
        cantFail(parseFlags(clangCommand(Meant, "sm_60", Toolkit()), "/", FS));
    ASSERT_EQ(Again.Directories, Meant.Directories);
    ASSERT_TRUE(ArrayRef(Again.Macros).take_back(Meant.Macros.size()) ==
                ArrayRef(Meant.Macros));
  }
}

TEST_F(Fuzz, NoiseGivesOnlySoundCommands) {
  write("/ring", "@/ring -Xcompiler @/ring");
  size_t Seen = 0;
  for (int Round = 0; Round < 5000; ++Round) {
    const std::string Log = "nvcc " + noise();
    for (const BuildCommand &Command : parseBuildLog(Log, "/src", FS)) {
      ++Seen;
      ASSERT_THAT(Command.File, StartsWith("/")) << Log;
      ASSERT_THAT(foldersOf(Command.Flags), Each(StartsWith("/"))) << Log;
      ASSERT_THAT(Command.Flags.Architectures,
                  Each(MatchesRegex("sm_[0-9]+a?")))
          << Log;
    }
    const std::string Folder = "/" + std::to_string(Round);
    write(Folder + "/Makefile", "#nvcc\nCFLAGS = " + noise());
    ASSERT_THAT(macrosOf(makefileFlags(Folder + "/a.cu", Folder, FS)),
                Each(Not(HasSubstr("$"))));
  }
  EXPECT_GT(Seen, 20U);
}

TEST_F(Fuzz, NoisySourceKeepsItsSizeAndLines) {
  for (int Round = 0; Round < 5000; ++Round) {
    const std::string Source =
        pick({"", "k << <", "asm(\"mov %0, %clock"}) + noise();
    const std::string Respelled = inClangsDialect(Source).value_or(Source);
    ASSERT_EQ(Respelled.size(), Source.size()) << Source;
    ASSERT_EQ(count(Respelled, '\n'), count(Source, '\n')) << Source;
    for (const SourceOutline::Kernel &Kernel : outlineOf(Source).Kernels)
      ASSERT_EQ(Source.substr(Kernel.NameOffset, Kernel.Name.size()),
                Kernel.Name);
  }
}

} // namespace
} // namespace cudatidy
