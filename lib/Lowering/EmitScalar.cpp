// Expressions that yield a number or a pointer.

#include "Lowering/Emitter.h"

using namespace clang;

namespace cudatidy {
namespace {

/// Whether the expression is a member or an element of a constexpr variable,
/// or of the result of a constexpr function.
bool isPartOfConstant(const Expr *Node) {
  const Expr *Whole = Node;
  while (true) {
    Whole = Whole->IgnoreParenImpCasts();
    if (const auto *Member = dyn_cast<MemberExpr>(Whole);
        Member && !Member->isArrow())
      Whole = Member->getBase();
    else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Whole))
      Whole = Element->getBase();
    else
      break;
  }
  if (const auto *Invoked = dyn_cast<CallExpr>(Whole->IgnoreImplicit()))
    return Whole != Node && Invoked->getDirectCallee() &&
           Invoked->getDirectCallee()->isConstexpr();
  const auto *Reference = dyn_cast<DeclRefExpr>(Whole);
  const auto *Variable =
      Reference ? dyn_cast<VarDecl>(Reference->getDecl()) : nullptr;
  return Whole != Node && Variable && Variable->isConstexpr();
}

} // namespace

Emitter::Value *Emitter::constantOf(const APValue &Known, QualType Type) {
  llvm::Type *Scalar = Types.scalar(Type);
  if (Known.isInt() && Scalar->isIntegerTy())
    return Builder.getInt(
        Known.getInt().extOrTrunc(Scalar->getIntegerBitWidth()));
  if (Known.isLValue() && Type->isFunctionPointerType())
    if (const auto *Function = dyn_cast_or_null<FunctionDecl>(
            Known.getLValueBase().dyn_cast<const ValueDecl *>()))
      return emitReference(*Function, nullptr).Address;
  if (Known.isFloat() && Scalar->isFloatingPointTy()) {
    llvm::APFloat Number = Known.getFloat();
    bool Inexact = false;
    Number.convert(Scalar->getFltSemantics(),
                   llvm::APFloat::rmNearestTiesToEven, &Inexact);
    return llvm::ConstantFP::get(Scalar, Number);
  }
  return nullptr;
}

/// Null unless Clang can evaluate the expression.
Emitter::Value *Emitter::emitConstant(const Expr &Node) {
  const APValue *Known = Unit.evaluate(Node);
  return Known ? constantOf(*Known, Node.getType()) : nullptr;
}

/// Null unless the expression is threadIdx.x or one of its kin.
Emitter::Value *Emitter::emitCoordinate(const Expr &Node) {
  const Expr *Access = &Node;
  if (const auto *Pseudo = dyn_cast<PseudoObjectExpr>(Access))
    Access = Pseudo->getSyntacticForm()->IgnoreParens();
  const Expr *Object = nullptr;
  StringRef Axis;
  if (const auto *Property = dyn_cast<MSPropertyRefExpr>(Access)) {
    Object = Property->getBaseExpr();
    Axis = nameOf(Property->getPropertyDecl());
  } else if (const auto *Member = dyn_cast<MemberExpr>(Access)) {
    Object = Member->getBase();
    Axis = nameOf(Member->getMemberDecl());
  }
  if (Axis.size() != 1 || Axis[0] < 'x' || Axis[0] > 'z')
    return nullptr;
  const std::optional<Op> Kind = findCoordinates(*Object);
  return Kind ? emitRegister(*Kind, Axis[0] - 'x', &Node) : nullptr;
}

Emitter::Value *Emitter::emitScalarAs(const Expr *Node, QualType Type) {
  Value *Result = emitScalar(Node);
  const QualType From = unwrap(Node)->getType();
  return convert(Result, From.isNull() ? AST.IntTy : From, Type);
}

/// The value of an object. Reading each arm of a ?: keeps locals out of memory.
Emitter::Value *Emitter::emitRead(const Expr &Node) {
  if (const auto *Either = dyn_cast<ConditionalOperator>(&Node))
    return emitChoice(Node, Either->getCond(), [&](bool IsTrue) {
      return emitScalar(IsTrue ? Either->getTrueExpr()
                               : Either->getFalseExpr());
    });
  if (isPartOfConstant(&Node))
    if (Value *Known = emitConstant(Node))
      return Known;
  return load(emitPlace(&Node));
}

Emitter::Value *Emitter::emitScalar(const Expr *Node) {
  const Step Allowed(*this);
  Node = unwrap(Node);
  const QualType Type = Node->getType();
  if (!Allowed || Type.isNull())
    return unknown(Type);
  if (const auto *Literal = dyn_cast<IntegerLiteral>(Node))
    return constantOf(APValue(llvm::APSInt(Literal->getValue())), Type);
  if (const auto *Cast = dyn_cast<CastExpr>(Node);
      Cast && Node->isPRValue() && !TypeLayout::isAggregate(Type))
    return emitCast(*Cast);
  if (const std::optional<Operator> Applied = asOperator(*Node))
    return emitOperator(*Applied);
  if (Value *Coordinate = emitCoordinate(*Node))
    return Coordinate;
  if (const auto *Invoked = dyn_cast<CallExpr>(Node);
      Invoked && (Node->isPRValue() || Node->isTypeDependent()) &&
      !TypeLayout::isAggregate(Type)) {
    Value *Result = emitCallExpr(*Invoked, nullptr);
    return Result ? convert(Result, Type, Type) : unknown(Type);
  }
  if (TypeLayout::isAggregate(Type) && !Type->isArrayType()) {
    emitDiscarded(Node);
    return unknown(Type);
  }
  if (Node->isGLValue() && !isa<CXXUnresolvedConstructExpr>(Node))
    return emitRead(*Node);

  switch (Node->getStmtClass()) {
  case Stmt::DeclRefExprClass:
  case Stmt::MemberExprClass:
  case Stmt::ConditionalOperatorClass:
    return emitRead(*Node);
  case Stmt::OpaqueValueExprClass:
    return load(emitPlace(Node));
  case Stmt::BinaryConditionalOperatorClass: {
    const auto *Either = cast<BinaryConditionalOperator>(Node);
    const Place Common = emitPlace(Either->getCommon());
    OpaqueValues[Either->getOpaqueValue()] = Common;
    return emitChoice(*Node, Either->getCond(), [&](bool IsTrue) {
      return emitScalar(IsTrue ? Either->getTrueExpr()
                               : Either->getFalseExpr());
    });
  }
  case Stmt::CXXThisExprClass: {
    Value *This = InitializedObject ? InitializedObject : Current->This;
    const auto *Method = dyn_cast<CXXMethodDecl>(Current->Info->Function);
    if (This && !InitializedObject && Method && Method->getParent()->isLambda())
      for (const auto [Capture, Field] : llvm::zip(
               Method->getParent()->captures(), Method->getParent()->fields()))
        if (Capture.capturesThis()) {
          const Place Held = fieldOf({.Address = This}, *Field);
          return Field->getType()->isPointerType() ? load(Held)
                                                   : addressOf(Held);
        }
    return This ? This : unknown(Type);
  }
  case Stmt::CXXNullPtrLiteralExprClass:
  case Stmt::GNUNullExprClass:
  case Stmt::ImplicitValueInitExprClass:
  case Stmt::CXXScalarValueInitExprClass:
    return llvm::Constant::getNullValue(Types.scalar(Type));
  case Stmt::InitListExprClass: {
    const auto *List = cast<InitListExpr>(Node);
    if (List->getNumInits() > 1)
      break;
    return List->getNumInits()
               ? emitScalar(List->getInit(0))
               : llvm::Constant::getNullValue(Types.scalar(Type));
  }
  case Stmt::CXXUnresolvedConstructExprClass: {
    const auto *Construct = cast<CXXUnresolvedConstructExpr>(Node);
    if (Construct->getNumArgs() == 1 && Type->isTemplateTypeParmType())
      return emitScalar(Construct->getArg(0));
    break;
  }
  case Stmt::StmtExprClass: {
    const CompoundStmt *Block = cast<StmtExpr>(Node)->getSubStmt();
    const auto *Last = dyn_cast_or_null<Expr>(Block->body_back());
    for (const Stmt *Child : Block->body())
      if (Child != Last)
        emitStmt(Child);
    return Last ? emitScalar(Last) : unknown(Type);
  }
  case Stmt::PseudoObjectExprClass:
    emitDiscarded(cast<PseudoObjectExpr>(Node)->getResultExpr());
    return unknown(Type);
  case Stmt::AtomicExprClass: {
    Value *Address = convert(emitScalar(cast<AtomicExpr>(Node)->getPtr()),
                             Builder.getPtrTy(), false);
    return emitOp({Op::Atomic, Scope::Device, Ordering::Atomic},
                  Types.scalar(Type), Address, Node);
  }
  case Stmt::UnaryExprOrTypeTraitExprClass:
  case Stmt::SizeOfPackExprClass:
    if (Node->isValueDependent())
      return templateConstant(Node, Types.scalar(Type));
    if (Value *Known = emitConstant(*Node))
      return Known;
    return unknown(Type);
  case Stmt::LambdaExprClass:
    return unknown(Type);
  default:
    if (Value *Known = emitConstant(*Node))
      return Known;
  }
  emitOperands(*Node);
  return unknown(Type);
}

Emitter::Value *Emitter::emitCast(const CastExpr &Node) {
  const Expr *Operand = Node.getSubExpr();
  const QualType Type = Node.getType();
  switch (Node.getCastKind()) {
  case CK_LValueToRValue:
    return convert(emitRead(*unwrap(Operand)), Type, Type);
  case CK_ArrayToPointerDecay:
  case CK_FunctionToPointerDecay:
    return emitAddress(Operand);
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
    return adjustBase(convert(emitScalar(Operand), Builder.getPtrTy(), false),
                      Node);
  case CK_ToVoid:
    emitDiscarded(Operand);
    return Builder.getInt32(0);
  case CK_LValueToRValueBitCast: {
    SmallVector<Value *, 4> Leaves;
    loadLeaves(emitPlace(Operand), Leaves);
    return emitOp({.Kind = Op::Pure, .Cost = 0}, Types.scalar(Type), Leaves,
                  &Node);
  }
  default:
    return emitScalarAs(Operand, Type);
  }
}

Emitter::Value *Emitter::emitChoice(const Expr &Node, const Expr *Condition,
                                    llvm::function_ref<Value *(bool)> Arm) {
  BasicBlock *True = newBlock();
  BasicBlock *False = newBlock();
  BasicBlock *End = newBlock();
  if (isa<AbstractConditionalOperator>(Node))
    Kernel.Choices.push_back(
        {&Node, Current->Info, Builder.GetInsertBlock(), {True, False}});
  emitBranch(Condition, True, False);
  SmallVector<std::pair<Value *, BasicBlock *>, 2> Results;
  for (BasicBlock *Block : {True, False}) {
    continueIn(Block);
    Value *Result = isReachable() ? Arm(Block == True) : nullptr;
    if (Result && isReachable()) {
      if (!Results.empty())
        Result = convert(Result, Results.front().first->getType(), true);
      Results.emplace_back(Result, Builder.GetInsertBlock());
    }
    branchOn(Builder.getTrue(), End, End, nullptr);
  }
  continueIn(End);
  if (Results.empty())
    return Node.isGLValue() ? unknown(Builder.getPtrTy())
                            : unknown(Node.getType());
  if (Results.size() == 1)
    return Results.front().first;
  llvm::PHINode *Merged =
      Builder.CreatePHI(Results.front().first->getType(), 2);
  for (const auto &[Result, Block] : Results)
    Merged->addIncoming(Result, Block);
  return Merged;
}

void Emitter::emitDiscarded(const Expr *Node) {
  if (!Node)
    return;
  Node = unwrap(Node);
  if (Node->getType().isNull())
    return emitOperands(*Node);
  const std::optional<Operator> Applied = asOperator(*Node);
  if (TypeLayout::isAggregate(Node->getType()) ||
      (Node->isGLValue() && !Applied && !Node->isTypeDependent()))
    emitPlace(Node);
  else
    emitScalar(Node);
}

/// For a node that is not understood: keeps the effects of its parts, and
/// forgets the variables that it could change.
void Emitter::emitOperands(const Stmt &Node) {
  const Step Allowed(*this);
  if (!Allowed ||
      isa<LambdaExpr, CXXNoexceptExpr, UnaryExprOrTypeTraitExpr>(Node))
    return;
  // What is left of `pair = {a, b}`; see leavesTreeWhole.
  if (const auto *Broken = dyn_cast<RecoveryExpr>(&Node);
      Broken && Broken->subExpressions().size() == 2 &&
      isa<InitListExpr>(Broken->subExpressions()[1]) &&
      Broken->subExpressions()[0]->isLValue()) {
    emitOperands(*Broken->subExpressions()[1]);
    return fillUnknown(emitPlace(Broken->subExpressions()[0]));
  }
  // Clang reports a broken declaration once, and says nothing at its uses.
  if (isa<RecoveryExpr>(Node) && !Unit.Errors.empty()) {
    Kernel.HasErrors = true;
    noteGap("it uses a declaration that has a compile error");
  }
  const bool MayAssign = isa<RecoveryExpr, CallExpr, CXXFoldExpr>(Node);
  for (const Stmt *Child : Node.children()) {
    const auto *Operand = dyn_cast_or_null<Expr>(Child);
    if (!Operand)
      continue;
    if (!MayAssign || !isa<DeclRefExpr>(Operand->IgnoreParens())) {
      emitDiscarded(Operand);
    } else if (const Place Named = emitPlace(Operand);
               Named.Address && isLocal(Named.Address) &&
               !Named.Type.isConstQualified()) {
      fillUnknown(Named);
    }
  }
}

} // namespace cudatidy
