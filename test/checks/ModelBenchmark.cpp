// Times the model on a project, against Clang's parse of the same files:
//
//   cuda-tidy --write-database=DB PROJECT
//   model-benchmark -p DB FILE...

#include "Facts/Finders.h"
#include "Facts/HostTiming.h"
#include "Facts/UnitModel.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Tooling/CommonOptionsParser.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Support/Format.h"
#include <chrono>

using namespace cudatidy;

namespace {

class Stopwatch {
public:
  /// Milliseconds since the last call.
  double lap() {
    const auto Before = std::exchange(Last, std::chrono::steady_clock::now());
    return std::chrono::duration<double, std::milli>(Last - Before).count();
  }

private:
  std::chrono::steady_clock::time_point Last = std::chrono::steady_clock::now();
};

constexpr size_t TopicCount = static_cast<size_t>(Topic::Count);

struct Totals {
  Stopwatch Watch;
  double Parse = 0, Model = 0, Functions = 0;
  std::array<double, TopicCount> ByTopic = {};
  /// Each instantiation and launch counts by itself.
  std::vector<double> Kernels;
  llvm::StringMap<std::vector<double>> ByName;

  std::unique_ptr<clang::ASTConsumer> newASTConsumer();
};

class Timer : public clang::ASTConsumer {
public:
  explicit Timer(Totals &Sum) : Sum(Sum) {}

  void HandleTranslationUnit(clang::ASTContext &Context) override {
    Sum.Parse += Sum.Watch.lap();
    const CompileErrors Errors;
    UnitModel Unit(Context,
                   llvm::to_vector(Context.getTranslationUnitDecl()->decls()),
                   Errors);
    Facts Found;
    Unit.forEachRoot([&](const LoweredKernel &Kernel, KernelModel *Model) {
      double Own = Sum.Watch.lap();
      Sum.Model += Own;
      for (size_t Index = 0; Model && Index < TopicCount; ++Index) {
        findFacts(*Model, Topics().set(Index), Found);
        const double Spent = Sum.Watch.lap();
        Sum.ByTopic[Index] += Spent;
        Own += Spent;
      }
      if (Kernel.IsKernel)
        Sum.Kernels.push_back(Own);
      else
        Sum.Functions += Own;
      Sum.ByName[Kernel.Root->getNameAsString()].push_back(Own);
    });
    Sum.Model += Sum.Watch.lap();
    findTimingFacts(Unit.hostFunctionsWithoutErrors(), Found);
    Sum.ByTopic[static_cast<size_t>(Topic::Timings)] += Sum.Watch.lap();
  }

private:
  Totals &Sum;
};

std::unique_ptr<clang::ASTConsumer> Totals::newASTConsumer() {
  return std::make_unique<Timer>(*this);
}

void print(Totals &Sum, llvm::raw_ostream &Out) {
  static constexpr const char *Names[TopicCount] = {
      "barriers", "spins", "global", "shared", "branches",
      "clocks",   "races", "masks",  "timings"};
  const double Checks = llvm::sum_of(Sum.ByTopic, Sum.Model);
  Out << llvm::formatv("parse {0:f0} ms, checks {1:f0} ms ({2:p1}), of which "
                       "lone functions {3:f0}\nmodel {4:f0}",
                       Sum.Parse, Checks, Checks / Sum.Parse, Sum.Functions,
                       Sum.Model);
  for (const auto [Name, Spent] : llvm::zip(Names, Sum.ByTopic))
    Out << llvm::formatv(", {0} {1:f0}", Name, Spent);
  llvm::sort(Sum.Kernels);
  if (!Sum.Kernels.empty())
    Out << llvm::formatv("\n{0} kernels: median {1:f2} ms, slowest {2:f1} ms\n",
                         Sum.Kernels.size(),
                         Sum.Kernels[Sum.Kernels.size() / 2],
                         Sum.Kernels.back());
  std::multimap<double, llvm::StringRef, std::greater<>> Costliest;
  for (const auto &[Name, Times] : Sum.ByName)
    Costliest.emplace(llvm::sum_of(Times), Name);
  for (const auto &[Spent, Name] : llvm::make_range(
           Costliest.begin(),
           std::next(Costliest.begin(), std::min<size_t>(Costliest.size(), 6))))
    Out << llvm::formatv("{0,8:f1} ms  {1} x {2}\n", Spent,
                         Sum.ByName[Name].size(), Name);
}

} // namespace

int main(int Count, const char **Arguments) {
  static llvm::cl::OptionCategory Category("model-benchmark");
  auto Options =
      clang::tooling::CommonOptionsParser::create(Count, Arguments, Category);
  if (!Options) {
    llvm::errs() << Options.takeError();
    return 2;
  }
  clang::tooling::ClangTool Tool(Options->getCompilations(),
                                 Options->getSourcePathList());
  Tool.appendArgumentsAdjuster(clang::tooling::getInsertArgumentAdjuster(
      "-resource-dir=" CUDA_TIDY_RESOURCE_DIR));
  clang::IgnoringDiagConsumer Quiet;
  Tool.setDiagnosticConsumer(&Quiet);
  Totals Sum;
  const int Status =
      Tool.run(clang::tooling::newFrontendActionFactory(&Sum).get());
  print(Sum, llvm::outs());
  return Status;
}
