#include "Cuda/InlinePTX.h"
#include "gmock/gmock.h"
#include <random>

namespace cudatidy {
namespace {

Operation only(llvm::StringRef Text) {
  const auto Instructions = parsePTX(Text);
  EXPECT_EQ(Instructions.size(), 1U) << Text.str();
  return Instructions.empty() ? Operation() : Instructions[0].Meaning.What;
}

TEST(InlinePTX, TellsBarriersApart) {
  EXPECT_EQ(only("bar.sync 0;").Kind, Op::BlockBarrier);
  EXPECT_EQ(only("barrier.cta.sync.aligned %0; // bar.sync 1, 64;").Kind,
            Op::BlockBarrier);
  EXPECT_EQ(only("bar.sync 1, 128;").Kind, Op::OtherBarrier);
  EXPECT_EQ(only("bar.arrive 1, 128;").Kind, Op::OtherBarrier);
  EXPECT_EQ(only("bar.warp.sync 0xffffffff;").Kind, Op::WarpBarrier);
}

TEST(InlinePTX, ReadsRegistersAndOrderings) {
  EXPECT_EQ(only("mov.u32 %0, %%tid.y;").Axis, 1);
  EXPECT_EQ(only("mov.u64 %0, %globaltimer;").Kind, Op::Clock);
  EXPECT_EQ(only("ld.global.cg.u32 %0, [%1];").Order, Ordering::Hinted);
  EXPECT_EQ(only("ld.acquire.cta.u32 %0, [%1];").Reach, Scope::Block);
  const PTXInstruction Load = parsePTX(
      "{ .reg .pred p; L: @p ld.volatile.v2.f32 {%0, %1}, [%2 + 8]; }")[0];
  EXPECT_TRUE(Load.IsConditional);
  EXPECT_EQ(Load.Bytes, 8U);
  EXPECT_EQ(Load.Operands[2].Index, 2U);
  EXPECT_EQ(Load.Operands[2].Number, 8);
}

TEST(InlinePTX, TakesAnyText) {
  static constexpr const char *Pieces[] = {
      "bar", "ld",    "mov",   "shfl",
      ".",   ".sync", ".v4",   ".b999999999999",
      "%",   "%0",    "%%tid", "%99999999999",
      ",",   ";",     " ",     "[",
      "]",   "{",     "}",     "@",
      ":",   "//",    "/*",    "\n",
      "-",   "\xff"};
  for (unsigned Seed = 0; Seed < 5000; ++Seed) {
    std::mt19937 Random(Seed);
    std::string Text;
    for (unsigned Count = Random() % 24; Count; --Count)
      Text += Pieces[Random() % std::size(Pieces)];
    const auto Instructions = parsePTX(Text);
    ASSERT_LE(Instructions.size(), llvm::count(Text, ';') + 1U) << Text;
    for (const PTXInstruction &Each : Instructions)
      ASSERT_LE(Each.Bytes, 64U) << Text;
  }
}

} // namespace
} // namespace cudatidy
