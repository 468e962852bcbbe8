#include "Analysed.h"
#include "Facts/UnitFacts.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Tooling/Tooling.h"

using namespace clang;

namespace cudatidy {
namespace {

constexpr llvm::StringLiteral Prelude = R"(
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
struct dim3 {
  unsigned x, y, z;
  dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};
extern const __device__ dim3 threadIdx, blockIdx, blockDim, gridDim;
extern "C" int cudaConfigureCall(dim3, dim3, unsigned long = 0, void * = 0);
extern "C" int __cudaPushCallConfiguration(dim3, dim3, unsigned long = 0, void * = 0);
)";

class Collector : public ASTConsumer {
public:
  explicit Collector(Analysed &Into) : Into(Into) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    Into.Found = UnitFacts::of(Context.getDiagnostics()).facts(Context);
    Into.Coverage = coverageOf(Context);
    Into.Errors = Context.getDiagnostics().getNumErrors();
    llvm::raw_string_ostream Out(Into.Printed);
    printModel(Context, Out);
    const auto Record = [&](const auto &List) {
      for (const Fact &Each : List)
        Into.Lines[Each.Loc] =
            Context.getSourceManager().getSpellingLineNumber(Each.Loc);
    };
    Record(Into.Found.Barriers);
    Record(Into.Found.GlobalAccesses);
    Record(Into.Found.Races);
  }

private:
  Analysed &Into;
};

class Action : public ASTFrontendAction {
public:
  explicit Action(Analysed &Into) : Into(Into) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Compiler.getDiagnostics().setClient(new IgnoringDiagConsumer);
    Compiler.getDiagnosticOpts().ShowCarets = false;
    for (size_t Index = 0; Index < Topics().size(); ++Index)
      UnitFacts::of(Compiler.getDiagnostics())
          .request(static_cast<Topic>(Index));
    return std::make_unique<Collector>(Into);
  }

private:
  Analysed &Into;
};

} // namespace

Analysed::Analysed(StringRef Source) {
  tooling::runToolOnCodeWithArgs(
      std::make_unique<Action>(*this), Source,
      {"-std=c++17", "-w", "-ferror-limit=0", "--cuda-device-only",
       "--cuda-gpu-arch=sm_90", "-nocudainc", "-nocudalib", "-include",
       "/prelude.h"},
      "input.cu", "test", std::make_shared<PCHContainerOperations>(),
      {{"/prelude.h", Prelude.str()}});
}

} // namespace cudatidy
