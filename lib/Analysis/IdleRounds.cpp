#include "Analysis/IdleRounds.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace cudatidy {

IdleRounds::IdleRounds(const KernelModel &Model, const Loop &Around)
    : Model(Model), Around(Around) {
  const Block Latch = Around.getLoopLatch();
  // Most loops plainly count, and so have no idle round.
  if (!Latch || any_of(Around.getHeader()->phis(), [&](const PHINode &Each) {
        const auto *Next =
            dyn_cast<Instruction>(Each.getIncomingValueForBlock(Latch));
        return Next && !isa<PHINode>(Next) &&
               is_contained(Next->operands(), &Each);
      }))
    return;
  for (const Block Each : Around.blocks())
    if (none_of(*Each,
                [&](const Instruction &Inst) { return changesState(Inst); }))
      Idle.insert(Each);
  for (const PHINode &Variable : Around.getHeader()->phis())
    closeSteps(Variable);
  do
    prune();
  while (closeDecidedBranches());
  if (!areExitsPlain())
    Idle.clear();
}

bool IdleRounds::changesState(const Instruction &Inst) const {
  const Op Kind = Model.Kernel.op(&Inst);
  return isa<StoreInst, MemIntrinsic>(Inst) ||
         (isa<FreezeInst>(Inst) && !isUninitialized(Inst)) ||
         (Kind > Op::Uniform &&
          !is_contained({Op::Pure, Op::Load, Op::Clock, Op::Sleep}, Kind));
}

/// Closes the edges on which a variable gets a value computed from its last.
void IdleRounds::closeSteps(const PHINode &Variable) {
  Values Derived;
  Derived.insert(&Variable);
  for (size_t Next = 0; Next < Derived.size(); ++Next)
    for (const User *Each : Derived[Next]->users())
      if (Around.contains(cast<Instruction>(Each)))
        Derived.insert(Each);
  for (const Value *Source : sourcesOf(&Variable))
    if (const auto *Merge = dyn_cast<PHINode>(Source);
        Merge && Around.contains(Merge))
      for (const auto [Incoming, From] :
           zip(Merge->incoming_values(), Merge->blocks()))
        if (!isa<PHINode>(Incoming) && Derived.contains(Incoming))
          Closed.insert({From, Merge->getParent()});
}

/// Keeps the blocks that lie on an open path from the header back to it.
void IdleRounds::prune() {
  for (const bool IsForward : {true, false}) {
    SmallSetVector<Block, 16> Reached;
    const auto Extend = [&](Block Known) {
      if (IsForward) {
        for (const Block To : successors(Known))
          if (isOpen(Known, To))
            Reached.insert(To);
      } else {
        for (const Block From : predecessors(Known))
          if (isOpen(From, Known))
            Reached.insert(From);
      }
    };
    Extend(Around.getHeader());
    for (size_t Next = 0; Next < Reached.size(); ++Next)
      Extend(Reached[Next]);
    Idle = {Reached.begin(), Reached.end()};
  }
}

/// With no headway, `changed` stays false, and `while (changed)` ends.
bool IdleRounds::closeDecidedBranches() {
  const size_t Before = Closed.size();
  for (const Block Each : Around.blocks())
    if (const auto *Branch = cast<BranchInst>(Each->getTerminator());
        Idle.contains(Each) && Branch->isConditional())
      if (const auto *Known =
              dyn_cast_or_null<ConstantInt>(constantOf(Branch->getCondition())))
        Closed.insert({Each, Branch->getSuccessor(Known->isOne())});
  return Closed.size() > Before;
}

/// Whether the loop's exits test nothing but flags and what stays the same.
/// What `moved += distance` adds in an idle round may well be 0.
bool IdleRounds::areExitsPlain() const {
  return all_of(Idle, [&](Block Each) {
    return !Around.isLoopExiting(Each) ||
           all_of(inputsOf(Each->getTerminator(), false),
                  [&](const Value *Input) {
                    return !isa<PHINode>(Input) ||
                           all_of(sourcesOf(Input), IsaPred<PHINode, Constant>);
                  });
  });
}

/// A value, and all that phis hand on to it in idle rounds.
IdleRounds::Values IdleRounds::sourcesOf(const Value *Merged) const {
  Values Found;
  Found.insert(Merged);
  for (size_t Next = 0; Next < Found.size(); ++Next)
    if (const auto *Merge = dyn_cast<PHINode>(Found[Next]))
      for (const auto [Incoming, From] :
           zip(Merge->incoming_values(), Merge->blocks()))
        if (isOpen(From, Merge->getParent()))
          Found.insert(Incoming);
  return Found;
}

/// What a value is computed from in idle rounds, down to the loads.
IdleRounds::Values IdleRounds::inputsOf(const Value *Computed,
                                        bool WithGuards) const {
  Values Found;
  Found.insert(Computed);
  for (size_t Next = 0; Next < Found.size(); ++Next) {
    const auto *Inst = dyn_cast<Instruction>(Found[Next]);
    if (!Inst || !Around.contains(Inst) || isa<LoadInst>(Inst))
      continue;
    const auto *Merge = dyn_cast<PHINode>(Inst);
    if (!Merge) {
      Found.insert_range(Inst->operand_values());
      continue;
    }
    const Values Sources = sourcesOf(Merge);
    Found.insert_range(Sources);
    if (WithGuards && !all_of(Sources, IsaPred<PHINode>))
      for (const Block From : Merge->blocks())
        for (const Guard &Each : Model.Flow.directGuards(From))
          if (isOpen(From, Merge->getParent()) &&
              isOpen(Each.Branch->getParent(), Each.avoided()))
            Found.insert(Each.Branch);
  }
  return Found;
}

Constant *IdleRounds::constantOf(const Value *Computed, unsigned Depth) const {
  constexpr unsigned MaxDepth = 4;
  const auto *Inst = dyn_cast<Instruction>(Computed);
  if (!Inst)
    return const_cast<ConstantInt *>(dyn_cast<ConstantInt>(Computed));
  if (Depth > MaxDepth || !Around.contains(Inst))
    return nullptr;
  const bool IsMerge = isa<PHINode>(Inst);
  if (!IsMerge && !isa<CastInst, ICmpInst, BinaryOperator>(Inst))
    return nullptr;
  SmallVector<Constant *, 2> Parts;
  for (const Value *Part :
       IsMerge ? sourcesOf(Inst).takeVector()
               : SmallVector<const Value *, 16>(Inst->operand_values()))
    if (!IsMerge || !isa<PHINode>(Part) ||
        !Around.contains(cast<PHINode>(Part)))
      Parts.push_back(constantOf(Part, Depth + 1));
  if (Parts.empty() || is_contained(Parts, nullptr))
    return nullptr;
  if (IsMerge)
    return all_equal(Parts) ? Parts.front() : nullptr;
  return ConstantFoldInstOperands(Inst, Parts, Inst->getDataLayout());
}

SmallVector<const BranchInst *, 2> IdleRounds::forks() const {
  SmallVector<const BranchInst *, 2> Found;
  for (const Block Each : Around.blocks())
    if (Idle.contains(Each) && any_of(successors(Each), [&](Block To) {
          return Around.contains(To) && !isOpen(Each, To);
        }))
      Found.push_back(cast<BranchInst>(Each->getTerminator()));
  return Found;
}

SmallVector<const Instruction *, 4>
IdleRounds::loadsBehind(const BranchInst &Branch) const {
  SmallVector<const Instruction *, 4> Found;
  for (const Value *Input : inputsOf(&Branch, true))
    if (const auto *Load = dyn_cast<LoadInst>(Input);
        Load && Around.contains(Load))
      Found.push_back(Load);
  return Found;
}

} // namespace cudatidy
