#include "Analysis/Cancellation.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace cudatidy {
namespace {

Dependence dependenceOf(ThreadFn Function) {
  if (Function.isConstant())
    return {};
  return {Function.Table->VariesInWarp ? Varies::Yes : Varies::No,
          Function.Table->VariesAcrossWarps ? Varies::Yes : Varies::No};
}

} // namespace

bool Cancellation::mayCancel(const Instruction &Inst, Dependence Found) const {
  if (!Inst.getType()->isIntOrPtrTy() ||
      isa<LoadInst, CastInst, FCmpInst, FreezeInst>(Inst))
    return false;
  if (isa<AddOperator, SubOperator, GetElementPtrInst>(Inst))
    return none_of(Inst.operands(),
                   [&](const Value *Operand) {
                     return SoFar.of(Operand).isUniform();
                   }) ||
           Inst.getOpcode() == Instruction::Sub;
  return isa<ICmpInst>(Inst) || Found.IsDirect;
}

Dependence Cancellation::ofTerms(const IndexForm &Form,
                                 const FormAlgebra &Forms) const {
  Dependence Found;
  for (const Term &Each : Form.Terms) {
    Found |= dependenceOf(Each.Coefficient);
    for (const uint32_t Number : Each.Symbols)
      if (Number)
        Found |= SoFar.of(Forms.symbol(Number));
  }
  return Found;
}

/// `i - threadIdx.x`, where i may hide the thread index.
bool Cancellation::hidesCancellation(const IndexForm &Form,
                                     const FormAlgebra &Forms) const {
  return any_of(Form.Terms, [&](const Term &Each) {
    const Symbol &First = Forms.symbol(Each.Symbols[0]);
    return Each.isLinear() && Form.Base.Table &&
           Each.Coefficient == ThreadFn{-Form.Base.Scale} &&
           isa_and_nonnull<PHINode>(First.Source) && SoFar.of(First).IsDirect;
  });
}

std::optional<Dependence> Cancellation::ofForm(const Instruction &Inst,
                                               LaneEvaluator &Lanes) const {
  FormAlgebra &Forms = Lanes.Forms;
  const IndexForm Form = Lanes.form(&Inst);
  if (Inst.getOpcode() == Instruction::Sub &&
      !SoFar.of(Inst.getOperand(1)).isUniform() &&
      Kernel.op(Inst.getOperand(0)) == Op::CallerValue)
    return UnknownDependence;
  if (hidesCancellation(Form, Forms))
    return UnknownDependence;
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
      return UnknownDependence;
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
bool Cancellation::isCountedByContract(const ICmpInst &Compare,
                                       const Comparison &Test,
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
               [](const Symbol &Part) { return Part.Kind != Symbol::Opaque; });
  };
  return any_of(Difference.Terms, IsRoundedToGrid) ||
         any_of(Difference.Terms.front().Symbols, [&](uint32_t Number) {
           return Number && Forms.symbol(Number).Kind != Symbol::Iteration &&
                  SoFar.of(Forms.symbol(Number)).isUniform() &&
                  all_of(Difference.Terms, [&](const Term &Each) {
                    return is_contained(Each.Symbols, Number);
                  });
         });
}

void Cancellation::takeBack(const Instruction &Inst, Dependence &Found) const {
  if (!mayCancel(Inst, Found))
    return;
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

} // namespace cudatidy
