#include "Analysis/ControlFlow.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace llvm;

namespace cudatidy {

ControlFlow::ControlFlow(const LoweredKernel &Kernel)
    : Kernel(Kernel), Positions(Kernel.Function->getMaxBlockNumber()),
      PostDominators(*Kernel.Function) {
  for (const BasicBlock *Block :
       ReversePostOrderTraversal<const Function *>(Kernel.Function)) {
    Positions[Block->getNumber()] = Order.size();
    Order.push_back(Block);
  }
  for (const BasicBlock *Block : Order)
    for (const BasicBlock *Next : successors(Block))
      IsReducible &= position(Next) > position(Block) ||
                     Kernel.Dominators.dominates(Next, Block);
  Direct = findGuards(PostDominators);
}

bool ControlFlow::precedes(const Instruction &First,
                           const Instruction &Second) const {
  return First.getParent() == Second.getParent()
             ? First.comesBefore(&Second)
             : position(First.getParent()) < position(Second.getParent());
}

ControlFlow::GuardTable
ControlFlow::findGuards(const PostDominatorTree &Tree) const {
  GuardTable Table(Order.size());
  for (const BasicBlock *Block : Order) {
    const auto *Branch = dyn_cast<BranchInst>(Block->getTerminator());
    if (!Branch || Branch->isUnconditional())
      continue;
    const DomTreeNode *Rejoin = Tree.getNode(Block)->getIDom();
    for (unsigned Side = 0; Side < 2; ++Side)
      for (const DomTreeNode *Node = Tree.getNode(Branch->getSuccessor(Side));
           Node != Rejoin && Node->getBlock(); Node = Node->getIDom())
        Table[position(Node->getBlock())].push_back({Branch, Side});
  }
  return Table;
}

SmallVector<Guard, 4> ControlFlow::close(const GuardTable &Table,
                                         const BasicBlock *Block) const {
  SmallVector<Guard, 4> Found;
  SmallPtrSet<const BranchInst *, 8> Seen;
  for (size_t Next = 0; Block; ++Next) {
    for (const Guard &Each : Table[position(Block)])
      if (Seen.insert(Each.Branch).second)
        Found.push_back(Each);
    Block = Next < Found.size() ? Found[Next].Branch->getParent() : nullptr;
  }
  return Found;
}

SmallVector<Guard, 4> ControlFlow::guards(const BasicBlock *Block) const {
  return close(Direct, Block);
}

SmallVector<Guard, 4>
ControlFlow::guardsWithoutReturns(const BasicBlock *Block) const {
  if (WithoutReturns)
    return close(*WithoutReturns, Block);
  // Blocks that can get to a barrier, or to the end, without returning early.
  SmallPtrSet<const BasicBlock *, 16> Staying;
  SmallVector<const BasicBlock *, 16> Pending;
  copy_if(Order, std::back_inserter(Pending), [&](const BasicBlock *Each) {
    return succ_empty(Each) || any_of(*Each, [&](const Instruction &Inst) {
             return isBlockBarrier(Kernel.op(&Inst));
           });
  });
  while (!Pending.empty())
    if (const BasicBlock *Each = Pending.pop_back_val();
        Staying.insert(Each).second)
      copy_if(predecessors(Each), std::back_inserter(Pending),
              [&](const BasicBlock *From) {
                const Site *Origin = Kernel.site(From->getTerminator());
                return !Origin || !Origin->IsEarlyReturn;
              });
  SmallVector<std::tuple<BranchInst *, unsigned, BasicBlock *>, 4> Diverted;
  for (BasicBlock &Each : *Kernel.Function) {
    auto *Branch = dyn_cast<BranchInst>(Each.getTerminator());
    if (Branch && Branch->isConditional() &&
        Staying.contains(Branch->getSuccessor(0)) !=
            Staying.contains(Branch->getSuccessor(1))) {
      const unsigned Side = Staying.contains(Branch->getSuccessor(0));
      Diverted.emplace_back(Branch, Side, Branch->getSuccessor(Side));
    }
  }
  // LLVM computes post-dominators of real functions only, so the edges are
  // moved for a moment.
  for (const auto &[Branch, Side, Original] : Diverted)
    Branch->setSuccessor(Side, Branch->getSuccessor(1 - Side));
  WithoutReturns = findGuards(PostDominatorTree(*Kernel.Function));
  for (const auto &[Branch, Side, Original] : Diverted)
    Branch->setSuccessor(Side, Original);
  return close(*WithoutReturns, Block);
}

SmallPtrSet<const BasicBlock *, 16>
ControlFlow::reachableFrom(const BasicBlock *Start,
                           const BasicBlock *Avoided) const {
  SmallPtrSet<const BasicBlock *, 16> Found;
  SmallVector<const BasicBlock *, 16> Pending = {Start};
  while (!Pending.empty())
    if (const BasicBlock *Block = Pending.pop_back_val();
        Block != Avoided && Found.insert(Block).second)
      append_range(Pending, successors(Block));
  return Found;
}

} // namespace cudatidy
