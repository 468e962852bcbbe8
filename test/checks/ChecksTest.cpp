// The checks on labelled kernels, through the command and the plugin.
//
// A file names its checks on a line `// check: NAME...`, and marks findings
// with
// `// expect: NAME`. The CUB, libcu++ and plugin tests need a CUDA Toolkit.

#include "../report/ScratchProject.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"
#include "gmock/gmock.h"

using namespace llvm;
using testing::HasSubstr;
using testing::Not;

namespace cudatidy {
namespace {

/// "name.cu:12 cuda-spin-wait"
using Places = std::set<std::string>;

std::string source(StringRef Path) {
  return std::getenv("CUDA_TIDY_SOURCE") + ("/" + Path).str();
}
std::string built(StringRef Path) {
  return std::getenv("CUDA_TIDY_BUILD") + ("/" + Path).str();
}
std::string forShell(const std::string &Path) { return "'" + Path + "'"; }
std::string contents(const std::string &Path) {
  const auto Buffer = MemoryBuffer::getFile(Path);
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

Places findingsIn(StringRef Output) {
  static const Regex Finding(
      R"(([^/]+/[^/]+:[0-9]+):[0-9]+: warning: .*\[(cuda-[a-z-]+)\]$)");
  Places Found;
  for (const StringRef Line : split(Output, '\n'))
    if (SmallVector<StringRef, 3> Parts; Finding.match(Line, &Parts))
      Found.insert((Parts[1] + " " + Parts[2]).str());
  return Found;
}

class Checks : public ScratchProject {
protected:
  bool hasToolkit() const {
    return StringRef(contents(built("kernels/compile_commands.json")))
        .contains("--cuda-path");
  }
  static std::string plugin() {
    return "clang-tidy-22 --quiet -load " +
           forShell(built("lib/libCudaTidy.so"));
  }

  /// Every finding of a file's checks must be marked. Every mark must be found,
  /// or one of them, where marks are alternatives.
  void compare(StringRef Folder, const Places &Found,
               bool MarksAreAlternatives) const {
    unsigned Files = 0;
    std::error_code Failure;
    for (sys::fs::recursive_directory_iterator Entry(source(Folder), Failure),
         End;
         Entry != End; Entry.increment(Failure)) {
      const std::string Text = contents(Entry->path());
      if (!StringRef(Entry->path()).ends_with(".cu") ||
          (!hasToolkit() && (StringRef(Text).contains("<cub/") ||
                             StringRef(Text).contains("<cuda/"))))
        continue;
      ++Files;
      const std::string Name =
          (sys::path::filename(sys::path::parent_path(Entry->path())) + "/" +
           sys::path::filename(Entry->path()))
              .str();
      Places Marked, Reported;
      const SmallVector<StringRef> Lines = to_vector(split(Text, '\n'));
      for (const StringRef Check : split(Lines[0].split("check: ").second, ' '))
        for (const auto [Index, Line] : enumerate(Lines)) {
          const std::string Place =
              formatv("{0}:{1} {2}", Name, Index + 1, Check);
          if (Line.ends_with(("// expect: " + Check).str()))
            Marked.insert(Place);
          if (Found.contains(Place))
            Reported.insert(Place);
        }
      if (MarksAreAlternatives && !Reported.empty())
        EXPECT_THAT(Reported, testing::IsSubsetOf(Marked));
      else
        EXPECT_EQ(Reported, Marked);
    }
    EXPECT_GT(Files, 5U);
  }

  Outcome tidy(StringRef Options, StringRef File) const {
    write(".clang-tidy", ("CheckOptions: {" + Options + "}").str());
    return shell(("cuda-tidy --no-cache --cuda-path=none " + File).str());
  }
};

TEST_F(Checks, LabelledCases) {
  compare("test/checks/cases",
          findingsIn(shell("cuda-tidy --no-cache " +
                           forShell(source("test/checks/cases")))
                         .Out),
          true);
}

TEST_F(Checks, Idioms) {
  compare("test/checks/idioms",
          findingsIn(shell("cuda-tidy --no-cache " +
                           forShell(source("test/checks/idioms")))
                         .Out),
          false);
}

TEST_F(Checks, IdiomsThroughThePlugin) {
  if (!hasToolkit())
    GTEST_SKIP() << "stock clang-tidy needs a CUDA Toolkit";
  const Outcome Run =
      shell(plugin() + " -p " + forShell(built("kernels")) + " " +
            forShell(source("test/checks/idioms")) + "/*.cu");
  EXPECT_EQ(Run.Status, 0) << Run.Out << Run.Log;
  compare("test/checks/idioms", findingsIn(Run.Out), false);
}

TEST_F(Checks, PluginOnTheHostSideBesideOtherChecks) {
  write(
      "a.cu",
      "struct D { unsigned x; }; extern const __attribute__((device)) D "
      "threadIdx;\n"
      "__attribute__((device)) void __syncthreads();\n"
      "__attribute__((device)) int f(int n);\n"
      "__attribute__((global)) void k(int *p) {\n"
      "  if (threadIdx.x) __syncthreads();\n"
      "  if (threadIdx.x) __syncthreads(); // NOLINT(cuda-divergent-barrier)\n"
      "  p = 0; *p = f(3);\n}\n");
  const Outcome Run =
      shell(plugin() + " --checks=-*,cuda-*,modernize-use-nullptr a.cu -- "
                       "--cuda-host-only -nocudainc -nocudalib");
  EXPECT_THAT(Run.Out, HasSubstr("a.cu:5:20: warning: only threads 1-255 of "
                                 "256 reach this '__syncthreads'"));
  EXPECT_THAT(Run.Out, Not(HasSubstr("a.cu:6:")));
  EXPECT_THAT(Run.Out, HasSubstr("[modernize-use-nullptr]"));
  EXPECT_THAT(Run.Out, HasSubstr("remark: 'k' was not fully analysed: it calls "
                                 "'f', whose body is not in this"));
}

TEST_F(Checks, TheSpinFixCuresTheFinding) {
  write("a.cu", "__global__ void k(int *a, const unsigned *b) {\n  while (*a "
                "== 0) {}\n  while (b[1] < 3) {}\n}\n");
  shell("cuda-tidy --no-cache --cuda-path=none --fix a.cu");
  EXPECT_THAT(read("a.cu"), HasSubstr("while (*(volatile int *)a == 0)"));
  EXPECT_THAT(read("a.cu"),
              HasSubstr("while (*(const volatile unsigned int *)&b[1] < 3)"));
  EXPECT_EQ(tidy("", "a.cu").Status, 0);
}

TEST_F(Checks, ARaceNamesTheMemberOfAStructure) {
  write("a.cu", "struct Row { int count; float cells[8]; };\n"
                "__global__ void k(float *out) {\n"
                "  __shared__ Row rows[4];\n"
                "  rows[2].cells[3] = out[threadIdx.x];\n}\n"
                "void run(float *out) { k<<<1, 64>>>(out); }\n");
  EXPECT_THAT(tidy("", "a.cu").Out, HasSubstr("writes 'rows[2].cells[3]'"));
}

TEST_F(Checks, OneThreadIsSpokenOfInTheSingular) {
  write("a.cu",
        "__global__ void a() { if (!threadIdx.x) __syncthreads(); }\n"
        "__global__ void b() { if (threadIdx.x) return; __syncthreads(); }\n"
        "__global__ void c(int *p) {\n"
        "  if (!threadIdx.x) *p = __ballot_sync(~0u, *p);\n"
        "  __syncwarp();\n}\n");
  const std::string Out = tidy("", "a.cu").Out;
  EXPECT_THAT(Out, HasSubstr("only thread 0 of 256 reaches this"));
  EXPECT_THAT(Out, HasSubstr("(only thread 0 of 256 reaches it)"));
  EXPECT_THAT(Out, HasSubstr("(only lane 0 of warp 0 gets here)"));
}

TEST_F(Checks, EachOptionChangesTheOutcome) {
  const struct {
    const char *Check, *Option, *Body;
  } Trials[] = {
      {"cuda-divergent-barrier", "RequireWitness: true",
       "if (p[t]) __syncthreads();"},
      {"cuda-exit-before-barrier", "OnlyExitedSlotReads: true",
       "if (t > 9) return; __syncthreads();"},
      {"cuda-spin-wait", "ReportStaleCache: false",
       "while (!*p) __threadfence_block();"},
      {"cuda-shared-race", "TrustLockstep: true", "s[t] = t; p[t] = s[t ^ 1];"},
      {"cuda-warp-mask", "ReportActiveMask: false",
       "if (p[t]) p[t] = __shfl_down_sync(__activemask(), t, 1);"},
      {"cuda-clock-reorder", "ReportFreeToMove: false",
       "long a = clock64(); float x = sinf(*p); p[1] = clock64() - a; p[2] = "
       "x;"},
      {"cuda-uncoalesced-access", "MinSectorRatio: 4", "p[2 * t] = 0;"},
      {"cuda-uncoalesced-access", "ReportUnproven: true", "p[p[t]] = 0;"},
      {"cuda-bank-conflict", "MinPassRatio: 2", "s[2 * t] = 0;"},
      {"cuda-warp-unaligned-branch", "MinArmInstructions: 99",
       "p[t] = t % 2 ? sinf(*p) : logf(*p);"}};
  for (const auto &[Check, Option, Body] : Trials) {
    write("a.cu", formatv("__global__ void k(int *p) {{ __shared__ int s[512]; "
                          "const int t = threadIdx.x; {0} }",
                          Body)
                      .str());
    EXPECT_NE(
        StringRef(tidy("", "a.cu").Out).contains(Check),
        StringRef(tidy(formatv("{0}.{1}", Check, Option).str(), "a.cu").Out)
            .contains(Check))
        << Option;
  }
}

TEST_F(Checks, EachPageShowsAFlaggedAndAFixedExample) {
  static constexpr StringLiteral Names[] = {
#define CUDA_CHECK(Class, Name, Kind, Summary) Name,
#include "checks/Checks.def"
  };
  for (const StringRef Name : Names) {
    const std::string Page =
        contents(source(("docs/checks/" + Name + ".md").str()));
    for (const StringRef Section : {"Flagged", "Fixed"})
      write((Name + "." + Section + ".cu").str(),
            StringRef(Page)
                .split(("## " + Section).str())
                .second.split("```cuda\n")
                .second.split("```")
                .first);
  }
  const Outcome Run = tidy("", ".");
  EXPECT_THAT(Run.Log, HasSubstr("20 kernels analysed"));
  EXPECT_THAT(Run.Out, Not(HasSubstr(".Fixed.cu")));
  for (const StringRef Name : Names)
    EXPECT_THAT(Run.Out,
                testing::ContainsRegex(
                    (Name + "\\.Flagged\\.cu:[0-9:]+ warning: [^\n]*\\[" + Name)
                        .str()));
}

} // namespace
} // namespace cudatidy
