#include "EditedProject.h"

using namespace llvm;
using namespace testing;

namespace cudatidy {
namespace {

class Findings : public EditedProject {
protected:
  void SetUp() override {
    EditedProject::SetUp();
    useNoToolkit();
  }

  /// \p Text after the first quick fix that is offered for \p Diagnostic.
  std::string quickFixed(StringRef Name, std::string Text,
                         const json::Value &Diagnostic) {
    const json::Value Actions = editor().request(
        "textDocument/codeAction", path(Name),
        {{"range", *Diagnostic.getAsObject()->get("range")},
         {"context", json::Object{{"diagnostics", json::Array{Diagnostic}}}}});
    EXPECT_EQ(at(Actions, "0/kind"), "quickfix");
    const json::Value Changes = parsed(at(Actions, "0/edit/changes"));
    const auto OffsetOf = [&](const json::Value &Edit, StringRef End) {
      size_t Offset = 0;
      for (unsigned Line = ordinal(Edit, End + "/line"); Line > 1; --Line)
        Offset = Text.find('\n', Offset) + 1;
      return Offset + ordinal(Edit, End + "/character") - 1;
    };
    for (const json::Value &Edit : reverse(*Changes.getAsObject()->getArray(
             LanguageClient::uriOf(path(Name))))) {
      const size_t Start = OffsetOf(Edit, "range/start");
      Text.replace(Start, OffsetOf(Edit, "range/end") - Start,
                   at(Edit, "newText"));
    }
    return Text;
  }

  static Texts notesOf(const json::Value &Diagnostic) {
    Texts Notes;
    for (const json::Value &Note :
         *Diagnostic.getAsObject()->getArray("relatedInformation"))
      Notes.push_back(formatv(
          "{0}:{1}: {2}", sys::path::filename(at(Note, "location/uri")),
          ordinal(Note, "location/range/start/line"), at(Note, "message")));
    return Notes;
  }
};

constexpr StringLiteral Racy = "__global__ void flip(int *out) {\n"
                               "  __shared__ int tile[128];\n"
                               "  tile[threadIdx.x] = out[threadIdx.x];\n"
                               "  out[threadIdx.x] = tile[127 - threadIdx.x];\n"
                               "}\n"
                               "void run(int *p) { flip<<<1, 128>>>(p); }\n";

TEST_F(Findings, AppearWithNotesAndClearAfterAnEdit) {
  write("step.cu", DivergentKernel);
  const json::Array Shown = open("step.cu");
  ASSERT_THAT(brief(Shown), ElementsAre(DivergentFinding));
  EXPECT_EQ(at(Shown[0], "severity"), "2");
  EXPECT_EQ(at(Shown[0], "codeDescription"), "(absent)");
  EXPECT_THAT(at(Shown[0], "message"), HasSubstr("threads 0-9"));
  EXPECT_THAT(notesOf(Shown[0]),
              Contains(AllOf(StartsWith("step.cu:2"), HasSubstr("threadIdx"))));
  EXPECT_THAT(brief(type("step.cu", "__global__ void step(int *out) {\n"
                                    "  __syncthreads();\n}\n")),
              IsEmpty());
  EXPECT_THAT(brief(open("step.cu")), ElementsAre(DivergentFinding));
}

TEST_F(Findings, ClearAfterTheirQuickFix) {
  write("flip.cu", Racy);
  const json::Array Shown = open("flip.cu");
  ASSERT_THAT(brief(Shown), ElementsAre("4:cuda-shared-race"));
  const std::string Fixed = quickFixed("flip.cu", Racy.str(), Shown[0]);
  EXPECT_THAT(Fixed, HasSubstr("\n  __syncthreads();\n  out["));
  EXPECT_THAT(brief(type("flip.cu", Fixed)), IsEmpty());
}

TEST_F(Findings, AppearInAFileThatWasNeverSaved) {
  EXPECT_THAT(brief(type("new.cu", DivergentKernel)),
              ElementsAre(DivergentFinding));
}

TEST_F(Findings, SurviveAByteOrderMarkAndWindowsLineEnds) {
  EXPECT_THAT(check("step.cu", "\xEF\xBB\xBF__global__ void step() {\r\n"
                               "  if (threadIdx.x < 10) // \xE9\r\n"
                               "    __syncthreads();\r\n}\r\n"),
              ElementsAre(DivergentFinding));
}

TEST_F(Findings, SeeABarrierInAHeadersHelper) {
  write("meet.cuh", "__device__ inline void meet() { __syncthreads(); }\n"
                    "template <int> __device__ void all() { meet(); }\n");
  EXPECT_THAT(check("step.cu", "#include \"meet.cuh\"\n"
                               "__global__ void step() {\n"
                               "  if (threadIdx.x < 10) all<1>();\n}\n"),
              ElementsAre(DivergentFinding));
}

TEST_F(Findings, SeeALaunchAndAClockInAHeadersHelpers) {
  write("bench.cuh", "__global__ void work() {}\n"
                     "inline void start() { work<<<1, 32>>>(); }\n"
                     "inline long now() { return clock(); }\n");
  EXPECT_THAT(check("bench.cu", "#include \"bench.cuh\"\n"
                                "long cost() {\n  long begin = now();\n"
                                "  start();\n  return now() - begin;\n}\n"),
              ElementsAre("5:cuda-unsynchronized-timing"));
}

TEST_F(Findings, AppearInATemplateOfAHeaderThatIsOpenAlone) {
  EXPECT_THAT(check("step.cuh", "template <class T> " + DivergentKernel.str()),
              ElementsAre(DivergentFinding));
  EXPECT_THAT(check("step.h", "static " + DivergentKernel.str()),
              ElementsAre(DivergentFinding));
}

TEST_F(Findings, OfAHeadersKernelAppearAtItsLaunchUnlessSuppressed) {
  write("step.cuh", DivergentKernel);
  write("main.cu", "#include \"step.cuh\"\n"
                   "void run() { step<<<1, 64>>>(nullptr); }\n");
  const json::Array Shown = open("main.cu");
  ASSERT_THAT(brief(Shown), ElementsAre("2:cuda-divergent-barrier"));
  EXPECT_THAT(notesOf(Shown[0]), Contains(StartsWith("step.cuh:3")));

  write("step.cuh", "// NOLINTBEGIN(cuda-*)\n" + DivergentKernel.str() +
                        "// NOLINTEND(cuda-*)\n");
  EXPECT_THAT(brief(open("main.cu")), IsEmpty());
}

TEST_F(Findings, DoNotTrustAHeadersHelperThatHasErrors) {
  write("meet.cuh", "__device__ inline void meet() { __syncthreads( }\n");
  std::string Text = "#include \"meet.cuh\"\n" + Racy.str();
  Text.insert(Text.find("  out[threadIdx.x] ="), "  meet();\n");
  EXPECT_THAT(check("flip.cu", Text), Each(Not(HasSubstr("cuda-shared-race"))));
}

TEST_F(Findings, DoNotRestOnASuggestedName) {
  write("step.cu", "__global__ void step(int limit) {\n"
                   "  int counter = threadIdx.x;\n"
                   "  if (counte < 10) __syncthreads();\n}\n");
  const json::Array Shown = open("step.cu");
  ASSERT_THAT(brief(Shown), ElementsAre("3:undeclared_var_use_suggest"));
  EXPECT_THAT(
      brief(type("step.cu", quickFixed("step.cu", read("step.cu"), Shown[0]))),
      ElementsAre(DivergentFinding));
}

TEST_F(Findings, ComeFromASampleOfManyInstantiationsAndSaySo) {
  std::string Text =
      "template <int Rows, int Limit> __global__ void k() {\n  if (Limit == 7 "
      "&& threadIdx.x < 10) __syncthreads();\n}\nvoid host() {\n";
  for (unsigned Each = 0; Each < 64; ++Each)
    Text += formatv("  k<{0}, {1}><<<1, 64>>>();\n", Each / 8, Each % 8);
  write("many.cu", Text + "}\n");
  const json::Array Shown = open("many.cu");
  ASSERT_THAT(brief(Shown), UnorderedElementsAre("1:cuda-tidy-coverage",
                                                 "2:cuda-divergent-barrier"));
  EXPECT_THAT(formatv("{0}", json::Value(json::Array(Shown))).str(),
              HasSubstr("8 of its 64 instantiations"));
}

TEST_F(Findings, SayThatAKernelWasNotFullyAnalysed) {
  write("deep.cu", "__device__ int down(int n);\n"
                   "__global__ void deep(int *out) { *out = down(*out); }\n");
  const json::Array Shown = open("deep.cu");
  ASSERT_THAT(brief(Shown), ElementsAre("2:cuda-tidy-coverage"));
  EXPECT_EQ(at(Shown[0], "severity"), "3");
  EXPECT_THAT(at(Shown[0], "message"),
              AllOf(StartsWith("'deep' was not fully analysed"),
                    Not(HasSubstr("[cuda"))));
}

TEST_F(Findings, ObeyNolint) {
  EXPECT_THAT(check("step.cu", "__global__ void step() {\n"
                               "  if (threadIdx.x < 10)\n"
                               "    __syncthreads(); // NOLINT(cuda-div*)\n}"),
              IsEmpty());
}

TEST_F(Findings, ObeyClangTidyFiles) {
  write("off/.clang-tidy", "Checks: -cuda-divergent-barrier");
  EXPECT_THAT(check("off/step.cu", DivergentKernel), IsEmpty());
  EXPECT_THAT(check("off/flip.cu", Racy), ElementsAre("4:cuda-shared-race"));

  write("other/.clang-tidy", "Checks: -*,modernize-use-nullptr");
  EXPECT_THAT(
      check("other/step.cu", DivergentKernel.str() + "int *none = 0;"),
      UnorderedElementsAre(DivergentFinding, "5:modernize-use-nullptr"));

  write("strict/.clang-tidy", "WarningsAsErrors: cuda-*\nExtraArgs: [-DN=10]");
  write("strict/step.cu", DivergentKernel.str() + "static_assert(N == 10);");
  const json::Array Shown = open("strict/step.cu");
  ASSERT_THAT(brief(Shown), ElementsAre(DivergentFinding));
  EXPECT_EQ(at(Shown[0], "severity"), "1");
}

TEST_F(Findings, ObeyCheckOptions) {
  constexpr StringLiteral Strided =
      "__global__ void clear(float *out) { out[2 * threadIdx.x] = 0; }";
  EXPECT_THAT(check("clear.cu", Strided),
              ElementsAre("1:cuda-uncoalesced-access"));
  write("lax/.clang-tidy",
        "CheckOptions:\n  cuda-uncoalesced-access.MinSectorRatio: 4");
  EXPECT_THAT(check("lax/clear.cu", Strided), IsEmpty());
}

TEST_F(Findings, ObeyClangdFiles) {
  write(".clang-tidy", "Checks: -*,bugprone-*");
  write("one/.clangd", "Diagnostics: {ClangTidy: {Remove: cuda-divergent-*}}");
  EXPECT_THAT(check("one/step.cu", DivergentKernel), IsEmpty());
  EXPECT_THAT(check("one/flip.cu", Racy), ElementsAre("4:cuda-shared-race"));
  write("all/.clangd", "Diagnostics: {ClangTidy: {Remove: '*'}}");
  EXPECT_THAT(check("all/step.cu", DivergentKernel), IsEmpty());
  write("hid/.clangd", "Diagnostics: {Suppress: cuda-divergent-barrier}");
  EXPECT_THAT(check("hid/step.cu", DivergentKernel), IsEmpty());
}

} // namespace
} // namespace cudatidy
