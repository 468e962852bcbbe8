#include "Lowering/Normalize.h"
#include "Lowering/LoweredKernel.h"
#include "clang/AST/Stmt.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;

namespace cudatidy {
namespace {

void keepSuccessor(BranchInst &Branch, unsigned Kept) {
  Branch.getSuccessor(1 - Kept)->removePredecessor(Branch.getParent());
  BranchInst::Create(Branch.getSuccessor(Kept), Branch.getIterator());
  Branch.eraseFromParent();
}

/// Whether Block is the test of a loop from which no path returns.
bool isTestOfLastLoop(const LoweredKernel &Kernel, const BasicBlock *Block) {
  const bool IsTest = any_of(Kernel.SourceLoops, [&](const SourceLoop &Each) {
    const auto *For = dyn_cast<clang::ForStmt>(Each.Node);
    return Each.Header == Block &&
           (For ? For->getCond() != nullptr : isa<clang::WhileStmt>(Each.Node));
  });
  return IsTest && none_of(depth_first(Block), [](const BasicBlock *Each) {
           return isa<ReturnInst>(Each->getTerminator());
         });
}

/// A trap ends the whole launch, so it leaves nobody waiting: a branch with
/// one arm that must trap is no branch. Returns whether a branch went.
bool removeTrapPaths(const LoweredKernel &Kernel) {
  bool Changed = false;
  SmallPtrSet<const BasicBlock *, 8> Doomed;
  for (BasicBlock *Block : post_order(Kernel.Function)) {
    auto *Branch = dyn_cast<BranchInst>(Block->getTerminator());
    const auto IsDoomed = [&](const BasicBlock *Next) {
      return Doomed.contains(Next);
    };
    if (!isa<ReturnInst>(Block->getTerminator()) &&
        (all_of(successors(Block), IsDoomed) ||
         (any_of(successors(Block), IsDoomed) &&
          isTestOfLastLoop(Kernel, Block)))) {
      Doomed.insert(Block);
    } else if (Branch && any_of(successors(Block), IsDoomed)) {
      keepSuccessor(*Branch, IsDoomed(Branch->getSuccessor(0)));
      Changed = true;
    }
  }
  return Changed;
}

/// The loads and stores of each scalar in a local.
using Slices = std::map<int64_t, SmallVector<Instruction *, 4>>;

/// False unless all that is done with Address is to load and store at constant
/// offsets.
bool slice(Instruction &Address, int64_t Offset, Slices &Found,
           SmallVectorImpl<Instruction *> &Addresses) {
  Addresses.push_back(&Address);
  return all_of(Address.uses(), [&](const Use &Each) {
    auto *User = cast<Instruction>(Each.getUser());
    if (isa<LoadInst>(User) ||
        (isa<StoreInst>(User) && Each.getOperandNo() == 1)) {
      Found[Offset].push_back(User);
      return true;
    }
    APInt Step(64, 0);
    const auto *Member = dyn_cast<GetElementPtrInst>(User);
    return Member &&
           Member->accumulateConstantOffset(User->getDataLayout(), Step) &&
           Step.isSignedIntN(32) &&
           slice(*User, Offset + Step.getSExtValue(), Found, Addresses);
  });
}

/// LLVM's own promotion takes time for each local in proportion to the whole
/// function, and SROA is slower still.
bool promoteIfPlain(AllocaInst &Local) {
  Slices Found;
  SmallVector<Instruction *, 8> Addresses;
  if (!slice(Local, 0, Found, Addresses))
    return false;
  int64_t End = 0;
  for (const auto &[Offset, Accesses] : Found) {
    Type *Scalar = getLoadStoreType(Accesses.front());
    if (Offset < End || any_of(
                            Accesses,
                            [&](const Instruction *Each) {
                              return getLoadStoreType(Each) != Scalar;
                            }))
      return false;
    End = Offset + Local.getDataLayout().getTypeStoreSize(Scalar);
  }
  for (const auto &Accesses : make_second_range(Found)) {
    SSAUpdater Updater;
    LoadAndStorePromoter(ArrayRef<Instruction *>(Accesses), Updater)
        .run(Accesses);
  }
  for (Instruction *Address : reverse(Addresses))
    Address->eraseFromParent();
  return true;
}

void promoteLocals(Function &Body) {
  SmallVector<AllocaInst *, 32> Locals;
  for (Instruction &Inst : Body.getEntryBlock())
    if (auto *Local = dyn_cast<AllocaInst>(&Inst))
      Locals.push_back(Local);
  // Once a pointer to a local is out of memory, that local may be plain too.
  constexpr unsigned MaxRounds = 4;
  for (size_t Round = 0, Before = 0;
       Round < MaxRounds &&
       std::exchange(Before, Locals.size()) != Locals.size();
       ++Round)
    erase_if(Locals, [](AllocaInst *Local) { return promoteIfPlain(*Local); });
  if (Locals.empty())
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
  promoteLocals(Body);

  // Constants come first: code behind a guard that always traps is dead.
  for (unsigned Rounds = 0; Rounds < MaxFoldingRounds && foldConstants(Body);
       ++Rounds)
    EliminateUnreachableBlocks(Body);
  while (removeTrapPaths(Kernel)) {
    EliminateUnreachableBlocks(Body);
    if (foldConstants(Body))
      EliminateUnreachableBlocks(Body);
  }
  Kernel.Dominators.recalculate(Body);
  Kernel.Loops.analyze(Kernel.Dominators);
  if (addMissingExits(Body, Kernel.Loops))
    Kernel.Dominators.recalculate(Body);
  for (Loop *Each : Kernel.Loops)
    formLCSSARecursively(*Each, Kernel.Dominators, &Kernel.Loops, nullptr);
}

} // namespace cudatidy
