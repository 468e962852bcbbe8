#include "Cuda/Launches.h"
#include "Cuda/Builtins.h"
#include "Cuda/LaunchGuards.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy {
namespace {

/// Each launch that is kept costs one analysis of the kernel.
constexpr size_t MaxLaunches = 4;

/// The parts of a call that starts a kernel. Any may be missing.
struct LaunchCall {
  const Expr *Kernel = nullptr;
  const Expr *Grid = nullptr;
  const Expr *Block = nullptr;
  ArrayRef<const Expr *> Arguments;
};

std::optional<LaunchCall> asLaunch(const CallExpr &Call) {
  const ArrayRef Arguments(Call.getArgs(), Call.getNumArgs());
  if (const auto *Brackets = dyn_cast<CUDAKernelCallExpr>(&Call)) {
    const CallExpr *Config = Brackets->getConfig();
    if (!Config || Config->getNumArgs() < 2)
      return LaunchCall{Call.getCallee()};
    return LaunchCall{Call.getCallee(), Config->getArg(0), Config->getArg(1),
                      Arguments};
  }
  const StringRef Name = nameOf(Call.getDirectCallee());
  if ((Name == "cudaLaunchKernel" || Name == "cudaLaunchCooperativeKernel") &&
      Arguments.size() >= 3)
    return LaunchCall{Arguments[0], Arguments[1], Arguments[2]};
  if (Name.starts_with("cudaLaunchKernelEx") && Arguments.size() >= 2)
    return LaunchCall{Arguments[1]};
  return std::nullopt;
}

const FunctionDecl *kernelOf(const Expr &Callee, HostValues &Values) {
  const Expr *Named = &Values.source(Callee);
  if (const auto *Address = dyn_cast<UnaryOperator>(Named))
    Named = &Values.source(*Address->getSubExpr());
  const auto *Reference = dyn_cast<DeclRefExpr>(Named);
  return Reference ? dyn_cast<FunctionDecl>(Reference->getDecl()) : nullptr;
}

std::array<unsigned, 3> constantsOf(const std::array<Product, 3> &Dimensions,
                                    int64_t Limit) {
  std::array<unsigned, 3> Sizes = {};
  for (auto [Size, Value] : llvm::zip(Sizes, Dimensions))
    if (Value.isConstant() && Value.Factor > 0 && Value.Factor <= Limit)
      Size = Value.Factor;
  return Sizes;
}

Launch describe(const LaunchCall &Call, HostValues &Values,
                const Equalities &Known) {
  Launch Result;
  if (!Call.Block)
    return Result;
  std::array<Product, 3> Block = Values.dimensions(*Call.Block);
  for (Product &Size : Block)
    Size = Known.apply(Size);
  Result.Block = constantsOf(Block, MaxBlockThreads);
  Result.Grid = constantsOf(Values.dimensions(*Call.Grid), INT32_MAX);
  unsigned Threads = 1;
  for (const unsigned Size : Result.Block)
    Threads *= std::max(Size, 1U);
  if (Threads > MaxBlockThreads)
    Result.Block = {};

  const auto GridQuotient = Values.quotient(*Call.Grid);
  for (const Expr *Argument : Call.Arguments) {
    Product Value = Known.apply(Values.integer(*Argument));
    // A grid of n / d blocks leaves out the rest, so n is meant to divide.
    if (GridQuotient && Known.apply(GridQuotient->first) == Value &&
        !Value.isConstant()) {
      Value = GridQuotient->second;
      Value.Unknowns.push_back(Argument);
    }
    const std::optional<Product> PerThread =
        Block[0].isConstant() ? std::nullopt : Value.dividedBy(Block[0]);
    const Product &Rest = PerThread ? *PerThread : Value;
    Result.Arguments.push_back(
        {Rest.Factor, PerThread.has_value(), !Rest.isConstant()});
  }
  return Result;
}

/// Keeps in Into only what also holds of Other.
void generalize(Launch &Into, const Launch &Other) {
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    if (Into.Block[Axis] != Other.Block[Axis])
      Into.Block[Axis] = 0;
    if (Into.Grid[Axis] != Other.Grid[Axis])
      Into.Grid[Axis] = 0;
  }
  Into.Arguments.resize(
      std::min(Into.Arguments.size(), Other.Arguments.size()));
  for (auto [Mine, Theirs] : llvm::zip(Into.Arguments, Other.Arguments))
    if (Mine != Theirs)
      Mine = {std::max<int64_t>(std::gcd(Mine.Factor, Theirs.Factor), 1),
              Mine.TimesBlockDim && Theirs.TimesBlockDim, true};
}

void addLaunch(std::vector<Launch> &Known, Launch New) {
  auto Same = llvm::find_if(Known, [&](const Launch &Old) {
    return Old.Block == New.Block && Old.Arguments == New.Arguments;
  });
  if (Same == Known.end() && Known.size() == MaxLaunches) {
    Same = llvm::find_if(
        Known, [&](const Launch &Old) { return Old.Block == New.Block; });
    if (Same == Known.end())
      --Same;
  }
  if (Same == Known.end())
    Known.push_back(std::move(New));
  else
    generalize(*Same, New);
}

unsigned launchBound(const FunctionDecl &Kernel) {
  const auto *Bounds = Kernel.getAttr<CUDALaunchBoundsAttr>();
  if (!Bounds || Bounds->getMaxThreads()->isValueDependent())
    return 0;
  const auto Threads =
      Bounds->getMaxThreads()->getIntegerConstantExpr(Kernel.getASTContext());
  return Threads ? Threads->getLimitedValue(MaxBlockThreads) : 0;
}

} // namespace

bool isLaunch(const CallExpr &Call) { return asLaunch(Call).has_value(); }

Launches::Launches(const ASTContext &Context,
                   ArrayRef<const FunctionDecl *> Functions, BodyScans &Scans) {
  HostValues Values(Context, Functions, Scans);
  for (const FunctionDecl *Function : Functions) {
    if (llvm::none_of(Scans.of(*Function).Calls,
                      [](const CallExpr *Call) { return isLaunch(*Call); }))
      continue;
    forEachLiveCall(
        *Function->getBody(), Values,
        [&](const CallExpr &Call, const Equalities &Known) {
          const std::optional<LaunchCall> Parts = asLaunch(Call);
          if (const FunctionDecl *Kernel =
                  Parts ? kernelOf(*Parts->Kernel, Values) : nullptr) {
            Launch Found = describe(*Parts, Values, Known);
            Found.Loc = Call.getBeginLoc();
            addLaunch(ByKernel[Kernel->getCanonicalDecl()], std::move(Found));
          }
        });
  }
}

std::vector<Launch> Launches::of(const FunctionDecl &Kernel) const {
  std::vector<Launch> Result = ByKernel.lookup(Kernel.getCanonicalDecl());
  if (Result.empty())
    Result.emplace_back();
  for (Launch &Each : Result)
    Each.MaxThreads = launchBound(Kernel);
  return Result;
}

} // namespace cudatidy
