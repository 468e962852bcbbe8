#include "Confirm/Suite/Instrument.h"
#include "Confirm/Suite/Sass.h"
#include "Confirm/Suite/Trace.h"
#include "Support.h"

namespace cudatidy::confirm {

constexpr const char *Module = R"(.version 9.0
.extern .func  (.param .b32 func_retval0) vprintf
(
	.param .b64 vprintf_param_0
)
;
.func  (.param .b32 func_retval0) cudaTidyProbeEntry(
	.param .b32 p
)
{
	bar.sync 	1;
	ret;
}
.visible .entry kernel(
	.param .u64 kernel_param_0
)
{
	.reg .b32 	%r<9>;
	.loc	1 4 2
	ld.global.nc.v4.f32 	{%f1, %f2, %f3, %f4}, [%rd1+-16];
	st.volatile.shared.u16 	[%r2], %rs1;
	ld.f64 	%fd1, [%rd2];
	@!%p1 bra 	$L__BB0_2;
	.loc	1 9 4
	.loc	1 2 7, function_name $L__info_string0, inlined_at 1 9 4
	.loc	2 98 3, function_name $L__info_string1, inlined_at 1 2 7
	barrier.sync 	0;
$L__BB0_2:
	.loc	1 11 2
	// begin inline asm
	{ .reg .pred p; shfl.sync.down.b32 %r3|p, %r4, 1, 31, 0xffff; bar.sync 1, 64; }
	// end inline asm
	ret;
}
	.file	1 "/suite/caf\303\251 pair.cu"
	.file	2 "/cuda/intrinsics.hpp"
)";

static InstrumentedPtx instrumented(Watch What) {
  return instrument(Module, {{"/suite/café pair.cu", What}});
}

static std::string sitesOf(Watch What) {
  std::string Text;
  for (const Site &Here : instrumented(What).Sites) {
    Text += concat(Here.Opcode, '/', Here.Bytes);
    for (const unsigned Line : Here.Lines)
      Text += concat(':', Line);
    Text += ' ';
  }
  return Text;
}

TEST(Instrument, TracesWhatIsWatchedWithItsCallPath) {
  const std::string Waits =
      "barrier.sync/0:2:9 shfl.sync.down.b32/0:11 bar.sync/0:11 ";
  EXPECT_EQ(sitesOf(Watch::Nothing), Waits);
  EXPECT_EQ(sitesOf(Watch::GlobalMemory),
            "ld.global.nc.v4.f32/16:4 ld.f64/8:4 " + Waits);
  EXPECT_EQ(sitesOf(Watch::SharedMemory),
            "st.volatile.shared.u16/2:4 ld.f64/8:4 " + Waits);
  EXPECT_EQ(sitesOf(Watch::Branches), "bra/0:4 " + Waits);
}

TEST(Instrument, LeavesNothingThatCanWaitForever) {
  const InstrumentedPtx Result = instrumented(Watch::Nothing);
  const std::string_view Kernel = after(Result.Text, ".entry kernel");
  EXPECT_FALSE(Kernel.contains("barrier.sync"));
  EXPECT_FALSE(Kernel.contains("bar.sync"));
  EXPECT_TRUE(
      mentions(Kernel, "shfl.sync.down.b32 %r3|p, %r4, 1, 31, %ctValue;"));
  EXPECT_EQ(Result.Sites.back().Kind, SiteKind::Unsupported);
  EXPECT_LT(Kernel.find("cudaTidyProbeEntry"), Kernel.find("ld.global"));
  EXPECT_TRUE(mentions(after(Kernel, "end inline asm"), "cudaTidyProbeExit"));
  EXPECT_TRUE(mentions(Result.Text, "{\n\tbar.sync \t1;\n\tret;\n}"));
}

TEST(Sass, TellsAHoistedLoadFromARepeatedOne) {
  const std::vector<SassLoad> Loads = loadsFrom("/é.cu", R"(
	//## File "/\303\251.cu", line 8
        /*0010*/                   LDS R0, [UR4] ;
        /*0020*/               @P0 BRA `(.L_x_1) ;
.L_x_0:
	//## File "/cuda/ldg.hpp", line 134 inlined at "/\303\251.cu", line 9
	//## File "/\303\251.cu", line 9
        /*0030*/                   LDG.E.CONSTANT R0, desc[UR4][R6.64] ;
	//## File "/other.cu", line 9
        /*0040*/                   LDG.E R1, desc[UR4][R6.64] ;
        /*0050*/              @!P0 BRA P1, `(.L_x_0) ;
.L_x_1:
)");
  ASSERT_EQ(Loads.size(), 2U);
  EXPECT_EQ(Loads[0].Space, "shared");
  EXPECT_FALSE(Loads[0].InLoop);
  EXPECT_EQ(Loads[1].Lines, std::vector<unsigned>{9});
  EXPECT_TRUE(Loads[1].InLoop);
}

TEST(Recording, IsCheckedBeforeUse) {
  const auto BytesOf = [](uint64_t Count, const Event &Seen) {
    const Summary Head{Count};
    return std::string(reinterpret_cast<const char *>(&Head), sizeof Head)
        .append(reinterpret_cast<const char *>(&Seen), sizeof Seen);
  };
  const Event Seen{{1, 64, 0}, 5, 2, 7, {4, 2, 1}};
  const Recording Read = parseRecording(BytesOf(1, Seen), 2);
  EXPECT_EQ(Read.Blocks.at(0).Index, 2U);
  EXPECT_EQ(Read.Blocks.at(0).Threads.at(7).at(0).Value, 64U);
  EXPECT_TRUE(mentions(errorOf([&] { parseRecording(BytesOf(1, Seen), 1); }),
                       "damaged"));
  EXPECT_TRUE(mentions(errorOf([&] { parseRecording(BytesOf(2, Seen), 2); }),
                       "cut short"));
  EXPECT_TRUE(mentions(
      errorOf([&] { parseRecording(BytesOf(MostEvents + 1, Seen), 2); }),
      "less work"));
}

} // namespace cudatidy::confirm
