#include "Confirm/Program/ConfirmProgram.h"
#include "Confirm/Program/Marks.h"
#include "Support.h"

namespace cudatidy::confirm {

constexpr const char *Demo = "/home/me/project/a b/demo.cu";

TEST(Profile, CountsEachInstructionOnceForEachLaunch) {
  const Profile Read = parseProfile(recorded("profile.csv"));
  uint64_t Sectors = 0, Ideal = 0;
  // This line's source holds quotes and commas.
  for (const InstructionCounts &One : Read.at(Demo).at(5)) {
    Sectors += One.Sectors;
    Ideal += One.IdealSectors;
  }
  EXPECT_EQ(Sectors, 2 * 64U);
  EXPECT_EQ(Ideal, 2 * 8U);
}

TEST(Profile, RefusesAnotherLayout) {
  EXPECT_TRUE(mentions(
      errorOf([] { parseProfile(R"("Line No","Source","Executed")"); }),
      "no column"));
}

TEST(SanitizerLog, ReadsBothEndsOfARace) {
  const Complaints Read = parseSanitizerLog(recorded("racecheck.log"));
  EXPECT_EQ(Read.at(Demo).size(), 2U);
  EXPECT_EQ(Read.at(Demo).at(5).Kind, "Write access");
  EXPECT_EQ(Read.at(Demo).at(2).Kind, "Read access");
  EXPECT_EQ(Read.at(Demo).at(2).Count, 512U);
}

TEST(SanitizerLog, ReadsTheFormsInTheManual) {
  const Complaints Read = parseSanitizerLog(
      "========= WARNING: Race reported between Write access at k()+0xf0 in "
      "k.cu:40\r\n"
      "=========     and Read access at k()+0x280 in k.cu:46 [4 hazards]\r\n"
      "=========     and Write access at k()+0xf0 in k.cu:40 [3 hazards]\r\n"
      "the program says: and Read access at k()+0x1 in k.cu:1 [9 hazards]\n"
      " ========= Barrier error detected. Divergent thread(s) in block.\n"
      " =========     at [clone k(int *)] outlined()+0x11f0 in k.cu:42\n"
      " =========     by thread (32,0,0) in block (0,0,0)\n"
      " =========         Device Frame: k(int *)+0xe40 in k.cu:60\n"
      "========= Barrier error detected. Invalid arguments\n"
      "=========     at __cuda_sm70_warpsync+0x30\n"
      "=========     Device Frame:k(int *)+0x3c0 in k.cu:48\n"
      "=========     Host Frame: main [0x1] in k.cu:99\n");
  std::string Text;
  for (const auto &[Line, Report] : Read.at("k.cu"))
    Text += concat(Line, ' ', Report.Count, ' ', Report.Kind, '\n');
  EXPECT_EQ(
      Text,
      "40 7 Write access\n42 1 Divergent thread(s) in block\n46 4 Read "
      "access\n48 1 Invalid arguments\n60 1 Divergent thread(s) in block\n");
}

static std::vector<Finding> demoFindings() {
  const auto At = [](const char *Check, unsigned Line,
                     const char *Prediction = "{}") {
    return Finding{Check, "a b/demo.cu", Line, Json::parse(Prediction)};
  };
  return {At("cuda-spin-wait", 3),
          At("cuda-uncoalesced-access", 17),
          At("cuda-divergent-barrier", 17),
          At("cuda-shared-race", 10),
          At("cuda-uncoalesced-access", 5, R"({"access":"store"})"),
          At("cuda-uncoalesced-access", 6),
          At("cuda-warp-unaligned-branch", 12),
          At("cuda-bank-conflict", 10),
          At("cuda-uncoalesced-access", 5,
             R"({"access":"load","sectors":32,"idealSectors":4})"),
          At("cuda-warp-mask", 11),
          At("cuda-shared-race", 2)};
}

static std::string outline(const std::vector<Judgement> &Rows) {
  std::string Text;
  for (const Judgement &Row : Rows)
    Text += concat(nameOf(Row.Kind), ':', Row.Line, ' ');
  return Text;
}

TEST(Marks, ARaceInAHelperIsFoundThroughItsNotes) {
  const ToolOutputs Seen{parseProfile(recorded("profile.csv")),
                         parseSanitizerLog(recorded("racecheck.log"))};
  const auto AtCall = [](unsigned First, unsigned Second) {
    return Finding{
        "cuda-shared-race", Demo, 4, {}, {{Demo, First}, {Demo, Second}}};
  };
  EXPECT_EQ(outline(markFindings({AtCall(2, 5), AtCall(2, 21)}, Seen)),
            "confirmed:4 not-observed:4 ");
}

TEST(Marks, TheInstantiationOfThePredictedWidthIsShown) {
  const Profile Counted = {
      {Demo, {{1, {{"Store", 64, 1, 24, 8}, {"Store", 32, 1, 12, 4}}}}}};
  const Finding Claim{"cuda-uncoalesced-access", Demo, 1,
                      Json::parse(R"({"accessBytes":4})")};
  EXPECT_EQ(markFindings({Claim}, {Counted}).at(0).Shown.Text,
            "12 sectors a request against an ideal 4; 24 needless sectors");
}

/// Puts stand-ins for the two tools on PATH. They replay the recorded output.
class StandInTools : public testing::Test {
protected:
  void SetUp() override {
    setenv("PATH", concat(Folder.path().native(), ':', SearchPath).c_str(), 1);
    setenv("RECORDED", SOURCE_ROOT "/test/confirm/data", 1);
    install("ncu", R"(case $1 in --import) cat "$RECORDED/profile.csv" ;;
      *) while [ "$1" != --export ]; do shift; done; : > "$2"; shift 2; exec "$@" ;; esac)");
    install("compute-sanitizer",
            R"(tool=$2; while [ "$1" != --log-file ]; do shift; done
      cp "$RECORDED/$tool.log" "$2"; shift 2; exec "$@")");
  }
  void TearDown() override { setenv("PATH", SearchPath.c_str(), 1); }

  void install(const char *Name, const char *Script) {
    writeFile(Folder.path() / Name, concat("#!/bin/sh\n", Script, '\n'));
    permissions(Folder.path() / Name, std::filesystem::perms::owner_all);
  }
  Conclusion confirm(std::vector<std::string> Words) {
    return confirmProgram({std::move(Words)}, demoFindings(), {},
                          Folder.path());
  }

  const std::string SearchPath = getenv("PATH");
  const WorkFolder Folder;
};

TEST_F(StandInTools, FindingsAreMarkedAndRankedByWaste) {
  const Conclusion Result = confirm({"test", "a $b", "=", "a $b"});
  EXPECT_EQ(outline(Result.Rows),
            "confirmed:2 confirmed:11 confirmed:5 confirmed:10 confirmed:12 "
            "not-observed:10 not-observed:5 not-observed:6 not-executed:17 "
            "not-executed:17 not-run:3 ");
  EXPECT_EQ(Result.Rows[2].Shown.Text,
            "32 sectors a request against an ideal 4 (predicted 32 against 4); "
            "112 needless sectors");
  EXPECT_EQ(exitStatusOf(Result), 0);
}

TEST_F(StandInTools, AFailedProfilerIsAnErrorAndLosesNoOtherVerdict) {
  install("ncu", "echo ==ERROR== ERR_NVGPUCTRPERM; exit 1");
  const Conclusion Result = confirm({"true"});
  EXPECT_TRUE(outline(Result.Rows)
                  .starts_with("confirmed:2 confirmed:11 not-observed:17 "
                               "not-observed:10 not-run:"));
  ASSERT_EQ(Result.Errors.size(), 1U);
  EXPECT_TRUE(mentions(Result.Errors[0], "ERR_NVGPUCTRPERM"));
  EXPECT_EQ(exitStatusOf(Result), 2);
}

TEST_F(StandInTools, MissingLineInformationIsNotTakenForIdleCode) {
  install("ncu",
          R"(for word; do case $word in *.ncu-rep) : > "$word" ;; esac; done)");
  EXPECT_TRUE(mentions(confirm({"true"}).Errors.at(0), "nvcc -lineinfo"));
}

TEST_F(StandInTools, ASanitizerThatDidNotRunIsNotTakenForSilence) {
  install("compute-sanitizer", "exit 0");
  EXPECT_EQ(confirm({"true"}).Errors.size(), 2U);
}

TEST_F(StandInTools, AMissingProgramIsNamed) {
  EXPECT_EQ(errorOf([&] { confirm({"./absent"}); }),
            "./absent is not a program");
}

} // namespace cudatidy::confirm
