#include "Analysis/MemoryOrigins.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace cudatidy {
namespace {

/// The one pointer that an integer is an offset from, if any.
const Value *pointerIn(const Value *Integer, unsigned Depth = 0) {
  if (isa<PtrToIntInst>(Integer))
    return cast<Instruction>(Integer)->getOperand(0);
  const auto *Inst = dyn_cast<Instruction>(Integer);
  if (!Inst || Depth > 6 ||
      !(isa<CastInst>(Inst) ||
        is_contained({Instruction::Add, Instruction::And}, Inst->getOpcode())))
    return nullptr;
  for (const Value *Operand : Inst->operands())
    if (const Value *Pointer = pointerIn(Operand, Depth + 1))
      return Pointer;
  return nullptr;
}

} // namespace

SmallVector<const Value *, 2> MemoryOrigins::roots(const Value *Pointer) const {
  SmallVector<const Value *, 2> Roots;
  SmallPtrSet<const Value *, 8> Seen;
  SmallVector<const Value *, 8> Pending = {Pointer};
  while (!Pending.empty()) {
    const Value *Next = Pending.pop_back_val();
    if (!Seen.insert(Next).second || isa<ConstantPointerNull, FreezeInst>(Next))
      continue;
    if (const auto *Step = dyn_cast<GetElementPtrInst>(Next))
      Pending.push_back(Step->getPointerOperand());
    else if (const auto *Phi = dyn_cast<PHINode>(Next))
      append_range(Pending, Phi->incoming_values());
    else if (const Value *Inner =
                 isa<IntToPtrInst>(Next) ? pointerIn(Next) : nullptr)
      Pending.push_back(Inner);
    else
      Roots.push_back(Next);
  }
  return Roots;
}

MemorySpace MemoryOrigins::spaceOf(const Value &Root) {
  if (isa<AllocaInst>(Root))
    return MemorySpace::Local;
  if (const auto Object = Kernel.Objects.find(&Root);
      Object != Kernel.Objects.end())
    return Object->second.Space;
  if (Kernel.op(&Root) == Op::Argument)
    return MemorySpace::Global;
  // The host can only have stored global addresses.
  if (const auto *Load = dyn_cast<LoadInst>(&Root))
    if (is_contained({MemorySpace::Global, MemorySpace::Constant},
                     ofAccess(*Load).Space))
      return MemorySpace::Global;
  return MemorySpace::Unknown;
}

Origin MemoryOrigins::of(const Value *Pointer) {
  while (const auto *Step = dyn_cast<GetElementPtrInst>(Pointer))
    Pointer = Step->getPointerOperand();
  // A linked list meets this entry again; it is global if its head is.
  const auto [Entry, IsNew] =
      Known.try_emplace(Pointer, Origin{nullptr, MemorySpace::Global});
  if (!IsNew)
    return Entry->second;
  const auto Roots = roots(Pointer);
  Origin Result{Roots.size() == 1 ? Roots.front() : nullptr};
  for (const Value *Root : Roots) {
    const MemorySpace Space = spaceOf(*Root);
    Result.Space = Root == Roots.front() || Space == Result.Space
                       ? Space
                       : MemorySpace::Unknown;
  }
  return Known[Pointer] = Result;
}

} // namespace cudatidy
