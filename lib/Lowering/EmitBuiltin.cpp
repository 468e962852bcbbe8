// Calls to the functions in the table of builtins.

#include "Lowering/Emitter.h"

using namespace clang;

namespace cudatidy {

Emitter::Value *Emitter::emitBuiltinRegister(const Builtin &Known,
                                             const Stmt *Node) {
  if (Known.Arguments == Form::Direct)
    return emitRegister(Known.What.Kind, Known.What.Axis, Node);
  Value *Thread = emitRegister(Op::LinearThread, 0, Node);
  Value *Lanes = Builder.getInt32(WarpSize);
  return Known.Arguments == Form::Lane ? Builder.CreateURem(Thread, Lanes)
                                       : Builder.CreateUDiv(Thread, Lanes);
}

Emitter::Value *Emitter::emitBuiltin(const Call &Made, const Builtin &Known) {
  const ArrayRef<const Expr *> Arguments = Made.Arguments;
  const QualType Type = Made.Node->getType();
  const auto AreScalars = [&](size_t Count) {
    return Arguments.size() == Count && !TypeLayout::isAggregate(Type) &&
           llvm::none_of(Arguments, [](const Expr *Each) {
             return TypeLayout::isAggregate(Each->getType());
           });
  };
  switch (Known.Arguments) {
  case Form::Direct:
    break;
  case Form::Maskless:
    return emitWarpCall(Made, Known.What.Kind,
                        llvm::UndefValue::get(Builder.getInt32Ty()), nullptr);
  case Form::Lane:
  case Form::Warp:
    return emitBuiltinRegister(Known, Made.Node);
  case Form::Identity:
    if (Arguments.empty())
      return nullptr;
    return Arguments[0]->isGLValue() && !Arguments[0]->isTypeDependent()
               ? emitAddress(Arguments[0])
               : emitScalar(Arguments[0]);
  case Form::CopyBytes:
    return emitByteCopy(Made);
  case Form::Ignored:
    return Builder.getInt8(0);
  case Form::Multiply:
  case Form::Minimum:
  case Form::Maximum: {
    if (!AreScalars(2))
      return emitSummary(Made, {Op::Pure}, Op::Pure);
    Value *Left = emitScalarAs(Arguments[0], Type);
    Value *Right = emitScalarAs(Arguments[1], Type);
    Value *Result = nullptr;
    if (Known.Arguments == Form::Multiply) {
      Result = emitArithmetic(BO_Mul, Left, Type, Right, Type);
    } else if (Left->getType()->isIntegerTy() &&
               Right->getType()->isIntegerTy()) {
      const bool IsSigned = !Type->isUnsignedIntegerType();
      const auto Which =
          Known.Arguments == Form::Minimum
              ? (IsSigned ? llvm::Intrinsic::smin : llvm::Intrinsic::umin)
              : (IsSigned ? llvm::Intrinsic::smax : llvm::Intrinsic::umax);
      Result = Builder.CreateBinaryIntrinsic(
          Which, Left, convert(Right, Left->getType(), IsSigned));
    } else {
      Result = emitOp({Op::Pure}, Left->getType(), {Left, Right}, Made.Node);
    }
    return deliver(Made, [&](llvm::Type *) { return Result; });
  }
  }

  const Op Kind = Known.What.Kind;
  if (takesMask(Kind)) {
    Call Rest = Made;
    Value *Mask = Arguments.empty()
                      ? Builder.getInt32(-1)
                      : convert(emitScalar(Rest.Arguments.consume_front()),
                                Builder.getInt32Ty(), false);
    return emitWarpCall(Rest, Kind, Mask, nullptr);
  }
  if (isAccess(Kind) && !Arguments.empty()) {
    Value *Address =
        convert(emitScalar(Arguments[0]), Builder.getPtrTy(), false);
    const QualType Pointee = Arguments[0]->getType()->getPointeeType();
    return emitAccessCall(Made, Known.What, Address,
                          Pointee.isNull() ? AST.DependentTy : Pointee,
                          Arguments.drop_front());
  }
  if (Kind == Op::Trap) {
    endPath();
    return nullptr;
  }
  if (Kind >= Op::ThreadIdx && Kind <= Op::GridDim)
    return emitBuiltinRegister(Known, Made.Node);
  const bool IsOwnResult =
      llvm::is_contained({Op::Pure, Op::BlockVote, Op::Clock, Op::ActiveMask,
                          Op::Uniform, Op::PerThread},
                         Kind);
  return emitSummary(Made, Known.What, IsOwnResult ? Kind : Op::Unknown);
}

/// Made's arguments are those after the mask. An undefined mask is the
/// hardware's or the library's business.
Emitter::Value *Emitter::emitWarpCall(const Call &Made, Op Kind, Value *Mask,
                                      Value *Width) {
  SmallVector<Value *, 4> Operands = {Mask};
  if (!Made.Arguments.empty()) {
    SmallVector<Value *, 4> Leaves;
    const Expr *Sent = Made.Arguments[0];
    if (TypeLayout::isAggregate(Sent->getType()))
      loadLeaves(emitPlace(Sent), Leaves);
    else
      Leaves.push_back(emitScalar(Sent));
    Operands.push_back(Leaves.size() == 1
                           ? Leaves[0]
                           : emitOp({.Kind = Op::Pure, .Cost = 0},
                                    Builder.getInt32Ty(), Leaves, Made.Node));
  }
  if (isShuffle(Kind)) {
    if (Made.Arguments.size() < 2)
      return deliver(Made, [&](llvm::Type *Type) { return unknown(Type); });
    if (Made.Arguments.size() > 2)
      Width = emitScalar(Made.Arguments[2]);
    for (Value *Each : {emitScalar(Made.Arguments[1]),
                        Width ? Width : Builder.getInt32(WarpSize)})
      Operands.push_back(convert(Each, Builder.getInt32Ty(), true));
  }
  const bool KeepsType = isShuffle(Kind) && Made.Node->isTypeDependent();
  Value *Result = emitOp({Kind},
                         KeepsType ? Operands[1]->getType()
                                   : Types.scalar(Made.Node->getType()),
                         Operands, Made.Node);
  return deliver(Made, [&](llvm::Type *Type) {
    return KeepsType || Type == Result->getType()
               ? Result
               : emitOp({.Kind = Op::Pure, .Cost = 0}, Type, Result, Made.Node);
  });
}

Emitter::Value *Emitter::emitAccessCall(const Call &Made, Operation What,
                                        Value *Address, QualType Type,
                                        ArrayRef<const Expr *> Operands) {
  const Place Object{.Address = Address, .Type = Type, .Node = Made.Node};
  SmallVector<Value *, 4> Values;
  for (const Expr *Operand : Operands)
    loadLeaves(emitPlace(Operand), Values);
  const size_t FirstSite = Kernel.Sites.size();
  // Adding nothing is how older code reads atomically.
  if (const StringRef Name = nameOf(Made.Callee);
      Operands.size() == 1 &&
      (Name.starts_with("atomicAdd") || Name.starts_with("atomicOr")))
    if (const auto *Added =
            cast_or_null<llvm::Constant>(emitConstant(*Operands[0]));
        Added && Added->isNullValue())
      What = {Op::Load, Scope::Device, Ordering::Atomic};
  if (What.Kind == Op::Atomic) {
    Values.insert(Values.begin(), Address);
    Value *Old =
        emitOp(What, Types.scalar(Made.Node->getType()), Values, Made.Node);
    Kernel.Sites.back().Bytes = Kernel.Sites.back().Alignment =
        Types.of(Type).Bytes;
    return deliver(
        Made, [&](llvm::Type *Wanted) { return convert(Old, Wanted, false); });
  }
  if (What.Kind == Op::Load) {
    Values.clear();
    loadLeaves(Object, Values);
  }
  auto NextValue = [&, Index = size_t(0)](llvm::Type *Wanted) mutable {
    return Index < Values.size() ? convert(Values[Index++], Wanted, false)
                                 : unknown(Wanted);
  };
  if (What.Kind == Op::Store)
    fill(Object, NextValue);
  for (Site &Access : llvm::drop_begin(Kernel.Sites, FirstSite))
    if (Access.What.Kind == What.Kind)
      Access.What = What;
  return What.Kind == Op::Load ? deliver(Made, NextValue) : nullptr;
}

/// Kernels use memcpy to reinterpret a few bytes, so the types say how to copy.
Emitter::Value *Emitter::emitByteCopy(const Call &Made) {
  if (Made.Arguments.size() != 3)
    return emitSummary(Made, {Op::Effect}, Op::Unknown);
  const auto Pointee = [&](const Expr *Pointer) {
    const QualType Type = Pointer->IgnoreParenImpCasts()->getType();
    const QualType Object = Type->isArrayType() ? Type : Type->getPointeeType();
    return Place{
        .Address = convert(emitScalar(Pointer), Builder.getPtrTy(), false),
        .Type = Object.isNull() || Object->isVoidType() ? AST.CharTy : Object};
  };
  const Place Target = Pointee(Made.Arguments[0]);
  const Place Source = Pointee(Made.Arguments[1]);
  Value *Bytes =
      convert(emitScalar(Made.Arguments[2]), Builder.getInt64Ty(), false);
  if (Bytes == sizeOf(Target.Type))
    copy(Target, Source);
  else
    Builder.CreateMemCpy(Target.Address, llvm::Align(1), Source.Address,
                         llvm::Align(1), Bytes);
  return Target.Address;
}

} // namespace cudatidy
