#include "Driver/WorkerPool.h"
#include "Driver/Product.h"
#include "gmock/gmock.h"
#include <csignal>
#include <unistd.h>

using namespace llvm;
using namespace testing;

namespace cudatidy {
namespace {

WorkerOutcome outcomeOf(function_ref<void(raw_ostream &)> Work,
                        WorkerLimits Limits = {}) {
  WorkerPool Pool(Limits);
  WorkerOutcome Result;
  Pool.start(Work, [&](WorkerOutcome Outcome) { Result = std::move(Outcome); });
  Pool.waitForOne();
  EXPECT_TRUE(Pool.isIdle());
  return Result;
}

TEST(Workers, HandBackLargeProductsInSpiteOfNoise) {
  const std::string Payload(3 << 20, 'p');
  const std::optional<Product> Made =
      Product::read(outcomeOf([&](raw_ostream &Out) {
                      errs() << Payload;
                      Product::write(Out, 7, {}, Payload);
                    }).Output);
  ASSERT_TRUE(Made);
  EXPECT_EQ(Made->summary<int>(), 7);
  EXPECT_TRUE(Made->payload() == Payload);
}

TEST(Workers, ReportACrashWithItsFirstWords) {
  const WorkerOutcome Outcome = outcomeOf([](raw_ostream &) {
    errs() << "last words\nmore";
    raise(SIGKILL);
  });
  EXPECT_EQ(Outcome.How, WorkerOutcome::Crashed);
  EXPECT_EQ(Outcome.Cause, "the analysis crashed (Killed): last words");
}

TEST(Workers, AreStoppedAtTheLimits) {
  EXPECT_EQ(outcomeOf([](raw_ostream &) { pause(); }, {.Time = {}}).How,
            WorkerOutcome::OutOfTime);
  auto Hoard = [](raw_ostream &Out) {
    const std::string Bytes(128 << 20, 'x');
    pause();
    Out << Bytes;
  };
  EXPECT_EQ(outcomeOf(Hoard, {.MemoryBytes = 64 << 20}).Cause,
            "it needed more than 64 MiB");
}

} // namespace
} // namespace cudatidy
