// Branches on the thread index that provably send one warp down two arms.

#include "Facts/Finders.h"
#include "clang/AST/Stmt.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace cudatidy {
namespace {

/// More than any threshold of interest; counting stops there.
constexpr unsigned MaxCost = 1000;

/// Roughly the machine instructions that it becomes.
unsigned costOf(const KernelModel &Model, const Instruction &Inst) {
  if (const Site *Origin = Model.Kernel.site(&Inst);
      Origin && !Inst.isTerminator())
    return isAccess(Origin->What.Kind) ? Origin->Bytes != 0 : Origin->What.Cost;
  // Integers that the block shares are mostly computed once, ahead of the
  // branch.
  if (Inst.getType()->isIntegerTy() && Model.dependence().of(&Inst).isUniform())
    return 0;
  if (Inst.getOpcode() == Instruction::FDiv || Inst.isIntDivRem())
    return isa<Constant>(Inst.getOperand(1)) ? 2 : HeavyCost / 2;
  // A product is fused with the sum, or the address, that uses it.
  const bool IsFused =
      is_contained({Instruction::FMul, Instruction::Mul}, Inst.getOpcode()) &&
      Inst.hasOneUse() &&
      is_contained({Instruction::FAdd, Instruction::FSub, Instruction::Add},
                   Inst.user_back()->getOpcode());
  // One instruction does any logic on three values.
  const bool IsLogic = Inst.isBitwiseLogicOp() && Inst.hasOneUse() &&
                       Inst.user_back()->isBitwiseLogicOp();
  // A constant offset is part of the access.
  const bool IsOffset =
      isa<AddOperator, SubOperator>(Inst) && isa<Constant>(Inst.getOperand(1));
  return isa<BinaryOperator, CmpInst, CallInst>(Inst) && !IsFused && !IsLogic &&
         !IsOffset;
}

/// The cost of each computation in an arm, under a key that its twin in another
/// arm has too.
DenseMap<hash_code, unsigned> workOfArm(KernelModel &Model,
                                        const BasicBlock *Arm) {
  SmallVector<const DomTreeNode *, 8> Pending = {
      Model.Kernel.Dominators.getNode(Arm)};
  DenseMap<const Value *, hash_code> Keys;
  DenseMap<hash_code, unsigned> Work;
  for (unsigned Cost = 0; !Pending.empty() && Cost < MaxCost;) {
    const DomTreeNode *Node = Pending.pop_back_val();
    const BasicBlock *Block = Node->getBlock();
    append_range(Pending, Node->children());
    // A loop with a constant count is unrolled; any other is heavy.
    unsigned Copies = 1;
    for (const Loop *Around = Model.Kernel.Loops.getLoopFor(Block);
         Around && Model.Kernel.Dominators.dominates(Arm, Around->getHeader());
         Around = Around->getParentLoop()) {
      const std::optional<int64_t> Rounds = Model.lanes().tripCount(*Around);
      if (Rounds && *Rounds <= HeavyCost)
        Copies = std::min<unsigned>(Copies * *Rounds, MaxCost);
      else if (Block == Around->getHeader())
        Cost += Work[hash_value(Block)] = HeavyCost;
    }
    for (const Instruction &Inst : *Block) {
      hash_code Key = hash_value(&Inst);
      if (Model.Kernel.op(&Inst) == Op::ThreadIdx) {
        Key = hash_value(Model.site(Inst).What.Axis);
      } else if (!isa<CallInst, PHINode, CmpInst>(Inst)) {
        Key = hash_combine(Inst.getOpcode(), Inst.getType());
        for (const Value *Operand : Inst.operands())
          Key = hash_combine(Key, Keys.lookup_or(Operand, hash_value(Operand)));
      }
      Keys[&Inst] = Key;
      const unsigned Own = Copies * costOf(Model, Inst);
      Work[Key] += Own;
      Cost += Own;
    }
  }
  return Work;
}

struct Arm {
  const BasicBlock *Start = nullptr;
  unsigned Cost = 0;
  ThreadSet Threads;
};

/// The fact for one block, if the arms' threads are known there and a warp
/// splits.
std::optional<BranchFact> split(MutableArrayRef<Arm> Arms,
                                LaneEvaluator &Lanes) {
  const unsigned Warps = Lanes.shape().warps();
  ThreadSet Covered;
  for (Arm &Each : Arms) {
    Each.Threads = Lanes.reach(Each.Start);
    if (!(Each.Threads & Covered).empty())
      return std::nullopt;
    Covered |= Each.Threads;
  }
  const auto Elects = [&](const Arm &Each) {
    return all_of(seq(Warps), [&](unsigned Warp) {
      return popcount(Each.Threads.lanes(Warp)) <= 1;
    });
  };
  BranchFact Result;
  for (unsigned Warp = 0; Warp < Warps; ++Warp) {
    SmallVector<unsigned, 2> Costs;
    for (const Arm &Each : Arms)
      if (Each.Threads.lanes(Warp) && !Elects(Each))
        Costs.push_back(Each.Cost);
    if (Costs.size() < 2)
      continue;
    sort(Costs, std::greater());
    ++Result.SplitWarps;
    Result.LighterArm = std::max(Result.LighterArm, Costs[1]);
  }
  Result.Taken.Threads = find_if(Arms.drop_back(), [](const Arm &Each) {
                           return !Each.Threads.empty();
                         })->Threads;
  return Result.LighterArm ? std::optional(Result) : std::nullopt;
}

void examine(Describer &Source, const Choice &Written, Facts &Into) {
  KernelModel &Model = Source.Model;
  const auto *Start = cast_or_null<BasicBlock>(Written.Start);
  if (!Start ||
      Source.positionOf(Written.Node, Written.In).Node != Written.Node)
    return;
  SmallVector<Arm, 2> Arms;
  SmallVector<Guard, 2> Tests;
  for (const Value *Each : Written.Arms) {
    const auto *Block = cast_or_null<BasicBlock>(Each);
    if (!Block || Model.Flow.postDominators().dominates(Block, Start))
      continue;
    // Labels that only fall through to the next are one arm with it.
    if (isa<clang::SwitchStmt>(Written.Node) && Block->size() == 1 &&
        is_contained(Written.Arms, Block->getSingleSuccessor()))
      continue;
    Arms.push_back({Block});
    for (const Guard &Test : Model.Flow.directGuards(Block))
      if (Model.Kernel.Dominators.dominates(Start, Test.Branch->getParent()) &&
          Model.dependence().of(Test).splitsWarp())
        Tests.push_back(Test);
  }
  if (Arms.size() < 2 || Tests.empty() ||
      !all_of(Tests, [&](const Guard &Each) {
        return Model.dependence().of(Each).IsDirect;
      }))
    return;
  // The compiler does once what all arms have in common.
  const auto Work = map_to_vector(
      Arms, [&](const Arm &Each) { return workOfArm(Model, Each.Start); });
  for (auto [Each, Own] : zip(Arms, Work))
    for (const auto &[Key, Cost] : Own)
      if (!all_of(Work, [&, Key = Key](const auto &Other) {
            return Other.contains(Key);
          }))
        Each.Cost += Cost;
  if (count_if(Arms, [](const Arm &Each) { return Each.Cost > 0; }) < 2)
    return;

  std::optional<BranchFact> Result = split(Arms, Model.lanes());
  SmallVector<int64_t, 2> Blocks;
  for (const Guard &Test : Tests) {
    const std::optional<Comparison> Compared =
        Model.lanes().comparison(Test.Branch->getCondition());
    // Two block coordinates meet in a few blocks only, as on a diagonal.
    if (Result || !Compared || Compared->Difference.Terms.size() > 1 ||
        Model.lanes().Forms.anySymbol(
            Compared->Difference, [&](const Symbol &Each) {
              return Model.Kernel.op(Each.Source) == Op::Argument;
            }))
      continue;
    const std::optional<Witness> Found = Source.witness(Test, Model.lanes());
    Blocks.push_back(Found ? Found->BlockIndex.value_or(0) : 0);
  }
  for (const int64_t Block : make_range(Blocks.begin(), unique(Blocks))) {
    LaneEvaluator Lanes(Model.Kernel, Model.Start, Model.Flow,
                        Model.lanes().Forms.Threads, {.BlockIndex = Block});
    if ((Result = split(Arms, Lanes))) {
      Result->Taken.BlockIndex = Block;
      break;
    }
  }
  const BlockShape &Shape = Model.lanes().shape();
  if (!Result || !Source.start(*Result, {Written.Node, Written.In}, &Shape))
    return;
  if (const auto Runs = Result->Taken.Threads.ranges();
      Runs.size() == 1 && Shape.threads() == Shape.Size[0]) {
    const unsigned Boundary =
        Runs[0].first % WarpSize ? Runs[0].first : Runs[0].second + 1;
    Result->Threshold =
        Result->Taken.BlockIndex.value_or(0) * Shape.threads() + Boundary;
  }
  Result->Cause = Source.explain(Tests.front());
  Into.Branches.push_back(std::move(*Result));
}

} // namespace

void findBranchFacts(Describer &Source, Facts &Into) {
  for (const Choice &Written : Source.Model.Kernel.Choices)
    examine(Source, Written, Into);
}

} // namespace cudatidy
