// Verdicts on made-up traces, so that each way to fail is shown without a GPU.

#include "Confirm/Oracles/MemoryCost.h"
#include "Confirm/Suite/Judge.h"
#include "Support.h"

namespace cudatidy::confirm {

namespace {

using enum SiteKind;

// Each site's index is its line.
enum Line : uint32_t {
  Sync = 1,
  OtherSync,
  Read,
  Write,
  Add,
  WarpSync,
  Shuffle,
  If,
  Loop
};

class Oracles : public testing::Test {
protected:
  using Program = std::function<std::vector<Step>(uint32_t Thread)>;

  void trace(std::string_view Check, const Program &Faulty,
             const Program &Fixed) {
    Subject.Test = oracleFor(Check);
    Measured = {sideOf(Faulty), sideOf(Fixed)};
  }

  void time(std::string_view Check, const Summary &Faulty,
            const Summary &Fixed) {
    Subject.Test = oracleFor(Check);
    Measured = {{.Native = Faulty}, {.Native = Fixed}};
  }

  /// The verdicts, in order, given one finding.
  std::string judge(unsigned At, const char *Prediction) {
    return verdicts({{"", "", At, Json::parse(Prediction)}});
  }

  std::string verdicts(const std::vector<Finding> &Claims) {
    Rows = judgePair(Subject, Measured, Claims);
    std::string Text;
    for (const Judgement &Row : Rows)
      Text += concat(Text.empty() ? "" : " ", nameOf(Row.Kind));
    return Text;
  }

  Side sideOf(const Program &StepsOf) const {
    BlockTrace Block{0, {64, 1, 1}};
    for (uint32_t Thread = 0; Thread < 64; ++Thread)
      Block.Threads.push_back(StepsOf(Thread));
    return {Sites, {Block}};
  }

  static std::vector<Step> only(bool Reaches, std::vector<Step> Steps) {
    return Reaches ? std::move(Steps) : std::vector<Step>();
  }
  static Program all(const std::vector<Step> &Steps) {
    return [Steps](uint32_t) { return Steps; };
  }
  static Program strided(uint32_t Bytes) {
    return [Bytes](uint32_t T) { return std::vector<Step>{{Read, T * Bytes}}; };
  }

  const std::vector<Site> Sites = {{},
                                   {Barrier, {Sync, 20}},
                                   {Barrier, {OtherSync}},
                                   {Load, {Read}, 4},
                                   {Store, {Write}, 4},
                                   {Atomic, {Add}, 4},
                                   {WarpBarrier, {WarpSync}},
                                   {ShuffleDown, {Shuffle}},
                                   {Branch, {If}}};
  Pair Subject{.Name = "pair.cu", .FaultyLine = 30, .FixedLine = 32};
  MeasuredPair Measured;
  std::vector<Judgement> Rows;
};

TEST_F(Oracles, AWrongPredictionIsRefuted) {
  trace("cuda-uncoalesced-access", strided(8), strided(4));
  EXPECT_EQ(
      judge(
          Read,
          R"({"sectors":8,"idealSectors":4,"access":"load","block":[64,1,1]})"),
      "confirmed clean");
  EXPECT_EQ(judge(Read, R"({"sectors":16})"), "refuted clean");
  EXPECT_TRUE(mentions(Rows[0].Shown.Text, "predicted sectors 16, measured 8"));
  EXPECT_EQ(judge(Read, R"({"access":"store"})"), "refuted clean");
  EXPECT_EQ(judge(Read, R"({"block":[32,2,1]})"), "refuted clean");
  EXPECT_EQ(judge(Read, R"({"block":[32,1,1],"blockAssumed":true})"),
            "confirmed clean");
}

TEST_F(Oracles, AnEffectWithNoFindingIsMissed) {
  trace("cuda-bank-conflict", strided(128), strided(132));
  EXPECT_EQ(judge(Read, R"({"passes":32,"idealPasses":1})"), "confirmed clean");
  EXPECT_EQ(verdicts({}), "missed clean");
  EXPECT_EQ(judge(Write, "{}"), "refuted missed clean");
}

TEST_F(Oracles, ConfirmedNeedsTheEffectOnOneSideOnly) {
  trace("cuda-uncoalesced-access", strided(8), strided(8));
  EXPECT_EQ(judge(Read, "{}"), "refuted");
  trace("cuda-uncoalesced-access", strided(4), strided(4));
  EXPECT_EQ(judge(Read, "{}"), "refuted clean");
  EXPECT_EQ(verdicts({}), "refuted clean");
}

TEST_F(Oracles, SkippedBarrier) {
  trace(
      "cuda-divergent-barrier",
      [](uint32_t T) { return only(T < 10, {{Sync}}); }, all({{Sync}}));
  EXPECT_EQ(judge(Sync, R"({"effect":"skipped","threads":[[0,9]]})"),
            "confirmed clean");
  EXPECT_EQ(judge(20, R"({"effect":"skipped"})"), "confirmed clean");
  EXPECT_EQ(judge(Sync, R"({"threads":[[0,10]]})"), "refuted clean");
  EXPECT_EQ(judge(Sync, R"({"threads":[[0,4294967295]]})"), "refuted clean");
  EXPECT_EQ(judge(Sync, R"({"effect":"trip-count"})"), "refuted clean");
}

TEST_F(Oracles, BarrierInALoop) {
  trace(
      "cuda-divergent-barrier",
      [](uint32_t T) { return std::vector<Step>(T < 44 ? 3 : 2, {Sync}); },
      all({{Sync}}));
  EXPECT_EQ(judge(Sync, R"({"effect":"trip-count","threads":[[0,43]]})"),
            "confirmed clean");
  EXPECT_EQ(judge(Sync, R"({"effect":"trip-count","threads":[[0,42]]})"),
            "refuted clean");
}

TEST_F(Oracles, OnlyShapesThatCannotDeadlockRunAsCompiled) {
  EXPECT_TRUE(isSafeUninstrumented(
      sideOf([](uint32_t T) { return only(T > 9, {{Sync}, {OtherSync}}); })));
  EXPECT_FALSE(isSafeUninstrumented(sideOf([](uint32_t T) {
    return std::vector<Step>{{T < 32 ? Sync : OtherSync}};
  })));
  EXPECT_FALSE(isSafeUninstrumented(sideOf(all({{WarpSync, 0xffff}}))));
}

TEST_F(Oracles, EarlyExit) {
  const auto Reading = [](uint32_t Offset) {
    return [Offset](uint32_t T) {
      return only(T < 50, {{Write, 4 * T}, {Sync}, {Read, 4 * (T + Offset)}});
    };
  };
  trace("cuda-exit-before-barrier", Reading(1), all({{Sync}}));
  EXPECT_EQ(judge(Sync, R"({"effect":"reads-exited-slot","threads":[[0,49]]})"),
            "confirmed clean");
  EXPECT_EQ(judge(Sync, R"({"effect":"released"})"), "refuted clean");
  trace("cuda-exit-before-barrier", Reading(0), all({{Sync}}));
  Measured.Faulty.Native = Measured.Fixed.Native = {.OutputHash = 7};
  EXPECT_EQ(judge(Sync, R"({"effect":"released"})"), "latent clean");
  EXPECT_EQ(judge(Sync, R"({"effect":"reads-exited-slot"})"), "refuted clean");
}

TEST_F(Oracles, Race) {
  const auto Exchange = [](Step Between, uint32_t Partner) {
    return [=](uint32_t T) {
      return std::vector<Step>{
          {Write, 4 * T}, Between, {Read, 4 * (T ^ Partner)}};
    };
  };
  trace("cuda-shared-race", Exchange({WarpSync, ~0U}, 32),
        Exchange({Sync}, 32));
  EXPECT_EQ(
      judge(
          Read,
          R"({"effect":"read-after-write","earlierThread":1,"laterThread":33})"),
      "confirmed clean");
  EXPECT_EQ(
      judge(
          Read,
          R"({"effect":"read-after-write","earlierThread":1,"laterThread":34})"),
      "refuted clean");
  EXPECT_EQ(judge(Read, R"({"effect":"write-after-write"})"), "refuted clean");
  trace("cuda-shared-race", Exchange({Shuffle, ~0U}, 1),
        Exchange({WarpSync, ~0U}, 1));
  EXPECT_EQ(judge(Read, "{}"), "confirmed clean");
  trace("cuda-shared-race", all({{Write, 0}}), all({{Add, 0}}));
  EXPECT_EQ(judge(Write, R"({"effect":"write-after-write"})"),
            "confirmed clean");
}

TEST_F(Oracles, Masks) {
  const auto Guarded = [](uint32_t Mask) {
    return [Mask](uint32_t T) {
      return T % 32 < 16 ? std::vector<Step>{{WarpSync, Mask}, {Sync}}
                         : std::vector<Step>{{Sync}};
    };
  };
  trace("cuda-warp-mask", Guarded(~0U), Guarded(0xffff));
  EXPECT_EQ(
      judge(WarpSync,
            R"({"effect":"absent-lane","mask":4294967295,"lanes":65535})"),
      "confirmed clean");
  EXPECT_EQ(judge(WarpSync, R"({"effect":"absent-lane","lanes":255})"),
            "refuted clean");
  EXPECT_EQ(judge(WarpSync, R"({"effect":"caller-omitted"})"), "refuted clean");

  // Lanes that only exit may be named. A width of 16 keeps the reads inside.
  const auto ShiftDown = [](uint32_t Clamp) {
    return [Clamp](uint32_t T) {
      return only(T < 16, {{Shuffle, ~0U, 1 | Clamp << 8}});
    };
  };
  trace("cuda-warp-mask", ShiftDown(31), ShiftDown(16 << 8 | 31));
  EXPECT_EQ(judge(Shuffle, R"({"effect":"absent-source"})"), "confirmed clean");
}

TEST_F(Oracles, Branch) {
  const auto Below = [](uint32_t Bound) {
    return [Bound](uint32_t T) { return std::vector<Step>{{If, T >= Bound}}; };
  };
  trace("cuda-warp-unaligned-branch", Below(10), Below(32));
  Measured.Faulty.Native = {.Milliseconds = 3};
  Measured.Fixed.Native = {.Milliseconds = 2};
  EXPECT_EQ(judge(If, R"({"threads":[[0,9]],"splitWarps":1,"warps":2})"),
            "confirmed clean");
  EXPECT_TRUE(mentions(Rows[0].Shown.Text,
                       "10 lanes to 22; 1.5x the time of its twin"));
  EXPECT_EQ(judge(If, R"({"threads":[[0,8]]})"), "refuted clean");
  EXPECT_EQ(judge(If, R"({"splitWarps":2})"), "refuted clean");
}

TEST_F(Oracles, SpinWait) {
  const Summary Saw{
      .Line = 15, .FlagWasRaised = 1, .Cycles = 100, .CycleLimit = 4000};
  time("cuda-spin-wait",
       {.Line = Loop, .FlagWasRaised = 1, .Cycles = 4001, .CycleLimit = 4000},
       Saw);
  Measured.Faulty.Loads = {{{Loop}, "global", true}};
  EXPECT_EQ(judge(Loop, R"({"effect":"stale","space":"global"})"),
            "confirmed clean");
  EXPECT_EQ(judge(Loop, R"({"effect":"hoisted"})"), "refuted clean");
  EXPECT_EQ(judge(Loop, R"({"space":"shared"})"), "refuted clean");
  Measured.Faulty.Native->FlagWasRaised = 0;
  EXPECT_TRUE(
      mentions(errorOf([&] { judge(Loop, "{}"); }), "nothing raised the flag"));
  Measured.Faulty.Native = Saw;
  EXPECT_EQ(judge(15, "{}"), "refuted clean");
}

TEST_F(Oracles, DeviceClock) {
  time("cuda-clock-reorder", {.Line = 9, .Cycles = 2},
       {.Line = 19, .Cycles = 1050});
  EXPECT_EQ(judge(9, R"({"effect":"deleted"})"), "confirmed clean");
  Measured.Faulty.Native->Cycles = 1100;
  EXPECT_EQ(judge(9, R"({"effect":"free-to-move"})"), "latent clean");
  EXPECT_EQ(judge(9, R"({"effect":"moves-out"})"), "refuted clean");
  Measured.Faulty.Native->Cycles = Measured.Fixed.Native->Cycles = 2;
  EXPECT_EQ(judge(9, R"({"effect":"deleted"})"), "refuted missed");
}

TEST_F(Oracles, HostClock) {
  time("cuda-unsynchronized-timing",
       {.Line = 9, .Seconds = 1e-5, .SecondsAfter = 4e-3},
       {.Line = 19, .Seconds = 4e-3, .SecondsAfter = 1e-6});
  EXPECT_EQ(judge(9, R"({"effect":"launch-only"})"), "confirmed clean");
  EXPECT_EQ(judge(19, R"({"effect":"launch-only"})"), "refuted missed clean");
}

TEST(MemoryCost, CountsSectorsAndPasses) {
  const auto CostOf = [](const CostUnit &Unit, unsigned Bytes, unsigned Stride,
                         unsigned Start = 0, uint32_t Lanes = ~0U) {
    std::array<uint32_t, WarpLanes> Addresses{};
    for (unsigned Lane = 0; Lane < WarpLanes; ++Lane)
      Addresses[Lane] = Start + Lane * Stride;
    const Cost Taken = Unit.Measure(Addresses, Lanes, Bytes);
    return concat(Taken.Actual, '/', Taken.Ideal);
  };
  EXPECT_EQ(CostOf(Sectors, 4, 4, 4), "5/4");
  EXPECT_EQ(CostOf(Sectors, 4, 0), "1/1");
  EXPECT_EQ(CostOf(Sectors, 8, 24), "24/8");
  EXPECT_EQ(CostOf(Sectors, 4, 128, 0, 0xff), "8/1");
  EXPECT_EQ(CostOf(Passes, 1, 1), "1/1");
  EXPECT_EQ(CostOf(Passes, 4, 0), "1/1");
  EXPECT_EQ(CostOf(Passes, 4, 32), "8/1");
  EXPECT_EQ(CostOf(Passes, 8, 128), "32/2");
  EXPECT_EQ(CostOf(Passes, 16, 64), "16/4");
}

} // namespace

} // namespace cudatidy::confirm
