// Statements and control flow.

#include "Lowering/Emitter.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy {
namespace {

bool containsCase(const Stmt *Node) {
  return Node && !isa<Expr, SwitchStmt>(Node) &&
         (isa<SwitchCase>(Node) ||
          llvm::any_of(Node->children(), containsCase));
}

} // namespace

void Emitter::emitStmt(const Stmt *Node) {
  const Step Allowed(*this);
  if (!Node || !Allowed || (!isReachable() && !containsCase(Node)))
    return;
  if (const auto *Expression = dyn_cast<Expr>(Node))
    return emitDiscarded(Expression);
  switch (Node->getStmtClass()) {
  case Stmt::NullStmtClass:
    return;
  case Stmt::CompoundStmtClass:
    return emitCompound(*cast<CompoundStmt>(Node));
  case Stmt::DeclStmtClass:
    for (const Decl *Declared : cast<DeclStmt>(Node)->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Declared))
        emitVariable(*Variable);
    return;
  case Stmt::IfStmtClass:
    return emitIf(*cast<IfStmt>(Node));
  case Stmt::SwitchStmtClass:
    return emitSwitch(*cast<SwitchStmt>(Node));
  case Stmt::ForStmtClass: {
    const auto *For = cast<ForStmt>(Node);
    emitStmt(For->getInit());
    return emitLoop(*For, For->getConditionVariableDeclStmt(), For->getCond(),
                    For->getBody(), For->getInc());
  }
  case Stmt::CXXForRangeStmtClass: {
    const auto *For = cast<CXXForRangeStmt>(Node);
    for (const Stmt *Setup : std::initializer_list<const Stmt *>{
             For->getInit(), For->getRangeStmt(), For->getBeginStmt(),
             For->getEndStmt()})
      emitStmt(Setup);
    // Over a dependent range there is no condition yet; the range stands in.
    return emitLoop(*For, nullptr,
                    For->getCond() ? For->getCond() : For->getRangeInit(),
                    {For->getLoopVarStmt(), For->getBody()}, For->getInc());
  }
  case Stmt::WhileStmtClass: {
    const auto *While = cast<WhileStmt>(Node);
    return emitLoop(*While, While->getConditionVariableDeclStmt(),
                    While->getCond(), While->getBody(), nullptr);
  }
  case Stmt::DoStmtClass:
    return emitLoop(*Node, nullptr, cast<DoStmt>(Node)->getCond(),
                    cast<DoStmt>(Node)->getBody(), nullptr);
  case Stmt::BreakStmtClass:
    jump(Current->Break);
    return;
  case Stmt::ContinueStmtClass:
    jump(Current->Continue);
    return;
  case Stmt::GotoStmtClass:
    jump({labelBlock(cast<GotoStmt>(Node)->getLabel()),
          Current->Destructors.size()});
    return;
  case Stmt::ReturnStmtClass:
    return emitReturn(*cast<ReturnStmt>(Node));
  case Stmt::LabelStmtClass: {
    BasicBlock *Target = labelBlock(cast<LabelStmt>(Node)->getDecl());
    continueIn(Target);
    Kernel.SourceLoops.push_back({Node, Current->Info, Target});
    return emitStmt(cast<LabelStmt>(Node)->getSubStmt());
  }
  case Stmt::CaseStmtClass:
  case Stmt::DefaultStmtClass:
    continueIn(labelBlock(Node));
    return emitStmt(cast<SwitchCase>(Node)->getSubStmt());
  case Stmt::AttributedStmtClass:
    return emitStmt(cast<AttributedStmt>(Node)->getSubStmt());
  case Stmt::CXXTryStmtClass:
    return emitStmt(cast<CXXTryStmt>(Node)->getTryBlock());
  case Stmt::GCCAsmStmtClass:
    return emitAsm(*cast<GCCAsmStmt>(Node));
  default:
    noteGap(llvm::Twine("it has a statement of the unmodelled kind ") +
            Node->getStmtClassName());
    emitOp({Op::Opaque}, Builder.getVoidTy(), {}, Node);
  }
}

void Emitter::emitCompound(const CompoundStmt &Node) {
  const size_t Pending = Current->Destructors.size();
  const Statement *Outer = Within;
  for (const Stmt *Child : Node.body()) {
    Within = &Kernel.Statements.emplace_back(
        Statement{Outer, Child, Current->Info, Builder.GetInsertBlock()});
    emitStmt(Child);
  }
  Within = Outer;
  runDestructors(Pending);
  Current->Destructors.truncate(Pending);
}

void Emitter::runDestructors(size_t Keep) {
  for (size_t Index = Current->Destructors.size();
       Index > Keep && isReachable(); --Index) {
    const Place Object = Current->Destructors[Index - 1];
    emitCall({.Node = Object.Node,
              .Callee = Object.Type->getAsCXXRecordDecl()->getDestructor(),
              .This = Object.Address});
  }
}

/// Initial is the address of an aggregate or of what a reference names, and
/// otherwise the value.
void Emitter::bind(const VarDecl &Variable, Value *Initial) {
  const QualType Type = Variable.getType();
  Place Object{.Type = Type.getNonReferenceType()};
  if (Type->isReferenceType() || TypeLayout::isAggregate(Type)) {
    Object.Address = convert(Initial, Builder.getPtrTy(), false);
    if (const auto *Local = dyn_cast<llvm::AllocaInst>(Initial);
        Local && Type->isDependentType() &&
        !Local->getAllocatedType()->isArrayTy())
      Object.Stored = Local->getAllocatedType();
  } else {
    name(Initial, &Variable, Variable.getLocation());
    // A jump can pass an initialiser, and then no one value dominates the uses.
    const bool IsFixed = !Current->Scan->HasLabels && !Current->Damaged &&
                         !Type.isVolatileQualified() &&
                         (Type.isConstQualified() ||
                          !Current->Scan->Modified.contains(&Variable));
    if (IsFixed) {
      Object.Value = Initial;
    } else {
      Object.Stored = Initial->getType();
      Object.Address = allocate(Type, Object.Stored);
      store(Object, Initial);
    }
  }
  Current->Variables[&Variable] = Object;
}

void Emitter::emitVariable(const VarDecl &Variable) {
  if (!Variable.hasLocalStorage() || Variable.hasAttr<CUDASharedAttr>())
    return;
  const QualType Type = Variable.getType();
  const Expr *Initial = Variable.getInit();
  const APValue *Constant =
      Variable.isConstexpr() && Initial && !Initial->isValueDependent()
          ? Variable.evaluateValue()
          : nullptr;
  if (Type->isReferenceType()) {
    bind(Variable, Initial ? emitAddress(Initial) : unknown(Type));
  } else if (TypeLayout::isAggregate(Type)) {
    const Place Object{
        .Address = allocate(Type), .Type = Type, .Node = Initial};
    bind(Variable, Object.Address);
    Constant ? storeConstant(Object, *Constant) : initialize(Object, Initial);
    const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
    if (Initial && Class && Class->hasDefinition() &&
        Class->hasUserDeclaredDestructor() && !Class->hasTrivialDestructor() &&
        Class->getDestructor())
      Current->Destructors.push_back(Object);
  } else if (!Initial) {
    // The assignment may have been dropped for an error.
    bind(Variable,
         Current->Damaged ? unknown(Type) : uninitialized(Types.scalar(Type)));
  } else {
    Value *Known = Constant ? constantOf(*Constant, Type) : nullptr;
    bind(Variable, Known ? Known : emitScalarAs(Initial, Type));
  }
  if (const auto *Parts = dyn_cast<DecompositionDecl>(&Variable))
    for (const BindingDecl *Part : Parts->bindings())
      if (const VarDecl *Holder = Part->getHoldingVar())
        emitVariable(*Holder);
}

void Emitter::branchOn(Value *Condition, BasicBlock *True, BasicBlock *False,
                       const Stmt *Node) {
  if (!isReachable())
    Builder.CreateUnreachable();
  else if (const auto *Known = dyn_cast<llvm::ConstantInt>(Condition))
    Builder.CreateBr(Known->isOne() ? True : False);
  else
    tag(Builder.CreateCondBr(Condition, True, False), {Op::Branch}, Node);
}

void Emitter::emitBranch(const Expr *Condition, BasicBlock *True,
                         BasicBlock *False) {
  const Step Allowed(*this);
  if (!Condition || !Allowed)
    return branchOn(unknown(Builder.getInt1Ty()), True, False, nullptr);
  const Expr *Bare = Condition->IgnoreParens();
  const std::optional<Operator> Applied = asOperator(*Bare);
  if (Applied && !Applied->Binary && Applied->Unary == UO_LNot)
    return emitBranch(Applied->Left, False, True);
  if (Applied && (Applied->Binary == BO_LAnd || Applied->Binary == BO_LOr)) {
    BasicBlock *Second = newBlock();
    const bool IsAnd = Applied->Binary == BO_LAnd;
    emitBranch(Applied->Left, IsAnd ? Second : True, IsAnd ? False : Second);
    continueIn(Second);
    if (isReachable())
      emitBranch(Applied->Right, True, False);
    return;
  }
  branchOn(toCondition(emitScalar(Condition)), True, False, Bare);
}

void Emitter::emitIf(const IfStmt &Node) {
  emitStmt(Node.getInit());
  emitStmt(Node.getConditionVariableDeclStmt());
  if (Node.isConsteval())
    return emitStmt(Node.isNegatedConsteval() ? Node.getThen()
                                              : Node.getElse());
  if (Node.isConstexpr() && !Node.getCond()->isValueDependent())
    return emitStmt(Node.getNondiscardedCase(AST).value_or(nullptr));

  BasicBlock *Then = newBlock();
  BasicBlock *End = newBlock();
  BasicBlock *Else = Node.getElse() ? newBlock() : End;
  Kernel.Choices.push_back(
      {&Node, Current->Info, Builder.GetInsertBlock(), {Then, Else}});
  emitBranch(Node.getCond(), Then, Else);
  continueIn(Then);
  emitStmt(Node.getThen());
  if (Node.getElse()) {
    branchOn(Builder.getTrue(), End, End, nullptr);
    continueIn(Else);
    emitStmt(Node.getElse());
  }
  continueIn(End);
}

void Emitter::emitLoop(const Stmt &Node, const Stmt *Declaration,
                       const Expr *Condition, ArrayRef<const Stmt *> Statements,
                       const Expr *Increment) {
  BasicBlock *Header = newBlock();
  BasicBlock *Latch = newBlock();
  BasicBlock *End = newBlock();
  const size_t Pending = Current->Destructors.size();
  const llvm::SaveAndRestore Break(Current->Break, {End, Pending});
  const llvm::SaveAndRestore Continue(Current->Continue, {Latch, Pending});
  const auto EmitTest = [&] {
    BasicBlock *Next = newBlock();
    emitStmt(Declaration);
    emitBranch(Condition, Next, End);
    continueIn(Next);
  };
  Kernel.SourceLoops.push_back({&Node, Current->Info, Header});
  continueIn(Header);
  if (Condition && !isa<DoStmt>(Node))
    EmitTest();
  for (const Stmt *Each : Statements)
    emitStmt(Each);
  continueIn(Latch);
  emitStmt(Increment);
  if (isa<DoStmt>(Node))
    EmitTest();
  branchOn(Builder.getTrue(), Header, Header, nullptr);
  continueIn(End);
}

void Emitter::emitSwitch(const SwitchStmt &Node) {
  emitStmt(Node.getInit());
  emitStmt(Node.getConditionVariableDeclStmt());
  const Expr *Condition = Node.getCond();
  Value *Selector = emitScalar(Condition);
  BasicBlock *End = newBlock();
  BasicBlock *Default = End;
  Choice &Arms = Kernel.Choices.emplace_back(
      Choice{&Node, Current->Info, Builder.GetInsertBlock()});
  const auto Compare = [&](BinaryOperatorKind Kind, const Expr *Label) {
    return toCondition(emitArithmetic(Kind, Selector, Condition->getType(),
                                      emitScalar(Label), Label->getType()));
  };
  for (const SwitchCase *Label = Node.getSwitchCaseList(); Label;
       Label = Label->getNextSwitchCase()) {
    BasicBlock *Target = labelBlock(Label);
    Arms.Arms.push_back(Target);
    const auto *Case = dyn_cast<CaseStmt>(Label);
    if (!Case) {
      Default = Target;
      continue;
    }
    Value *Matches = Compare(Case->getRHS() ? BO_GE : BO_EQ, Case->getLHS());
    if (Case->getRHS())
      Matches = Builder.CreateAnd(Matches, Compare(BO_LE, Case->getRHS()));
    BasicBlock *Next = newBlock();
    branchOn(Matches, Target, Next, Condition);
    continueIn(Next);
  }
  branchOn(Builder.getTrue(), Default, Default, nullptr);
  endPath();
  const llvm::SaveAndRestore Break(Current->Break,
                                   {End, Current->Destructors.size()});
  emitStmt(Node.getBody());
  continueIn(End);
}

void Emitter::emitReturn(const ReturnStmt &Node) {
  const auto *Outermost =
      dyn_cast<CompoundStmt>(Current->Info->Function->getBody());
  const bool IsLast = Outermost && Outermost->body_back() == &Node;
  Place &Result = Current->Result;
  const Expr *Returned = Node.getRetValue();
  if (Returned && Result.Type->isVoidType()) {
    emitDiscarded(Returned);
  } else if (Returned && TypeLayout::isAggregate(Result.Type)) {
    initialize(Result, Returned);
  } else if (Returned) {
    Value *Scalar = Result.Type->isReferenceType()
                        ? emitAddress(Returned)
                        : emitScalarAs(Returned, Result.Type);
    if (IsLast && !Current->Return.Block) {
      Result.Value = Scalar;
    } else {
      if (!Result.Address) {
        Result.Stored = Scalar->getType();
        Result.Address = allocate(Result.Type, Result.Stored);
      }
      store(Result, Scalar);
    }
  }
  // Most functions have one return, at the end, which needs no jump.
  if (IsLast)
    return;
  if (!Current->Return.Block)
    Current->Return.Block = newBlock();
  if (llvm::BranchInst *Jump = jump(Current->Return);
      Jump && Current->EndsKernel)
    tag(Jump, {Op::Branch}, &Node).IsEarlyReturn = true;
}

llvm::BranchInst *Emitter::jump(JumpTarget Target) {
  if (!Target.Block)
    return nullptr;
  runDestructors(Target.Destructors);
  llvm::BranchInst *Jump =
      isReachable() ? Builder.CreateBr(Target.Block) : nullptr;
  endPath();
  return Jump;
}

llvm::BasicBlock *Emitter::labelBlock(const void *Label) {
  BasicBlock *&Block = Current->Labels[Label];
  if (!Block)
    Block = newBlock();
  return Block;
}

} // namespace cudatidy
