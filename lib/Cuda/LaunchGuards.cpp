#include "Cuda/LaunchGuards.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy {

Product Equalities::apply(const Product &Value) const {
  Product Result{Value.Factor};
  for (const void *Unknown : Value.Unknowns) {
    const auto *Found = llvm::find_if(
        Known, [&](const auto &Each) { return Each.first == Unknown; });
    if (Found == Known.end() ||
        llvm::MulOverflow(Result.Factor, Found->second, Result.Factor))
      Result.Unknowns.push_back(Unknown);
    int64_t Multiple = 1;
    for (const auto &[Identity, Factor] : Factors)
      if (Identity == Unknown && Found == Known.end() &&
          llvm::isInt<20>(Multiple) && llvm::isInt<20>(Result.Factor))
        Multiple = std::lcm(Multiple, Factor);
    Result.Factor *= Multiple;
  }
  return Result;
}

void Equalities::assumeMultiple(const Product &Value, int64_t Factor) {
  if (Value.Unknowns.size() == 1 && Value.Factor == 1 &&
      llvm::isUInt<20>(Factor) && Factor)
    Factors.emplace_back(Value.Unknowns.front(), Factor);
}

bool Equalities::assume(const Product &Value, int64_t Constant) {
  const Product Now = apply(Value);
  if (Now.Unknowns.size() == 1 && Now.Factor == 1)
    Known.emplace_back(Now.Unknowns.front(), Constant);
  return !Now.isConstant() || Now.Factor == Constant;
}

namespace {

class GuardWalker {
public:
  explicit GuardWalker(HostValues &Values) : Values(Values) {}

  void addIf(const IfStmt &If, const Equalities &Known) {
    Equalities WhenEqual = Known;
    bool MayBeEqual = true;
    bool MayDiffer = true;
    const auto *Test = dyn_cast_or_null<BinaryOperator>(
        If.getCond() ? If.getCond()->IgnoreParenImpCasts() : nullptr);
    if (Test && Test->isEqualityOp()) {
      Product Left = Known.apply(Values.integer(*Test->getLHS()));
      Product Right = Known.apply(Values.integer(*Test->getRHS()));
      if (Left.isConstant())
        std::swap(Left, Right);
      MayBeEqual = !Right.isConstant() || WhenEqual.assume(Left, Right.Factor);
      MayDiffer = Left != Right;
    }
    const bool IsNegated = Test && Test->getOpcode() == BO_NE;
    if (MayDiffer)
      Pending.emplace_back(IsNegated ? If.getThen() : If.getElse(), Known);
    if (MayBeEqual)
      Pending.emplace_back(IsNegated ? If.getElse() : If.getThen(), WhenEqual);
    Pending.emplace_back(If.getCond(), Known);
  }

  void addSwitch(const SwitchStmt &Switch, const Equalities &Known) {
    const Product Selector = Values.integer(*Switch.getCond());
    Equalities InCase = Known;
    bool IsLive = true;
    bool FallsThrough = false;
    const size_t First = Pending.size();
    for (const Stmt *Child : Switch.getBody()->children()) {
      if (const auto *Label = dyn_cast_or_null<SwitchCase>(Child)) {
        const auto *Case = dyn_cast<CaseStmt>(Label);
        const Product Matched =
            Case ? Values.integer(*Case->getLHS()) : Selector;
        InCase = Known;
        IsLive = !Case || FallsThrough || isa<SwitchCase>(Case->getSubStmt()) ||
                 Case->getRHS() || !Matched.isConstant() ||
                 InCase.assume(Selector, Matched.Factor);
      }
      if (IsLive)
        Pending.emplace_back(Child, InCase);
      FallsThrough = !endsInJump(Child);
    }
    std::reverse(Pending.begin() + First, Pending.end());
  }

  /// Learns from a statement that stops the function unless `x % c == 0`.
  void learnFromAssertion(const Stmt *Node, Equalities &Known) {
    if (const auto *Once = dyn_cast_or_null<DoStmt>(Node))
      Node = isa<CompoundStmt>(Once->getBody())
                 ? cast<CompoundStmt>(Once->getBody())->body_front()
                 : nullptr;
    if (const auto *Wrapped = dyn_cast_or_null<Expr>(Node))
      Node = Wrapped->IgnoreParenCasts();
    if (const auto *If = dyn_cast_or_null<IfStmt>(Node);
        If && stops(If->getThen()))
      learn(If->getCond(), false, Known);
    if (const auto *Either = dyn_cast_or_null<ConditionalOperator>(Node);
        Either && stops(Either->getFalseExpr()))
      learn(Either->getCond(), true, Known);
  }

  /// Last in, first out, so children are added in reverse.
  SmallVector<std::pair<const Stmt *, Equalities>, 16> Pending;

private:
  static bool stops(const Stmt *Node) {
    return isa_and_nonnull<ReturnStmt, CXXThrowExpr>(lastOf(Node)) ||
           neverReturns(Node);
  }

  void learn(const Expr *Condition, bool Holds, Equalities &Known) {
    Condition = Condition ? Condition->IgnoreParenCasts() : nullptr;
    if (const auto *Not = dyn_cast_or_null<UnaryOperator>(Condition);
        Not && Not->getOpcode() == UO_LNot)
      return learn(Not->getSubExpr(), !Holds, Known);
    const auto *Binary = dyn_cast_or_null<BinaryOperator>(Condition);
    if (!Binary)
      return;
    const Product Right = Values.integer(*Binary->getRHS());
    if (Binary->getOpcode() == (Holds ? BO_LAnd : BO_LOr)) {
      learn(Binary->getLHS(), Holds, Known);
      learn(Binary->getRHS(), Holds, Known);
    } else if (Binary->isEqualityOp() && Right == Product{0}) {
      learn(Binary->getLHS(), Holds == (Binary->getOpcode() == BO_NE), Known);
    } else if (Binary->getOpcode() == BO_Rem && !Holds && Right.isConstant()) {
      Known.assumeMultiple(Values.integer(*Binary->getLHS()), Right.Factor);
    }
  }

  static bool endsInJump(const Stmt *Node) {
    return isa_and_nonnull<BreakStmt, ReturnStmt>(lastOf(Node));
  }

  HostValues &Values;
};

} // namespace

void forEachLiveCall(
    const Stmt &Body, HostValues &Values,
    llvm::function_ref<void(const CallExpr &, const Equalities &)> Visit) {
  GuardWalker Walker(Values);
  Walker.Pending.emplace_back(&Body, Equalities());
  while (!Walker.Pending.empty()) {
    const auto [Node, Known] = Walker.Pending.pop_back_val();
    if (const auto *If = dyn_cast_or_null<IfStmt>(Node)) {
      Walker.addIf(*If, Known);
    } else if (const auto *Switch = dyn_cast_or_null<SwitchStmt>(Node);
               Switch && isa_and_nonnull<CompoundStmt>(Switch->getBody())) {
      Walker.addSwitch(*Switch, Known);
    } else if (Node) {
      if (const auto *Call = dyn_cast<CallExpr>(Node))
        Visit(*Call, Known);
      const size_t First = Walker.Pending.size();
      Equalities SoFar = Known;
      for (const Stmt *Child : Node->children()) {
        Walker.Pending.emplace_back(Child, SoFar);
        if (isa<CompoundStmt>(Node))
          Walker.learnFromAssertion(Child, SoFar);
      }
      std::reverse(Walker.Pending.begin() + First, Walker.Pending.end());
    }
  }
}

} // namespace cudatidy
