#include "Driver/Commands/CompatibilityFiles.h"
#include "gmock/gmock.h"

using namespace llvm;
using namespace testing;

namespace cudatidy {
namespace {

TEST(Respelling, JoinsLaunchBrackets) {
  EXPECT_EQ(inClangsDialect("k<T> << <f(a >> b), c >> >(x);"),
            "k<T> <<< f(a >> b), c >>> (x);");
  EXPECT_EQ(inClangsDialect("k<<<1, 2> > > (x);"), "k<<<1, 2>>>   (x);");
  EXPECT_EQ(inClangsDialect("k<<\n<1, 2>>\r\n>(x);"), "k<<<\n1, 2>>>\r\n(x);");
}

TEST(Respelling, DoublesTheSignOfARegister) {
  EXPECT_EQ(
      inClangsDialect(R"(asm volatile("mov.u32 %0, %laneid;" : "=r"(x));)"),
      R"(asm volatile("mov.u32 %0,%%laneid;" : "=r"(x));)");
  EXPECT_EQ(inClangsDialect(
                R"(__asm__ __volatile__ ("mov.u32 %0,%clock;" : "=r"(x));)"),
            R"(__asm__ __volatile__ ("mov.u32 %0,%%clock" : "=r"(x));)");
}

TEST(Respelling, SeparatesOperands) {
  EXPECT_EQ(
      inClangsDialect(
          R"(asm("st [%1], %0;" :: "r"(f(a)) "l"(b)); puts(NAME(x) "s");)"),
      R"(asm("st [%1], %0;" :: "r"(f(a)),"l"(b)); puts(NAME(x) "s");)");
}

TEST(Respelling, LeavesValidCodeAlone) {
  for (const char *Code :
       {"k<<<1, 2>>>(x);", "friend S &operator<< <T>(S &, V<V<V<T> > >);",
        "auto v = V<V<V<int> > >(3);",
        R"(asm("mov.u32 %0, %%clock;" : "=r"(x));)",
        R"(asm("mov.u32 r, %clock;");)", R"(plasma("%ld, %lu;", a);)"})
    EXPECT_EQ(inClangsDialect(Code), std::nullopt) << Code;
}

} // namespace
} // namespace cudatidy
