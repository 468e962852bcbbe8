#include "Lowering/Normalize.h"
#include "Lowering/LoweredKernel.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace cudatidy {
namespace {

void keepSuccessor(BranchInst &Branch, unsigned Kept) {
  Branch.getSuccessor(1 - Kept)->removePredecessor(Branch.getParent());
  BranchInst::Create(Branch.getSuccessor(Kept), Branch.getIterator());
  Branch.eraseFromParent();
}

/// A trap ends the whole launch, so it leaves nobody waiting: a branch with
/// one arm that must trap is no branch. Returns whether a branch went.
bool removeTrapPaths(Function &Body) {
  bool Changed = false;
  SmallPtrSet<const BasicBlock *, 8> Doomed;
  for (BasicBlock *Block : post_order(&Body)) {
    auto *Branch = dyn_cast<BranchInst>(Block->getTerminator());
    const auto IsDoomed = [&](const BasicBlock *Next) {
      return Doomed.contains(Next);
    };
    if (!isa<ReturnInst>(Block->getTerminator()) &&
        all_of(successors(Block), IsDoomed)) {
      Doomed.insert(Block);
    } else if (Branch && any_of(successors(Block), IsDoomed)) {
      keepSuccessor(*Branch, IsDoomed(Branch->getSuccessor(0)));
      Changed = true;
    }
  }
  return Changed;
}

void promoteLocals(Function &Body, DominatorTree &Dominators) {
  // Most locals are plain scalars, for which SROA is many times slower.
  SmallVector<AllocaInst *, 32> Simple;
  bool HasOthers = false;
  for (Instruction &Inst : Body.getEntryBlock())
    if (auto *Local = dyn_cast<AllocaInst>(&Inst)) {
      if (isAllocaPromotable(Local))
        Simple.push_back(Local);
      else
        HasOthers = true;
    }
  PromoteMemToReg(Simple, Dominators);
  if (!HasOthers)
    return;
  FunctionAnalysisManager Analyses;
  Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  Analyses.registerPass([] { return DominatorTreeAnalysis(); });
  Analyses.registerPass([] { return AssumptionAnalysis(); });
  Analyses.registerPass([] { return TargetIRAnalysis(); });
  SROAPass(SROAOptions::PreserveCFG).run(Body, Analyses);
}

Value *folded(Instruction &Inst) {
  if (auto *Phi = dyn_cast<PHINode>(&Inst))
    return dyn_cast_or_null<Constant>(Phi->hasConstantValue());
  if (auto *Select = dyn_cast<SelectInst>(&Inst))
    if (const auto *Condition = dyn_cast<ConstantInt>(Select->getCondition()))
      return Condition->isOne() ? Select->getTrueValue()
                                : Select->getFalseValue();
  if (!isa<BinaryOperator, CastInst, CmpInst, IntrinsicInst>(Inst) ||
      !all_of(Inst.operands(), IsaPred<ConstantData, Function>))
    return nullptr;
  return ConstantFoldInstruction(&Inst, Inst.getDataLayout());
}

/// Returns whether a branch went.
bool foldConstants(Function &Body) {
  bool Changed = false;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&Body)) {
    for (Instruction &Inst : make_early_inc_range(*Block))
      if (Value *Replacement = folded(Inst)) {
        Inst.replaceAllUsesWith(Replacement);
        Inst.eraseFromParent();
      }
    auto *Branch = dyn_cast<BranchInst>(Block->getTerminator());
    if (Branch && Branch->isConditional() &&
        isa<ConstantInt>(Branch->getCondition())) {
      keepSuccessor(*Branch,
                    cast<ConstantInt>(Branch->getCondition())->isZero());
      Changed = true;
    }
  }
  return Changed;
}

/// Post-dominance means nothing in a loop that never ends, so each gets an
/// exit that is never taken.
bool addMissingExits(Function &Body, const LoopInfo &Loops) {
  bool Changed = false;
  for (const Loop *Each : Loops) {
    SmallVector<BasicBlock *, 2> Latches;
    Each->getLoopLatches(Latches);
    auto *Back = cast<BranchInst>(Latches.front()->getTerminator());
    if (!Each->hasNoExitBlocks() || Back->isConditional())
      continue;
    BasicBlock *Exit = &Body.back();
    if (!isa<ReturnInst>(Exit->getTerminator())) {
      Exit = BasicBlock::Create(Body.getContext(), "", &Body);
      ReturnInst::Create(Body.getContext(), Exit);
    }
    for (PHINode &Phi : Exit->phis())
      Phi.addIncoming(UndefValue::get(Phi.getType()), Back->getParent());
    BranchInst::Create(Each->getHeader(), Exit,
                       ConstantInt::getTrue(Body.getContext()),
                       Back->getIterator());
    Back->eraseFromParent();
    Changed = true;
  }
  return Changed;
}

} // namespace

void normalize(LoweredKernel &Kernel) {
  constexpr unsigned MaxFoldingRounds = 6;
  Function &Body = *Kernel.Function;
  EliminateUnreachableBlocks(Body);
  Kernel.Dominators.recalculate(Body);
  promoteLocals(Body, Kernel.Dominators);

  // Constants come first: code behind a guard that always traps is dead.
  unsigned Rounds = 0;
  for (; Rounds < MaxFoldingRounds && foldConstants(Body); ++Rounds)
    EliminateUnreachableBlocks(Body);
  for (; removeTrapPaths(Body); ++Rounds) {
    EliminateUnreachableBlocks(Body);
    if (foldConstants(Body))
      EliminateUnreachableBlocks(Body);
  }
  if (Rounds)
    Kernel.Dominators.recalculate(Body);
  Kernel.Loops.analyze(Kernel.Dominators);
  if (addMissingExits(Body, Kernel.Loops))
    Kernel.Dominators.recalculate(Body);
  for (Loop *Each : Kernel.Loops)
    formLCSSARecursively(*Each, Kernel.Dominators, &Kernel.Loops, nullptr);
}

} // namespace cudatidy
