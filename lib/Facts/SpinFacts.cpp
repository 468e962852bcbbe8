// Loops that wait on memory through a load that may never see it change.

#include "Analysis/IdleRounds.h"
#include "Facts/Finders.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace cudatidy {
namespace {

/// What a condition in a loop is computed from.
struct Inputs {
  /// Loads in the loop whose address never changes; and loads before it.
  SmallVector<const Instruction *, 2> Polls, EarlierLoads;
  /// Loads in the loop that go into the addresses of those.
  SmallVector<const Instruction *, 2> Indices;
  /// Something else that changes from round to round.
  bool Changes = false;
  bool ReadsClock = false;
  /// One of the loads is sure to be fresh.
  bool IsFresh = false;
};

class LoopExaminer {
public:
  LoopExaminer(Describer &Source, const Loop &Around)
      : Source(Source), Model(Source.Model), Around(Around) {}

  std::optional<SpinFact> examine() {
    const std::optional<SpinFact> Found = examineExits();
    return Found ? Found : examineIdleRounds();
  }

private:
  /// `while (!*flag) {}`
  std::optional<SpinFact> examineExits() {
    SmallVector<BasicBlock *, 4> Exiting;
    Around.getExitingBlocks(Exiting);
    SmallVector<Inputs, 2> Waits;
    bool IsCounted = false;
    for (const BasicBlock *Block : Exiting) {
      Inputs Found = inputsOf(Block->getTerminator()->getOperand(0));
      if (Found.IsFresh && !Found.Changes)
        return std::nullopt;
      const bool IsEachRound =
          all_of(Model.Flow.directGuards(Block), [&](const Guard &Each) {
            return !Around.contains(Each.Branch) ||
                   Around.isLoopExiting(Each.Branch->getParent()) ||
                   !inputsOf(Each.Branch->getCondition()).Changes;
          });
      if (!Found.Changes && IsEachRound)
        Waits.push_back(std::move(Found));
      else
        IsCounted |= !Found.ReadsClock;
    }
    const auto Polled =
        find_if(Waits, [](const Inputs &Each) { return !Each.Polls.empty(); });
    const auto Copied = find_if(
        Waits, [](const Inputs &Each) { return !Each.EarlierLoads.empty(); });
    if (Polled == Waits.end() && (Copied == Waits.end() || IsCounted))
      return std::nullopt;
    if (!survey() || (IsCounted && DoesWork))
      return std::nullopt;
    if (Polled == Waits.end())
      return describe(*Copied->EarlierLoads.front(), SpinFact::ReadOnce);

    // A pointer chase may keep its place in memory.
    if (any_of(Polled->Indices, [&](const Instruction *Index) {
          return any_of(Writes, [&](const Instruction *Each) {
            return mayWrite(*Each, *Index);
          });
        }))
      return std::nullopt;
    std::optional<SpinFact> Result;
    for (const Inputs &Wait : Waits)
      for (const Instruction *Poll : Wait.Polls) {
        const std::optional<SpinFact::KindType> Kind = judge(*Poll);
        if (!Kind)
          return std::nullopt;
        if (!Result)
          Result = describe(*Poll, *Kind);
      }
    return Result;
  }

  /// A loop that works through items, and tries again while one that another
  /// thread of the kernel is to signal is not ready.
  std::optional<SpinFact> examineIdleRounds() {
    const IdleRounds Idle(Model, Around);
    if (!Idle.exist() || !survey())
      return std::nullopt;
    const Instruction *Poll = nullptr;
    for (const BranchInst *Fork : Idle.forks()) {
      const auto Loads = Idle.loadsBehind(*Fork);
      const auto *Signalled = find_if(
          Loads, [&](const Instruction *Load) { return isSignalled(*Load); });
      // Several tests of the data may well cover all that it can be.
      if (any_of(Loads,
                 [&](const Instruction *Load) { return isFresh(*Load); }) ||
          (Signalled != Loads.end() && std::exchange(Poll, *Signalled)))
        return std::nullopt;
    }
    return Poll ? describe(*Poll, SpinFact::Stale) : std::nullopt;
  }

  /// Whether the kernel writes the global array that a load reads, but this
  /// loop not the very element.
  bool isSignalled(const Instruction &Load) const {
    const Origin Flag = Model.Origins.ofAccess(Load);
    LaneEvaluator &Lanes = Model.typicalLanes();
    const auto RootOf = [&](const Instruction &Access) {
      return Lanes.form(Model.Origins.ofAccess(Access).Root);
    };
    return Flag.Root && Flag.Space == MemorySpace::Global &&
           Model.site(Load).What.Order == Ordering::Plain &&
           any_of(Model.operations(),
                  [&](const Instruction *Each) {
                    return isWrite(Model.Kernel.op(Each)) &&
                           Model.Origins.ofAccess(*Each).Root &&
                           RootOf(*Each) == RootOf(Load);
                  }) &&
           none_of(Writes, [&](const Instruction *Each) {
             return Lanes.form(addressOf(*Each)) == Lanes.form(addressOf(Load));
           });
  }

  bool isFresh(const Instruction &Load) const {
    const Site *Origin = Model.Kernel.site(&Load);
    return Origin && (Origin->What.Order == Ordering::Volatile ||
                      (Origin->What.Order == Ordering::Atomic &&
                       Origin->What.Reach == Scope::Device));
  }

  Inputs inputsOf(const Value *Condition) {
    Inputs Found;
    SmallPtrSet<const Value *, 16> Seen;
    // Each value, and whether it is only part of an address.
    SmallVector<std::pair<const Value *, bool>, 16> Pending = {
        {Condition, false}};
    while (!Pending.empty()) {
      const auto [Next, IsAddress] = Pending.pop_back_val();
      const auto *Inst = dyn_cast<Instruction>(Next);
      if (!Inst || !Seen.insert(Inst).second)
        continue;
      const bool IsInside = Around.contains(Inst);
      const Op Kind = Model.Kernel.op(Inst);
      Found.ReadsClock |= IsInside && Kind == Op::Clock;
      if (isa<LoadInst>(Inst)) {
        const MemorySpace Space = Model.Origins.ofAccess(*Inst).Space;
        Found.Changes |= IsInside && Space == MemorySpace::Local;
        if (Kind == Op::Load && Space != MemorySpace::Local &&
            Space != MemorySpace::Constant && !IsAddress) {
          (IsInside ? Found.Polls : Found.EarlierLoads).push_back(Inst);
          Found.IsFresh |= IsInside && isFresh(*Inst);
        }
        if (IsInside && IsAddress && Kind == Op::Load)
          Found.Indices.push_back(Inst);
        if (IsInside)
          Pending.emplace_back(addressOf(*Inst), true);
        continue;
      }
      if (IsInside && Kind == Op::Atomic)
        Found.IsFresh = true;
      else if (IsInside && (isa<FreezeInst>(Inst) ||
                            !(Kind <= Op::Uniform || Kind == Op::Pure)))
        Found.Changes = true;
      const auto *Phi = dyn_cast<PHINode>(Inst);
      Found.Changes |= Phi && IsInside &&
                       Model.Kernel.Loops.isLoopHeader(Phi->getParent()) &&
                       dependsOnItself(*Phi);
      if (IsInside || (!Phi && Kind == Op::None))
        for (const Value *Operand : decidersOf(*Inst))
          Pending.emplace_back(Operand, IsAddress);
    }
    return Found;
  }

  /// The operands, and for a merge the conditions in the loop that pick one.
  SmallVector<const Value *, 4> decidersOf(const Instruction &Inst) const {
    SmallVector<const Value *, 4> Found(Inst.operand_values());
    if (const auto *Phi = dyn_cast<PHINode>(&Inst); Phi && Around.contains(Phi))
      for (const BasicBlock *From : Phi->blocks())
        for (const Guard &Each : Model.Flow.directGuards(From))
          if (Around.contains(Each.Branch) &&
              !Around.isLoopExiting(Each.Branch->getParent()))
            Found.push_back(Each.Branch->getCondition());
    return Found;
  }

  /// False for `seen = *flag` and `if (*flag) done = true`, which settle at
  /// once.
  bool dependsOnItself(const PHINode &Phi) const {
    // Each value, and whether arithmetic lies between it and the phi.
    using Link = PointerIntPair<const Value *, 1, bool>;
    SmallDenseSet<Link, 16> Seen;
    SmallVector<Link, 16> Pending = {{&Phi, false}};
    while (!Pending.empty()) {
      const auto [Next, IsComputed] = Pending.pop_back_val();
      if (const auto *Inst = dyn_cast<Instruction>(Next);
          Inst && Around.contains(Inst) &&
          Seen.insert({Inst, IsComputed}).second)
        for (const Value *Input : decidersOf(*Inst))
          Pending.emplace_back(
              Input, IsComputed || !isa<PHINode, CmpInst, CastInst>(Inst));
    }
    return Seen.contains({&Phi, true});
  }

  /// Notes what else the loop holds; false if some of it cannot be seen.
  bool survey() {
    for (const BasicBlock *Block : Around.blocks())
      for (const Instruction &Inst : *Block) {
        const Site *Origin = Model.Kernel.site(&Inst);
        const Op Kind = Origin ? Origin->What.Kind : Op::None;
        if (Kind == Op::Opaque || Kind == Op::OtherBarrier ||
            isa<MemIntrinsic>(Inst))
          return false;
        if (isWrite(Kind))
          Writes.push_back(&Inst);
        DoesWork |= isAccess(Kind) &&
                    Model.typicalLanes().Forms.changesIn(
                        Model.typicalLanes().form(addressOf(Inst)), Around);
        DoesWork |= Kind == Op::Atomic ||
                    (isa<PHINode>(Inst) && Inst.getType()->isFloatingPointTy());
        HasBarrier |= isBlockBarrier(Kind);
        ReadsClock |= Kind == Op::Clock;
        const bool IsFence =
            Kind == Op::Fence || isBlockBarrier(Kind) ||
            (Kind == Op::Load && Origin->What.Order == Ordering::Atomic);
        HasDeviceFence |= IsFence && Origin->What.Reach == Scope::Device;
        Reloads |= IsFence || Kind == Op::WarpBarrier || Kind == Op::Sleep;
        HasEffect |=
            Kind == Op::Atomic || Kind == Op::Effect || synchronizes(Kind);
      }
    return true;
  }

  bool mayWrite(const Instruction &Write, const Instruction &Poll) const {
    const Origin Target = Model.Origins.ofAccess(Write);
    const Origin Flag = Model.Origins.ofAccess(Poll);
    if (Target.Space != Flag.Space && Target.Space != MemorySpace::Unknown &&
        Flag.Space != MemorySpace::Unknown)
      return false;
    LaneEvaluator &Lanes = Model.typicalLanes();
    const IndexForm Distance = Lanes.Forms.subtract(
        Lanes.form(addressOf(Write)), Lanes.form(addressOf(Poll)));
    if (Distance.isConstant())
      return Distance.Base.Offset < Model.site(Poll).Bytes &&
             -Distance.Base.Offset < std::max(Model.site(Write).Bytes, 1U);
    return !Target.Root || !Flag.Root || Target.Root == Flag.Root ||
           isa<LoadInst>(Target.Root) || isa<LoadInst>(Flag.Root);
  }

  bool isReadOnlyData(const Instruction &Poll) const {
    const clang::QualType Type =
        Model.Kernel.parameterType(Model.Origins.ofAccess(Poll).Root);
    return Type->isPointerType() && Type.isRestrictQualified() &&
           Type->getPointeeType().isConstQualified();
  }

  /// How the load fails; no value if it sees the change.
  std::optional<SpinFact::KindType> judge(const Instruction &Poll) const {
    const auto Changes = [&](const Instruction *Inst) {
      return isWrite(Model.Kernel.op(Inst)) && mayWrite(*Inst, Poll);
    };
    if (any_of(Writes, Changes) ||
        (HasBarrier && any_of(Model.operations(), Changes)))
      return std::nullopt;
    const Ordering Order = Model.site(Poll).What.Order;
    if (isReadOnlyData(Poll) && Order != Ordering::Atomic)
      return SpinFact::ReadOnly;
    const bool IsGlobal =
        Model.Origins.ofAccess(Poll).Space == MemorySpace::Global;
    // Measured: beside a clock read a global load stays in the loop, to no
    // avail.
    if (IsGlobal && ReadsClock && !HasDeviceFence)
      return SpinFact::Stale;
    if (Order == Ordering::Hinted && !Reloads && !HasEffect)
      return SpinFact::Hinted;
    if (HasDeviceFence || Order == Ordering::Hinted)
      return std::nullopt;
    if (!Reloads && !HasEffect)
      return SpinFact::Hoisted;
    return IsGlobal ? std::optional(SpinFact::Stale) : std::nullopt;
  }

  std::vector<clang::FixItHint> makeVolatile(const Site &Load) const {
    const auto *Read = dyn_cast_or_null<clang::Expr>(Load.Node);
    if (!Read || !Read->isLValue() || Load.What.Order != Ordering::Plain ||
        !Read->getType()->isArithmeticType() || Read->refersToBitField() ||
        Read->getBeginLoc().isMacroID() || Read->getEndLoc().isMacroID() ||
        Load.In->Function->isTemplated() ||
        Load.In->Function->isTemplateInstantiation() ||
        Source.positionOf(Read, Load.In).Node != Read)
      return {};
    const clang::ASTContext &Context = Model.Kernel.Root->getASTContext();
    const std::string Cast = "*(" +
                             Read->getType().withVolatile().getAsString(
                                 Context.getPrintingPolicy()) +
                             " *)";
    if (const auto *Star = dyn_cast<clang::UnaryOperator>(Read);
        Star && Star->getOpcode() == clang::UO_Deref)
      return {
          clang::FixItHint::CreateReplacement(Star->getOperatorLoc(), Cast)};
    return {clang::FixItHint::CreateInsertion(Read->getBeginLoc(), Cast + "&")};
  }

  std::optional<SpinFact> describe(const Instruction &Poll,
                                   SpinFact::KindType Kind) const {
    const SourceLoop *Written = Source.sourceLoop(Around);
    SpinFact Result;
    if (!Written ||
        Source.positionOf(Written->Node, Written->In).Node != Written->Node ||
        !Source.start(Result, {Written->Node, Written->In}))
      return std::nullopt;
    Result.Kind = Kind;
    Result.Flag = Source.text(Source.positionOf(Poll).Node);
    Result.InnerLoc = Source.locate(Poll);
    Result.Space = Model.Origins.ofAccess(Poll).Space;
    if (Kind != SpinFact::ReadOnce)
      Result.Fix = makeVolatile(Model.site(Poll));
    return Result;
  }

  Describer &Source;
  KernelModel &Model;
  const Loop &Around;
  SmallVector<const Instruction *, 4> Writes;
  /// It walks through memory or accumulates, so it is no wait with a time-out.
  bool DoesWork = false;
  bool ReadsClock = false, HasBarrier = false, HasDeviceFence = false,
       HasEffect = false;
  /// The compiler must repeat the load, though a cache may answer it.
  bool Reloads = false;
};

} // namespace

void findSpinFacts(Describer &Source, Facts &Into) {
  for (const Loop *Around : Source.Model.Kernel.Loops.getLoopsInPreorder())
    if (std::optional<SpinFact> Found = LoopExaminer(Source, *Around).examine())
      Into.Spins.push_back(std::move(*Found));
}

} // namespace cudatidy
