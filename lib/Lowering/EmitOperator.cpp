// Built-in operators. In a template they lack their conversions, so the IR
// types of the operands decide.

#include "Lowering/Emitter.h"

using namespace clang;

namespace cudatidy {
namespace {

bool isUnsigned(QualType Type) {
  // Narrower types are promoted to int.
  return Type->isPointerType() ||
         (Type->isUnsignedIntegerOrEnumerationType() && !Type->isBooleanType());
}

llvm::Type *commonType(llvm::Type *Left, llvm::Type *Right) {
  if (Left->isPointerTy() || Right->isPointerTy())
    return llvm::Type::getInt64Ty(Left->getContext());
  if (Left->isFloatingPointTy() != Right->isFloatingPointTy())
    return Left->isFloatingPointTy() ? Left : Right;
  llvm::Type *Wider =
      Left->getPrimitiveSizeInBits() >= Right->getPrimitiveSizeInBits() ? Left
                                                                        : Right;
  return Wider->isIntegerTy() && Wider->getIntegerBitWidth() < 32
             ? llvm::Type::getInt32Ty(Left->getContext())
             : Wider;
}

llvm::CmpInst::Predicate predicateFor(BinaryOperatorKind Kind, bool IsFloat,
                                      bool IsSigned) {
  using P = llvm::CmpInst;
  // In the order of BO_LT to BO_NE.
  static constexpr P::Predicate Floats[] = {P::FCMP_OLT, P::FCMP_OGT,
                                            P::FCMP_OLE, P::FCMP_OGE,
                                            P::FCMP_OEQ, P::FCMP_UNE};
  static constexpr P::Predicate Integers[] = {P::ICMP_SLT, P::ICMP_SGT,
                                              P::ICMP_SLE, P::ICMP_SGE,
                                              P::ICMP_EQ,  P::ICMP_NE};
  if (IsFloat)
    return Floats[Kind - BO_LT];
  return IsSigned
             ? Integers[Kind - BO_LT]
             : llvm::ICmpInst::getUnsignedPredicate(Integers[Kind - BO_LT]);
}

std::optional<llvm::Instruction::BinaryOps>
opcodeFor(BinaryOperatorKind Kind, bool IsFloat, bool IsSigned) {
  using I = llvm::Instruction;
  if (IsFloat && !BinaryOperator::isMultiplicativeOp(Kind) &&
      !BinaryOperator::isAdditiveOp(Kind))
    return std::nullopt;
  switch (Kind) {
  case BO_Add:
    return IsFloat ? I::FAdd : I::Add;
  case BO_Sub:
    return IsFloat ? I::FSub : I::Sub;
  case BO_Mul:
    return IsFloat ? I::FMul : I::Mul;
  case BO_Div:
    return IsFloat ? I::FDiv : IsSigned ? I::SDiv : I::UDiv;
  case BO_Rem:
    return IsFloat ? I::FRem : IsSigned ? I::SRem : I::URem;
  case BO_Shl:
    return I::Shl;
  case BO_Shr:
    return IsSigned ? I::AShr : I::LShr;
  case BO_And:
    return I::And;
  case BO_Or:
    return I::Or;
  case BO_Xor:
    return I::Xor;
  default:
    return std::nullopt;
  }
}

} // namespace

std::optional<Emitter::Operator> Emitter::asOperator(const Expr &Node) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Node))
    return Operator{&Node, Binary->getOpcode(), UO_Plus, Binary->getLHS(),
                    Binary->getRHS()};
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Node))
    return Operator{&Node, std::nullopt, Unary->getOpcode(),
                    Unary->getSubExpr()};
  const auto *Overloaded = dyn_cast<CXXOperatorCallExpr>(&Node);
  if (!Overloaded || Overloaded->getDirectCallee())
    return std::nullopt;
  const OverloadedOperatorKind Kind = Overloaded->getOperator();
  if (Overloaded->isInfixBinaryOp() && Kind != OO_PlusPlus &&
      Kind != OO_MinusMinus)
    return Operator{&Node, BinaryOperator::getOverloadedOpcode(Kind), UO_Plus,
                    Overloaded->getArg(0), Overloaded->getArg(1)};
  if (!llvm::is_contained({OO_PlusPlus, OO_MinusMinus, OO_Amp, OO_Star, OO_Plus,
                           OO_Minus, OO_Tilde, OO_Exclaim},
                          Kind))
    return std::nullopt;
  return Operator{
      &Node, std::nullopt,
      UnaryOperator::getOverloadedOpcode(Kind, Overloaded->getNumArgs() == 2),
      Overloaded->getArg(0)};
}

Emitter::Value *Emitter::emitArithmetic(BinaryOperatorKind Kind, Value *Left,
                                        QualType LeftType, Value *Right,
                                        QualType RightType) {
  const bool LeftIsPointer = Left->getType()->isPointerTy();
  const bool RightIsPointer = Right->getType()->isPointerTy();
  const auto Pointee = [](QualType Type) {
    return Type->isArrayType() ? Type->getAsArrayTypeUnsafe()->getElementType()
                               : Type->getPointeeType();
  };
  if (Kind == BO_Add && RightIsPointer && !LeftIsPointer)
    return advance(Right, Left, Pointee(RightType), !isUnsigned(LeftType));
  if (BinaryOperator::isAdditiveOp(Kind) && LeftIsPointer && !RightIsPointer) {
    if (Kind == BO_Sub)
      Right = Builder.CreateNeg(
          convert(Right, Builder.getInt64Ty(), !isUnsigned(RightType)));
    return advance(Left, Right, Pointee(LeftType),
                   Kind == BO_Sub || !isUnsigned(RightType));
  }

  const bool IsShift = BinaryOperator::isShiftOp(Kind);
  llvm::Type *Common =
      commonType(Left->getType(), (IsShift ? Left : Right)->getType());
  const bool IsSigned =
      !(isUnsigned(LeftType) && (Left->getType() == Common || LeftIsPointer)) &&
      (IsShift || !(isUnsigned(RightType) && Right->getType() == Common));
  Left = convert(Left, Common, !isUnsigned(LeftType));
  Right = convert(Right, Common, !isUnsigned(RightType));
  const bool IsFloat = Common->isFloatingPointTy();
  if (BinaryOperator::isRelationalOp(Kind) ||
      BinaryOperator::isEqualityOp(Kind))
    return Builder.CreateZExt(
        Builder.CreateCmp(predicateFor(Kind, IsFloat, IsSigned), Left, Right),
        Builder.getInt8Ty());
  const auto Opcode = opcodeFor(Kind, IsFloat, IsSigned);
  if (!Opcode)
    return unknown(Common);
  if (IsShift && Right == llvm::Constant::getNullValue(Common))
    return Left;
  Value *Result = Builder.CreateBinOp(*Opcode, Left, Right);
  if (Kind == BO_Sub && LeftIsPointer && !Pointee(LeftType).isNull())
    return Builder.CreateSDiv(Result, sizeOf(Pointee(LeftType)));
  return isa<llvm::UndefValue>(Result) ? unknown(Common) : Result;
}

/// An assignment, increment or decrement of a scalar; returns its value.
Emitter::Value *Emitter::emitUpdate(const Operator &Applied, Place &Target) {
  Value *Right =
      Applied.Right ? emitScalar(Applied.Right) : Builder.getInt32(1);
  QualType RightType = Applied.Right ? Applied.Right->getType() : AST.IntTy;
  Target = emitPlace(Applied.Left);
  Value *Old = nullptr;
  if (Applied.Binary != BO_Assign) {
    const BinaryOperatorKind Kind =
        Applied.Binary
            ? BinaryOperator::getOpForCompoundAssignment(*Applied.Binary)
        : UnaryOperator::isIncrementOp(Applied.Unary) ? BO_Add
                                                      : BO_Sub;
    Old = load(Target);
    Right = emitArithmetic(Kind, Old, Target.Type, Right, RightType);
    if (Target.Type->isBooleanType())
      RightType = AST.IntTy;
  }
  Value *New = convert(Right, RightType, Target.Type);
  store(Target, New);
  if (const auto *Variable =
          dyn_cast<DeclRefExpr>(Applied.Left->IgnoreParens()))
    name(New, Variable->getDecl(), Variable->getLocation());
  return !Applied.Binary && UnaryOperator::isPostfix(Applied.Unary) ? Old : New;
}

std::optional<Place> Emitter::emitOperatorPlace(const Operator &Applied) {
  if (Applied.Binary == BO_Comma) {
    emitDiscarded(Applied.Left);
    return emitPlace(Applied.Right);
  }
  if (!Applied.Binary && Applied.Unary == UO_Deref) {
    Value *Pointer = emitScalar(Applied.Left);
    return Place{.Address =
                     Pointer->getType()->isPointerTy() ? Pointer : nullptr,
                 .Type = Applied.Left->getType()->getPointeeType()};
  }
  if (Applied.Binary == BO_Assign &&
      TypeLayout::isAggregate(Applied.Left->getType())) {
    const Place Source = emitPlace(Applied.Right);
    const Place Target = emitPlace(Applied.Left);
    copy(Target, Source);
    return Target;
  }
  const bool Updates = Applied.Binary
                           ? BinaryOperator::isAssignmentOp(*Applied.Binary)
                           : UnaryOperator::isPrefix(Applied.Unary);
  if (Updates && !TypeLayout::isAggregate(Applied.Left->getType())) {
    Place Target;
    emitUpdate(Applied, Target);
    return Target;
  }
  if (!TypeLayout::isAggregate(Applied.Node->getType()))
    return Place{.Value = emitOperator(Applied)};
  emitOperands(*Applied.Node);
  return std::nullopt;
}

Emitter::Value *Emitter::emitOperator(const Operator &Applied) {
  const QualType Type = Applied.Node->getType();
  if (TypeLayout::isAggregate(Type) && !Type->isArrayType()) {
    emitPlace(Applied.Node);
    return unknown(Type);
  }
  if (Applied.Binary ? BinaryOperator::isAssignmentOp(*Applied.Binary)
                     : UnaryOperator::isIncrementDecrementOp(Applied.Unary)) {
    if (TypeLayout::isAggregate(Applied.Left->getType())) {
      emitOperands(*Applied.Node);
      return unknown(Type);
    }
    Place Target;
    return emitUpdate(Applied, Target);
  }
  if (Applied.Binary == BO_Comma) {
    emitDiscarded(Applied.Left);
    return emitScalar(Applied.Right);
  }
  if (Applied.Binary == BO_LAnd || Applied.Binary == BO_LOr)
    return emitChoice(*Applied.Node, Applied.Left, [&](bool IsTrue) -> Value * {
      if (IsTrue == (Applied.Binary == BO_LOr))
        return Builder.getInt8(IsTrue);
      return Builder.CreateZExt(toCondition(emitScalar(Applied.Right)),
                                Builder.getInt8Ty());
    });
  if (Applied.Binary) {
    Value *Left = emitScalar(Applied.Left);
    Value *Right = emitScalar(Applied.Right);
    return emitArithmetic(*Applied.Binary, Left, Applied.Left->getType(), Right,
                          Applied.Right->getType());
  }

  if (Applied.Unary == UO_AddrOf)
    return emitAddress(Applied.Left);
  if (Applied.Unary == UO_Deref)
    return load(emitPlace(Applied.Node));
  Value *Operand = emitScalar(Applied.Left);
  const QualType OperandType = Applied.Left->getType();
  switch (Applied.Unary) {
  case UO_Minus:
    return emitArithmetic(BO_Sub, Builder.getInt32(0), AST.IntTy, Operand,
                          OperandType);
  case UO_Not:
    return emitArithmetic(BO_Xor, Operand, OperandType, Builder.getInt32(-1),
                          AST.IntTy);
  case UO_LNot:
    return Builder.CreateZExt(Builder.CreateNot(toCondition(Operand)),
                              Builder.getInt8Ty());
  default:
    return Operand;
  }
}

} // namespace cudatidy
