// Expressions that name an object.

#include "Lowering/Emitter.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace cudatidy {
namespace {

MemorySpace spaceOf(const VarDecl &Variable) {
  if (Variable.hasAttr<CUDASharedAttr>())
    return MemorySpace::Shared;
  const bool IsConstant = Variable.hasAttr<CUDAConstantAttr>() ||
                          Variable.isConstexpr() ||
                          !Variable.hasAttr<CUDADeviceAttr>();
  return IsConstant ? MemorySpace::Constant : MemorySpace::Global;
}

QualType elementOf(QualType Type) {
  const ArrayType *Array = Type->getAsArrayTypeUnsafe();
  return Array ? Array->getElementType().withCVRQualifiers(
                     Type.getCVRQualifiers())
               : Type->getPointeeType();
}

} // namespace

Place Emitter::emitPlace(const Expr *Node) {
  const Step Allowed(*this);
  Node = unwrap(Node);
  Place Result = Allowed ? placeOf(*Node) : Place();
  // A template's expression may say less than the declaration behind it.
  if (Result.Type.isNull() || !Node->isTypeDependent())
    Result.Type = Node->getType();
  if (!Result.Node || !isa<CastExpr>(Node))
    Result.Node = Node;
  return Result;
}

Place Emitter::placeOf(const Expr &Node) {
  if (const auto *Reference = dyn_cast<DeclRefExpr>(&Node))
    return emitReference(*Reference->getDecl(), Reference);
  if (const std::optional<Operator> Applied = asOperator(Node))
    return emitOperatorPlace(*Applied).value_or(Place());
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(&Node))
    return emitSubscript(*Subscript);
  if (Value *Coordinate = emitCoordinate(Node))
    return {.Value = Coordinate, .Type = AST.UnsignedIntTy};
  if (const auto *Member = dyn_cast<MemberExpr>(&Node))
    return emitMember(*Member);
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(&Node))
    return materialize(*Temporary->getSubExpr());
  if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(&Node)) {
    if (const auto Bound = OpaqueValues.find(Opaque);
        Bound != OpaqueValues.end())
      return Bound->second;
    return Opaque->getSourceExpr() ? emitPlace(Opaque->getSourceExpr())
                                   : Place();
  }
  if (isa<StringLiteral, PredefinedExpr>(Node))
    return {.Address = llvm::ConstantPointerNull::get(Builder.getPtrTy())};
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(&Node))
    return materialize(*Literal->getInitializer());
  if (Node.isPRValue())
    return materialize(Node);
  if (const auto *Cast = dyn_cast<CastExpr>(&Node))
    return emitPlaceCast(*Cast);
  if (const auto *Invoked = dyn_cast<CallExpr>(&Node)) {
    Value *Address = emitCallExpr(*Invoked, nullptr);
    return Address && !Address->getType()->isPointerTy()
               ? Place{.Value = Address}
               : Place{.Address = Address};
  }
  if (const auto *Either = dyn_cast<ConditionalOperator>(&Node))
    return {.Address = emitChoice(Node, Either->getCond(), [&](bool IsTrue) {
              return emitAddress(IsTrue ? Either->getTrueExpr()
                                        : Either->getFalseExpr());
            })};
  if (const auto *List = dyn_cast<InitListExpr>(&Node);
      List && List->getNumInits() == 1)
    return emitPlace(List->getInit(0));
  // `is_same_v<T, float>`
  if (const auto *Lookup = dyn_cast<UnresolvedLookupExpr>(&Node);
      Lookup && Lookup->getNumDecls() == 1)
    if (const auto *Template = dyn_cast<VarTemplateDecl>(
            Lookup->decls_begin()->getUnderlyingDecl());
        Template && Template->getTemplatedDecl()->isConstexpr())
      return {.Value = templateConstant(&Node, Builder.getInt32Ty()),
              .Type = AST.IntTy};
  if (isa<DependentScopeDeclRefExpr>(Node))
    return {.Value = unknown(Node.getType())};
  emitOperands(Node);
  return {};
}

Place Emitter::materialize(const Expr &Node) {
  if (!TypeLayout::isAggregate(Node.getType())) {
    Place Scalar{.Value = emitScalar(&Node), .Type = Node.getType()};
    return Node.getType().isConstQualified() || Node.isTypeDependent()
               ? Scalar
               : Place{.Address = addressOf(Scalar)};
  }
  const Place Temporary{.Address = allocate(Node.getType()),
                        .Type = Node.getType()};
  emitAggregate(&Node, Temporary);
  return Temporary;
}

Place Emitter::emitReference(const ValueDecl &Named, const Expr *Node) {
  const QualType Type = Named.getType().getNonReferenceType();
  if (Current->Damaged && !Type.isConstQualified() &&
      !TypeLayout::isAggregate(Type) && !Type->isPointerType() &&
      Current->Damaged->Suspects.contains(nameOf(&Named)))
    return {.Type = Type};
  if (const auto Local = Current->Variables.find(&Named);
      Local != Current->Variables.end())
    return Local->second;
  if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(&Named);
      Enumerator && !Node->isValueDependent())
    return {.Value = constantOf(APValue(Enumerator->getInitVal()), Type),
            .Type = Type};
  if (isa<NonTypeTemplateParmDecl, EnumConstantDecl>(Named))
    return {.Value = templateConstant(&Named, Types.scalar(Type)),
            .Type = Type};
  if (const auto *Function = dyn_cast<FunctionDecl>(&Named)) {
    Value *&Address = Globals[Function->getCanonicalDecl()];
    if (!Address)
      Address =
          new llvm::GlobalVariable(*Kernel.Module, Builder.getInt8Ty(), true,
                                   llvm::GlobalValue::ExternalLinkage, nullptr);
    Functions[Address] = Function;
    return {.Address = Address, .Type = Type};
  }
  if (Place Captured = emitCapture(Named); Captured.Address || Captured.Value)
    return Captured;
  if (const auto *Part = dyn_cast<BindingDecl>(&Named))
    return Part->getBinding() ? emitPlace(Part->getBinding()) : Place();

  const auto *Variable = dyn_cast<VarDecl>(&Named);
  if (!Variable)
    return {};
  if (const std::optional<Op> Kind = findCoordinates(*Node)) {
    Value *Copy = allocate(AST.getConstantArrayType(
        AST.IntTy, llvm::APInt(32, 3), nullptr, ArraySizeModifier::Normal, 0));
    storeCoordinates(*Kind, Copy, Node);
    return {.Address = Copy, .Type = Type};
  }
  if (nameOf(Variable) == "warpSize" && Variable->isFileVarDecl())
    return {.Value = Builder.getInt32(WarpSize), .Type = Type};
  const VarDecl *Definition = nullptr;
  const Expr *Initial = Variable->getAnyInitializer(Definition);
  if (Initial && Type.isConstQualified() && !Type.isVolatileQualified() &&
      !isa<ParmVarDecl>(Variable) && !Variable->getType()->isReferenceType() &&
      !TypeLayout::isAggregate(Type)) {
    if (Initial->isValueDependent() && !Variable->hasLocalStorage() &&
        !Initial->containsErrors())
      return {.Value = templateConstant(Variable, Types.scalar(Type)),
              .Type = Type};
    if (!Initial->isValueDependent() && Definition->evaluateValue())
      if (Value *Known = constantOf(*Definition->getEvaluatedValue(), Type))
        return {.Value = Known, .Type = Type};
  }
  if (Variable->getType()->isReferenceType() ||
      (Variable->hasLocalStorage() && !Variable->hasAttr<CUDASharedAttr>() &&
       !Variable->isConstexpr()))
    return {.Type = Type};
  return {.Address = globalObject(*Variable, spaceOf(*Variable)), .Type = Type};
}

Place Emitter::emitCapture(const ValueDecl &Named) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Current->Info->Function);
  if (!Method || !Method->getParent()->isLambda())
    return {};
  // A template's closure has no layout; its variables are those of a caller.
  if (Method->getParent()->isDependentContext()) {
    for (const Activation *Outer = Current->Caller; Outer;
         Outer = Outer->Caller)
      if (const auto Local = Outer->Variables.find(&Named);
          Local != Outer->Variables.end())
        return Local->second;
    return {};
  }
  for (const auto [Capture, Field] : llvm::zip(Method->getParent()->captures(),
                                               Method->getParent()->fields()))
    if (Capture.capturesVariable() && Capture.getCapturedVar() == &Named)
      return fieldOf({.Address = Current->This}, *Field);
  return {};
}

Place Emitter::fieldOf(const Place &Record, const FieldDecl &Field) {
  Place Member{.Address = offset(Record.Address, Types.offsetOf(Field)),
               .Type = Field.getType(),
               .IsBitField = Field.isBitField()};
  if (Field.getType()->isReferenceType())
    return {.Address = load(Member),
            .Type = Field.getType().getNonReferenceType()};
  if (!isLocal(Record.Address ? Record.Address : Body) && Member.Address) {
    const QualType Whole = AST.getCanonicalTagType(Field.getParent());
    const Layout &Shape = Types.of(Whole);
    Member.InVector = Record.InVector || Shape.Alignment == Shape.Bytes ||
                      isCudaVector(Whole);
  }
  return Member;
}

Place Emitter::emitMember(const MemberExpr &Node) {
  const auto *Field = dyn_cast<FieldDecl>(Node.getMemberDecl());
  if (!Field) {
    emitDiscarded(Node.getBase());
    return emitReference(*Node.getMemberDecl(), &Node);
  }
  if (!Node.isArrow())
    return fieldOf(emitPlace(Node.getBase()), *Field);
  return fieldOf({.Address = convert(emitScalar(Node.getBase()),
                                     Builder.getPtrTy(), false)},
                 *Field);
}

Place Emitter::emitSubscript(const ArraySubscriptExpr &Node) {
  const Expr *BaseNode = Node.getBase();
  const Expr *IndexNode = Node.getIdx();
  // Clang takes the operand that is not an integer as the base.
  if (IndexNode->isTypeDependent() && IndexNode == Node.getLHS())
    std::swap(BaseNode, IndexNode);
  QualType BaseType = BaseNode->getType();
  Value *Base = nullptr;
  bool InVector = false;
  if (const auto *Decay = dyn_cast<ImplicitCastExpr>(BaseNode);
      Decay && Decay->getCastKind() == CK_ArrayToPointerDecay) {
    const Place Array = emitPlace(Decay->getSubExpr());
    Base = addressOf(Array);
    InVector = Array.InVector;
  } else if (BaseNode->isTypeDependent()) {
    const Place Named = emitPlace(BaseNode);
    Base = load(Named);
    BaseType = Named.Type;
  } else {
    Base = emitScalar(BaseNode);
  }
  Value *Index = emitScalar(IndexNode);
  if (!Base->getType()->isPointerTy() || BaseType->isVectorType())
    return {};
  const QualType Element =
      Node.isTypeDependent() ? elementOf(BaseType) : Node.getType();
  return {.Address = advance(
              Base, Index, Element,
              !IndexNode->getType()->isUnsignedIntegerOrEnumerationType()),
          .Type = Element,
          .InVector = InVector};
}

Emitter::Value *Emitter::adjustBase(Value *Address, const CastExpr &Cast) {
  const bool ToDerived = Cast.getCastKind() == CK_BaseToDerived;
  QualType Derived = ToDerived ? Cast.getType() : Cast.getSubExpr()->getType();
  if (Derived->isPointerType())
    Derived = Derived->getPointeeType();
  uint64_t Bytes = 0;
  for (const CXXBaseSpecifier *Base : Cast.path()) {
    const CXXRecordDecl *Class = Derived->getAsCXXRecordDecl();
    const std::optional<uint64_t> Step =
        Class ? Types.offsetOf(*Class, Base->getType()->getAsCXXRecordDecl())
              : std::nullopt;
    if (!Step)
      return unknown(Builder.getPtrTy());
    Bytes += *Step;
    Derived = Base->getType();
  }
  return offset(Address, ToDerived ? -Bytes : Bytes);
}

Place Emitter::emitPlaceCast(const CastExpr &Node) {
  Place Inner = emitPlace(Node.getSubExpr());
  switch (Node.getCastKind()) {
  case CK_NoOp:
  case CK_UserDefinedConversion:
  case CK_Dependent:
    return Inner;
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
    return {.Address = adjustBase(addressOf(Inner), Node)};
  default:
    return {.Address = addressOf(Inner)};
  }
}

} // namespace cudatidy
