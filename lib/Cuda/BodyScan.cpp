#include "Cuda/BodyScan.h"
#include "Cuda/InlinePTX.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace cudatidy {
namespace {

/// Whether a variable that is the operand of Parent can only be read there.
bool onlyReads(const Stmt &Parent, bool ParentIsRead) {
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&Parent))
    return Cast->getCastKind() == CK_LValueToRValue ||
           (Cast->getCastKind() == CK_ArrayToPointerDecay && ParentIsRead) ||
           (Cast->getCastKind() == CK_NoOp &&
            Cast->getType().isConstQualified());
  if (const auto *Member = dyn_cast<MemberExpr>(&Parent))
    return ParentIsRead ||
           (Member->isArrow() &&
            !isa<CXXThisExpr>(Member->getBase()->IgnoreImpCasts()));
  return ParentIsRead &&
         isa<ParenExpr, ConditionalOperator, ArraySubscriptExpr>(Parent);
}

bool isOpenLoop(const Stmt &Node) {
  if (const auto *For = dyn_cast<ForStmt>(&Node))
    return !For->getInc() ||
           (isa_and_nonnull<BinaryOperator>(For->getCond()) &&
            cast<BinaryOperator>(For->getCond())->isLogicalOp());
  if (const auto *Do = dyn_cast<DoStmt>(&Node))
    return !isa<IntegerLiteral, CXXBoolLiteralExpr>(
        Do->getCond()->IgnoreParenImpCasts());
  return isa<WhileStmt, LabelStmt>(Node);
}

void scan(const Stmt *Root, BodyScan &Scan) {
  SmallVector<std::pair<const Stmt *, bool>, 64> Pending = {{Root, false}};
  while (!Pending.empty()) {
    const auto [Node, IsRead] = Pending.pop_back_val();
    if (!Node)
      continue;
    ++Scan.Nodes;
    if (isa<CXXThisExpr>(Node) && !IsRead)
      Scan.Modified.insert(nullptr);
    if (const auto *Reference = dyn_cast<DeclRefExpr>(Node)) {
      Scan.ReadsThreadState |= nameOf(Reference->getDecl()) == "threadIdx";
      if (!IsRead && !Reference->getType().isConstQualified())
        Scan.Modified.insert(Reference->getDecl());
      continue;
    }
    if (const auto *Call = dyn_cast<CallExpr>(Node))
      Scan.Calls.push_back(Call);
    if (const auto *Lambda = dyn_cast<LambdaExpr>(Node))
      Scan.Lambdas.push_back(Lambda);
    Scan.HasLabels |= isa<LabelStmt>(Node);
    if (const auto *Asm = dyn_cast<GCCAsmStmt>(Node))
      Scan.ReadsThreadState |= llvm::any_of(
          parsePTX(Asm->getAsmString()), [](const PTXInstruction &Each) {
            return Each.Meaning.differsBetweenThreads();
          });
    Scan.HasOpenLoop |= isOpenLoop(*Node);
    const bool ChildIsRead = onlyReads(*Node, IsRead);
    for (const Stmt *Child : Node->children())
      Pending.emplace_back(Child, ChildIsRead);
  }
}

/// The last simple statement in Node, which may be null.
const Stmt *lastOf(const Stmt *Node) {
  if (const auto *Label = dyn_cast_or_null<SwitchCase>(Node))
    return lastOf(Label->getSubStmt());
  if (const auto *Block = dyn_cast_or_null<CompoundStmt>(Node))
    return lastOf(Block->body_back());
  return isa_and_nonnull<Expr>(Node)
             ? cast<Expr>(Node)->IgnoreImplicit()->IgnoreParenCasts()
             : Node;
}

} // namespace

const Expr *unwrap(const Expr *Node) {
  while (true) {
    const Expr *Inner = Node->IgnoreParens();
    const auto *List = dyn_cast<ParenListExpr>(Inner);
    const auto *Constant = dyn_cast<ConstantExpr>(Inner);
    if (const auto *Argument = dyn_cast<CXXDefaultArgExpr>(Inner))
      Inner = Argument->getExpr();
    else if (const auto *Initial = dyn_cast<CXXDefaultInitExpr>(Inner))
      Inner = Initial->getExpr();
    else if (isa<ExprWithCleanups, CXXBindTemporaryExpr,
                 SubstNonTypeTemplateParmExpr, CXXRewrittenBinaryOperator>(
                 Inner) ||
             (List && List->getNumExprs() == 1) ||
             (Constant && Constant->getResultAPValueKind() != APValue::Int))
      Inner = cast_or_null<Expr>(*Inner->child_begin());
    if (Inner == Node || !Inner)
      return Node;
    Node = Inner;
  }
}

bool isWritableReference(QualType Type) {
  return Type->isLValueReferenceType() &&
         !Type->getPointeeType().isConstQualified();
}

BodyScan scanOf(const Stmt &Node) {
  BodyScan Scan;
  scan(&Node, Scan);
  return Scan;
}

bool neverReturns(const Stmt *Node) {
  const auto *Call = dyn_cast_or_null<CallExpr>(lastOf(Node));
  return Call && Call->getDirectCallee() &&
         Call->getDirectCallee()->isNoReturn();
}

const BodyScan &BodyScans::of(const FunctionDecl &Function) {
  std::unique_ptr<BodyScan> &Scan = Scans[&Function];
  if (Scan)
    return *Scan;
  Scan = std::make_unique<BodyScan>();
  scan(Function.getBody(), *Scan);
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      scan(Initializer->getInit(), *Scan);
  return *Scan;
}

} // namespace cudatidy
