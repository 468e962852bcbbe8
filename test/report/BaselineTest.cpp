#include "MarkedProject.h"

using namespace llvm;
using namespace testing;

namespace cudatidy {
namespace {

const std::string Original =
    R"(__global__ void __launch_bounds__(64) k(int *a) {
  if (/*?*/ threadIdx.x < 10)
    /*!*/ __syncthreads();
  a[0] = f<g<int>>(1, 2) + /*!*/ a[i * 8];
}
)";

class Baselines : public MarkedProject {
protected:
  void SetUp() override {
    MarkedProject::SetUp();
    write("a.cu", Original);
    ASSERT_EQ(record().Status, 0);
  }
  Outcome record(const std::string &Path = ".") {
    return run({.Paths = {Path}, .WriteBaseline = "known.json"});
  }
  std::vector<std::string> fresh() {
    return places({.Baseline = "known.json"});
  }
};

TEST_F(Baselines, HideWhatTheyRecorded) {
  Outcome Result = run({.Baseline = "known.json"});
  EXPECT_EQ(Result.Status, 0);
  EXPECT_EQ(Result.Out, "");
  EXPECT_THAT(Result.Log, HasSubstr("hid 2 findings in the baseline"));
}

TEST_F(Baselines, HaveOneReadableLineForEachFinding) {
  EXPECT_THAT(
      read("known.json"),
      HasSubstr(
          R"x(    {"check":"cuda-divergent-barrier",)x"
          R"x("code":"__syncthreads()","context":"172bbbe4","file":"a.cu",)x"
          R"x("function":"k","hash":"a22cf30b03921e04"},)x"
          "\n"));
}

TEST_F(Baselines, SurviveReformattingAndDoNotChange) {
  std::string Before = read("known.json");
  write(
      "a.cu",
      "\xEF\xBB\xBF// caf\xE9\r\n#include <x>\r\nvoid other() {}\r\n"
      "__global__ void __launch_bounds__(64)\r\nk(int* a)\r\n{\r\n"
      "\tif(/*?*/threadIdx.x<10) {\r\n/*!*/__syncthreads ( ) ; // why\r\n}\r\n"
      "#pragma unroll\r\n"
      "a[0] = f<g<int> >(1,\r\n 2) +\r\n/*!*/ a[i*8];}");
  EXPECT_THAT(fresh(), IsEmpty());
  write("a.cu", "\n\n// moved\n" + Original);
  record();
  EXPECT_EQ(read("known.json"), Before);
}

TEST_F(Baselines, SurviveAnotherCheckoutAndItsLineEnds) {
  shell("mkdir ../other; cp a.cu ../other; sed 's/$/\\r/' known.json > "
        "../other/known.json");
  ASSERT_FALSE(sys::fs::set_current_path("../other"));
  EXPECT_THAT(places({}), SizeIs(2));
  EXPECT_THAT(fresh(), IsEmpty());
}

TEST_F(Baselines, FollowARenamedFileButNotACopy) {
  write("b.cu", Original);
  EXPECT_THAT(fresh(), ElementsAre("b.cu:3", "b.cu:4"));
  EXPECT_THAT(places({.Paths = {"b.cu"}, .Baseline = "known.json"}), SizeIs(2));
  shell("rm a.cu");
  EXPECT_THAT(fresh(), IsEmpty());
}

TEST_F(Baselines, LetAnIdenticalNewFaultThroughAtItsOwnLine) {
  std::string Source = Original;
  Source.insert(
      Source.find("  if"),
      "  if (/*?*/ threadIdx.x < 10) /*!*/ __syncthreads();\n  g();\n");
  write("a.cu", Source);
  EXPECT_THAT(fresh(), ElementsAre("a.cu:2"));
}

TEST_F(Baselines, DoNotTradeAnOldFaultForANewOne) {
  write("a.cu",
        "__global__ void k(int *a) { if (/*?*/ odd) /*!*/ __syncthreads(); }\n"
        "__global__ void __launch_bounds__(64) j(int *a) {\n"
        "  if (/*?*/ threadIdx.x < 10) /*!*/ __syncthreads(); }");
  EXPECT_THAT(fresh(), ElementsAre("a.cu:1", "a.cu:3"));
}

TEST_F(Baselines, ThatCannotBeReadAreNamedAndKept) {
  std::string Good = read("known.json"), Newer = Good;
  Newer.replace(Newer.find("\"version\": 1"), 12, "\"version\": 2");
  for (const auto &[Text, Cause] : std::map<std::string, std::string>{
           {Good.substr(0, Good.size() - 9), "damaged"},
           {Newer, "version 2, from a newer cuda-tidy"},
           {"{\n<<<<<<< HEAD\n", "merge conflict"},
           {std::string(100000, '['), "nests too deeply"},
           {R"({"format":"cuda-tidy-baseline","version":1,"findings":[{}]})",
            "findings[0].file"},
           {run({.Style = Format::JSON}).Out, "not a baseline"}}) {
    write("known.json", Text);
    for (const Outcome &Result : {run({.Baseline = "known.json"}), record()}) {
      EXPECT_EQ(Result.Status, 2);
      EXPECT_THAT(Result.Log, AllOf(HasSubstr("known.json"), HasSubstr(Cause)));
    }
    EXPECT_EQ(read("known.json"), Text);
  }
}

TEST_F(Baselines, LoseNothingThatARunDidNotSee) {
  std::string Before = read("known.json");
  write("a.cu", Original + "/*lost*/");
  EXPECT_THAT(record().Log, HasSubstr("no file could be analysed"));
  write("b.cu", "");
  EXPECT_THAT(record().Log, HasSubstr("keeping 2"));
  write("a.cu", Original);
  EXPECT_EQ(record("b.cu").Status, 0);
  EXPECT_THAT(run({.Part = Shard{1, 2}}, {.WriteBaseline = "known.json"}).Log,
              HasSubstr("shard"));
  EXPECT_EQ(read("known.json"), Before);
}

TEST_F(Baselines, DropWhatWasFixed) {
  write("a.cu", "void k() {}");
  EXPECT_THAT(record("a.cu").Log, HasSubstr("wrote 0 findings"));
  write("a.cu", Original);
  EXPECT_THAT(fresh(), SizeIs(2));
}

} // namespace
} // namespace cudatidy
