// Addresses, loads and stores.

#include "Lowering/Emitter.h"

using namespace clang;

namespace cudatidy {

bool Emitter::isLocal(const Value *Address) {
  while (const auto *Step = dyn_cast<llvm::GetElementPtrInst>(Address))
    Address = Step->getPointerOperand();
  return isa<llvm::AllocaInst>(Address);
}

Emitter::Value *Emitter::allocate(QualType Type, llvm::Type *Stored) {
  constexpr uint64_t UnknownObjectBytes = 4096;
  if (TypeLayout::isAggregate(Type)) {
    const uint64_t Bytes = Types.of(Type).Bytes;
    Stored = llvm::ArrayType::get(Builder.getInt8Ty(),
                                  Bytes ? Bytes : UnknownObjectBytes);
  }
  return new llvm::AllocaInst(
      Stored ? Stored : Types.scalar(Type), 0, nullptr, llvm::Align(8), "",
      Body->getEntryBlock().getTerminator()->getIterator());
}

Emitter::Value *Emitter::offset(Value *Base, std::optional<uint64_t> Bytes) {
  if (!Base || !Bytes)
    return nullptr;
  if (*Bytes == 0)
    return Base;
  // Not folded into a constant expression: analyses look at instructions only.
  return Builder.Insert(llvm::GetElementPtrInst::Create(
      Builder.getInt8Ty(), Base, Builder.getInt64(*Bytes)));
}

Emitter::Value *Emitter::sizeOf(QualType Type) {
  if (const uint64_t Bytes = Types.of(Type).Bytes)
    return Builder.getInt64(Bytes);
  return templateConstant(Type.getCanonicalType().getTypePtr(),
                          Builder.getInt64Ty());
}

Emitter::Value *Emitter::advance(Value *Pointer, Value *Index, QualType Element,
                                 bool IsSigned) {
  if (!Index->getType()->isIntegerTy() || IsSigned)
    Index = Index->getType()->isIntegerTy(32)
                ? Index
                : convert(Index, Builder.getInt64Ty(), true);
  else
    Index = convert(Index, Builder.getInt64Ty(), false);
  llvm::Type *Stride = Builder.getInt8Ty();
  if (const uint64_t Bytes =
          Element.isNull() ? TypeLayout::AssumedBytes : Types.of(Element).Bytes)
    Stride = llvm::ArrayType::get(Stride, Bytes);
  else
    Index = Builder.CreateMul(convert(Index, Builder.getInt64Ty(), true),
                              sizeOf(Element));
  return Builder.Insert(
      llvm::GetElementPtrInst::Create(Stride, Pointer, Index));
}

Emitter::Value *Emitter::addressOf(const Place &Object) {
  if (Object.Value) {
    Value *Temporary = allocate(Object.Type, Object.Value->getType());
    Builder.CreateStore(Object.Value, Temporary);
    return Temporary;
  }
  return Object.Address ? Object.Address : unknown(Builder.getPtrTy());
}

Emitter::Value *Emitter::globalObject(const VarDecl &Variable,
                                      MemorySpace Space) {
  // All `extern __shared__` declarations name the same bytes.
  const bool IsDynamic =
      Space == MemorySpace::Shared && Variable.hasExternalStorage();
  Value *&Object = Globals[IsDynamic ? nullptr : Variable.getCanonicalDecl()];
  if (!Object) {
    Object =
        new llvm::GlobalVariable(*Kernel.Module, Builder.getInt8Ty(), false,
                                 llvm::GlobalValue::ExternalLinkage, nullptr);
    Kernel.Objects[Object] = {
        &Variable, Space, IsDynamic ? 0 : Types.of(Variable.getType()).Bytes};
  }
  return Object;
}

Site *Emitter::tagAccess(llvm::Instruction *Access, const Place &Object,
                         bool IsFirst) {
  if (isLocal(Object.Address))
    return nullptr;
  Site &Origin =
      tag(Access, {isa<llvm::LoadInst>(Access) ? Op::Load : Op::Store},
          Object.Node);
  if (Object.Type.isVolatileQualified())
    Origin.What.Order = Ordering::Volatile;
  const Layout &Shape = Types.of(Object.Type);
  if (IsFirst && Object.Node && !Object.IsBitField)
    Origin.Bytes = Shape.Bytes;
  Origin.Alignment = Shape.Alignment;
  Origin.InVector = Object.InVector || isCudaVector(Object.Type);
  Origin.SizeAssumed =
      Object.Type->isDependentType() && !Object.Type->isPointerType();
  return &Origin;
}

Emitter::Value *Emitter::load(const Place &Source) {
  if (Source.Value)
    return Source.Value;
  if (Source.Type->isArrayType() || Source.Type->isFunctionType())
    return addressOf(Source);
  llvm::Type *Type = Source.Stored ? Source.Stored : Types.scalar(Source.Type);
  if (!Source.Address || (Source.IsBitField && isLocal(Source.Address)))
    return unknown(Type);
  llvm::LoadInst *Load =
      Builder.CreateAlignedLoad(Type, Source.Address, llvm::Align(1));
  tagAccess(Load, Source, true);
  return Load;
}

void Emitter::store(const Place &Target, Value *Stored) {
  if (!Target.Address || (Target.IsBitField && isLocal(Target.Address)))
    return;
  Stored = convert(
      Stored, Target.Stored ? Target.Stored : Types.scalar(Target.Type), true);
  if (!tagAccess(
          Builder.CreateAlignedStore(Stored, Target.Address, llvm::Align(1)),
          Target, true) &&
      Target.Type.isVolatileQualified())
    emitOp({Op::Pin}, Builder.getVoidTy(), Stored, Target.Node);
}

void Emitter::loadLeaves(const Place &Source,
                         SmallVectorImpl<Value *> &Leaves) {
  if (!TypeLayout::isAggregate(Source.Type) || Source.Value)
    return Leaves.push_back(load(Source));
  const Layout &Shape = Types.of(Source.Type);
  Place From = Source;
  From.Address = addressOf(Source);
  if (Shape.IsBulk) {
    if (!isLocal(From.Address))
      tagAccess(Builder.CreateLoad(Builder.getInt8Ty(), From.Address), From,
                true);
    return Leaves.push_back(unknown(Builder.getInt8Ty()));
  }
  for (const Leaf &Each : Shape.Leaves) {
    llvm::LoadInst *Load = Builder.CreateAlignedLoad(
        Each.Type, offset(From.Address, Each.Offset), llvm::Align(1));
    tagAccess(Load, From, &Each == Shape.Leaves.begin());
    Leaves.push_back(Load);
  }
}

void Emitter::fill(const Place &Target,
                   llvm::function_ref<Value *(llvm::Type *)> Make) {
  if (!Target.Address)
    return;
  if (!TypeLayout::isAggregate(Target.Type))
    return store(Target, Make(Target.Stored ? Target.Stored
                                            : Types.scalar(Target.Type)));
  const Layout &Shape = Types.of(Target.Type);
  if (Shape.IsBulk) {
    Value *Byte = Make(Builder.getInt8Ty());
    if (!isLocal(Target.Address))
      tagAccess(Builder.CreateStore(Byte, Target.Address), Target, true);
    Builder.CreateMemSet(Target.Address, Byte,
                         std::max<uint64_t>(Shape.Bytes, 1), llvm::Align(1));
  }
  for (const Leaf &Each : Shape.Leaves) {
    Value *Stored = Make(Each.Type);
    tagAccess(Builder.CreateAlignedStore(
                  Stored, offset(Target.Address, Each.Offset), llvm::Align(1)),
              Target, &Each == Shape.Leaves.begin());
  }
}

void Emitter::fillUnknown(const Place &Target) {
  fill(Target, [&](llvm::Type *Type) { return unknown(Type); });
}

void Emitter::leaveUninitialized(const Place &Target) {
  // An array is mostly indexed in loops, stays in memory, and is then judged
  // by what is stored to it.
  if (!Types.of(Target.Type).HasArray)
    fill(Target, [&](llvm::Type *Type) { return uninitialized(Type); });
}

void Emitter::copy(const Place &Target, const Place &Source) {
  Place From = Source;
  From.Type = Target.Type.getUnqualifiedType().withCVRQualifiers(
      Source.Type.getCVRQualifiers());
  const Layout &Shape = Types.of(Target.Type);
  if (!From.Address || !Target.Address)
    return fillUnknown(Target);
  SmallVector<Value *, 8> Leaves;
  loadLeaves(From, Leaves);
  if (!Shape.IsBulk)
    return fill(Target, [Next = Leaves.begin()](llvm::Type *) mutable {
      return *Next++;
    });
  if (!isLocal(Target.Address))
    tagAccess(Builder.CreateStore(Leaves.front(), Target.Address), Target,
              true);
  Builder.CreateMemCpy(Target.Address, llvm::Align(1), From.Address,
                       llvm::Align(1), Shape.Bytes);
}

} // namespace cudatidy
