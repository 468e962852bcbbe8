// The host walker's control flow.

#include "Cuda/HostWalker.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy {

void HostWalker::walk(ArrayRef<const FunctionDecl *> Functions) {
  llvm::DenseSet<const FunctionDecl *> Called;
  for (const FunctionDecl *Function : Functions)
    if (reachesLaunch(Function))
      for (const CallExpr *Call : Scans.of(*Function).Calls)
        Called.insert(userDefinition(Call->getDirectCallee()));
  // The second pass takes what only dead code or a cycle calls.
  for (const bool IsCalled : {false, true})
    for (const FunctionDecl *Function : llvm::reverse(Functions)) {
      if (Called.contains(Function) != IsCalled || !reachesLaunch(Function) ||
          Runs.contains(Function))
        continue;
      Now = State();
      Now.IsLive = true;
      Now.Memory = Values.unknown();

      walkAlone(*Function);
      for (size_t Next = 0; Next < Lambdas.size(); ++Next)
        if (const FunctionDecl *Operator = Lambdas[Next].first;
            !Runs.contains(Operator)) {
          Now = std::move(Lambdas[Next].second);
          walkAlone(*Operator);
        }
      Lambdas.clear();
    }
}

/// With nothing known of its arguments, which stands for any further call.
void HostWalker::walkAlone(const FunctionDecl &Function) {
  Runs[&Function] = Exhausted;
  walkBody(Function, nullptr, {});
}

HostRef HostWalker::walkBody(const FunctionDecl &Function, const Expr *Call,
                             ArrayRef<HostRef> Arguments) {
  Activation Callee{Current, &Function, Call,
                    llvm::any_of(Arguments,
                                 [](HostRef Each) {
                                   return Each->Kind == HostValue::Function;
                                 }),
                    Errors.damageTo(Function)};
  const llvm::SaveAndRestore Running(Current, &Callee);
  const llvm::SaveAndRestore Outside(IsInArguments, false);
  ++Runs[&Function];
  for (const auto [Index, Parameter] : llvm::enumerate(Function.parameters()))
    Now.Variables[Parameter] =
        Index < Arguments.size() ? Arguments[Index] : Values.unknown();
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function)) {
    SmallVector<HostRef, 8> Members;
    for ([[maybe_unused]] const FieldDecl *Field :
         Constructor->getParent()->fields())
      Members.push_back(Values.unknown());
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      if (const HostRef Initial = evaluate(Initializer->getInit());
          Initializer->getMember())
        Members[Initializer->getMember()->getFieldIndex()] = Initial;
    Now.Variables[nullptr] = Values.make(HostValue::Aggregate, Members);
  }
  Now.Variables.erase(&Function);
  execute(Function.getBody());
  merge(Now, std::move(Callee.Returned));
  const HostRef Result = Now.Variables.lookup(&Function);
  return Result ? Result : Values.unknown();
}

/// IsFrom tells the two paths apart, if anything does.
void HostWalker::merge(State &Into, State From, HostRef IsFrom) {
  if (!From.IsLive)
    return;
  if (!Into.IsLive) {
    Into = std::move(From);
    return;
  }
  SmallVector<const ValueDecl *, 8> OutOfScope;
  for (auto &[Variable, Value] : Into.Variables)
    if (const HostRef Other = From.Variables.lookup(Variable))
      Value = Values.either(IsFrom, Other, Value);
    else
      OutOfScope.push_back(Variable);
  for (const ValueDecl *Variable : OutOfScope)
    Into.Variables.erase(Variable);
  if (Into.Memory != From.Memory)
    Into.Memory = Values.unknown();
  Into.Assumed.keepCommon(From.Assumed);
}

void HostWalker::leaveFor(State *Target) {
  if (Target)
    merge(*Target, Now);
  Now.IsLive = false;
}

void HostWalker::branch(HostRef Test, llvm::function_ref<void(bool)> Arm) {
  if (const HostProduct Known = Now.Assumed.estimate(Test); Known.isConstant())
    return Arm(Known.Factor != 0);
  State Other = Now;
  for (const bool Holds : {true, false}) {
    Now.IsLive = Now.IsLive && Now.Assumed.assume(Test, Holds);
    if (Now.IsLive)
      Arm(Holds);
    if (Holds)
      std::swap(Now, Other);
  }
  merge(Now, std::move(Other), Test);
}

void HostWalker::forgetChanges(const Stmt &Within) {
  for (const BodyScan Scan = scanOf(Within);
       const ValueDecl *Variable : Scan.Modified)
    Now.Variables.erase(Variable);
  Now.Memory = Values.unknown();
}

void HostWalker::executeLoop(const Stmt &Loop, const Expr *Condition,
                             const Stmt *Body, const Expr *Increment) {
  State Broken, Continued;
  const llvm::SaveAndRestore Break(Current->Broken, &Broken);
  const llvm::SaveAndRestore Continue(Current->Continued, &Continued);
  const auto *Do = dyn_cast<DoStmt>(&Loop);
  // A macro's `do { ... } while (0)` is no loop.
  if (Do &&
      isa<IntegerLiteral, CXXBoolLiteralExpr>(
          Do->getCond()->IgnoreParenImpCasts()) &&
      !Do->getCond()->EvaluateKnownConstInt(Context).getBoolValue()) {
    execute(Body);
    merge(Now, std::move(Continued));
    return merge(Now, std::move(Broken));
  }
  const auto *Each = dyn_cast<CXXForRangeStmt>(&Loop);
  const HostRef Range = Each ? evaluate(Each->getRangeInit()) : nullptr;
  for (const Stmt *Part :
       std::initializer_list<const Stmt *>{Condition, Body, Increment})
    if (Part)
      forgetChanges(*Part);
  if (Each && isWritableReference(Each->getLoopVariable()->getType()))
    assign(Each->getRangeInit(), Values.unknown());
  else if (Each)
    Now.Variables[Each->getLoopVariable()] =
        Values.part(Range, Values.unknown());
  State Before = Now;
  if (!Condition || Do ||
      Now.Assumed.assume(Values.test(evaluate(Condition)), true)) {
    execute(Body);
    merge(Now, std::move(Continued));
    execute(Increment);
    execute(Do ? Condition : nullptr);
  }
  Now = std::move(Before);
}

void HostWalker::executeSwitch(const SwitchStmt &Switch) {
  const HostRef Selector = evaluate(Switch.getCond());
  State Broken;
  const llvm::SaveAndRestore Break(Current->Broken, &Broken);
  const auto Matches = [&](const SwitchCase *Label) {
    const auto *Case = dyn_cast<CaseStmt>(Label);
    return Case && !Case->getRHS()
               ? Values.operation(BO_EQ, Selector, evaluate(Case->getLHS()))
               : Values.unknown();
  };
  const State Before = Now;
  State Unmatched = Now;
  for (const SwitchCase *Label = Switch.getSwitchCaseList(); Label;
       Label = Label->getNextSwitchCase())
    Unmatched.IsLive &= Now.Assumed.estimate(Matches(Label)).Range.Low != 1;
  Now.IsLive = false;
  for (const Stmt *Child : Switch.getBody()->children()) {
    while (const auto *Label = dyn_cast_or_null<SwitchCase>(Child)) {
      if (isa<DefaultStmt>(Label)) {
        merge(Now, std::exchange(Unmatched, State()));
      } else if (const HostRef Test = Matches(Label);
                 Before.Assumed.estimate(Test).Range.High) {
        State Entering = Before;
        Entering.IsLive &= Entering.Assumed.assume(Test, true);
        merge(Now, std::move(Entering));
      }
      Child = Label->getSubStmt();
    }
    execute(Child);
  }
  merge(Now, std::move(Unmatched));
  merge(Now, std::move(Broken));
}

void HostWalker::declare(const VarDecl &Variable) {
  // Each branch copies the variables, so generated code would take quadratic
  // time.
  constexpr size_t MaxVariables = 512;
  if (Now.Variables.size() >= MaxVariables)
    Now.Variables = decltype(Now.Variables)();
  if (!Variable.getInit() || !Variable.hasLocalStorage()) {
    Now.Variables.erase(&Variable);
    return;
  }
  const HostRef Initial = evaluate(Variable.getInit());
  Now.Variables[&Variable] = Initial;
  if (isWritableReference(Variable.getType())) {
    Escaped.insert(&Variable);
    handOver(Variable.getInit());
  }
}

void HostWalker::execute(const Stmt *Node) {
  const llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (!Node || (!Now.IsLive && !Scans.of(*Current->Function).HasLabels))
    return;
  if (Nesting > MaxNesting)
    return forgetChanges(*Node);
  switch (Node->getStmtClass()) {
  case Stmt::DeclStmtClass:
    for (const Decl *Declared : cast<DeclStmt>(Node)->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Declared))
        declare(*Variable);
    return;
  case Stmt::IfStmtClass: {
    const auto *If = cast<IfStmt>(Node);
    execute(If->getInit());
    execute(If->getConditionVariableDeclStmt());
    return branch(Values.test(evaluate(If->getCond())), [&](bool Holds) {
      execute(Holds ? If->getThen() : If->getElse());
    });
  }
  case Stmt::SwitchStmtClass:
    execute(cast<SwitchStmt>(Node)->getInit());
    execute(cast<SwitchStmt>(Node)->getConditionVariableDeclStmt());
    return executeSwitch(*cast<SwitchStmt>(Node));
  case Stmt::ForStmtClass: {
    const auto *For = cast<ForStmt>(Node);
    execute(For->getInit());
    return executeLoop(*For, For->getCond(), For->getBody(), For->getInc());
  }
  case Stmt::WhileStmtClass:
    return executeLoop(*Node, cast<WhileStmt>(Node)->getCond(),
                       cast<WhileStmt>(Node)->getBody(), nullptr);
  case Stmt::DoStmtClass:
    return executeLoop(*Node, cast<DoStmt>(Node)->getCond(),
                       cast<DoStmt>(Node)->getBody(), nullptr);
  case Stmt::CXXForRangeStmtClass:
    execute(cast<CXXForRangeStmt>(Node)->getInit());
    return executeLoop(*Node, nullptr, cast<CXXForRangeStmt>(Node)->getBody(),
                       nullptr);
  case Stmt::BreakStmtClass:
    return leaveFor(Current->Broken);
  case Stmt::ContinueStmtClass:
    return leaveFor(Current->Continued);
  case Stmt::GotoStmtClass:
    return leaveFor(nullptr);
  case Stmt::ReturnStmtClass: {
    const HostRef Result = evaluate(cast<ReturnStmt>(Node)->getRetValue());
    Now.Variables[Current->Function] = Result;
    return leaveFor(&Current->Returned);
  }
  case Stmt::LabelStmtClass:
    forgetChanges(*Current->Function->getBody());
    Now.IsLive = true;
    Now.Assumed = {};
    break;
  case Stmt::CXXTryStmtClass: {
    // A handler may start anywhere in the block.
    State Before = Now;
    execute(cast<CXXTryStmt>(Node)->getTryBlock());
    std::swap(Now, Before);
    forgetChanges(*Node);
    for (const Stmt *Handler : llvm::drop_begin(Node->children()))
      branch(Values.unknown(),
             [&](bool Catches) { execute(Catches ? Handler : nullptr); });
    return merge(Now, std::move(Before));
  }
  case Stmt::GCCAsmStmtClass:
    return forgetChanges(*Node);
  default:
    break;
  }
  if (const auto *Expression = dyn_cast<Expr>(Node))
    evaluate(Expression);
  else
    for (const Stmt *Child : Node->children())
      execute(Child);
}

} // namespace cudatidy
