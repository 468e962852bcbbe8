#include "Facts/HostTiming.h"
#include "Cuda/Builtins.h"
#include "Cuda/HostWalker.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudatidy {
namespace {

/// Something that host code does, in the order in which it does it.
struct Step {
  enum KindType : uint8_t { ReadsClock, Launches, Waits, Synchronizes } Kind;
  /// The call in the function being looked at, and the statement around it.
  const Stmt *Call = nullptr;
  const Stmt *Statement = nullptr;
};
using Steps = SmallVector<Step, 4>;

bool isOneOf(StringRef Name, ArrayRef<StringRef> Names) {
  return llvm::is_contained(Names, Name);
}

bool readsClock(const FunctionDecl &Callee) {
  const StringRef Name = nameOf(&Callee);
  return isOneOf(Name,
                 {"clock", "gettimeofday", "clock_gettime", "timespec_get",
                  "omp_get_wtime", "MPI_Wtime", "QueryPerformanceCounter"}) ||
         (Name == "now" && libraryOf(Callee) == Library::Standard);
}

/// The C and C++ libraries, and the runtime calls that return at once.
bool neverWaits(const FunctionDecl &Callee) {
  const StringRef Name = nameOf(&Callee);
  if (Name.starts_with("cuda"))
    return isOneOf(Name, {"cudaGetLastError", "cudaPeekAtLastError",
                          "cudaGetErrorString", "cudaGetErrorName",
                          "cudaEventRecord", "cudaMemsetAsync"});
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  if (libraryOf(Callee) == Library::Standard)
    // These run the user's own code, or wait for a thread that may wait.
    return !isOneOf(Name, {"invoke", "apply", "join", "get", "wait", "reset",
                           "for_each"}) &&
           Callee.getOverloadedOperator() != OO_Call;
  return Callee.getBuiltinID() || Callee.isTrivial() ||
         (Method && nameOf(Method->getParent()) == "dim3") ||
         isOneOf(Name, {"fflush", "puts", "fputs", "perror",
                        "__cudaPushCallConfiguration", "cudaConfigureCall"});
}

/// Flattens a function into steps. A wait on any path counts as a wait.
class Flattener {
public:
  Steps of(const FunctionDecl &Definition) {
    constexpr unsigned MaxDepth = 16;
    if (const auto Found = Known.find(&Definition); Found != Known.end())
      return Found->second;
    Known[&Definition] = {{Step::Waits}};
    if (Depth == MaxDepth)
      return Known[&Definition];
    ++Depth;
    Steps Result;
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Definition))
      for (const CXXCtorInitializer *Initializer : Constructor->inits())
        walk(Initializer->getInit(), nullptr, Result, 0);
    walk(Definition.getBody(), nullptr, Result, 0);
    --Depth;
    return Known[&Definition] = Result;
  }

private:
  void call(const FunctionDecl *Callee, const Stmt *Node, const Stmt *Statement,
            Steps &Into) {
    constexpr size_t MaxSteps = 64;
    const FunctionDecl *Definition = nullptr;
    if (Callee && readsClock(*Callee))
      return Into.push_back({Step::ReadsClock, Node, Statement});
    if (Callee && neverWaits(*Callee))
      return;
    if (!Callee || !Callee->hasBody(Definition) || !Definition->getBody() ||
        (isa<CXXMethodDecl>(Callee) &&
         cast<CXXMethodDecl>(Callee)->isVirtual()) ||
        Callee->getASTContext().getSourceManager().isInSystemHeader(
            Definition->getLocation()))
      return Into.push_back({nameOf(Callee).ends_with("Synchronize")
                                 ? Step::Synchronizes
                                 : Step::Waits,
                             Node, Statement});
    const Steps Inner = of(*Definition);
    if (Inner.size() > MaxSteps)
      return Into.push_back({Step::Waits, Node, Statement});
    for (const Step &Each : Inner)
      Into.push_back({Each.Kind, Node, Statement});
  }

  void walk(const Stmt *Node, const Stmt *Statement, Steps &Into,
            unsigned Nesting) {
    constexpr unsigned MaxNesting = 200;
    if (!Node || isa<LambdaExpr, UnaryExprOrTypeTraitExpr>(Node))
      return;
    // What follows a jump in the text need not follow it in time.
    if (Nesting > MaxNesting ||
        isa<RecoveryExpr, GotoStmt, LabelStmt, SwitchCase>(Node))
      Into.push_back({Step::Waits, Node, Statement});
    if (Nesting > MaxNesting)
      return;
    if (const auto *If = dyn_cast<IfStmt>(Node)) {
      walk(If->getInit(), Statement, Into, Nesting + 1);
      walk(If->getCond(), Statement, Into, Nesting + 1);
      const size_t Before = Into.size();
      for (const Stmt *Arm : {If->getThen(), If->getElse()}) {
        Steps Own;
        if (!neverReturns(Arm))
          walk(Arm, nullptr, Own, Nesting + 1);
        // Only one arm runs, so a reading in the second has nothing to do with
        // the first.
        if (Into.size() > Before && llvm::any_of(Own, [](const Step &Each) {
              return Each.Kind == Step::ReadsClock;
            }))
          Into.push_back({Step::Waits, Node, Statement});
        Into.append(Own);
      }
      return;
    }
    const auto *Call = dyn_cast<CallExpr>(Node);
    const bool IsLaunch = Call && isLaunch(*Call);
    for (const Stmt *Child : Node->children())
      if (!IsLaunch)
        walk(Child,
             isa<CompoundStmt>(Node)     ? Child
             : isa<Expr, DeclStmt>(Node) ? Statement
                                         : nullptr,
             Into, Nesting + 1);
    if (IsLaunch)
      Into.push_back({Step::Launches, Node, Statement});
    else if (Call)
      call(Call->getDirectCallee(), Node, Statement, Into);
    else if (const auto *Construct = dyn_cast<CXXConstructExpr>(Node))
      call(Construct->getConstructor(), Node, Statement, Into);
    else if (isa<CompoundStmt>(Node))
      for (const Stmt *Child : Node->children())
        if (const auto *Declared = dyn_cast<DeclStmt>(Child))
          for (const Decl *Each : Declared->decls())
            if (const auto *Variable = dyn_cast<VarDecl>(Each);
                Variable && Variable->hasLocalStorage())
              if (const CXXRecordDecl *Class =
                      Variable->getType()->getAsCXXRecordDecl();
                  Class && Class->hasDefinition() && Class->getDestructor())
                call(Class->getDestructor(), Declared, nullptr, Into);
  }

  llvm::DenseMap<const FunctionDecl *, Steps> Known;
  unsigned Depth = 0;
};

/// Whether a statement keeps its reading in a variable that is subtracted from
/// others, and from which nothing is subtracted.
bool startsInterval(const Stmt *Statement, const FunctionDecl &Function) {
  const auto Named = [](const Expr *Node) -> const Decl * {
    const auto *Name = dyn_cast<DeclRefExpr>(Node->IgnoreParenImpCasts());
    return Name ? Name->getDecl() : nullptr;
  };
  const Decl *Kept = nullptr;
  if (const auto *Declared = dyn_cast_or_null<DeclStmt>(Statement))
    Kept = *Declared->decl_begin();
  else if (const auto *Assigned = dyn_cast_or_null<BinaryOperator>(Statement))
    Kept = Named(Assigned->getLHS());
  bool IsSubtracted = false;
  for (SmallVector<const Stmt *> Pending = {Function.getBody()};
       Kept && !Pending.empty();) {
    const Stmt *Node = Pending.pop_back_val();
    if (!Node)
      continue;
    llvm::append_range(Pending, Node->children());
    std::pair<const Expr *, const Expr *> Sides;
    if (const auto *Plain = dyn_cast<BinaryOperator>(Node);
        Plain && Plain->getOpcode() == BO_Sub)
      Sides = {Plain->getLHS(), Plain->getRHS()};
    else if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(Node);
             Call && Call->getOperator() == OO_Minus && Call->isInfixBinaryOp())
      Sides = {Call->getArg(0), Call->getArg(1)};
    else
      continue;
    if (Named(Sides.first) == Kept)
      return false;
    IsSubtracted |= Named(Sides.second) == Kept;
  }
  return IsSubtracted;
}

} // namespace

void findTimingFacts(ArrayRef<const FunctionDecl *> HostFunctions,
                     Facts &Into) {
  Flattener Functions;
  for (const FunctionDecl *Function : HostFunctions) {
    const SourceManager &Sources = Function->getASTContext().getSourceManager();
    const auto Locate = [&](const Step *At) {
      return Sources.getFileLoc(At->Call->getBeginLoc());
    };
    const Steps All = Functions.of(*Function);
    const Step *Reading = nullptr;
    const Step *Launch = nullptr;
    unsigned Readings = 0;
    for (const auto [Index, Now] : llvm::enumerate(All)) {
      if (Now.Kind != Step::ReadsClock) {
        Launch = Now.Kind == Step::Launches && Reading ? &Now : nullptr;
        continue;
      }
      const ArrayRef<Step> Rest = ArrayRef(All).drop_front(Index + 1);
      // A reading before a synchronize and one after: the launch is timed on
      // purpose.
      const bool IsDeliberate = Rest.size() >= 2 &&
                                Rest[0].Kind == Step::Synchronizes &&
                                Rest[1].Kind == Step::ReadsClock;
      // After a start and a stop, a warm-up launch and a new start with its own
      // stop.
      const bool IsStart =
          Readings % 2 == 0 && llvm::count_if(
                                   Rest,
                                   [](const Step &Each) {
                                     return Each.Kind == Step::ReadsClock;
                                   }) % 2 ==
                                   1;
      // If one call does it all, the function that it calls is reported
      // instead.
      if (Launch && !IsDeliberate && !IsStart && Reading->Call != Now.Call &&
          !startsInterval(Now.Statement, *Function)) {
        TimingFact Found;
        Found.Loc = Locate(&Now);
        Found.Kernel = Function->getNameAsString();
        Found.FirstRead = Locate(Reading);
        Found.Launch = Locate(Launch);
        if (Now.Statement && Now.Statement->getBeginLoc().isFileID() &&
            Launch->Statement != Now.Statement)
          Found.Statement = Now.Statement->getBeginLoc();
        Into.Timings.push_back(std::move(Found));
      }
      Reading = &Now;
      Launch = nullptr;
      ++Readings;
    }
  }
}

} // namespace cudatidy
