// The calls that the host walker follows, and the launches that it finds.

#include "Cuda/Builtins.h"
#include "Cuda/HostWalker.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy {
namespace {

/// After so many calls of one launching function, one with unknown arguments
/// stands for the rest.
constexpr unsigned MaxContexts = 16;
/// A function that launches nothing is followed if it is as small as
/// `ceil_div`.
constexpr unsigned MaxHelperNodes = 200;
/// Expressions evaluated in a unit. Past the first number a function's earlier
/// calls stand for any further one; past the second no helper is followed.
constexpr unsigned PlentyOfSteps = 100'000, MaxSteps = 2'000'000;

/// The call operator, or each instantiation of a generic one.
SmallVector<const FunctionDecl *, 1> operatorsOf(const LambdaExpr &Lambda) {
  const FunctionTemplateDecl *Generic = Lambda.getDependentCallOperator();
  if (!Generic)
    return {Lambda.getCallOperator()};
  return {Generic->spec_begin(), Generic->spec_end()};
}

bool isClosure(const Expr *Argument) {
  const CXXRecordDecl *Class = Argument->getType().isNull()
                                   ? nullptr
                                   : Argument->getType()->getAsCXXRecordDecl();
  return Class && Class->isLambda();
}

bool isFunction(const Expr *Argument) {
  const QualType Type = Argument->getType();
  return !Type.isNull() &&
         (Type->isFunctionPointerType() || Type->isFunctionType());
}

/// Whether it has a result of some kind, or may be an assertion.
bool tellsItsCaller(const FunctionDecl &Helper) {
  return !Helper.getReturnType()->isVoidType() ||
         isa<CXXConstructorDecl>(Helper) ||
         llvm::any_of(Helper.parameters(), [](const ParmVarDecl *Each) {
           return Each->getType()->isBooleanType() ||
                  isWritableReference(Each->getType());
         });
}

} // namespace

bool isLaunch(const CallExpr &Call) {
  const StringRef Name = nameOf(Call.getDirectCallee());
  return isa<CUDAKernelCallExpr>(Call) ||
         (Call.getNumArgs() >= 3 && (Name == "cudaLaunchKernel" ||
                                     Name == "cudaLaunchCooperativeKernel")) ||
         (Call.getNumArgs() >= 2 && Name.starts_with("cudaLaunchKernelEx"));
}

const FunctionDecl *
HostWalker::userDefinition(const FunctionDecl *Function) const {
  const FunctionDecl *Definition = nullptr;
  if (!Function ||
      Context.getSourceManager().isInSystemHeader(Function->getLocation()) ||
      !Function->getBody(Definition))
    return nullptr;
  return Definition;
}

bool HostWalker::reachesLaunch(const FunctionDecl *Function, unsigned Depth) {
  constexpr unsigned MaxDepth = 32;
  if (!Function || Depth > MaxDepth)
    return false;
  if (const auto [Entry, IsNew] = Launchers.try_emplace(Function, false);
      !IsNew)
    return Entry->second;
  const FunctionDecl *Definition = userDefinition(Function);
  if (!Definition)
    return false;
  const BodyScan &Scan = Scans.of(*Definition);
  // Device code is most of what there is, and its own callees launch too rarely
  // to search.
  const bool IsHost = !Definition->hasAttr<CUDAGlobalAttr>() &&
                      (!Definition->hasAttr<CUDADeviceAttr>() ||
                       Definition->hasAttr<CUDAHostAttr>());
  const auto Reaches = [&](const FunctionDecl *Callee) {
    return IsHost && reachesLaunch(Callee, Depth + 1);
  };
  const bool Result =
      llvm::any_of(Scan.Calls,
                   [&](const CallExpr *Call) {
                     return isLaunch(*Call) || Reaches(Call->getDirectCallee());
                   }) ||
      llvm::any_of(Scan.Lambdas, [&](const LambdaExpr *Lambda) {
        return llvm::any_of(operatorsOf(*Lambda), Reaches);
      });
  return Launchers[Function] = Result;
}

void HostWalker::noteLambda(const LambdaExpr &Lambda) {
  for (const FunctionDecl *Operator : operatorsOf(Lambda)) {
    if (!userDefinition(Operator))
      continue;
    // It may run at any later time. One that launches is mostly run at once,
    // and is followed.
    if (reachesLaunch(Operator)) {
      Lambdas.emplace_back(Operator, Now);
      continue;
    }
    for (const LambdaCapture &Capture : Lambda.captures())
      if (Capture.capturesVariable() && Capture.getCaptureKind() == LCK_ByRef &&
          Scans.of(*Operator).Modified.contains(Capture.getCapturedVar()))
        Escaped.insert(Capture.getCapturedVar());
  }
}

void HostWalker::visitLaunch(const CallExpr &Call) {
  ArrayRef Arguments(Call.getArgs(), Call.getNumArgs());
  LaunchValues Found{.Loc = Call.getBeginLoc()};
  HostRef Grid = Values.unknown(), Block = Values.unknown();
  const auto Member = [&](HostRef Whole, unsigned Index) {
    return Values.part(Now.Assumed.resolve(Whole), Values.constant(Index));
  };
  if (const auto *Brackets = dyn_cast<CUDAKernelCallExpr>(&Call)) {

    const auto *Lookup =
        dyn_cast<OverloadExpr>(Call.getCallee()->IgnoreParenImpCasts());
    const FunctionDecl *Pattern =
        Lookup && Lookup->getNumDecls() == 1
            ? (*Lookup->decls_begin())->getAsFunction()
            : nullptr;
    Found.Kernel =
        Pattern ? Values.function(*Pattern) : evaluate(Call.getCallee());
    if (const CallExpr *Config = Brackets->getConfig();
        Config && Config->getNumArgs() >= 2) {
      // Device code, and so any lambda, calls cudaLaunchDevice, which first
      // takes the kernel and its arguments.
      const unsigned First = Config->getNumArgs() == 6 ? 2 : 0;
      Grid = evaluate(Config->getArg(First));
      Block = evaluate(Config->getArg(First + 1));
    }
  } else if (const StringRef Name = nameOf(Call.getDirectCallee());
             Name.starts_with("cudaLaunchKernelEx")) {
    if (const auto *Address =
            dyn_cast<UnaryOperator>(Arguments[0]->IgnoreParenImpCasts());
        Address && Address->getOpcode() == UO_AddrOf) {
      const HostRef Config = evaluate(Address->getSubExpr());
      Grid = Member(Config, 0);
      Block = Member(Config, 1);
    }
    Found.Kernel = evaluate(Arguments[1]);
    Arguments =
        Arguments.drop_front(Name.ends_with("C") ? Arguments.size() : 2);
  } else {
    Found.Kernel = evaluate(Arguments[0]);
    Grid = evaluate(Arguments[1]);
    Block = evaluate(Arguments[2]);
    Arguments = {};
  }
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Found.Grid[Axis] = Member(Grid, Axis);
    Found.Block[Axis] = Member(Block, Axis);
  }
  for (const Expr *Argument : Arguments)
    Found.Arguments.push_back(evaluate(Argument));
  for (const Activation *Wrapper = Current; Wrapper && Wrapper->IsGivenKernel;
       Wrapper = Wrapper->Caller)
    Found.Loc = Wrapper->Call->getBeginLoc();
  // A template that is not instantiated speaks only for a kernel that is not
  // either.
  const bool IsPattern =
      Found.Kernel->Named && Found.Kernel->Named->isDependentContext();
  if (Now.IsLive && IsPattern == Current->Function->isDependentContext())
    Visit(Found, Now.Assumed);
}

/// No value if the callee is not worth following.
std::optional<HostRef> HostWalker::follow(const Expr &Call,
                                          const FunctionDecl *Callee,
                                          const Expr *Object,
                                          ArrayRef<const Expr *> Arguments) {
  const FunctionDecl *Definition = userDefinition(Callee);
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Definition);
  if (!Definition || Call.isTypeDependent() ||
      Definition->getNumParams() != Arguments.size() ||
      (Method && Method->isVirtual()))
    return std::nullopt;
  bool IsRecursive = false;
  for (const Activation *Active = Current; Active; Active = Active->Caller)
    IsRecursive |= Active->Function == Definition;
  if (!reachesLaunch(Definition)) {
    if (IsRecursive || Steps > MaxSteps || !tellsItsCaller(*Definition) ||
        Scans.of(*Definition).Nodes > MaxHelperNodes)
      return std::nullopt;
  } else if (const unsigned Before = Runs.lookup(Definition);
             IsRecursive ||
             (Before >= (Steps > PlentyOfSteps ? 1 : MaxContexts) &&
              // A wrapper launches another kernel each time.
              (Steps > MaxSteps || llvm::none_of(Arguments, isFunction)))) {
    if ((IsRecursive || Before >= MaxContexts) && Before < Exhausted) {
      const llvm::SaveAndRestore Kept(Now);
      Now.Variables.clear();
      walkAlone(*Definition);
    }
    return std::nullopt;
  }

  SmallVector<HostRef, 8> Given;
  {
    const llvm::SaveAndRestore Passing(IsInArguments, true);
    for (const Expr *Argument : Arguments)
      Given.push_back(evaluate(Argument));
  }
  // A lambda's `this` is that of the code around it.
  const bool HasOwnThis =
      Method && Method->isInstance() && !Method->getParent()->isLambda() &&
      !(Object && isa<CXXThisExpr>(Object->IgnoreParenNoopCasts(Context)));
  const bool IsDirect = Object && !Object->getType()->isPointerType();
  const HostRef Inner = !Object || !HasOwnThis ? Values.unknown()
                        : IsDirect             ? evaluate(Object)
                                               : pointee(evaluate(Object));
  const HostRef Outer = read(nullptr);

  // Only a lambda sees its caller's variables, and the fewer there are, the
  // cheaper is a branch.
  const bool SeesCaller = (Method && Method->getParent()->isLambda()) ||
                          llvm::any_of(Arguments, isClosure);
  auto Callers = SeesCaller
                     ? decltype(Now.Variables)()
                     : std::exchange(Now.Variables, decltype(Now.Variables)());
  store(nullptr, HasOwnThis ? Inner : Outer);
  const HostRef Result = walkBody(*Definition, &Call, Given);
  const HostRef Changed = read(nullptr);
  const auto Left =
      llvm::map_to_vector(Definition->parameters(),
                          [&](const ParmVarDecl *Each) { return read(Each); });
  if (!SeesCaller)
    Now.Variables = std::move(Callers);
  store(nullptr, HasOwnThis ? Outer : Changed);
  if (HasOwnThis && Object && Changed != Inner && !Method->isConst())
    IsDirect ? assign(Object, Changed) : (void)(Now.Memory = Values.unknown());
  for (const auto [Parameter, Argument, Before, After] :
       llvm::zip(Definition->parameters(), Arguments, Given, Left))
    if (After != Before && isWritableReference(Parameter->getType()))
      assign(Argument, After);
  return isa<CXXConstructorDecl>(Definition) ? Changed : Result;
}

HostRef HostWalker::evaluateConstruct(const CXXConstructExpr &Construct) {
  const CXXConstructorDecl *Constructor = Construct.getConstructor();
  const ArrayRef Arguments(Construct.getArgs(), Construct.getNumArgs());
  if (Constructor->isCopyOrMoveConstructor() && Constructor->isTrivial())
    return evaluate(Arguments[0]);
  if (nameOf(Constructor->getParent()) == "dim3" && Arguments.size() == 3)
    return Values.make(HostValue::Aggregate,
                       {evaluate(Arguments[0]), evaluate(Arguments[1]),
                        evaluate(Arguments[2])});
  if (nameOf(Constructor->getParent()) == "pair" &&
      libraryOf(*Constructor) == Library::Standard && Arguments.size() == 2)
    return Values.make(HostValue::Aggregate,
                       {evaluate(Arguments[0]), evaluate(Arguments[1])});
  const std::optional<HostRef> Made =
      Construct.getType()->isArrayType()
          ? std::nullopt
          : follow(Construct, Constructor, nullptr, Arguments);
  return Made ? *Made : evaluateOther(Construct);
}

/// `v.size()` or `size<0>(tensor)`, as a part of the object; null for a call
/// that may do more than ask.
HostRef HostWalker::query(const CallExpr &Call, const Expr *Object,
                          ArrayRef<const Expr *> Arguments) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (!Callee || Call.isValueDependent() || Call.isTypeDependent() ||
      !Call.getType()->isIntegerType() || Call.isIntegerConstantExpr(Context))
    return nullptr;
  const bool OnlyAsks =
      Object
          ? cast<CXXMethodDecl>(Callee)->isConst() && Arguments.size() <= 1 &&
                llvm::all_of(Arguments, std::mem_fn(&Expr::isPRValue))
          : Callee->isConstexpr() && Arguments.size() == 1;
  if (!OnlyAsks)
    return nullptr;
  if (!Object)
    Object = Arguments.consume_front();
  if (!Object->getType()->isRecordType() || Object->HasSideEffects(Context) ||
      (!Arguments.empty() && Arguments.front()->HasSideEffects(Context)))
    return nullptr;
  // The object may be a handle, whose state lies in memory.
  SmallVector<HostRef, 3> Question = {Values.function(*Callee), Now.Memory};
  for (const Expr *Argument : Arguments)
    Question.push_back(evaluate(Argument));
  return Values.make(
      HostValue::Part,
      {evaluate(Object), Values.make(HostValue::Aggregate, Question)});
}

HostRef HostWalker::evaluateCall(const CallExpr &Call) {
  if (isLaunch(Call)) {
    visitLaunch(Call);
    return Values.unknown();
  }
  const FunctionDecl *Callee = Call.getDirectCallee();
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  const StringRef Name = nameOf(Callee);
  ArrayRef Arguments(Call.getArgs(), Call.getNumArgs());
  const Expr *Object = nullptr;
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(&Call))
    Object = Member->getImplicitObjectArgument();
  else if (Method && isa<CXXOperatorCallExpr>(Call))
    Object = Arguments.consume_front();

  if (Method && Method->isTrivial() && Object && Arguments.size() == 1) {
    const HostRef Copied = evaluate(Arguments[0]);
    assign(Object, Copied);
    return Copied;
  }
  if (Name == "__builtin_expect" && !Arguments.empty())
    return evaluate(Arguments[0]);
  if ((Name == "min" || Name == "max") && Arguments.size() == 2 &&
      Call.getType()->isIntegerType())
    return Values.make(Name == "min" ? HostValue::Least : HostValue::Greatest,
                       {evaluate(Arguments[0]), evaluate(Arguments[1])});
  const std::optional<HostRef> Followed =
      follow(Call, Callee, Object, Arguments);
  // The walk may lose track of the object in a base class or a fold.
  if (const HostRef Answer = query(Call, Object, Arguments)) {
    const auto IsLost = [&](HostRef Part) {
      return Part->whole()->Kind == HostValue::Unknown &&
             Part->whole() != Answer->whole();
    };
    const HostProduct Known = Now.Assumed.estimate(Followed.value_or(Answer));
    if (!Followed || (Known.Factor == 1 && !Known.isConstant() &&
                      llvm::all_of(Known.Unknowns, IsLost)))
      return Answer;
  }
  if (Followed)
    return *Followed;

  const llvm::SaveAndRestore Passing(IsInArguments, true);
  if (Object && isa<CXXMemberCallExpr>(Call) && !(Method && Method->isConst()))
    handOver(Object);
  const HostRef Result = evaluateOther(Call);
  if (Callee && Callee->isNoReturn())
    leaveFor(nullptr);
  if (Result->Kind != HostValue::Constant && !(Method && Method->isConst()))
    Now.Memory = Values.unknown();
  return Result;
}

} // namespace cudatidy
