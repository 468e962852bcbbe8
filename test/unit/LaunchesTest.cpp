// What the host code of a unit says about its launches.

#include "Analysed.h"
#include "gmock/gmock.h"
#include <random>

using namespace llvm;
using namespace testing;

namespace cudatidy {
namespace {

/// One entry a launch: "64,1,1 n=5", with "?" for what is not known.
std::vector<std::string> launchesIn(const std::string &Host) {
  const Analysed Model("__device__ char out[9]; __global__ void k(int n) { "
                       "out[n] = 0; }\nint read(); void change(int *);\n" +
                       Host);
  EXPECT_EQ(Model.Errors, 0U) << Host;
  std::vector<std::string> Found;
  for (StringRef Rest = Model.Printed;
       !(Rest = Rest.split("  block (").second).empty();) {
    auto [Shape, After] = Rest.split(')');
    std::string Entry =
        After.starts_with(", assumed") ? "?" : join(split(Shape, ", "), ",");
    const StringRef Value = After.split("  block (")
                                .first.split(" = out + ")
                                .second.split('\n')
                                .first;
    Found.push_back(Entry + " n=" + (Value.empty() ? "?" : Value.str()));
  }
  return Found;
}

bool hasBarrierFault(const std::string &Condition, const std::string &Host) {
  const Analysed Model(
      "__global__ void k(int n) { if (" + Condition +
      ") __syncthreads(); }\nint min(int, int); [[noreturn]] void stop();\n" +
      Host);
  EXPECT_EQ(Model.Errors, 0U) << Host;
  return !Model.Found.Barriers.empty();
}

TEST(Launches, TakeMultiplesFromTheHost) {
  const auto With = [](const std::string &Before) {
    return hasBarrierFault(
        "blockIdx.x * 64 + threadIdx.x < n",
        "void require(bool b) { if (!b) stop(); } void host(int n) { " +
            Before + " k<<<(n + 63) / 64, 64>>>(n); }");
  };
  for (const char *Whole :
       {"if (n % 128 != 0) return;", "n *= 1024;", "n = (n + 63) & ~63;",
        "n = (n + 63) / 64 * 64;", "require(n % 64 == 0);",
        "do { if (n & 63) stop(); } while (0);"})
    EXPECT_FALSE(With(Whole)) << Whole;
  for (const char *Ragged :
       {"if (n % 32 != 0) return;", "if (n % 128 == 0) return;",
        "if (n > 9) n *= 64;", "require(n % 64 == 0); ++n;"})
    EXPECT_TRUE(With(Ragged)) << Ragged;
}

TEST(Launches, TakeBoundsFromTheHost) {
  const auto With = [](const std::string &Launch) {
    return hasBarrierFault("threadIdx.x < n",
                           "void host(int n) { " + Launch + " }");
  };
  EXPECT_FALSE(With("if (n >= 128) k<<<1, 128>>>(n);"));
  EXPECT_TRUE(With("if (n >= 127) k<<<1, 128>>>(n);"));
  EXPECT_FALSE(With("k<<<1, min(n, 1024)>>>(n);"));
  EXPECT_FALSE(hasBarrierFault(
      "threadIdx.y < n", "void host(int n) { k<<<1, dim3(32, n)>>>(n); }"));
}

TEST(Launches, SplitOnEachSizeThatTheHostChooses) {
  EXPECT_THAT(launchesIn("void f(bool b) { int x = 4, y = 2; if (b) { x = 8; y "
                         "= 3; } k<<<1, dim3(x, y)>>>(x * y); }"),
              UnorderedElementsAre("4,2,1 n=8", "8,3,1 n=24"));
  EXPECT_THAT(launchesIn("void f() { int sizes[] = {32, 64}; for (int i = 0; i "
                         "< 2; ++i) k<<<1, sizes[i]>>>(7); }"),
              UnorderedElementsAre("32,1,1 n=7", "64,1,1 n=7"));
  EXPECT_THAT(launchesIn("void f(int w) { dim3 b(32, w); switch (w) { case 2: "
                         "k<<<1, b>>>(w); break; case 4: k<<<1, b>>>(w); } }"),
              UnorderedElementsAre("32,2,1 n=2", "32,4,1 n=4"));
}

TEST(Launches, KeepWhatAllEntriesOfATableShare) {
  EXPECT_THAT(launchesIn("void f() { int sizes[] = {32, 64, 96}; k<<<1, "
                         "32>>>(sizes[read()] % 32 + 5); }"),
              ElementsAre("32,1,1 n=5"));
}

TEST(Launches, AreFollowedThroughWrappers) {
  EXPECT_THAT(launchesIn(R"(
struct Shape { dim3 block; Shape(int x) { block = dim3(x, 2); } };
template <class K, class... A> void start(K kernel, const Shape &s, A &&...a) { kernel<<<1, s.block>>>(a...); }
int half(int n) { return n / 2; }
void pick(int &n) { n = 10; }
void f() { int n; pick(n); auto go = [&](auto kernel) { start(kernel, Shape(half(64)), n); }; go(k); })"),
              ElementsAre("32,2,1 n=10"));
  EXPECT_THAT(
      launchesIn(
          "void f() { const dim3 b{4, 4, 8}; while (read()) k<<<1, b>>>(1); }"),
      ElementsAre("4,4,8 n=1"));
}

TEST(Launches, AreFoundInATemplateThatIsNeverInstantiated) {
  const auto With = [](const std::string &Count) {
    std::string Cases;
    for (unsigned Threads = 1; Threads <= 512; Threads *= 2)
      Cases += formatv("case {0}: k<T, {0}><<<9, width>>>(n, data); break; ",
                       Threads);
    return Analysed(
               "template <class T, int B> __global__ void k(int n, T *) { if "
               "(blockIdx.x * blockDim.x + threadIdx.x < n) __syncthreads(); }"
               "template <class T> void host(int rows, int width, T *data) { "
               "const int n = " +
               Count + "; switch (width) { " + Cases + "} }")
        .Found.Barriers;
  };
  EXPECT_THAT(With("rows * width"), IsEmpty());
  EXPECT_THAT(With("rows"), Not(IsEmpty()));
}

TEST(Launches, CoverTheDeeperCallsOfARecursion) {
  EXPECT_THAT(launchesIn("void scan(int n) { k<<<1, 64>>>(n); if (n > 64) "
                         "scan(n / 64); } void f() { scan(4096); }"),
              UnorderedElementsAre("64,1,1 n=4096", "64,1,1 n=?"));
}

TEST(Launches, AreFoundThroughExponentiallyManyCalls) {
  EXPECT_THAT(
      launchesIn("template <int N> void via(void (*f)(int)) { if constexpr (N) "
                 "{ via<N - 1>(f); via<N - 1>(f); } else f<<<1, 64>>>(3); }"
                 "void f() { via<30>(k); }"),
      ElementsAre("64,1,1 n=3"));
}

TEST(Launches, ForgetWhatMayHaveChanged) {
  for (const std::string Change :
       {"change(&x);", "int *p = &x; x = 64; *p = 1;",
        "int &r = x; r = read();", "while (read()) x *= 2;",
        "auto g = [&] { x = read(); }; g();",
        "if (read()) goto on; x = 32; on:;",
        "x = shared; x = 64; shared = 64; change(0); x = shared;",
        "int a[] = {64, 64}; change(a); x = a[0];"})
    EXPECT_THAT(launchesIn("int shared; void f() { int x = 64; " + Change +
                           " k<<<1, x>>>(1); }"),
                ElementsAre("? n=1"))
        << Change;
}

/// Host code over three variables, which is run for each input as it is
/// written.
class RandomHost {
public:
  static constexpr int Inputs = 6;

  explicit RandomHost(unsigned Seed) : Random(Seed) {
    for (int Input = 0; Input < Inputs; ++Input)
      Runs.push_back({{Input, 32, 2}});
    Text = "void f(int a) { int b = 32, c = 2; " +
           statements(0, [](const Run &) { return true; }) +
           " k<<<1, b>>>(c); }";
  }

  struct Run {
    std::array<int64_t, 3> Variables;
    bool HasReturned = false;
  };
  std::vector<Run> Runs;
  std::string Text;

private:
  unsigned below(unsigned Limit) { return Random() % Limit; }

  std::string statements(unsigned Depth,
                         function_ref<bool(const Run &)> IsPresent) {
    std::string Code;
    for (unsigned Count = 1 + below(3); Count; --Count) {
      const unsigned Target = 1 + below(2), Source = below(3),
                     Kind = below(Depth < 3 ? 7 : 4);
      const int Number = 1 + below(4);
      const auto Set = [&](const char *Form,
                           function_ref<int64_t(int64_t)> Compute) {
        Code += formatv(Form, StringRef("abc").substr(Target, 1),
                        StringRef("abc").substr(Source, 1), Number);
        for (Run &Each : Runs)
          if (!Each.HasReturned && IsPresent(Each))
            Each.Variables[Target] = Compute(Each.Variables[Source]);
      };
      if (Kind == 0)
        Set("{0} = {1} * {2}; ", [&](int64_t Value) { return Value * Number; });
      else if (Kind == 1)
        Set("{0} = {1} / {2} + 1; ",
            [&](int64_t Value) { return Value / Number + 1; });
      else if (Kind == 2)
        Set("{0} = {1} > {2} ? 64 : {2}; ",
            [&](int64_t Value) { return Value > Number ? 64 : Number; });
      else if (Kind == 3)
        Set("{0} = {1}; for (int i = 0; i < {2}; ++i) {0} += 2; ",
            [&](int64_t Value) { return Value + 2 * Number; });
      else
        Code += branch(Depth, IsPresent, Source, Number);
    }
    return Code;
  }

  std::string branch(unsigned Depth, function_ref<bool(const Run &)> IsPresent,
                     unsigned Source, int Number) {
    const unsigned Test = below(3);
    std::set<const Run *> Taking, Others;
    for (const Run &Each : Runs) {
      const int64_t Value = Each.Variables[Source];
      const bool Holds = Test == 0   ? Value < Number
                         : Test == 1 ? Value == Number
                                     : Value % Number != 0;
      if (IsPresent(Each))
        (Holds ? Taking : Others).insert(&Each);
    }
    const std::string Head =
        formatv("if ({0} {1} {2}) ", StringRef("abc").substr(Source, 1),
                Test == 0   ? "<"
                : Test == 1 ? "=="
                            : "%",
                Number);
    if (!below(4)) {
      for (Run &Each : Runs)
        Each.HasReturned |= Taking.contains(&Each);
      return Head + "return; ";
    }
    const std::string Then = statements(
        Depth + 1, [&](const Run &Each) { return Taking.contains(&Each); });
    return Head + "{ " + Then + "} else { " +
           statements(Depth + 1,
                      [&](const Run &Each) { return Others.contains(&Each); }) +
           "} ";
  }

  std::mt19937 Random;
};

TEST(Property, EachRealLaunchFitsOneThatTheModelKnows) {
  unsigned Exact = 0;
  for (unsigned Seed = 0; Seed < 300; ++Seed) {
    const RandomHost Host(Seed);
    const std::vector<std::string> Known = launchesIn(Host.Text);
    for (const RandomHost::Run &Real : Host.Runs) {
      const std::string Block = std::to_string(Real.Variables[1]) + ",1,1",
                        Argument = std::to_string(Real.Variables[2]);
      const auto Fits = [&](StringRef Entry) {
        const auto [Shape, Value] = Entry.split(" n=");
        // An argument that is a multiple of an assumed block is printed for the
        // example.
        return Shape == "?" || (Shape == Block &&
                                (Value == Argument || !all_of(Value, isDigit)));
      };
      if (Real.HasReturned || Real.Variables[1] < 1 ||
          Real.Variables[1] > MaxBlockThreads)
        continue;
      EXPECT_THAT(Known, Contains(Truly(Fits)))
          << Host.Text << " with a = " << Real.Variables[0];
      Exact += is_contained(Known, join_items(" n=", Block, Argument));
    }
  }
  EXPECT_GT(Exact, 300U);
}

} // namespace
} // namespace cudatidy
