#include "Cuda/Launches.h"
#include "Cuda/Block.h"
#include "Cuda/HostWalker.h"
#include <numeric>

using namespace clang;

namespace cudatidy {
namespace {

/// Each launch that is kept costs one analysis of the kernel. Past the first
/// number, those of one block shape are merged; past the second, any.
constexpr size_t FewLaunches = 3, MaxLaunches = 6;

std::array<unsigned, 3> constantsOf(const std::array<HostRef, 3> &Dimensions,
                                    const Assumptions &Assumed, int64_t Limit) {
  std::array<unsigned, 3> Sizes = {};
  for (auto [Size, Side] : llvm::zip(Sizes, Dimensions))
    if (const HostProduct Value = Assumed.estimate(Side);
        Value.isConstant() && Value.Factor > 0 && Value.Factor <= Limit)
      Size = Value.Factor;
  return Sizes;
}

ArgumentFact describe(HostRef Argument, const LaunchValues &Call,
                      const Assumptions &Assumed) {
  HostProduct Value = Assumed.estimate(Argument);
  const auto IsArgument = [&](HostRef Other) {
    return Assumed.estimate(Other).equals(Value);
  };
  if (Value.isConstant())
    return {.Factor = Value.Factor, .TimesUnknown = false};
  // A grid of n / d blocks leaves out the rest, so n is meant to divide.
  for (const HostRef Side : Call.Grid)
    if (const HostRef Blocks = Assumed.resolve(Side);
        Blocks->isOperation(BO_Div) && IsArgument(Blocks->Parts[0]))
      if (HostProduct Divisor = Assumed.estimate(Blocks->Parts[1]);
          !Value.dividedBy(Divisor)) {
        Divisor.Unknowns.push_back(Argument);
        Value = {Divisor.Factor, Divisor.Unknowns};
      }
  for (const auto [Axis, Side] : llvm::enumerate(Call.Block)) {
    const HostProduct Threads = Assumed.estimate(Side);
    if (Threads.isConstant())
      continue;
    if (const std::optional<HostProduct> PerThread = Value.dividedBy(Threads))
      return {PerThread->Factor, Axis, !PerThread->isConstant()};
    if (const HostRef Size = Assumed.resolve(Side);
        Size->Kind == HostValue::Least && llvm::any_of(Size->Parts, IsArgument))
      return {.BlockAxis = Axis, .AddsBlock = true, .Range = {0}};
  }
  ArgumentFact Result{.Factor = Value.Factor};
  if (Value.Factor > 0 && Value.Range.Low > 0)
    Result.Range.Low = llvm::divideCeilSigned(Value.Range.Low, Value.Factor);
  if (Value.Factor > 0 && llvm::isUInt<30>(Value.Range.High))
    Result.Range.High =
        std::max(Value.Range.High / Value.Factor, Result.Range.Low);
  return Result;
}

/// `n`, or `(n + 255) / 256` for blocks of 256, where n is an argument or a
/// part of one.
bool coversItems(const LaunchValues &Call, unsigned Axis,
                 const Assumptions &Assumed) {
  const auto IsPassed = [&](HostRef Count) {
    while (!llvm::any_of(Call.Arguments, [&](HostRef Argument) {
      return Argument == Count || (Argument->Kind == HostValue::Aggregate &&
                                   llvm::is_contained(Argument->Parts, Count));
    })) {
      if (Count->Kind != HostValue::Part)
        return false;
      Count = Count->Parts.front();
    }
    return true;
  };
  HostRef Items = Assumed.resolve(Call.Grid[Axis]);
  if (Items->isOperation(BO_Div) &&
      Assumed.estimate(Call.Block[Axis])
          .dividedBy(Assumed.estimate(Items->Parts[1]))) {
    Items = Items->Parts[0];
    while (!IsPassed(Items) &&
           (Items->isOperation(BO_Add) || Items->isOperation(BO_Sub)))
      Items = Items->Parts[0];
  }
  return IsPassed(Items) && !Assumed.estimate(Items).isConstant();
}

/// `blocks - 1`, where the argument fills `blocks` blocks or all but a part of
/// the last.
bool boundsGrid(HostRef Argument, const LaunchValues &Call, unsigned Axis,
                const Assumptions &Assumed) {
  const HostRef Grid = Assumed.resolve(Call.Grid[Axis]);
  if (!Grid->isOperation(BO_Sub))
    return false;
  const HostProduct Threads = Assumed.estimate(Call.Block[Axis]);
  if (!Threads.isConstant() || Assumed.estimate(Grid->Parts[1]).Range.Low < 1)
    return false;
  const HostRef Blocks = Assumed.resolve(Grid->Parts[0]);
  const HostProduct Items = Assumed.estimate(Argument);
  if (const auto Full = Items.dividedBy(Threads))
    if (Full->equals(Assumed.estimate(Blocks)))
      return true;
  if (!Blocks->isOperation(BO_Div) ||
      !Assumed.estimate(Blocks->Parts[1]).equals(Threads))
    return false;
  int64_t Added = 0;
  for (HostRef Rounded = Blocks->Parts[0];; Rounded = Rounded->Parts[0]) {
    if (Assumed.estimate(Rounded).equals(Items))
      return Added <= Threads.Factor;
    if (!Rounded->isOperation(BO_Add) && !Rounded->isOperation(BO_Sub))
      return false;
    const HostProduct Step = Assumed.estimate(Rounded->Parts[1]);
    if (!Step.isConstant())
      return false;
    Added += Rounded->isOperation(BO_Add) ? Step.Factor : -Step.Factor;
  }
}

MemberSet membersThatAre(HostRef Value, HostRef Record) {
  MemberSet Members;
  if (Value->Kind == HostValue::Part && Value->Parts[0] == Record &&
      Value->Parts[1]->Kind == HostValue::Constant &&
      static_cast<uint64_t>(Value->Parts[1]->Number) < Members.size())
    return Members.set(Value->Parts[1]->Number);
  if (Record->Kind == HostValue::Aggregate)
    for (const auto [Index, Member] :
         llvm::enumerate(Record->Parts.take_front(Members.size())))
      Members[Index] = Member == Value;
  return Members;
}

Launch describe(const LaunchValues &Call, const Assumptions &Assumed) {
  Launch Result{constantsOf(Call.Block, Assumed, MaxBlockThreads),
                constantsOf(Call.Grid, Assumed, INT32_MAX)};
  unsigned Threads = 1;
  for (const unsigned Size : Result.Block)
    Threads *= std::max(Size, 1U);
  if (Threads > MaxBlockThreads)
    Result.Block = {};
  for (const HostRef Argument : Call.Arguments) {
    ArgumentFact &Fact =
        Result.Arguments.emplace_back(describe(Argument, Call, Assumed));
    for (unsigned Axis = 0; Axis < 3; ++Axis) {
      Fact.BoundsGrid[Axis] = boundsGrid(Argument, Call, Axis, Assumed);
      if (Result.Block[Axis] != 1)
        Fact.SideMembers[Axis] = membersThatAre(Call.Block[Axis], Argument);
    }
  }
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    Result.CoversItems[Axis] = coversItems(Call, Axis, Assumed);
  Result.Loc = Call.Loc;
  return Result;
}

/// What holds of both.
ArgumentFact generalize(ArgumentFact First, ArgumentFact Second) {
  if (First.hasFormOf(Second)) {
    First.Range = First.Range | Second.Range;
    return First;
  }
  const int64_t Factor =
      std::max<int64_t>(std::gcd(First.Factor, Second.Factor), 1);
  if (First.BlockAxis || Second.BlockAxis) {
    const bool SharesAxis = First.BlockAxis == Second.BlockAxis &&
                            !First.AddsBlock && !Second.AddsBlock;
    return {Factor, SharesAxis ? First.BlockAxis : std::nullopt};
  }
  const auto Rest = [&](const ArgumentFact &Each) {
    return (Each.TimesUnknown ? Each.Range : Interval{1, 1}) *
           Interval{Each.Factor / Factor, Each.Factor / Factor};
  };
  return {.Factor = Factor, .Range = Rest(First) | Rest(Second)};
}

/// Keeps in Into only what also holds of Other.
void generalize(Launch &Into, Launch Other) {
  // 64 * n in a block of 64, and 32 * n in one of 32, are both multiples of the
  // block.
  if (Into.Block[0] != Other.Block[0])
    for (auto [Mine, Theirs] : llvm::zip(Into.Arguments, Other.Arguments)) {
      const auto PerThread =
          [](const ArgumentFact &Fact,
             unsigned Threads) -> std::optional<ArgumentFact> {
        if (Fact.BlockAxis || !Threads || Fact.Factor % Threads)
          return Fact.BlockAxis == 0 ? std::optional(Fact) : std::nullopt;
        return ArgumentFact{Fact.Factor / Threads, 0, Fact.TimesUnknown};
      };
      if (const auto First = PerThread(Mine, Into.Block[0]),
          Second = PerThread(Theirs, Other.Block[0]);
          First && Second && !Mine.hasFormOf(Theirs))
        std::tie(Mine, Theirs) = std::tie(*First, *Second);
    }
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    if (Into.Block[Axis] != Other.Block[Axis])
      Into.Block[Axis] = 0;
    if (Into.Grid[Axis] != Other.Grid[Axis])
      Into.Grid[Axis] = 0;
    Into.CoversItems[Axis] &= Other.CoversItems[Axis];
  }
  Into.Arguments.resize(
      std::min(Into.Arguments.size(), Other.Arguments.size()));
  for (auto [Mine, Theirs] : llvm::zip(Into.Arguments, Other.Arguments)) {
    ArgumentFact Both = generalize(Mine, Theirs);
    for (unsigned Axis = 0; Axis < 3; ++Axis) {
      Both.BoundsGrid[Axis] = Mine.BoundsGrid[Axis] && Theirs.BoundsGrid[Axis];
      Both.SideMembers[Axis] =
          Mine.SideMembers[Axis] & Theirs.SideMembers[Axis];
    }
    Mine = Both;
  }
}

void addLaunch(std::vector<Launch> &Known, Launch New, size_t Limit) {
  auto Same = llvm::find_if(Known, [&](const Launch &Old) {
    return Old.Block == New.Block &&
           llvm::equal(Old.Arguments, New.Arguments,
                       std::mem_fn(&ArgumentFact::hasFormOf));
  });
  if (Same == Known.end() && Known.size() >= FewLaunches)
    Same = llvm::find_if(
        Known, [&](const Launch &Old) { return Old.Block == New.Block; });
  if (Same == Known.end() && Known.size() == Limit)
    --Same;
  if (Same == Known.end())
    Known.push_back(std::move(New));
  else
    generalize(*Same, std::move(New));
}

/// A choice that is still open, and on which Value depends.
HostRef openChoice(HostRef Value, const Assumptions &Assumed,
                   unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 4;
  Value = Assumed.resolve(Value);
  if (Depth > MaxDepth || Assumed.estimate(Value).isConstant())
    return nullptr;
  if (Value->Kind == HostValue::Choice)
    return Value;
  if (Value->Kind == HostValue::Operation)
    for (const HostRef Operand : Value->Parts)
      if (const HostRef Found = openChoice(Operand, Assumed, Depth + 1))
        return Found;
  return nullptr;
}

/// Splits a launch into one for each kernel and block size that the host
/// chooses among.
void forEachCase(
    const LaunchValues &Call, const Assumptions &Assumed, unsigned &Budget,
    llvm::function_ref<void(const FunctionDecl &, const Assumptions &)> Visit) {
  for (const HostRef Value :
       {Call.Kernel, Call.Block[0], Call.Block[1], Call.Block[2]}) {
    const HostRef Choice = openChoice(Value, Assumed);
    if (!Choice || Choice->Parts.size() > Budget)
      continue;
    Budget -= Choice->Parts.size();
    for (const int64_t Place : llvm::seq<int64_t>(Choice->Parts.size() - 1))
      if (Assumptions Chosen = Assumed;
          Chosen.assumeWithin(Choice->Parts.front(), {Place, Place}))
        forEachCase(Call, Chosen, Budget, Visit);
    return;
  }
  llvm::SmallSetVector<HostRef, 2> Kernels;
  Kernels.insert(Call.Kernel);
  for (size_t Next = 0; Next < Kernels.size(); ++Next)
    if (const HostRef Kernel = Assumed.resolve(Kernels[Next]); Kernel->Named)
      Visit(*Kernel->Named, Assumed);
    else if (Kernel->Kind == HostValue::Merge ||
             Kernel->Kind == HostValue::Choice)
      Kernels.insert_range(Kernel->Parts);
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

Launches::Launches(const ASTContext &Context,
                   ArrayRef<const FunctionDecl *> Functions, BodyScans &Scans,
                   const CompileErrors &Errors) {
  const auto Add = [&](const LaunchValues &Call, const Assumptions &Path) {
    unsigned Budget = 64;
    forEachCase(Call, Path, Budget,
                [&](const FunctionDecl &Kernel, const Assumptions &Assumed) {
                  // Many instantiations already tell the cases apart, and each
                  // launch would multiply them.
                  constexpr ptrdiff_t ManyInstantiations = 16;
                  const FunctionTemplateDecl *Template =
                      Kernel.getPrimaryTemplate();
                  const bool HasMany =
                      Template &&
                      std::distance(Template->spec_begin(),
                                    Template->spec_end()) > ManyInstantiations;
                  addLaunch(ByKernel[&Kernel], describe(Call, Assumed),
                            HasMany ? 1 : MaxLaunches);
                });
  };
  HostWalker(Context, Scans, Errors, Add).walk(Functions);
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
