#include "Facts/Describer.h"
#include "Cuda/Builtins.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace llvm;
using clang::SourceLocation;

namespace cudatidy {

namespace {

/// In `a[i] += b` the fault is the caller's, whoever wrote the operator.
bool isPartOfExpression(const clang::FunctionDecl &Function) {
  return Function.isImplicit() || Function.isDefaulted() ||
         (Function.isOverloadedOperator() &&
          Function.getOverloadedOperator() != clang::OO_Call);
}

/// False for the parameter of some other function that was given the value.
bool isVisibleAt(const clang::ValueDecl &Variable, SourceLocation Loc,
                 const clang::SourceManager &Sources) {
  if (!isa<clang::ParmVarDecl>(Variable) || Loc.isInvalid())
    return true;
  const clang::CharSourceRange Function = Sources.getExpansionRange(
      cast<clang::Decl>(Variable.getDeclContext())->getSourceRange());
  return Function.getBegin() <= Loc && Loc <= Function.getEnd();
}

} // namespace

Describer::Describer(KernelModel &Model)
    : Model(Model),
      Sources(Model.Kernel.Root->getASTContext().getSourceManager()) {}

SourceLocation Describer::locate(const clang::Stmt *Node) const {
  return Node ? Sources.getFileLoc(Node->getBeginLoc()) : SourceLocation();
}

Describer::Position Describer::positionOf(const clang::Stmt *Node,
                                          const Frame *In,
                                          const Frame *Outer) const {
  while (In->Caller &&
         ((Outer && In->Depth > Outer->Depth) ||
          isPartOfExpression(*In->Function) || locate(Node).isInvalid() ||
          Sources.isInSystemHeader(locate(Node)))) {
    Node = In->Call;
    In = In->Caller;
  }
  return {Node, In};
}

Describer::Position Describer::positionOf(const Instruction &Inst,
                                          const Frame *Outer) const {
  const Site *Origin = Model.Kernel.site(&Inst);
  return Origin ? positionOf(Origin->Node, Origin->In, Outer) : Position();
}

const Frame *Describer::commonFrame(const Frame *First, const Frame *Second) {
  while (First != Second) {
    const Frame *&Deeper = First->Depth > Second->Depth ? First : Second;
    Deeper = Deeper->Caller;
  }
  return First;
}

std::string Describer::text(const clang::Stmt *Node) const {
  constexpr size_t MaxLength = 48;
  if (!Node)
    return {};
  const clang::LangOptions &Language =
      Model.Kernel.Root->getASTContext().getLangOpts();
  StringRef Written = clang::Lexer::getSourceText(
      clang::CharSourceRange::getTokenRange(Node->getSourceRange()), Sources,
      Language);
  if (Written.empty())
    Written = clang::Lexer::getSourceText(
        Sources.getExpansionRange(Node->getSourceRange()), Sources, Language);
  SmallVector<StringRef, 8> Words;
  SplitString(Written.take_front(8 * MaxLength), Words);
  std::string Line = join(Words, " ");
  // Bytes beyond ASCII, from a comment, would depend on the file's encoding.
  const size_t Cut = std::min<size_t>(
      {MaxLength, Line.find("/*"), Line.find("//"),
       static_cast<size_t>(find_if(Line, std::not_fn(isPrint)) -
                           Line.begin())});
  return Cut == Line.size() ? Line : Line.substr(0, Cut) + "...";
}

std::string Describer::calleeName(const clang::Stmt *Node) const {
  if (isa<clang::AsmStmt>(Node))
    return "asm";
  if (const auto *Operator = dyn_cast<clang::CXXOperatorCallExpr>(Node);
      Operator && Operator->getOperator() == clang::OO_Call)
    return text(Operator->getArg(0));
  const auto *Call = dyn_cast<clang::CallExpr>(Node);
  const StringRef Name = Call ? cudatidy::nameOf(Call->getDirectCallee()) : "";
  return Name.empty() ? text(Call ? Call->getCallee() : Node) : Name.str();
}

const NamedValue *Describer::findName(const Value *Value) {
  if (Names.empty())
    for (const NamedValue &Each : Model.Kernel.Names)
      if (Each.Value && Each.Loc.isValid() &&
          !Sources.isInSystemHeader(Sources.getFileLoc(Each.Loc)))
        Names.try_emplace(Each.Value, &Each);
  return Names.lookup(Value);
}

std::string Describer::nameOf(const Value *Value) {
  const NamedValue *Found = findName(Value);
  return Found ? Found->Variable->getNameAsString() : std::string();
}

const SourceLoop *Describer::sourceLoop(const Loop &Lowered) const {
  const auto Found =
      find_if(Model.Kernel.SourceLoops, [&](const SourceLoop &Each) {
        return Each.Header == Lowered.getHeader();
      });
  return Found == Model.Kernel.SourceLoops.end() ? nullptr : &*Found;
}

bool Describer::start(Fact &Into, Position At, const BlockShape *Shape) const {
  Into.Loc = locate(At.Node);
  Into.Kernel = Model.Kernel.Root->getNameAsString();
  if (Shape)
    Into.Block = *Shape;
  if (!Model.isShapeAssumed())
    Into.LaunchLoc = Sources.getFileLoc(Model.Start.Loc);
  return Into.Loc.isValid() && !Sources.isInSystemHeader(Into.Loc);
}

bool Describer::start(Fact &Into, const Instruction &Inst,
                      const BlockShape *Shape, const Frame *Outer) const {
  if (!start(Into, positionOf(Inst, Outer), Shape))
    return false;
  if (locate(Inst) != Into.Loc)
    Into.InnerLoc = locate(Inst);
  return true;
}

std::string Describer::describeSource(const Value *Source) const {
  const Site *Origin = Model.Kernel.site(Source);
  switch (Origin ? Origin->What.Kind : Op::None) {
  case Op::ThreadIdx:
    return std::string("'threadIdx.") + "xyz"[Origin->What.Axis] + "'";
  case Op::Atomic:
    return "the result of an atomic, which each thread has for itself";
  case Op::Clock:
    return "the clock, which warps read at different times";
  case Op::PerThread:
    return "the result of '" +
           calleeName(positionOf(*cast<Instruction>(Source)).Node) +
           "', which each thread has for itself";
  default:
    return "the thread's rank";
  }
}

std::vector<CauseLink> Describer::explain(const Value *Varying,
                                          CauseLink::KindType Kind,
                                          SourceLocation Loc) {
  constexpr size_t MaxLinks = 5;
  std::vector<CauseLink> Links = {{Kind, Loc}};
  SmallPtrSet<const Value *, 16> Seen;
  for (const Value *Next = Varying; Next && Seen.insert(Next).second;
       Next = Model.dependence().causeOf(Next)) {
    Varying = Next;
    if (const auto *Branch = dyn_cast<BranchInst>(Next)) {
      if (locate(*Branch).isValid() && locate(*Branch) != Links.back().Loc) {
        Links.back().From = "which way a thread went at a branch";
        Links.push_back({CauseLink::Condition, locate(*Branch)});
      }
    } else if (const NamedValue *Named = findName(Next);
               Named && Named->Variable->getName() != Links.back().Name &&
               isVisibleAt(*Named->Variable, Links.back().Loc, Sources)) {
      Links.back().From = "'" + Named->Variable->getNameAsString() + "'";
      Links.push_back({CauseLink::Variable, Sources.getFileLoc(Named->Loc),
                       Named->Variable->getNameAsString()});
    }
    Links.back().IsLoaded |= isa<LoadInst>(Next);
  }
  Links.back().From = describeSource(Varying);
  if (Links.size() > MaxLinks) {
    Links[MaxLinks - 2].From = Links[Links.size() - 2].From;
    Links.erase(Links.begin() + MaxLinks - 1, Links.end() - 1);
  }
  return Links;
}

std::vector<CauseLink> Describer::explain(const Guard &Deciding) {
  return explain(Deciding.Branch->getCondition(), CauseLink::Condition,
                 locate(*Deciding.Branch));
}

std::optional<Witness> Describer::witness(const Guard &Deciding,
                                          LaneEvaluator &Lanes) const {
  const ThreadSet Present = Lanes.reach(Deciding.Branch->getParent());
  const Value *Condition = Deciding.Branch->getCondition();
  const Truth Outcome = Lanes.truth(Condition);
  Witness Result{Outcome.MayHold};
  if (!(Outcome.MayHold & Outcome.MayFail & Present).empty()) {
    const std::optional<Comparison> Test = Lanes.comparison(Condition);
    if (!Test ||
        Lanes.Forms.anySymbol(Test->Difference,
                              [&](const Symbol &Each) {
                                return !Model.dependence().of(Each).isUniform();
                              }) ||
        any_of(Test->Difference.Terms,
               [](const Term &Each) { return !Each.Coefficient.isConstant(); }))
      return std::nullopt;
    const std::optional<int64_t> Split = Test->findSplit(Present);
    if (!Split)
      return std::nullopt;
    Result = {Test->holdsAt(*Split), true};
    if (const Term &Only = Test->Difference.Terms.front();
        Test->Difference.Terms.size() == 1 && Only.isLinear()) {
      const Symbol &Free = Lanes.Forms.symbol(Only.Symbols[0]);
      if (Free.Kind == Symbol::BlockIndex &&
          Model.Kernel.site(Free.Source)->What.Axis == 0)
        Result.BlockIndex = *Split / Only.Coefficient.Offset;
      Result.IsExample = !Result.BlockIndex && Free.Kind != Symbol::Iteration;
    }
  }
  Result.Threads =
      Deciding.Side == 0 ? Present & Result.Threads : Present - Result.Threads;
  if (Result.Threads.empty() || Result.Threads == Present)
    return std::nullopt;
  return Result;
}

} // namespace cudatidy
