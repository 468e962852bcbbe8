// The polynomial arithmetic of index forms.

#include "Analysis/IndexForm.h"

using namespace llvm;

namespace cudatidy {

uint64_t IndexForm::termDivisor() const {
  uint64_t Divisor = 0;
  for (const Term &Each : Terms)
    Divisor = std::gcd(Divisor, Each.Coefficient.divisor());
  return Divisor;
}

hash_code IndexForm::hash() const {
  hash_code Code = Base.hash();
  for (const Term &Each : Terms)
    Code = hash_combine(Code, Each.Symbols[0], Each.Symbols[1], Each.Symbols[2],
                        Each.Coefficient.Offset, Each.Coefficient.Scale,
                        Each.Coefficient.Table);
  return Code;
}

IndexForm FormAlgebra::make(ThreadFn Base, ArrayRef<Term> Terms) {
  return {Base, Terms.copy(Storage)};
}

IndexForm FormAlgebra::newSymbol(const Symbol &Described) {
  Symbols.push_back(Described);
  return make({}, Term{{static_cast<uint32_t>(Symbols.size() - 1)}, {1}});
}

IndexForm FormAlgebra::newSymbol(const Value &Source) {
  const auto *Inst = dyn_cast<Instruction>(&Source);
  return newSymbol(
      {.Source = &Source,
       .Scope = Inst ? Kernel.Loops.getLoopFor(Inst->getParent()) : nullptr});
}

IndexForm FormAlgebra::symbolFor(hash_code Key, const Symbol &Described) {
  const auto [Entry, IsNew] = Named.try_emplace(Key);
  if (IsNew)
    Entry->second = newSymbol(Described);
  return Entry->second;
}

bool FormAlgebra::anySymbol(const IndexForm &Form,
                            function_ref<bool(const Symbol &)> Test) const {
  for (const Term &Each : Form.Terms)
    for (const uint32_t Number : Each.Symbols)
      if (Number && Test(Symbols[Number]))
        return true;
  return false;
}

bool FormAlgebra::changesIn(const IndexForm &Form, const Loop &Around) const {
  return anySymbol(
      Form, [&](const Symbol &Each) { return Around.contains(Each.Scope); });
}

const Loop *FormAlgebra::scopeOf(ArrayRef<IndexForm> Forms) const {
  const Loop *Innermost = nullptr;
  for (const IndexForm &Form : Forms)
    anySymbol(Form, [&](const Symbol &Each) {
      if (Each.Scope && (!Innermost || Innermost->contains(Each.Scope)))
        Innermost = Each.Scope;
      return false;
    });
  return Innermost;
}

Interval FormAlgebra::termRange(const IndexForm &Form) const {
  Interval Sum{0, 0};
  for (const Term &Each : Form.Terms) {
    Interval Product{Interval::bounded(Each.Coefficient.min()),
                     Interval::bounded(Each.Coefficient.max())};
    for (const uint32_t Number : Each.Symbols)
      if (Number)
        Product = Product * Symbols[Number].Range;
    Sum = Sum + Product;
  }
  if (Form.Terms.size() == 2)
    Sum = Sum & rangeWithinGrid(Form.Terms[0], Form.Terms[1]) &
          rangeWithinGrid(Form.Terms[1], Form.Terms[0]);
  return Sum;
}

Interval FormAlgebra::rangeWithinGrid(const Term &Block,
                                      const Term &Bound) const {
  const Symbol &Index = Symbols[Block.Symbols[0]];
  if (Index.Kind != Symbol::BlockIndex || !Block.isLinear() ||
      !Bound.isLinear())
    return {};
  const Site *Argument = Kernel.site(Symbols[Bound.Symbols[0]].Source);
  if (!Argument || Argument->What.Kind != Op::Argument)
    return {};
  const auto *Parameter =
      dyn_cast_or_null<clang::ParmVarDecl>(Argument->Declaration);
  if (!Parameter || !Parameter->getType()->isIntegerType() ||
      Parameter->getFunctionScopeIndex() >= Start.Arguments.size())
    return {};
  const ArgumentFact &Fact =
      Start.Arguments[Parameter->getFunctionScopeIndex()];
  const unsigned Axis = Kernel.site(Index.Source)->What.Axis;
  const int64_t Side = Start.Block[Axis];
  for (const int64_t Sign : {1, -1})
    if (Fact.BoundsGrid[Axis] && !Fact.BlockAxis && Side &&
        Block.Coefficient == ThreadFn{Sign * Side} &&
        Bound.Coefficient == ThreadFn{-Sign * Fact.Factor})
      return Interval{.High = -Side} * Interval{Sign, Sign};
  return {};
}

IndexForm FormAlgebra::add(const IndexForm &Left, const IndexForm &Right) {
  const ThreadFn Base = Threads.add(Left.Base, Right.Base);
  if (Left.isConcrete() || Right.isConcrete())
    return {Base, Left.isConcrete() ? Right.Terms : Left.Terms};
  SmallVector<Term, 8> Terms;
  ArrayRef<Term> First = Left.Terms;
  ArrayRef<Term> Second = Right.Terms;
  while (!First.empty() && !Second.empty()) {
    if (Second.front().Symbols < First.front().Symbols)
      std::swap(First, Second);
    Term Next = First.consume_front();
    if (Next.Symbols == Second.front().Symbols)
      Next.Coefficient =
          Threads.add(Next.Coefficient, Second.consume_front().Coefficient);
    if (!Next.Coefficient.isZero())
      Terms.push_back(Next);
  }
  append_range(Terms, First.empty() ? Second : First);
  return make(Base, Terms);
}

IndexForm FormAlgebra::scale(const IndexForm &Form, ThreadFn Factor) {
  if (Factor == ThreadFn{1})
    return Form;
  SmallVector<Term, 8> Terms;
  for (const Term &Each : Form.Terms)
    if (const ThreadFn Coefficient = Threads.multiply(Each.Coefficient, Factor);
        !Coefficient.isZero())
      Terms.push_back({Each.Symbols, Coefficient});
  return make(Threads.multiply(Form.Base, Factor), Terms);
}

std::optional<IndexForm> FormAlgebra::multiply(const IndexForm &Left,
                                               const IndexForm &Right) {
  constexpr size_t MaxProducts = 16;
  if (Left.Terms.size() * Right.Terms.size() > MaxProducts)
    return std::nullopt;
  IndexForm Result =
      add(scale(Left, Right.Base), scale({{}, Right.Terms}, Left.Base));
  for (const Term &First : Left.Terms)
    for (const Term &Second : Right.Terms) {
      std::array<uint32_t, 6> Merged = {};
      std::ranges::merge(First.Symbols, Second.Symbols, Merged.begin(),
                         std::greater());
      if (Merged[3])
        return std::nullopt;
      const Term Product{
          {Merged[0], Merged[1], Merged[2]},
          Threads.multiply(First.Coefficient, Second.Coefficient)};
      if (!Product.Coefficient.isZero())
        Result = add(Result, make({}, Product));
    }
  return Result;
}

std::optional<IndexForm> FormAlgebra::select(const ThreadSet &Chosen,
                                             const IndexForm &IfChosen,
                                             const IndexForm &Otherwise) {
  if (IfChosen.Terms != Otherwise.Terms)
    return std::nullopt;
  return IndexForm{Threads.select(Chosen, IfChosen.Base, Otherwise.Base),
                   IfChosen.Terms};
}

} // namespace cudatidy
