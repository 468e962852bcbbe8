#include "Analysis/ThreadDependence.h"
#include "llvm/ADT/GenericUniformityImpl.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/SSAContext.h"

using namespace llvm;

namespace cudatidy {
namespace {

const Dependence Unknown = Dependence::everywhere(Varies::Unknown);

Dependence dependenceOf(ThreadFn Function) {
  if (Function.isConstant())
    return {};
  return {Function.Table->VariesInWarp ? Varies::Yes : Varies::No,
          Function.Table->VariesAcrossWarps ? Varies::Yes : Varies::No};
}

} // namespace

class ThreadDependence::Solver {
public:
  Solver(ThreadDependence &Result, const LoweredKernel &Kernel,
         const ControlFlow &Flow, MemoryOrigins &Origins,
         ArrayRef<LaneEvaluator *> Shapes, bool IsShapeAssumed)
      : Result(Result), Kernel(Kernel), Flow(Flow), Origins(Origins),
        Shapes(Shapes), IsShapeAssumed(IsShapeAssumed),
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
    if (mayCancel(Inst, Found.How))
      refine(Inst, Found.How);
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
      State Content{Unknown};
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
                  : Unknown};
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
    return {IsAnyElement ? How : Unknown, Stored};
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
      return {Unknown};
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
      return {Unknown};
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

  /// Whether the result can vary less than the operands do.
  bool mayCancel(const Instruction &Inst, Dependence Found) const {
    if (!Inst.getType()->isIntOrPtrTy() ||
        isa<LoadInst, CastInst, FCmpInst, FreezeInst>(Inst))
      return false;
    if (isa<AddOperator, SubOperator, GetElementPtrInst>(Inst))
      return none_of(Inst.operands(),
                     [&](const Value *Operand) {
                       return Result.of(Operand).isUniform();
                     }) ||
             Inst.getOpcode() == Instruction::Sub;
    return isa<ICmpInst>(Inst) || Found.IsDirect;
  }

  Dependence ofTerms(const IndexForm &Form, const FormAlgebra &Forms) const {
    Dependence Found;
    for (const Term &Each : Form.Terms) {
      Found |= dependenceOf(Each.Coefficient);
      for (const uint32_t Number : Each.Symbols)
        if (Number)
          Found |= Result.of(Forms.symbol(Number));
    }
    return Found;
  }

  /// `i - threadIdx.x`, where i may hide the thread index.
  bool hidesCancellation(const IndexForm &Form,
                         const FormAlgebra &Forms) const {
    return any_of(Form.Terms, [&](const Term &Each) {
      const Symbol &First = Forms.symbol(Each.Symbols[0]);
      return Each.isLinear() && Form.Base.Table &&
             Each.Coefficient == ThreadFn{-Form.Base.Scale} &&
             isa_and_nonnull<PHINode>(First.Source) &&
             Result.of(First).IsDirect;
    });
  }

  std::optional<Dependence> ofForm(const Instruction &Inst,
                                   LaneEvaluator &Lanes) const {
    FormAlgebra &Forms = Lanes.Forms;
    const IndexForm Form = Lanes.form(&Inst);
    if (Inst.getOpcode() == Instruction::Sub &&
        !Result.of(Inst.getOperand(1)).isUniform() &&
        Kernel.op(Inst.getOperand(0)) == Op::CallerValue)
      return Unknown;
    if (hidesCancellation(Form, Forms))
      return Unknown;
    // A symbol for this very operation says nothing new.
    const bool IsOpaque = Form.Terms.size() == 1 && Form.Base.isZero() && [&] {
      const auto *Source = dyn_cast_or_null<Instruction>(
          Forms.symbol(Form.Terms[0].Symbols[0]).Source);
      return Source && Source->getOpcode() == Inst.getOpcode();
    }();
    if (!IsOpaque)
      return dependenceOf(Form.Base) | ofTerms(Form, Forms);
    if (const auto *Compare = dyn_cast<ICmpInst>(&Inst)) {
      const Comparison Test(Forms, *Compare, Lanes.form(Inst.getOperand(0)),
                            Lanes.form(Inst.getOperand(1)));
      if (hidesCancellation(Test.Difference, Forms) ||
          isCountedByContract(*Compare, Test, Forms))
        return Unknown;
      return dependenceOf(Test.classes()) | ofTerms(Test.Difference, Forms);
    }
    // In a block of 128, gid / 256 and gid & 256 are shared.
    const IndexForm Right =
        isa<BinaryOperator>(Inst) ? Lanes.form(Inst.getOperand(1)) : Form;
    const bool IsDivision =
        is_contained({Instruction::UDiv, Instruction::SDiv}, Inst.getOpcode());
    // So is gid / n, if n is a multiple of 128.
    int64_t Unit = std::gcd(Right.termDivisor(), Right.Base.divisor());
    if (!Right.Base.isConstant() || !isUInt<48>(Unit) || !Unit ||
        (!Right.isConstant() &&
         !(IsDivision && ofTerms(Right, Forms).isUniform())))
      return std::nullopt;
    if (Inst.getOpcode() == Instruction::And)
      Unit &= -Unit;
    else if (isa<LShrOperator, AShrOperator>(Inst) && Unit < 48)
      Unit = int64_t(1) << Unit;
    else if (!IsDivision)
      return std::nullopt;
    const IndexForm Left = Lanes.form(Inst.getOperand(0));
    return dependenceOf(Forms.Threads.floorDivide(
               Left.Base,
               std::gcd<uint64_t, uint64_t>(Unit, Left.termDivisor()))) |
           ofTerms(Left, Forms);
  }

  /// Whether a loop's test is even for a block size that is out of sight:
  /// `i < 512` with no launch, `i < 4 * step`, a multiple of the grid's
  /// threads, or template constants alone.
  bool isCountedByContract(const ICmpInst &Compare, const Comparison &Test,
                           const FormAlgebra &Forms) const {
    const IndexForm &Difference = Test.Difference;
    const Loop *Around = Kernel.Loops.getLoopFor(Compare.getParent());
    if (!Around || !Around->isLoopExiting(Compare.getParent()) ||
        !Forms.changesIn(Difference, *Around))
      return false;
    const bool IsStatic = !Forms.anySymbol(Difference, [&](const Symbol &Each) {
      return Each.Kind != Symbol::Iteration &&
             Kernel.op(Each.Source) != Op::TemplateConstant;
    });
    if (IsStatic && Forms.anySymbol(Difference, [](const Symbol &Each) {
          return Each.Kind != Symbol::Iteration;
        }))
      return true;
    if (IsStatic)
      return IsShapeAssumed && Difference.Base.Offset % WarpSize == 0 &&
             Difference.termDivisor() % WarpSize == 0;
    const auto IsRoundedToGrid = [&](const Term &Each) {
      return !Each.isLinear() && Each.Coefficient.isConstant() &&
             Each.Coefficient.Offset < 0 &&
             Each.Coefficient.Offset % Forms.Threads.shape().threads() == 0 &&
             Forms.anySymbol(
                 {{}, Each},
                 [&](const Symbol &Part) {
                   return Kernel.op(Part.Source) == Op::GridDim;
                 }) &&
             !Forms.anySymbol(
                 {{}, Each},
                 [](const Symbol &Part) {
                   return Part.Kind != Symbol::Opaque;
                 });
    };
    return any_of(Difference.Terms, IsRoundedToGrid) ||
           any_of(Difference.Terms.front().Symbols, [&](uint32_t Number) {
             return Number && Forms.symbol(Number).Kind != Symbol::Iteration &&
                    Result.of(Forms.symbol(Number)).isUniform() &&
                    all_of(Difference.Terms, [&](const Term &Each) {
                      return is_contained(Each.Symbols, Number);
                    });
           });
  }

  void refine(const Instruction &Inst, Dependence &Found) const {
    Dependence Widest;
    bool IsSharedSomewhere = false;
    for (LaneEvaluator *Lanes : Shapes) {
      const std::optional<Dependence> Own = ofForm(Inst, *Lanes);
      if (!Own)
        return;
      Widest |= *Own;
      IsSharedSomewhere |= Own->isUniform() && !Lanes->form(&Inst).isConcrete();
    }
    // `gid < 256 * n` is shared in blocks of 256, which the author may well
    // use.
    if (IsSharedSomewhere && Widest.AcrossWarps == Varies::Yes &&
        isa<ICmpInst>(Inst))
      Widest.AcrossWarps = Varies::Unknown;
    if (Found.InWarp != Varies::No)
      Found.InWarp = Widest.InWarp;
    if (Found.AcrossWarps != Varies::No || Widest.AcrossWarps == Varies::Yes)
      Found.AcrossWarps = Widest.AcrossWarps;
  }

  ThreadDependence &Result;
  const LoweredKernel &Kernel;
  const ControlFlow &Flow;
  MemoryOrigins &Origins;
  ArrayRef<LaneEvaluator *> Shapes;
  bool IsShapeAssumed;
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
