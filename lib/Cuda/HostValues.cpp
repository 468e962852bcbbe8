#include "Cuda/HostValues.h"
#include "Cuda/Builtins.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy {
namespace {

constexpr unsigned MaxDepth = 12;

const VarDecl *variableOf(const Expr &Value) {
  const auto *Reference = dyn_cast<DeclRefExpr>(Value.IgnoreParenImpCasts());
  return Reference ? dyn_cast<VarDecl>(Reference->getDecl()) : nullptr;
}

/// Strips casts, temporaries and copies.
const Expr &bare(const Expr &Value) {
  const Expr *Inner = Value.IgnoreImplicit()->IgnoreParenCasts();
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(Inner))
    Inner = Default->getExpr();
  if (const auto *Copy = dyn_cast<CXXConstructExpr>(Inner);
      Copy && Copy->getConstructor()->isCopyOrMoveConstructor())
    Inner = Copy->getArg(0);
  return Inner == &Value ? *Inner : bare(*Inner);
}

std::optional<unsigned> axisOf(const MemberExpr &Member) {
  const size_t Axis = StringRef("xyz").find(nameOf(Member.getMemberDecl()));
  if (nameOf(Member.getMemberDecl()).size() != 1 || Axis == StringRef::npos ||
      nameOf(Member.getBase()->getType()->getAsRecordDecl()) != "dim3")
    return std::nullopt;
  return Axis;
}

Product unknown(const void *Identity, unsigned Axis = 0) {
  // AST nodes are wider than three bytes, so each axis has its own identity.
  return {1, {static_cast<const char *>(Identity) + Axis}};
}

std::array<Product, 3> unknownDimensions(const void *Identity) {
  return {unknown(Identity, 0), unknown(Identity, 1), unknown(Identity, 2)};
}

const FunctionDecl *ownerOf(const VarDecl &Variable) {
  return dyn_cast_or_null<FunctionDecl>(Variable.getParentFunctionOrMethod());
}

} // namespace

std::optional<Product> Product::dividedBy(const Product &Divisor) const {
  if (Divisor.Factor <= 0 || Factor % Divisor.Factor)
    return std::nullopt;
  Product Quotient{Factor / Divisor.Factor, Unknowns};
  for (const void *Unknown : Divisor.Unknowns) {
    auto *Found = llvm::find(Quotient.Unknowns, Unknown);
    if (Found == Quotient.Unknowns.end())
      return std::nullopt;
    Quotient.Unknowns.erase(Found);
  }
  return Quotient;
}

HostValues::HostValues(const ASTContext &Context,
                       ArrayRef<const FunctionDecl *> Functions,
                       BodyScans &Scans)
    : Context(Context), Scans(Scans) {
  for (const FunctionDecl *Function : Functions)
    for (const CallExpr *Call : Scans.of(*Function).Calls)
      if (const FunctionDecl *Callee = Call->getDirectCallee();
          Callee && !isa<CXXOperatorCallExpr>(Call))
        Callers[Callee->getCanonicalDecl()].push_back(Call);
}

/// The 4 of `int side; side = 4;`, if nothing else sets the variable.
const Expr *HostValues::onlyAssignment(const VarDecl &Variable) {
  const FunctionDecl *Owner = ownerOf(Variable);
  if (!Owner || Variable.hasInit() || !Variable.isLocalVarDecl() ||
      Scans.of(*Owner).Modified.lookup(&Variable) != 1)
    return nullptr;
  for (const BinaryOperator *Assignment : Scans.of(*Owner).Assignments)
    if (variableOf(*Assignment->getLHS()) == &Variable)
      return Assignment->getRHS();
  return nullptr;
}

bool HostValues::isFixed(const VarDecl &Variable) {
  if (Variable.getType().getNonReferenceType().isConstQualified() ||
      onlyAssignment(Variable))
    return true;
  const FunctionDecl *Owner = ownerOf(Variable);
  return Owner && !Variable.getType()->isReferenceType() &&
         !Scans.of(*Owner).Modified.contains(&Variable);
}

SmallVector<const Expr *, 2> HostValues::sources(const VarDecl &Variable) {
  SmallVector<const Expr *, 2> Sources;
  const auto *Parameter = dyn_cast<ParmVarDecl>(&Variable);
  if (!Parameter) {
    if (const Expr *Initial = Variable.getAnyInitializer())
      Sources.push_back(Initial);
    else if (const Expr *Assigned = onlyAssignment(Variable))
      Sources.push_back(Assigned);
  } else if (const FunctionDecl *Owner = ownerOf(Variable)) {
    for (const CallExpr *Call : Callers.lookup(Owner->getCanonicalDecl()))
      if (Parameter->getFunctionScopeIndex() < Call->getNumArgs())
        Sources.push_back(Call->getArg(Parameter->getFunctionScopeIndex()));
  }
  return Sources;
}

const Expr &HostValues::source(const Expr &Value) {
  const Expr *Current = &bare(Value);
  for (unsigned Depth = 0; Depth < MaxDepth; ++Depth) {
    const VarDecl *Variable = variableOf(*Current);
    if (!Variable || !isFixed(*Variable))
      break;
    const auto Sources = sources(*Variable);
    if (Sources.size() != 1)
      break;
    Current = &bare(*Sources.front());
  }
  return *Current;
}

std::optional<std::pair<Product, Product>>
HostValues::quotient(const Expr &Value) {
  const Expr *Inner = &source(Value);
  if (const auto *Dimensions = dyn_cast<CXXConstructExpr>(Inner);
      Dimensions && Dimensions->getNumArgs() == 3)
    Inner = &source(*Dimensions->getArg(0));
  const auto *Division = dyn_cast<BinaryOperator>(Inner);
  if (!Division || Division->getOpcode() != BO_Div)
    return std::nullopt;
  return std::pair(integer(*Division->getLHS()), integer(*Division->getRHS()));
}

Product HostValues::integer(const Expr &Value, unsigned Depth) {
  const Expr &Inner = bare(Value);
  if (Depth > MaxDepth || Inner.isValueDependent() ||
      !Inner.getType()->isIntegralOrEnumerationType())
    return unknown(&Inner);
  if (const VarDecl *Variable = variableOf(Inner);
      Variable && isFixed(*Variable)) {
    if (const auto Found = Known.find(Variable); Found != Known.end())
      return Found->second;
    Known[Variable] = unknown(Variable);
    SmallVector<Product, 2> Values;
    for (const Expr *Source : sources(*Variable))
      Values.push_back(integer(*Source, Depth + 1));
    if (!Values.empty() && llvm::all_equal(Values))
      Known[Variable] = Values.front();
    return Known[Variable];
  }
  if (const auto *Member = dyn_cast<MemberExpr>(&Inner))
    if (const std::optional<unsigned> Axis = axisOf(*Member))
      return dimensions(*Member->getBase(), Depth + 1)[*Axis];
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Inner);
      Binary && (Binary->isMultiplicativeOp() || Binary->isAdditiveOp())) {
    Product Left = integer(*Binary->getLHS(), Depth + 1);
    const Product Right = integer(*Binary->getRHS(), Depth + 1);
    if (Binary->getOpcode() == BO_Mul &&
        !llvm::MulOverflow(Left.Factor, Right.Factor, Left.Factor)) {
      llvm::append_range(Left.Unknowns, Right.Unknowns);
      return Left;
    }
    if (Left.isConstant() && Right.isConstant() &&
        llvm::isInt<48>(Left.Factor) && llvm::isInt<48>(Right.Factor)) {
      if (Binary->isAdditiveOp())
        return {Left.Factor +
                (Binary->getOpcode() == BO_Add ? 1 : -1) * Right.Factor};
      if (Binary->getOpcode() == BO_Div && Right.Factor > 0)
        return {Left.Factor / Right.Factor};
    }
  }
  Expr::EvalResult Result;
  if (Inner.EvaluateAsInt(Result, Context) &&
      Result.Val.getInt().isRepresentableByInt64())
    return {Result.Val.getInt().getExtValue()};
  return unknown(&Inner);
}

std::array<Product, 3> HostValues::dimensions(const Expr &Value,
                                              unsigned Depth) {
  const Expr &Inner = bare(Value);
  if (Depth > MaxDepth)
    return unknownDimensions(&Inner);
  if (Inner.getType()->isArithmeticType() || Inner.getType()->isEnumeralType())
    return {integer(Inner, Depth + 1), {}, {}};
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(&Inner);
      Construct && Construct->getNumArgs() == 3)
    return {integer(*Construct->getArg(0), Depth + 1),
            integer(*Construct->getArg(1), Depth + 1),
            integer(*Construct->getArg(2), Depth + 1)};
  const VarDecl *Variable = variableOf(Inner);
  if (!Variable)
    return unknownDimensions(&Inner);
  if (!isFixed(*Variable))
    return assignedDimensions(*Variable, Depth);
  const auto Sources = sources(*Variable);
  return Sources.size() == 1 ? dimensions(*Sources.front(), Depth + 1)
                             : unknownDimensions(Variable);
}

/// Handles `dim3 d; d.x = 16; d.y = 16;`: each axis keeps its initial value
/// if it is never set, and takes the value on which its assignments agree.
std::array<Product, 3> HostValues::assignedDimensions(const VarDecl &Variable,
                                                      unsigned Depth) {
  const FunctionDecl *Owner = ownerOf(Variable);
  if (!Owner || isa<ParmVarDecl>(Variable) || !Variable.hasInit() ||
      Variable.getType()->isReferenceType())
    return unknownDimensions(&Variable);
  std::array<Product, 3> Result = dimensions(*Variable.getInit(), Depth + 1);
  const BodyScan &Scan = Scans.of(*Owner);
  unsigned Explained = 0;
  std::array<bool, 3> IsSet = {};
  for (const BinaryOperator *Assignment : Scan.Assignments) {
    const auto *Member = dyn_cast<MemberExpr>(Assignment->getLHS());
    const std::optional<unsigned> Axis =
        Member ? axisOf(*Member) : std::nullopt;
    if (!Axis || variableOf(*Member->getBase()) != &Variable)
      continue;
    ++Explained;
    // Kept shallow, since the value may name this variable.
    const Product Value =
        integer(*Assignment->getRHS(), std::max(Depth + 1, MaxDepth - 3));
    const bool Replaces = !IsSet[*Axis] && Result[*Axis] == Product();
    if (Replaces || Result[*Axis] != Value)
      Result[*Axis] = Replaces ? Value : unknown(&Variable, *Axis);
    IsSet[*Axis] = true;
  }
  return Explained == Scan.Modified.lookup(&Variable)
             ? Result
             : unknownDimensions(&Variable);
}

} // namespace cudatidy
