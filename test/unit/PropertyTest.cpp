// Random kernels, run thread by thread on the CPU and compared with the model.

#include "Analysed.h"
#include "RandomKernel.h"
#include "gmock/gmock.h"

namespace cudatidy {
namespace {

constexpr unsigned Seeds = 400;

std::string launch(const BlockShape &Shape, const std::string &Grid,
                   const std::string &Arguments) {
  return "}\nvoid host(unsigned *p, unsigned n) { k<<<" + Grid + ", dim3" +
         Shape.str() + ">>>(" + Arguments + "); }\n";
}

struct BarrierTrial {
  BarrierTrial(unsigned Seed, bool IsCorrect) {
    RandomKernel Kernel(Seed);
    const BlockShape Shape = Kernel.shape();
    Kernel.Source = "__global__ void k(const unsigned *in, unsigned n) {\n";
    const Action Body = Kernel.body(IsCorrect);
    Source = Kernel.Source + launch(Shape, "n + 3", "p, n");
    for (const unsigned Block : {0, 1, 2})
      for (const unsigned Argument : {0, 5, 41, 130})
        run(Body, Shape, Block, Argument);
    const Analysed Model(Source);
    EXPECT_EQ(Model.Errors, 0U) << Source;
    for (const BarrierFact &Each : Model.Found.Barriers)
      Reported.insert(Model.lineOf(Each.Loc));
    HasUnknownCondition = Model.Printed.contains("': unknown\n");
  }

  void run(const Action &Body, BlockShape Shape, unsigned Block,
           unsigned Argument) {
    std::vector<Thread> Threads;
    for (unsigned Index = 0; Index < Shape.threads(); ++Index)
      Body(Threads.emplace_back(Thread{Shape, Index, Block, Argument}));
    for (Thread &Each : Threads)
      for (auto [One, Other] :
           {std::pair(&Each, &Threads[0]), std::pair(&Threads[0], &Each)})
        for (const auto &[Line, Count] : One->Barriers)
          if (!Other->Barriers.contains(Line) || Other->Barriers[Line] != Count)
            Divergent.insert(Line);
  }

  std::string Source;
  std::set<unsigned> Divergent, Reported;
  bool HasUnknownCondition;
};

TEST(Property, NoDivergentBarrierIsMissedUnlessTheModelSaysUnknown) {
  size_t Faults = 0, Undecided = 0;
  for (unsigned Seed = 0; Seed < Seeds; ++Seed) {
    const BarrierTrial Trial(Seed, false);
    Faults += Trial.Divergent.size();
    if (Trial.HasUnknownCondition &&
        !std::ranges::includes(Trial.Reported, Trial.Divergent)) {
      ++Undecided;
      continue;
    }
    ASSERT_THAT(Trial.Reported, testing::IsSupersetOf(Trial.Divergent))
        << "seed " << Seed << "\n"
        << Trial.Source;
  }
  EXPECT_GT(Faults, Seeds / 4);
  EXPECT_LE(Undecided, Seeds / 100);
}

TEST(Property, NoAlarmOnAKernelThatIsUniformByConstruction) {
  for (unsigned Seed = 0; Seed < Seeds; ++Seed) {
    const BarrierTrial Trial(Seed, true);
    ASSERT_THAT(Trial.Divergent, testing::IsEmpty())
        << "the generator is wrong, seed " << Seed;
    ASSERT_THAT(Trial.Reported, testing::IsEmpty()) << "seed " << Seed << "\n"
                                                    << Trial.Source;
  }
}

TEST(Property, SectorCountsAreExact) {
  size_t Compared = 0;
  for (unsigned Seed = 0; Seed < Seeds; ++Seed) {
    RandomKernel Kernel(Seed);
    const BlockShape Shape = Kernel.shape();
    const Expression Index = Kernel.index(1 + Kernel.below(3));
    const unsigned Scale = 1 + Kernel.below(5);
    const unsigned Limit = 6 + Kernel.below(60);
    const unsigned Bytes = 1 << Kernel.below(4);
    const std::string Type = Bytes == 1   ? "char"
                             : Bytes == 2 ? "short"
                             : Bytes == 4 ? "float"
                                          : "double";
    const std::string Source =
        "__global__ void k(unsigned *out) {\nif (threadIdx.x < " +
        std::to_string(Limit) + ") ((" + Type + " *)out)[blockIdx.x * 4096 + " +
        std::to_string(Scale) + " * " + Index.Text + "] = 0;\n" +
        launch(Shape, "n", "p");

    // The first warp has at least as many active lanes as any other.
    std::set<unsigned> Sectors, Elements;
    for (unsigned Lane = 0; Lane < WarpSize; ++Lane)
      if (Thread Self{Shape, Lane}; Shape.coordinate(Lane, 0) < Limit) {
        Elements.insert(Scale * Index.Value(Self));
        Sectors.insert(Scale * Index.Value(Self) * Bytes / SectorBytes);
      }
    const size_t Ideal = llvm::divideCeil(Elements.size() * Bytes, SectorBytes);
    const Analysed Model(Source);
    if (Model.Found.GlobalAccesses.empty()) {
      ASSERT_TRUE(Sectors.size() <= 4 || Sectors.size() < 2 * Ideal) << Source;
      continue;
    }
    ++Compared;
    ASSERT_EQ(Model.Found.GlobalAccesses[0].Cost, Sectors.size()) << Source;
    ASSERT_EQ(Model.Found.GlobalAccesses[0].Ideal, Ideal) << Source;
  }
  EXPECT_GT(Compared, Seeds / 4);
}

// Every prefix and every text with a token missing is somebody's half-typed
// code.
TEST(Property, DamagedKernelsAreNeverCalledClean) {
  for (unsigned Seed = 0; Seed < Seeds / 2; ++Seed) {
    RandomKernel Kernel(Seed);
    Kernel.body(true);
    std::string Body = Kernel.Source;
    const size_t Start = Kernel.below(Body.size());
    Body.erase(Start, 1 + Kernel.below(6));
    const Analysed Model(
        "__global__ void k(const unsigned *in, unsigned n) {\n" + Body + "}\n");
    // A stray brace may end the kernel before the error.
    const bool IsBalanced = llvm::count(Body, '{') == llvm::count(Body, '}');
    ASSERT_THAT(Model.Coverage, testing::SizeIs(1)) << Body;
    if (IsBalanced) {
      ASSERT_EQ(Model.Coverage[0].Gap.empty(), Model.Errors == 0) << Body;
    }
  }
}

} // namespace
} // namespace cudatidy
