#include "Lowering/Emitter.h"

using namespace clang;

namespace cudatidy {

Emitter::Step::Step(Emitter &Owner) : Owner(Owner) {
  if (++Owner.Nesting > MaxNesting)
    Owner.abandon(
        llvm::formatv("it nests more than {0} levels deep", MaxNesting));
  if (++Owner.Steps > 2 * MaxSteps)
    Owner.abandon(
        llvm::formatv("it has more than {0} syntax nodes", 2 * MaxSteps));
}

llvm::Function *Emitter::emitRoot() {
  const FunctionDecl &Root = *Kernel.Root;
  if (!Root.getBody()) {
    const std::optional<Damage> Damaged = Unit.Errors.damageTo(Root);
    Kernel.HasErrors = Damaged || Root.isInvalidDecl();
    noteGap(Damaged ? "it has a compile error, " + Damaged->FirstError
                    : "the compiler produced no body for it");
    return nullptr;
  }
  Body = llvm::Function::Create(
      llvm::FunctionType::get(Builder.getVoidTy(), false),
      llvm::Function::ExternalLinkage, "root", *Kernel.Module);
  // The entry block holds locals and constants that any block may need.
  BasicBlock *First = newBlock();
  Builder.SetInsertPoint(First);
  continueIn(newBlock());
  Exit = newBlock();

  Activation Outermost;
  Outermost.EndsKernel = Kernel.IsKernel;

  if (TypeLayout::isAggregate(Root.getReturnType()))
    Outermost.Result.Address = allocate(Root.getReturnType());
  Value *Result = emitBody(Outermost, nullptr, Root, {});
  if (Result)
    emitOp({Op::Effect}, Builder.getVoidTy(), Result, Root.getBody());
  continueIn(Exit);
  Builder.CreateRetVoid();

  for (BasicBlock &Block : *Body)
    if (!Block.getTerminator())
      new llvm::UnreachableInst(Unit.IR, &Block);
  return Abandoned ? nullptr : Body;
}

Emitter::Value *Emitter::emitArgument(const ParmVarDecl &Parameter,
                                      llvm::Type *Type) {
  Value *Result = emitOp({Kernel.IsKernel ? Op::Argument : Op::CallerValue},
                         Type, {}, nullptr);
  Kernel.Sites.back().Declaration = &Parameter;
  return Result;
}

void Emitter::storeSideMembers(const Place &Record, const ArgumentFact &Fact) {
  const CXXRecordDecl *Class = Record.Type->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || Class->isUnion() ||
      Class->getNumBases())
    return;
  for (const auto [Axis, Members] : llvm::enumerate(Fact.SideMembers))
    for (const FieldDecl *Field : Class->fields())
      if (Field->getFieldIndex() < Members.size() &&
          Members[Field->getFieldIndex()] && !Field->isBitField() &&
          Field->getType()->isIntegerType())
        store(fieldOf(Record, *Field),
              convert(emitRegister(Op::BlockDim, Axis, nullptr),
                      AST.UnsignedIntTy, Field->getType()));
}

void Emitter::bindRootParameter(const ParmVarDecl &Parameter) {
  const QualType Type = Parameter.getType();
  const unsigned Index = Parameter.getFunctionScopeIndex();
  if (TypeLayout::isAggregate(Type)) {
    Place Copy{.Type = Type};
    if (Kernel.IsKernel && (Types.of(Type).IsBulk || Types.of(Type).HasArray)) {
      Copy.Address = globalObject(Parameter, MemorySpace::Constant);
    } else {
      Copy.Address = allocate(Type);
      fill(Copy,
           [&](llvm::Type *Leaf) { return emitArgument(Parameter, Leaf); });
      if (Index < Start.Arguments.size())
        storeSideMembers(Copy, Start.Arguments[Index]);
    }
    return bind(Parameter, Copy.Address);
  }
  llvm::Type *Scalar = Types.scalar(Type);
  if (!Type->isIntegralOrEnumerationType() || Index >= Start.Arguments.size())
    return bind(Parameter, emitArgument(Parameter, Scalar));

  const ArgumentFact &Fact = Start.Arguments[Index];
  Value *Result = convert(Builder.getInt64(Fact.Factor), AST.LongLongTy, Type);
  if (Fact.TimesUnknown) {
    Value *Rest = emitArgument(Parameter, Scalar);
    Kernel.Sites.back().Range = Fact.Range;
    Result = Fact.Factor == 1 ? Rest : Builder.CreateMul(Result, Rest);
  }
  if (Fact.BlockAxis)
    Result = Builder.CreateBinOp(
        Fact.AddsBlock ? llvm::Instruction::Add : llvm::Instruction::Mul,
        Result,
        convert(emitRegister(Op::BlockDim, *Fact.BlockAxis, nullptr), Scalar,
                false));
  bind(Parameter, Result);
}

void Emitter::noteGap(const llvm::Twine &Reason) {
  if (Kernel.Gap.empty())
    Kernel.Gap = Reason.str();
}

void Emitter::abandon(const llvm::Twine &Reason) {
  if (!std::exchange(Abandoned, true))
    Kernel.Gap = Reason.str();
}

Site &Emitter::tag(llvm::Instruction *Inst, Operation What, const Stmt *Node) {
  Inst->setMetadata(Unit.TagKind, Unit.tag(Kernel.Sites.size()));
  return Kernel.Sites.emplace_back(Site{
      What, Node, Current ? Current->Info : &Kernel.Frames.front(), Within});
}

Emitter::Value *Emitter::emitOp(Operation What, llvm::Type *Result,
                                ArrayRef<Value *> Operands, const Stmt *Node) {
  llvm::Function *&Marker = OpFunctions[Result];
  if (!Marker)
    Marker = llvm::Function::Create(llvm::FunctionType::get(Result, true),
                                    llvm::Function::ExternalLinkage, "op",
                                    *Kernel.Module);
  llvm::CallInst *Inst =
      Builder.Insert(llvm::CallInst::Create(Marker, Operands));
  tag(Inst, What, Node);
  return Inst;
}

Emitter::Value *Emitter::unknown(llvm::Type *Type) {
  return Builder.CreateFreeze(llvm::PoisonValue::get(Type));
}

/// Left undefined, a variable would take the value of any later assignment.
Emitter::Value *Emitter::uninitialized(llvm::Type *Type) {
  return Builder.CreateFreeze(llvm::UndefValue::get(Type));
}

Emitter::Value *Emitter::emitRegister(Op Kind, unsigned Axis,
                                      const Stmt *Node) {
  if (Kind == Op::BlockDim && Start.Block[Axis])
    return Builder.getInt32(Start.Block[Axis]);
  if (Kind == Op::GridDim && Start.Grid[Axis])
    return Builder.getInt32(Start.Grid[Axis]);
  return emitOp({.Kind = Kind, .Axis = static_cast<uint8_t>(Axis), .Cost = 0},
                Builder.getInt32Ty(), {}, Node);
}

Emitter::Value *Emitter::templateConstant(const void *Identity,
                                          llvm::Type *Type) {
  Value *&Constant = Globals[Identity];
  if (!Constant) {
    const llvm::IRBuilderBase::InsertPointGuard Guard(Builder);
    Builder.SetInsertPoint(Body->getEntryBlock().getTerminator());
    Constant =
        emitOp({Op::TemplateConstant}, Builder.getInt64Ty(), {}, nullptr);
  }
  return convert(Constant, Type, true);
}

Emitter::Value *Emitter::convert(Value *Source, llvm::Type *Target,
                                 bool IsSigned) {
  llvm::Type *From = Source->getType();
  if (From == Target)
    return Source;
  if (From->isPointerTy())
    return convert(Builder.CreatePtrToInt(Source, Builder.getInt64Ty()), Target,
                   false);
  if (Target->isPointerTy())
    return Builder.CreateIntToPtr(
        convert(Source, Builder.getInt64Ty(), IsSigned), Target);
  IsSigned &= !From->isIntegerTy(1);
  return Builder.CreateCast(
      llvm::CastInst::getCastOpcode(Source, IsSigned, Target, true), Source,
      Target);
}

Emitter::Value *Emitter::convert(Value *Source, QualType From, QualType To) {
  if (To->isBooleanType() && !From->isBooleanType())
    Source = toCondition(Source);
  // A dependent type could be anything, so the value stays as it is.
  if (To->isDependentType() && !To->isPointerType())
    return Source;
  return convert(Source, Types.scalar(To),
                 !From->isUnsignedIntegerOrEnumerationType());
}

Emitter::Value *Emitter::toCondition(Value *Source) {
  if (const auto *Widened = dyn_cast<llvm::ZExtInst>(Source))
    Source = Widened->getOperand(0);
  if (Source->getType()->isIntegerTy(1))
    return Source;
  Value *Zero = llvm::Constant::getNullValue(Source->getType());
  return Source->getType()->isFloatingPointTy()
             ? Builder.CreateFCmpUNE(Source, Zero)
             : Builder.CreateICmpNE(Source, Zero);
}

llvm::BasicBlock *Emitter::newBlock() {
  return BasicBlock::Create(Unit.IR, "", Body);
}

void Emitter::continueIn(BasicBlock *Block) {
  if (!Builder.GetInsertBlock()->getTerminator() && isReachable())
    Builder.CreateBr(Block);
  Block->moveAfter(&Body->back());
  Builder.SetInsertPoint(Block);
}

/// Whatever follows a jump or a trap goes into a block that nothing reaches.
void Emitter::endPath() { Builder.SetInsertPoint(newBlock()); }

bool Emitter::isReachable() const {
  const BasicBlock *Block = Builder.GetInsertBlock();
  // A goto further down may yet lead here.
  return !llvm::pred_empty(Block) || Block->isEntryBlock() ||
         (Current && Current->Scan->HasLabels);
}

void Emitter::name(Value *Named, const ValueDecl *Variable,
                   SourceLocation Loc) {
  if (isa<llvm::Instruction>(Named) && !nameOf(Variable).empty())
    Kernel.Names.push_back({Named, Variable, Loc});
}

} // namespace cudatidy
