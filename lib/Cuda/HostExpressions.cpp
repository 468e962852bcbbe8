// The host walker's variables and operators.

#include "Cuda/Builtins.h"
#include "Cuda/HostWalker.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy {
namespace {

/// A longer array holds data, not settings.
constexpr unsigned MaxParts = 64;

/// Null for a member of a union or of a base, whose places we do not number.
const FieldDecl *plainField(const MemberExpr &Member) {
  const auto *Field = dyn_cast<FieldDecl>(Member.getMemberDecl());
  const auto *Cast = dyn_cast<ImplicitCastExpr>(Member.getBase());
  return Field && !Field->getParent()->isUnion() &&
                 !Field->getType()->isReferenceType() &&
                 !(Cast && Cast->path_size())
             ? Field
             : nullptr;
}

/// Also skips what leaves an object or a value as it is.
const Expr *bare(const Expr *Node) {
  Node = unwrap(Node);
  if (const auto *Call = dyn_cast<CallExpr>(Node);
      Call && Call->getNumArgs() == 1 &&
      llvm::is_contained<ArrayRef<StringRef>>({"forward", "move"},
                                              nameOf(Call->getDirectCallee())))
    return bare(Call->getArg(0));
  return isa<MaterializeTemporaryExpr, CXXStdInitializerListExpr>(Node)
             ? bare(cast<Expr>(*Node->child_begin()))
             : Node;
}

} // namespace

HostRef HostWalker::pointee(HostRef Pointer) {
  return Values.make(HostValue::Part, {Now.Memory, Pointer});
}

/// Null names `*this`.
HostRef HostWalker::read(const ValueDecl *Named) {
  if (const auto *Function = dyn_cast_or_null<FunctionDecl>(Named))
    return Values.function(*Function);
  const auto *Variable = dyn_cast_or_null<VarDecl>(Named);
  const bool IsConst = Variable && Variable->getType().isConstant(Context);
  if (Escaped.contains(Named) || (Named && !Variable) ||
      (Variable && !IsConst && Current->Damaged &&
       Current->Damaged->Suspects.contains(nameOf(Variable))))
    return Values.unknown();
  if (Variable && !IsConst && !Variable->hasLocalStorage())
    return pointee(Values.constant(
        reinterpret_cast<intptr_t>(Variable->getCanonicalDecl())));
  if (const HostRef Known = Now.Variables.lookup(Named))
    return Known;
  if (!IsConst || isa<ParmVarDecl>(Variable) ||
      !Variable->getAnyInitializer() ||
      (Variable->hasLocalStorage() &&
       !Variable->isUsableInConstantExpressions(Context)))
    return Now.Variables[Named] = Values.unknown();
  // Set first, since an initialiser may name its own variable.
  if (Constants.try_emplace(Variable, Values.unknown()).second) {
    const HostRef Initial = evaluate(Variable->getAnyInitializer());
    Constants[Variable] = Initial;
  }
  return Constants[Variable];
}

/// A null Value means that others can change the variable from now on.
void HostWalker::store(const ValueDecl *Variable, HostRef Value) {
  if (const auto *Declared = dyn_cast_or_null<VarDecl>(Variable);
      Declared && !Declared->hasLocalStorage())
    Now.Memory = Values.unknown();
  else if (!Value && Variable)
    Escaped.insert(Variable);
  else
    Now.Variables[Variable] = Value ? Value : Values.unknown();
}

void HostWalker::assign(const Expr *Target, HostRef Value) {
  const llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  Target = bare(Target);
  if (const auto *Reference = dyn_cast<DeclRefExpr>(Target))
    return store(Reference->getDecl(), Value);
  if (isa<CXXThisExpr>(Target))
    return store(nullptr, Value);
  const HostRef Spoilt = Value ? Values.unknown() : nullptr;
  if (const auto *Member = dyn_cast<MemberExpr>(Target);
      Member && Nesting < MaxNesting &&
      (!Member->isArrow() ||
       isa<CXXThisExpr>(Member->getBase()->IgnoreImpCasts()))) {
    const Expr *Base = Member->getBase()->IgnoreImpCasts();
    const FieldDecl *Field = plainField(*Member);
    if (!Field || !Value || Base->HasSideEffects(Context))
      return assign(Base, Spoilt);
    const HostRef Old = Member->isArrow() ? read(nullptr) : evaluate(Base);
    SmallVector<HostRef, 8> Members;
    for (const FieldDecl *Each : Field->getParent()->fields())
      Members.push_back(
          Each == Field
              ? Value
              : Values.part(Old, Values.constant(Each->getFieldIndex())));
    return assign(Base, Values.make(HostValue::Aggregate, Members));
  }
  // Any array or record that the target may be part of.
  const auto *Element = dyn_cast<ArraySubscriptExpr>(Target);
  for (const Stmt *Child : Target->children()) {
    const auto *Operand = dyn_cast_or_null<Expr>(Child);
    if (Operand && Element && Operand == Element->getBase() &&
        !Operand->IgnoreImpCasts()->getType().isNull() &&
        Operand->IgnoreImpCasts()->getType()->isArrayType())
      Operand = Operand->IgnoreImpCasts();
    if (Operand && Operand->isLValue() && Nesting < MaxNesting)
      assign(Operand, Spoilt);
    else
      evaluate(Operand);
  }
  Now.Memory = Values.unknown();
}

/// Evaluates an operand of something that is not followed, and that may change
/// it.
void HostWalker::handOver(const Expr *Operand) {
  const Expr *Inner = bare(Operand);
  if (!Inner->isLValue() || Inner->getType().isNull() ||
      Inner->getType().isConstant(Context) ||
      Inner->getType()->isFunctionType())
    evaluate(Inner);
  else
    assign(Inner, IsInArguments ? Values.unknown() : nullptr);
}

HostRef HostWalker::evaluateCast(const CastExpr &Cast) {
  const Expr *Operand = Cast.getSubExpr();
  switch (Cast.getCastKind()) {
  case CK_LValueToRValue:
  case CK_NoOp:
  case CK_ConstructorConversion:
  case CK_FunctionToPointerDecay:
  case CK_BitCast:
  case CK_ToVoid:
    return evaluate(Operand);
  case CK_IntegralCast: {
    const HostRef Value = evaluate(Operand);
    if (Value->Kind != HostValue::Constant ||
        !Cast.getType()->isIntegralOrEnumerationType())
      return Value;
    const llvm::APSInt Wrapped =
        Context.MakeIntValue(Value->Number, Cast.getType());
    return Wrapped.isRepresentableByInt64()
               ? Values.constant(Wrapped.getExtValue())
               : Values.unknown();
  }
  case CK_IntegralToBoolean:
  case CK_PointerToBoolean:
    return Values.test(evaluate(Operand));
  case CK_NullToPointer:
    return Values.constant(0);
  default:
    return evaluateOther(Cast);
  }
}

HostRef HostWalker::evaluateUnary(const UnaryOperator &Unary) {
  const Expr *Operand = Unary.getSubExpr();
  if (Unary.getOpcode() == UO_AddrOf && !Operand->getType().isNull() &&
      !Operand->getType()->isFunctionType())
    return evaluateOther(Unary);
  if (Unary.getOpcode() == UO_Deref && isa<CXXThisExpr>(Operand))
    return read(nullptr);
  const HostRef Value = evaluate(Operand);
  if (Unary.isIncrementDecrementOp()) {
    const HostRef New = Values.operation(
        Unary.isIncrementOp() ? BO_Add : BO_Sub, Value, Values.constant(1));
    assign(Operand, New);
    return Unary.isPrefix() ? New : Value;
  }
  switch (Unary.getOpcode()) {
  case UO_Deref:
    return Value->Kind == HostValue::Function ? Value : pointee(Value);
  case UO_LNot:
    return Values.operation(BO_EQ, Value, Values.constant(0));
  case UO_Minus:
  case UO_Not:
    return Values.operation(
        BO_Sub, Values.constant(Unary.getOpcode() == UO_Not ? -1 : 0), Value);
  default:
    return Value;
  }
}

HostRef HostWalker::evaluateBinary(const BinaryOperator &Binary) {
  const BinaryOperatorKind Kind = Binary.getOpcode();
  const HostRef Left = Kind == BO_Assign ? nullptr : evaluate(Binary.getLHS());
  HostRef Right = Values.unknown();
  if (Binary.isLogicalOp()) {
    branch(Values.test(Left), [&](bool Holds) {
      if (Holds == (Kind == BO_LAnd))
        Right = evaluate(Binary.getRHS());
    });
    return Values.operation(Kind, Values.test(Left), Values.test(Right));
  }
  Right = evaluate(Binary.getRHS());
  if (Kind != BO_Assign && Kind != BO_Comma) {
    const auto IsWhole = [&](const Expr *Operand) {
      return !Operand->getType().isNull() &&
             (Operand->getType()->isIntegralOrEnumerationType() ||
              (Binary.isEqualityOp() && Operand->getType()->isPointerType()));
    };
    Right = IsWhole(Binary.getLHS()) && IsWhole(Binary.getRHS())
                ? Values.operation(
                      Binary.isCompoundAssignmentOp()
                          ? BinaryOperator::getOpForCompoundAssignment(Kind)
                          : Kind,
                      Left, Right)
                : Values.unknown();
  }
  if (Binary.isAssignmentOp())
    assign(Binary.getLHS(), Right);
  return Right;
}

/// A constant, if Clang can evaluate it; otherwise only its effects count.
HostRef HostWalker::evaluateOther(const Expr &Node) {
  if (Expr::EvalResult Result; !Node.isValueDependent() && Node.isPRValue() &&
                               !Node.getType().isNull() &&
                               Node.getType()->isIntegralOrEnumerationType() &&
                               Node.EvaluateAsInt(Result, Context) &&
                               Result.Val.getInt().isRepresentableByInt64())
    return Values.constant(Result.Val.getInt().getExtValue());
  const llvm::SaveAndRestore Passing(
      IsInArguments,
      IsInArguments || isa<RecoveryExpr, CallExpr, CXXConstructExpr>(Node));
  for (const Stmt *Child : Node.children())
    if (const auto *Operand = dyn_cast_or_null<Expr>(Child))
      handOver(Operand);
    else
      execute(Child);
  if (isa<CXXThrowExpr>(Node))
    leaveFor(nullptr);
  return Values.unknown();
}

HostRef HostWalker::evaluate(const Expr *Node) {
  const llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  ++Steps;
  if (Node && Nesting > MaxNesting)
    forgetChanges(*Node);
  if (!Node || Nesting > MaxNesting)
    return Values.unknown();
  Node = bare(Node);
  if (const auto *Cast = dyn_cast<CastExpr>(Node))
    return evaluateCast(*Cast);
  if (const auto *Reference = dyn_cast<DeclRefExpr>(Node);
      Reference && !isa<EnumConstantDecl>(Reference->getDecl()))
    return read(Reference->getDecl());
  if (const auto *Binary = dyn_cast<BinaryOperator>(Node))
    return evaluateBinary(*Binary);
  if (const auto *Unary = dyn_cast<UnaryOperator>(Node))
    return evaluateUnary(*Unary);
  if (const auto *Call = dyn_cast<CallExpr>(Node))
    return evaluateCall(*Call);
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(Node))
    return evaluateConstruct(*Construct);
  if (const auto *Member = dyn_cast<MemberExpr>(Node)) {
    const bool IsOwn = isa<CXXThisExpr>(Member->getBase()->IgnoreImpCasts());
    HostRef Whole = IsOwn ? read(nullptr) : evaluate(Member->getBase());
    if (isa<VarDecl>(Member->getMemberDecl()))
      return read(Member->getMemberDecl());
    if (Member->isArrow() && !IsOwn)
      Whole = pointee(Whole);
    const FieldDecl *Field = plainField(*Member);
    return Field ? Values.part(Whole, Values.constant(Field->getFieldIndex()))
                 : Values.unknown();
  }
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Node);
      Element && !Element->containsErrors()) {
    const Expr *Base = Element->getBase()->IgnoreImpCasts();
    const HostRef Whole = Base->getType()->isArrayType()
                              ? evaluate(Base)
                              : pointee(evaluate(Base));
    return Values.part(Whole, evaluate(Element->getIdx()));
  }
  if (const auto *Either = dyn_cast<ConditionalOperator>(Node)) {
    const HostRef Test = Values.test(evaluate(Either->getCond()));
    HostRef IfTrue = nullptr, IfFalse = nullptr;
    branch(Test, [&](bool Holds) {
      (Holds ? IfTrue : IfFalse) =
          evaluate(Holds ? Either->getTrueExpr() : Either->getFalseExpr());
    });
    if (IfTrue && IfFalse)
      return Values.either(Test, IfTrue, IfFalse);
    return IfTrue ? IfTrue : IfFalse ? IfFalse : Values.unknown();
  }
  if (const auto *List = dyn_cast<InitListExpr>(Node);
      List && List->isSemanticForm() && !List->containsErrors() &&
      !List->getType().isNull()) {
    if (List->getNumInits() == 1 && List->isTransparent())
      return evaluate(List->getInit(0));
    const CXXRecordDecl *Class = List->getType()->getAsCXXRecordDecl();
    if (List->getNumInits() && List->getNumInits() <= MaxParts &&
        !List->hasArrayFiller() && !(Class && Class->getNumBases())) {
      SmallVector<HostRef, 8> Parts;
      for (const Expr *Initial : List->inits())
        Parts.push_back(evaluate(Initial));
      return Values.make(HostValue::Aggregate, Parts);
    }
  }
  if (const auto *Lambda = dyn_cast<LambdaExpr>(Node)) {
    noteLambda(*Lambda);
    return Values.unknown();
  }
  // Whoever is given `this` may change the object.
  if (isa<CXXThisExpr>(Node))
    store(nullptr, nullptr);
  return evaluateOther(*Node);
}

} // namespace cudatidy
