#include "EditedProject.h"

using namespace llvm;
using namespace testing;

namespace cudatidy {
namespace {

/// What clangd does anyway.
class OtherFeatures : public EditedProject {
protected:
  void SetUp() override {
    EditedProject::SetUp();
    useNoToolkit();
  }

  static json::Object position(int Line, int Column) {
    return json::Object{{"line", Line - 1}, {"character", Column - 1}};
  }
  json::Value ask(StringRef Method, StringRef Name, int Line, int Column) {
    return editor().request(("textDocument/" + Method).str(), path(Name),
                            {{"position", position(Line, Column)}});
  }
};

TEST_F(OtherFeatures, WorkOnCpp) {
  write(".clang-tidy", "Checks: modernize-use-nullptr");
  writeDatabase({{"a.cpp", "g++ -Wall -DTILE=2"}});
  EXPECT_THAT(
      check("a.cpp", "#include <stddef.h>\n"
                     "int *none = 0;\n"
                     "size_t size() { int idle; return TILE * 3; }\n"
                     "int __CUDACC__, texture = size(), lost = missing;\n"),
      UnorderedElementsAre("2:modernize-use-nullptr", "3:-Wunused-variable",
                           "4:undeclared_var_use"));
  EXPECT_EQ(at(ask("definition", "a.cpp", 4, 28), "0/range/start/line"), "2");
}

TEST_F(OtherFeatures, IncludeTheDefaultChecksOfClangd) {
  EXPECT_THAT(check("a.cpp", "namespace n { int a; }\nusing n::a;\n"),
              ElementsAre("2:misc-unused-using-decls"));
}

TEST_F(OtherFeatures, WorkOnCuda) {
  EXPECT_THAT(check("a.cu", "__global__ void step(int *out) {\n"
                            "  auto lane = threadIdx.x % 32;\n"
                            "  lane == 3;\n"
                            "}\n"),
              ElementsAre("3:-Wunused-comparison"));
  EXPECT_THAT(at(ask("hover", "a.cu", 2, 9), "contents"),
              HasSubstr("unsigned int"));
  EXPECT_THAT(at(ask("completion", "a.cu", 2, 25), "items"),
              HasSubstr(R"("insertText":"z")"));
  const json::Value Actions = editor().request(
      "textDocument/codeAction", path("a.cu"),
      {{"range",
        json::Object{{"start", position(2, 3)}, {"end", position(2, 7)}}},
       {"context", json::Object{{"diagnostics", json::Array()}}}});
  EXPECT_THAT(at(Actions, "0/title"), HasSubstr("deduced type"));
}

TEST_F(OtherFeatures, JumpToACompatibilityHeaderThatExists) {
  EXPECT_THAT(check("a.cu", "void wait() { cudaThreadSynchronize(); }"),
              IsEmpty());
  const std::string Uri = at(ask("declaration", "a.cu", 1, 16), "0/uri");
  const StringRef InCache = StringRef(Uri).split("/cache/").second;
  EXPECT_THAT(read(("../cache/" + InCache).str()),
              HasSubstr("cudaThreadSynchronize"))
      << Uri;
}

TEST_F(OtherFeatures, NeedNoCacheFolder) {
  write("../cache", "a file in the way");
  EXPECT_THAT(check("step.cu", DivergentKernel), ElementsAre(DivergentFinding));
}

TEST_F(OtherFeatures, IndexAnNvccProjectInTheBackground) {
  Options = {"--background-index-priority=normal"};
  write("far.cu", "#if __CUDA_ARCH__ == 800\n"
                  "__global__ void farKernel() {}\n#endif\n");
  writeDatabase({{"a.cu", "nvcc"}, {"far.cu", "nvcc -arch=sm_80 -rdc=true"}});
  EXPECT_THAT(check("a.cu", "int near;"), IsEmpty());
  EXPECT_THAT(
      at(editor().request("workspace/symbol", "", {{"query", "farKernel"}}),
         "0/location/uri"),
      EndsWith("/far.cu"));
}

} // namespace
} // namespace cudatidy
