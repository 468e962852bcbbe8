#include "Analysed.h"
#include "gmock/gmock.h"

namespace cudatidy {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

TEST(Printer, ShowsDependenceAndForms) {
  const Analysed Model(R"(__global__ void k(float *out, int n) {
  const int id = blockIdx.x * blockDim.x + threadIdx.x;
  const int base = id - threadIdx.x;
  const int warp = id / 32;
  int never_set;
  for (int i = id; i < n; i += 128)
    out[i * n + never_set] = 0;
}
void host(float *out, int n) { k<<<n, 64>>>(out, n); })");
  EXPECT_THAT(Model.Printed, HasSubstr("block (64, 1, 1)\n"));
  EXPECT_THAT(
      Model.Printed,
      HasSubstr("2:13 id: per-thread by x = 64*blockIdx.x + threadIdx.x\n"));
  EXPECT_THAT(Model.Printed, HasSubstr("3:13 base: uniform = 64*blockIdx.x\n"));
  EXPECT_THAT(Model.Printed,
              HasSubstr("4:13 warp: per-warp by x = 2*blockIdx.x + {0,"));
  EXPECT_THAT(Model.Printed, HasSubstr("5:7 never_set: unknown\n"));
  EXPECT_THAT(Model.Printed, HasSubstr("condition 'i < n': per-thread by x\n"));
}

TEST(Witness, NamesTheThreadsAndTheBlock) {
  const Analysed Model(R"(__global__ void k(int n) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row < n) __syncthreads();
}
void host() { k<<<8, 128>>>(906); })");
  ASSERT_THAT(Model.Found.Barriers, SizeIs(1));
  const BarrierFact &Barrier = Model.Found.Barriers[0];
  EXPECT_EQ(Barrier.Reaching->Threads.str(), "0-9");
  EXPECT_EQ(Barrier.Reaching->BlockIndex, 7);
  ASSERT_THAT(Barrier.Cause, SizeIs(2));
  EXPECT_EQ(Barrier.Cause[0].From, "'row'");
  EXPECT_EQ(Barrier.Cause[1].From, "'threadIdx.x'");
}

TEST(Witness, TellsAnExitedSlotFromAReleasedBarrier) {
  const auto Reading = [](const std::string &Slot) {
    return Analysed("__global__ void k(int *out) { __shared__ int s[64]; if "
                    "(threadIdx.x >= 40) return; s[threadIdx.x] = 1;"
                    "__syncthreads(); out[threadIdx.x] = s[" +
                    Slot + "]; } void host(int *p) { k<<<1, 64>>>(p); }")
        .Found.Barriers.at(0);
  };
  EXPECT_TRUE(Reading("threadIdx.x + 1").ExitedSlotRead.isValid());
  EXPECT_TRUE(Reading("threadIdx.x").IsReleased);
  EXPECT_FALSE(Reading("threadIdx.x / 2").ExitedSlotRead.isValid());
}

TEST(Errors, ABrokenGuardMayAdmitOneLane) {
  const Analysed Model("__global__ void k(int *p) { if (threadId.q == 0) "
                       "p[threadIdx.x * 64] = 0; }");
  EXPECT_THAT(Model.Found.GlobalAccesses, IsEmpty());
}

TEST(Coverage, FollowsAConstexprFunctionPointer) {
  const Analysed Model(R"(__device__ void wait() { __syncthreads(); }
constexpr auto pick() { return &wait; }
__global__ void k() { constexpr auto f = pick(); if (threadIdx.x) f(); })");
  EXPECT_THAT(Model.Found.Barriers, SizeIs(1));
  EXPECT_EQ(Model.Coverage.at(0).Gap, "");
}

TEST(Coverage, AnIndirectCallReachesWhateverFits) {
  const Analysed Model(R"(struct Shape { __device__ virtual int step() = 0; };
struct Quiet : Shape { __device__ int step() override { return 1; } };
struct Waits : Shape { __device__ int step() override { __syncthreads(); return 2; } };
__device__ void wait(int) { __syncthreads(); }
__device__ void (*table[])(int) = {wait};
__global__ void k(Shape *shape, int n) {
  if (threadIdx.x) shape->step();
  if (threadIdx.x) table[n](3);
  if (shape->step()) __syncthreads();
}
__global__ void blind(void (*f)(float)) { f(1); })");
  EXPECT_THAT(Model.Found.Barriers, SizeIs(2));
  EXPECT_EQ(Model.Coverage.at(0).Gap, "");
  EXPECT_EQ(Model.Coverage.at(1).Gap, "it calls through a function pointer");
}

TEST(Lowering, CodeBehindAGuardThatAlwaysTrapsIsDead) {
  const auto With = [](const std::string &Supported) {
    return Analysed("struct Config { bool supported; }; __device__ Config "
                    "get() { return {" +
                    Supported +
                    "}; }"
                    "__global__ void k() { if (!get().supported) "
                    "__builtin_trap(); if (threadIdx.x) __syncthreads(); }")
        .Found.Barriers;
  };
  EXPECT_THAT(With("false"), IsEmpty());
  EXPECT_THAT(With("true"), SizeIs(1));
}

TEST(Coverage, RecursionIsAGapAfterItsSecondCall) {
  const Analysed Model(
      R"(__device__ void f(int n) { __syncthreads(); if (threadIdx.x < n) f(n / 2); }
__global__ void k(int n) { f(n); })");
  EXPECT_EQ(Model.Coverage.at(0).Gap, "it calls 'f', which is recursive");
  EXPECT_THAT(Model.Found.Barriers, SizeIs(1));
}

TEST(Coverage, ExponentialInliningStopsAtTheBudget) {
  const Analysed Model(
      R"(template <int N> __device__ int f(int x) { return f<N - 1>(x) ^ f<N - 1>(x + 1); }
template <> __device__ int f<0>(int x) { return x; }
__global__ void k(int *p) { *p = f<60>(threadIdx.x); })");
  EXPECT_THAT(Model.Coverage.at(0).Gap, HasSubstr("past the inlining budget"));
}

TEST(Coverage, ACallThatComputesOnlyATypeCostsNothing) {
  const Analysed Model(R"(struct Empty {};
template <int N> __device__ constexpr Empty f(const int &x) { f<N - 1>(x); return f<N - 1>(x); }
template <> __device__ constexpr Empty f<0>(const int &x) { return x ? Empty() : Empty(); }
__global__ void k(int n) { f<60>(n); })");
  EXPECT_EQ(Model.Coverage.at(0).Gap, "");
}

TEST(Errors, ABrokenBlockShapeIsUnknown) {
  EXPECT_THAT(Analysed("__global__ void k() {} void host() { dim3 block(WIDTH, "
                       "HEIGHT); k<<<block.x, block>>>(); }")
                  .Printed,
              HasSubstr("assumed"));
}

TEST(Coverage, AbsurdNestingIsLost) {
  std::string Sum = "n";
  for (unsigned Count = 0; Count < 3000; ++Count)
    Sum += " + n";
  const Analysed Model("__global__ void k(int *p, int n) { *p = " + Sum +
                       "; }");
  EXPECT_THAT(Model.Coverage.at(0).Gap, HasSubstr("levels deep"));
  EXPECT_TRUE(Model.Coverage.at(0).Lost);
}

TEST(Coverage, AnUnseenBodyIsAGap) {
  const Analysed Model("__device__ void f(); __global__ void k() { f(); }");
  EXPECT_THAT(Model.Coverage.at(0).Gap,
              HasSubstr("'f', whose body is not in this translation unit"));
}

TEST(Errors, CostOnlyWhatDependsOnThem) {
  const Analysed Model(R"(__global__ void k(int *p) {
  int t = threadIdx.x;
  p[t] = missing(t + 1);
  if (unheard_of(threadIdx.x)) __syncthreads();
  if (t < 3) __syncthreads();
})");
  ASSERT_THAT(Model.Found.Barriers, SizeIs(1));
  EXPECT_EQ(Model.lineOf(Model.Found.Barriers[0].Loc), 5U);
  EXPECT_THAT(Model.Coverage.at(0).Gap,
              HasSubstr("line 3: use of undeclared identifier 'missing'"));
}

TEST(Errors, ADroppedStatementRaisesNoAlarm) {
  const Analysed Model(R"(__global__ void k(int *p) {
  __shared__ int s[64];
  int t = threadIdx.x;
  s[threadIdx.x] = 1;
  __syncthreads(;
  *p = s[threadIdx.x ^ 1];
  t = ;
  if (t) __syncthreads();
})");
  EXPECT_THAT(Model.Found.Races, IsEmpty());
  EXPECT_THAT(Model.Found.Barriers, IsEmpty());
}

} // namespace
} // namespace cudatidy
