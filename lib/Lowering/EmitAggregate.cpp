// Initialising records and arrays in place.

#include "Lowering/Emitter.h"

using namespace clang;

namespace cudatidy {

void Emitter::initialize(const Place &Target, const Expr *Initial) {
  if (!Initial)
    return leaveUninitialized(Target);
  if (Target.Type->isReferenceType())
    return store(Target, emitAddress(Initial));
  if (TypeLayout::isAggregate(Target.Type))
    return emitAggregate(Initial, Target);
  store(Target, emitScalarAs(Initial, Target.Type));
}

void Emitter::emitAggregate(const Expr *Node, const Place &Target) {
  const Step Allowed(*this);
  if (!Allowed)
    return;
  Node = unwrap(Node);
  if (!Target.Address || Node->getType().isNull() || Node->isTypeDependent()) {
    emitOperands(*Node);
    return fillUnknown(Target);
  }
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(Node))
    return emitConstruct(*Construct, Target);
  if (const auto *List = dyn_cast<InitListExpr>(Node)) {
    if (List->isSemanticForm() && !List->getType()->isVoidType() &&
        List->isTransparent())
      return emitAggregate(List->getInit(0), Target);
    return emitInitList(List->inits(), List->getInitializedFieldInUnion(),
                        Target);
  }
  if (const auto *List = dyn_cast<CXXParenListInitExpr>(Node))
    return emitInitList(List->getInitExprs(),
                        List->getInitializedFieldInUnion(), Target);
  if (const auto *Lambda = dyn_cast<LambdaExpr>(Node))
    return emitClosure(*Lambda, Target);
  if (isa<ImplicitValueInitExpr, CXXScalarValueInitExpr>(Node))
    return fill(Target, llvm::Constant::getNullValue);
  if (const auto *Loop = dyn_cast<ArrayInitLoopExpr>(Node))
    return copy(Target, emitPlace(Loop->getCommonExpr()));
  if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(Node)) {
    // The arguments are this constructor's own, which have no expressions.
    SmallVector<Value *, 4> Arguments;
    for (const ParmVarDecl *Parameter : Current->Info->Function->parameters()) {
      const Place Own = Current->Variables.lookup(Parameter);
      const bool ByAddress = Parameter->getType()->isReferenceType() ||
                             TypeLayout::isAggregate(Parameter->getType());
      Arguments.push_back(ByAddress ? addressOf(Own) : load(Own));
    }
    const FunctionDecl *Definition = nullptr;
    if (!Inherited->getConstructor()->getBody(Definition) ||
        Definition->getNumParams() != Arguments.size())
      return fillUnknown(Target);
    Activation Base;
    Base.This = Target.Address;
    emitBody(Base, Node, *Definition, Arguments);
    return;
  }
  if (Node->isGLValue())
    return copy(Target, emitPlace(Node));
  if (const auto *Invoked = dyn_cast<CallExpr>(Node)) {
    emitCallExpr(*Invoked, Target.Address);
    return;
  }
  if (const auto *Cast = dyn_cast<CastExpr>(Node);
      Cast && TypeLayout::isAggregate(Cast->getSubExpr()->getType()))
    return emitAggregate(Cast->getSubExpr(), Target);
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(Node))
    return emitAggregate(Literal->getInitializer(), Target);
  if (const auto *Either = dyn_cast<ConditionalOperator>(Node)) {
    emitChoice(*Node, Either->getCond(), [&](bool IsTrue) {
      emitAggregate(IsTrue ? Either->getTrueExpr() : Either->getFalseExpr(),
                    Target);
      return nullptr;
    });
    return;
  }
  if (const auto *Sequence = dyn_cast<BinaryOperator>(Node);
      Sequence && Sequence->isCommaOp()) {
    emitDiscarded(Sequence->getLHS());
    return emitAggregate(Sequence->getRHS(), Target);
  }
  if (const auto *Block = dyn_cast<StmtExpr>(Node))
    emitStmt(Block->getSubStmt());
  else
    emitOperands(*Node);
  fillUnknown(Target);
}

void Emitter::emitInitList(ArrayRef<const Expr *> Values,
                           const FieldDecl *UnionField, const Place &Target) {
  if (const ArrayType *Array = Target.Type->getAsArrayTypeUnsafe()) {
    const QualType Element = Array->getElementType();
    const uint64_t Bytes = Types.of(Element).Bytes;
    if (Values.size() * Bytes < Types.of(Target.Type).Bytes)
      fill(Target, llvm::Constant::getNullValue);
    for (const auto [Index, Initial] : llvm::enumerate(Values))
      initialize(
          {.Address = offset(Target.Address, Index * Bytes), .Type = Element},
          Initial);
    return;
  }
  const CXXRecordDecl *Class = Target.Type->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition()) {
    for (const Expr *Initial : Values)
      emitDiscarded(Initial);
    return fillUnknown(Target);
  }
  const auto InitializeNext = [&](QualType Type, std::optional<uint64_t> Offset,
                                  bool IsBitField) {
    if (Values.empty())
      return;
    const Expr *Initial = Values.consume_front();
    Value *Outer = InitializedObject;
    if (isa_and_nonnull<CXXDefaultInitExpr>(Initial))
      InitializedObject = Target.Address;
    initialize({.Address = offset(Target.Address, Offset),
                .Type = Type,
                .IsBitField = IsBitField},
               Initial);
    InitializedObject = Outer;
  };
  for (const CXXBaseSpecifier &Base : Class->bases())
    InitializeNext(Base.getType(),
                   Types.offsetOf(*Class, Base.getType()->getAsCXXRecordDecl()),
                   false);
  for (const FieldDecl *Field : Class->fields())
    if (!Field->isUnnamedBitField() &&
        (!Class->isUnion() || Field == UnionField))
      InitializeNext(Field->getType(), Types.offsetOf(*Field),
                     Field->isBitField());
}

void Emitter::emitConstruct(const CXXConstructExpr &Node, const Place &Target) {
  const CXXConstructorDecl *Constructor = Node.getConstructor();
  if (Node.requiresZeroInitialization())
    fill(Target, llvm::Constant::getNullValue);
  else if (Node.getNumArgs() == 0)
    leaveUninitialized(Target);
  if (Target.Type->isArrayType() ||
      (Constructor->isTrivial() && Node.getNumArgs() == 0))
    return;
  const bool IsGroup = Unit.classify(*Constructor).From == Library::Groups;
  if (Node.getNumArgs() == 1 && (Constructor->isTrivial() || IsGroup)) {
    const Expr *Source = Node.getArg(0)->IgnoreParenNoopCasts(AST);
    if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(Source))
      return emitAggregate(Temporary->getSubExpr(), Target);
    return copy(Target, emitPlace(Node.getArg(0)));
  }
  emitCall({.Node = &Node,
            .Callee = Constructor,
            .This = Target.Address,
            .Arguments = ArrayRef(Node.getArgs(), Node.getNumArgs()),
            .Destination = Target.Address});
}

void Emitter::emitClosure(const LambdaExpr &Node, const Place &Target) {
  for (const auto [Field, Initial] :
       llvm::zip(Node.getLambdaClass()->fields(), Node.capture_inits()))
    initialize({.Address = offset(Target.Address, Types.offsetOf(*Field)),
                .Type = Field->getType()},
               Initial);
}

void Emitter::storeConstant(const Place &Target, const APValue &Known) {
  const CXXRecordDecl *Class = Target.Type->getAsCXXRecordDecl();
  if (Known.isStruct() && Class) {
    for (const auto [Index, Base] : llvm::enumerate(Class->bases()))
      storeConstant(
          {.Address = offset(
               Target.Address,
               Types.offsetOf(*Class, Base.getType()->getAsCXXRecordDecl())),
           .Type = Base.getType()},
          Known.getStructBase(Index));
    for (const FieldDecl *Field : Class->fields())
      storeConstant({.Address = offset(Target.Address, Types.offsetOf(*Field)),
                     .Type = Field->getType(),
                     .IsBitField = Field->isBitField()},
                    Known.getStructField(Field->getFieldIndex()));
  } else if (Known.isArray() && Target.Type->isArrayType() &&
             !Types.of(Target.Type).IsBulk) {
    const QualType Element =
        Target.Type->getAsArrayTypeUnsafe()->getElementType();
    for (unsigned Index = 0; Index < Known.getArraySize(); ++Index)
      storeConstant(
          {.Address = offset(Target.Address, Index * Types.of(Element).Bytes),
           .Type = Element},
          Index < Known.getArrayInitializedElts()
              ? Known.getArrayInitializedElt(Index)
              : Known.getArrayFiller());
  } else if (Value *Scalar = constantOf(Known, Target.Type)) {
    store(Target, Scalar);
  } else {
    fill(Target, [&](llvm::Type *Type) {
      return emitOp({Op::Uniform}, Type, {}, nullptr);
    });
  }
}

void Emitter::storeCoordinates(Op Kind, Value *Destination, const Stmt *Node) {
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    store({.Address = offset(Destination, 4 * Axis), .Type = AST.UnsignedIntTy},
          emitRegister(Kind, Axis, Node));
}

} // namespace cudatidy
