#include "Analysis/ThreadDependence.h"
#include "Analysis/Cancellation.h"
#include "llvm/ADT/GenericUniformityImpl.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/SSAContext.h"

using namespace llvm;

namespace cudatidy {

class ThreadDependence::Solver {
public:
  Solver(ThreadDependence &Result, const LoweredKernel &Kernel,
         const ControlFlow &Flow, MemoryOrigins &Origins,
         ArrayRef<LaneEvaluator *> Shapes, bool IsShapeAssumed)
      : Result(Result), Kernel(Kernel), Flow(Flow), Origins(Origins),
        Shapes(Shapes), Cancelled(Result, Kernel, Shapes, IsShapeAssumed),
        Joins(Flow.order().size()), Control(Flow.order().size()) {
    for (const LaneEvaluator *Each : Shapes) {
      HasLanes |= Each->shape().threads() > 1;
      HasWarps |= Each->shape().warps() > 1;
    }
  }

  void solve() {
    do {
      MustRepeat = false;
      for (const BasicBlock *Block : Flow.order()) {
        for (const Guard &Each : Flow.directGuards(Block))
          raise(Control[Flow.position(Block)],
                {Result.of(Each) |
                 Control[Flow.position(Each.Branch->getParent())].How});
        for (const Instruction &Inst : *Block)
          visit(Inst);
      }
    } while (MustRepeat);
  }

private:
  /// Returns whether it changed.
  bool raise(State &Known, const State &Found) {
    const Dependence Before = Known.How;
    Known.absorb(Found.How, Found.Cause);
    MustRepeat |= Known.How != Before;
    return Known.How != Before;
  }

  void visit(const Instruction &Inst) {
    if (isa<StoreInst, CallInst, PtrToIntInst>(Inst))
      visitMemoryEffects(Inst);
    if (const auto *Branch = dyn_cast<BranchInst>(&Inst);
        Branch && Branch->isConditional())
      visitBranch(*Branch);
    if (Inst.getType()->isVoidTy())
      return;
    State Found = transfer(Inst);
    if (!HasLanes)
      Found.How.InWarp = Varies::No;
    if (!HasWarps)
      Found.How.AcrossWarps = Varies::No;
    if (Found.How.isUniform())
      return;
    const Dependence Known = Result.of(&Inst);
    if ((Known | Found.How) == Known)
      return;
    Cancelled.takeBack(Inst, Found.How);
    if (!Found.How.isUniform())
      raise(Result.States[&Inst], Found);
  }

  void visitBranch(const BranchInst &Branch) {
    const State Condition{Result.of(Branch.getCondition()), &Branch};
    if (Condition.How.isUniform() ||
        !raise(Result.States[&Branch], {Condition.How, Branch.getCondition()}))
      return;
    if (!Synchronization) {
      Cycles.compute(*Kernel.Function);
      Synchronization.emplace(Cycles.getSSAContext(), Kernel.Dominators,
                              Cycles);
    }
    const auto &Divergent = Synchronization->getJoinBlocks(Branch.getParent());
    for (const BasicBlock *Block : concat<const BasicBlock *const>(
             Divergent.JoinDivBlocks, Divergent.CycleDivBlocks))
      raise(Joins[Flow.position(Block)], Condition);
  }

  /// Tracks the locals that SROA left in memory, each as a whole.
  void visitMemoryEffects(const Instruction &Inst) {
    const auto *Store = dyn_cast<StoreInst>(&Inst);
    for (const Use &Operand : Inst.operands()) {
      if (!Operand->getType()->isPointerTy() || isa<Function>(Operand))
        continue;
      const Origin Target = Origins.of(Operand);
      const bool IsWritten = Store && &Operand == &Store->getOperandUse(1);
      const bool IsParameter =
          Target.Space == MemorySpace::Constant && IsWritten;
      if (Target.Root && Target.Space != MemorySpace::Local && !IsParameter)
        continue;
      State Content{UnknownDependence};
      if (isa<MemTransferInst>(Inst) && Operand.getOperandNo() == 1)
        continue;
      if (IsWritten || isa<MemSetInst>(Inst))
        Content = ofStored(Inst, *Operand, Target.Root);
      for (const Value *Root : Origins.roots(Operand))
        if (isa<AllocaInst>(Root) || IsParameter)
          raise(Contents[Root], Content);
    }
  }

  /// What a store says of everything in the local that it goes to.
  State ofStored(const Instruction &Store, const Value &Address,
                 const Value *Root) {
    const Value *Stored = Store.getOperand(isa<StoreInst>(Store) ? 0 : 1);
    const Dependence How = Result.of(Stored);
    if (How.isUniform())
      return {Result.of(&Address).isUniform() && isRunByAllUsers(Store, Root)
                  ? How
                  : UnknownDependence};
    // A varying member says nothing about its neighbours; an element does.
    const Value *Base = &Address;
    while (const auto *Element = dyn_cast<GetElementPtrInst>(Base)) {
      if (Element->hasAllConstantIndices())
        break;
      Base = Element->getPointerOperand();
    }
    const llvm::DataLayout &Layout = Store.getDataLayout();
    const bool IsAnyElement =
        Base == Root && Base != &Address &&
        Layout.getTypeAllocSize(
            cast<GetElementPtrInst>(Address).getSourceElementType()) ==
            Layout.getTypeAllocSize(Stored->getType());
    return {IsAnyElement ? How : UnknownDependence, Stored};
  }

  /// Whether threads that use a local together all run a store to it, or none
  /// does. A guard around all its uses changes nothing.
  bool isRunByAllUsers(const Instruction &Store, const Value *Root) {
    if (Control[Flow.position(Store.getParent())].How.isUniform())
      return true;
    const BasicBlock *Scope =
        isa_and_nonnull<AllocaInst>(Root) ? scopeOf(*Root) : nullptr;
    return Scope &&
           all_of(Flow.guards(Store.getParent()), [&](const Guard &Each) {
             return Result.of(Each).isUniform() ||
                    !Kernel.Dominators.dominates(Scope,
                                                 Each.Branch->getParent());
           });
  }

  /// The last block that all uses of a local come after.
  const BasicBlock *scopeOf(const Value &Local) {
    const BasicBlock *&Scope = Scopes[&Local];
    if (!Scope)
      for (const User *Each : Local.users()) {
        const BasicBlock *Block = cast<Instruction>(Each)->getParent();
        Scope = Scope
                    ? Kernel.Dominators.findNearestCommonDominator(Scope, Block)
                    : Block;
      }
    return Scope;
  }

  State ofOperands(const Instruction &Inst) const {
    State Found;
    for (const Value *Operand : Inst.operands())
      if (isa<Instruction>(Operand))
        Found.absorb(Result.of(Operand), Operand);
    return Found;
  }

  State transfer(const Instruction &Inst) {
    if (const auto *Phi = dyn_cast<PHINode>(&Inst))
      return transferPhi(*Phi);
    if (isa<FreezeInst>(Inst))
      return {UnknownDependence};
    if (isa<LoadInst>(Inst)) {
      State Found = ofOperands(Inst);
      Found.How.IsDirect = false;
      const Origin From = Origins.ofAccess(Inst);
      if (!From.Root || From.Space == MemorySpace::Local ||
          From.Space == MemorySpace::Constant)
        for (const Value *Root : Origins.roots(addressOf(Inst)))
          Found.absorb(Contents.lookup(Root).How, Contents.lookup(Root).Cause);
      return Found;
    }
    const Site *Origin = isa<CallInst>(Inst) ? Kernel.site(&Inst) : nullptr;
    return Origin ? transferOp(Inst, Origin->What) : ofOperands(Inst);
  }

  State transferPhi(const PHINode &Phi) {
    State Found;
    for (const auto [Incoming, From] :
         zip(Phi.incoming_values(), Phi.blocks())) {
      const Dependence Own = Result.of(Incoming);
      const auto Arrives = [&, From = From](LaneEvaluator *Lanes) {
        return !Lanes->reach(From, Phi.getParent()).empty();
      };
      // A correct program does not use what it has not set.
      if (!Own.isUniform() && !isUninitialized(*Incoming) &&
          any_of(Shapes, Arrives))
        Found.absorb(Own, Incoming);
    }
    const Value *Only = Phi.hasConstantValue();
    const auto *Computed = dyn_cast_or_null<Instruction>(Only);
    const Loop *Source =
        Computed ? Kernel.Loops.getLoopFor(Computed->getParent()) : nullptr;
    if (!Only || (Source && !Source->contains(Phi.getParent()))) {
      const State &Join = Joins[Flow.position(Phi.getParent())];
      Found.absorb(Join.How, Join.Cause);
    }
    return Found;
  }

  State transferOp(const Instruction &Inst, const Operation &What) const {
    switch (What.Kind) {
    case Op::ThreadIdx:
    case Op::LinearThread:
      return {{Varies::Yes, Varies::Yes, static_cast<uint8_t>(1 << What.Axis),
               true}};
    case Op::BlockIdx:
    case Op::BlockDim:
    case Op::GridDim:
    case Op::Argument:
    case Op::CallerValue:
    case Op::TemplateConstant:
    case Op::Uniform:
    case Op::BlockVote:
      return {};
    case Op::PerThread:
    case Op::Atomic:
      return {Dependence::everywhere(Varies::Yes)};
    case Op::Clock:
      return {{Varies::No, Varies::Yes}};
    case Op::Pure:
      return ofOperands(Inst);
    case Op::ActiveMask:
      return {{Varies::No, Varies::Unknown}};
    default:
      break;
    }
    if ((!isShuffle(What.Kind) && What.Kind != Op::WarpVote) ||
        cast<CallInst>(Inst).arg_size() < 2)
      return {UnknownDependence};
    State Sent{Result.of(Inst.getOperand(1)), Inst.getOperand(1)};
    const auto *Width = isShuffle(What.Kind)
                            ? dyn_cast<ConstantInt>(Inst.getOperand(3))
                            : nullptr;
    const bool Broadcasts =
        What.Kind == Op::WarpVote ||
        (What.Kind == Op::ShuffleIndex && Width && Width->equalsInt(WarpSize) &&
         Result.of(Inst.getOperand(2)).InWarp == Varies::No);
    // After a butterfly all lanes may agree, or may not.
    if (Sent.How.InWarp != Varies::No) {
      Sent.How.InWarp = Broadcasts ? Varies::No : Varies::Unknown;
      if (isShuffle(What.Kind) &&
          Result.of(Inst.getOperand(2)).AcrossWarps != Varies::No)
        Sent.How.AcrossWarps = std::max(
            Sent.How.AcrossWarps, Result.of(Inst.getOperand(2)).AcrossWarps);
    }
    return Sent;
  }

  ThreadDependence &Result;
  const LoweredKernel &Kernel;
  const ControlFlow &Flow;
  MemoryOrigins &Origins;
  ArrayRef<LaneEvaluator *> Shapes;
  Cancellation Cancelled;
  bool HasLanes = false;
  bool HasWarps = false;
  bool MustRepeat = false;

  CycleInfo Cycles;
  std::optional<GenericSyncDependenceAnalysis<SSAContext>> Synchronization;
  /// By block position: the branches that it merges, and those that guard it.
  std::vector<State> Joins, Control;
  DenseMap<const Value *, State> Contents;
  DenseMap<const Value *, const BasicBlock *> Scopes;
};

ThreadDependence::ThreadDependence(const LoweredKernel &Kernel,
                                   const ControlFlow &Flow,
                                   MemoryOrigins &Origins,
                                   ArrayRef<LaneEvaluator *> Shapes,
                                   bool IsShapeAssumed) {
  Solver(*this, Kernel, Flow, Origins, Shapes, IsShapeAssumed).solve();
}

} // namespace cudatidy
