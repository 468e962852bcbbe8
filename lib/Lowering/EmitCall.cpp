// Finding what a call runs, and inlining it.

#include "Lowering/Emitter.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy {
namespace {

/// The only function that a template's unresolved call can mean, if any.
const FunctionDecl *
soleCandidate(const OverloadExpr &Lookup, unsigned Arguments,
              llvm::function_ref<bool(const FunctionDecl &)> IsKnown) {
  const FunctionDecl *Found = nullptr;
  bool IsAmbiguous = false;
  for (const NamedDecl *Each : Lookup.decls()) {
    const FunctionDecl *Candidate = Each->getUnderlyingDecl()->getAsFunction();
    if (!Candidate || Arguments < Candidate->getMinRequiredArguments() ||
        (Arguments > Candidate->getNumParams() && !Candidate->isVariadic()))
      continue;
    if (IsKnown(*Candidate))
      return Candidate;
    IsAmbiguous |= Found && !declaresSameEntity(Found, Candidate);
    Found = Candidate;
  }
  return IsAmbiguous ? nullptr : Found;
}

const LambdaExpr *lambdaBehind(const Expr *Callee) {
  Callee = Callee->IgnoreParenImpCasts();
  if (const auto *Reference = dyn_cast<DeclRefExpr>(Callee))
    if (const auto *Variable = dyn_cast<VarDecl>(Reference->getDecl());
        Variable && Variable->getInit())
      Callee = Variable->getInit()->IgnoreParenImpCasts();
  return dyn_cast<LambdaExpr>(Callee);
}

/// Whether an expression is made of constants and template parameters alone.
bool isStatic(const Stmt *Node) {
  if (const auto *Reference = dyn_cast_or_null<DeclRefExpr>(Node))
    return !isa<VarDecl>(Reference->getDecl()) ||
           cast<VarDecl>(Reference->getDecl())->isConstexpr();
  if (const auto *Invoked = dyn_cast_or_null<CallExpr>(Node);
      Invoked && !(Invoked->getDirectCallee() &&
                   Invoked->getDirectCallee()->isConstexpr()))
    return false;
  return Node && !isa<CXXThisExpr, RecoveryExpr, LambdaExpr>(Node) &&
         llvm::all_of(Node->children(), isStatic);
}

/// Whether all that a call computes is in its type, as with most of CuTe's
/// layout algebra.
bool computesOnlyAType(const FunctionDecl &Callee, TypeLayout &Types) {
  const auto IsEmpty = [&](QualType Type) {
    return Type->isRecordType() && !Type->isDependentType() &&
           Types.of(Type).Leaves.empty() && !Types.of(Type).IsBulk;
  };
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Callee);
  return Callee.isConstexpr() &&
         IsEmpty(Constructor ? Constructor->getFunctionObjectParameterType()
                             : Callee.getReturnType().getNonReferenceType()) &&
         llvm::none_of(Callee.parameters(), [&](const ParmVarDecl *Each) {
           // A lambda may do anything.
           const CXXRecordDecl *Class =
               Each->getType().getNonReferenceType()->getAsCXXRecordDecl();
           return Class && Class->isLambda() && !Class->isCapturelessLambda();
         });
}

/// Whether the callee can change what an argument refers to.
bool isWritable(QualType Parameter) {
  return isWritableReference(Parameter) ||
         (Parameter->isPointerType() &&
          !Parameter->getPointeeType().isConstQualified());
}

} // namespace

const FunctionDecl *Emitter::resolveCallee(const CallExpr &Node) {
  if (const FunctionDecl *Direct = Node.getDirectCallee())
    return Direct;
  const Expr *Callee = Node.getCallee()->IgnoreParenImpCasts();
  if (const auto *Lookup = dyn_cast<UnresolvedLookupExpr>(Callee))
    return soleCandidate(
        *Lookup, Node.getNumArgs(), [&](const FunctionDecl &Candidate) {
          const Lowering::Callee Kind = Unit.classify(Candidate);
          return Kind.Known || Kind.From == Library::Groups;
        });
  if (const LambdaExpr *Lambda = lambdaBehind(Callee))
    return Lambda->getCallOperator();
  if (Callee->isTypeDependent() || Callee->hasPlaceholderType())
    return nullptr;
  return Functions.lookup(emitScalar(Node.getCallee()));
}

Emitter::Value *Emitter::emitCallExpr(const CallExpr &Node,
                                      Value *Destination) {
  Call Made{.Node = &Node,
            .Arguments = ArrayRef(Node.getArgs(), Node.getNumArgs()),
            .Destination = Destination};
  if (isa<CUDAKernelCallExpr>(Node))
    return emitSummary(Made, {Op::Effect}, Op::Unknown);
  if (isa<CXXPseudoDestructorExpr>(Node.getCallee()->IgnoreParens()))
    return nullptr;
  Made.Callee = resolveCallee(Node);
  if (!Made.Callee)
    return emitUnresolvedCall(Made);
  if (Made.Callee->isConstexpr() && Node.isValueDependent() &&
      llvm::all_of(Made.Arguments, isStatic) &&
      !Made.Callee->isCXXInstanceMember())
    return deliver(Made, [&](llvm::Type *Type) {
      return emitOp({Op::TemplateConstant}, Type, {}, &Node);
    });
  // A constexpr function may search a large table, which Clang has folded.
  if (const APValue *Known = Made.Callee->isConstexpr() && Node.isPRValue()
                                 ? Unit.evaluate(Node)
                                 : nullptr) {
    if (Value *Scalar = constantOf(*Known, Node.getType()))
      return Scalar;
    if (Destination && Known->isStruct()) {
      storeConstant({.Address = Destination, .Type = Node.getType()}, *Known);
      return nullptr;
    }
  }

  const auto *Method = dyn_cast<CXXMethodDecl>(Made.Callee);
  const auto *Member =
      dyn_cast<MemberExpr>(Node.getCallee()->IgnoreParenImpCasts());
  if (Method && isa<CXXOperatorCallExpr>(Node) &&
      !Method->isExplicitObjectMemberFunction())
    Made.Object = Made.Arguments.consume_front();
  else if (Method && Member)
    Made.Object = Member->getBase();
  if (Method && Method->isVirtual() && Member && !Member->hasQualifier()) {
    const CXXMethodDecl *Target =
        Method->getDevirtualizedMethod(Made.Object, false);
    if (Target != Method)
      return emitIndirectCall(Made);
  }
  return emitCall(Made);
}

Emitter::Value *Emitter::emitObject(const Call &Made) {
  if (!Made.Object)
    return Made.This;
  return Made.Object->getType()->isPointerType()
             ? convert(emitScalar(Made.Object), Builder.getPtrTy(), false)
             : emitAddress(Made.Object);
}

Emitter::Value *Emitter::emitCall(const Call &Made) {
  const FunctionDecl &Callee = *Made.Callee;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  if (Method && Method->isTrivial() && Made.Object &&
      Made.Arguments.size() == 1) {
    const Place Source = emitPlace(Made.Arguments.front());
    Place Target = Made.Object->getType()->isPointerType()
                       ? Place{.Address = emitObject(Made),
                               .Type = Made.Object->getType()->getPointeeType(),
                               .Node = Made.Node}
                       : emitPlace(Made.Object);
    copy(Target, Source);
    return addressOf(Target);
  }
  if (const std::optional<Op> Kind =
          isa<CXXConversionDecl>(Callee) && Made.Object && Made.Destination
              ? findCoordinates(*Made.Object)
              : std::nullopt) {
    storeCoordinates(*Kind, Made.Destination, Made.Node);
    return nullptr;
  }
  const auto [Known, From] = Unit.classify(Callee);
  if (Known) {
    Value *Result = emitBuiltin(Made, *Known);
    return Known->IsTest
               ? convert(toCondition(Result), Result->getType(), false)
               : Result;
  }
  if (const std::optional<Value *> Result = emitLibraryCall(Made, From))
    return *Result;

  if (computesOnlyAType(Callee, Types)) {
    emitDiscarded(Made.Object);
    for (const Expr *Argument : Made.Arguments)
      emitDiscarded(Argument);
    return Made.Destination ? Made.Destination : allocate(Made.Node->getType());
  }

  const FunctionDecl *Definition = nullptr;
  const auto Unseen = [&](const llvm::Twine &Why) {
    noteGap("it calls '" + Callee.getNameAsString() + "', " + Why);
    return emitSummary(Made, {Op::Opaque}, Op::Unknown);
  };
  if (Callee.getBody(Definition)) {
    unsigned Running = 0;
    for (const Activation *Active = Current; Active; Active = Active->Caller)
      Running += Active->Info->Function == Definition;
    // In a template, the name may yet resolve to another overload.
    if (Running && Definition->isDependentContext())
      return emitSummary(Made, {Op::Opaque}, Op::Unknown);
    // The second call shows a barrier that only some threads recurse to.
    if (Running > 1)
      return Unseen("which is recursive");
    if (Steps > MaxSteps)
      return Unseen(llvm::formatv(
          "past the inlining budget of {0} syntax nodes", MaxSteps));
    if (Current->Info->Depth >= MaxCallDepth)
      return Unseen(llvm::formatv("more than {0} calls deep", MaxCallDepth));
    return emitInlined(Made, *Definition);
  }
  if (Callee.isTrivial() || Callee.isDefaulted())
    return emitSummary(Made, {Op::None}, Op::Unknown);
  if (Callee.isNoReturn())
    return emitBuiltin(Made, {{Op::Trap}});
  // The toolkit's device runtime; and in a template, what is not instantiated
  // yet.
  if (AST.getSourceManager().isInSystemHeader(Callee.getLocation()) &&
      !Callee.isTemplateInstantiation())
    return emitSummary(Made, {Op::Effect}, Op::Unknown);
  if (Current->Info->Function->isDependentContext() &&
      (Callee.getTemplateInstantiationPattern() || Callee.isImplicit() ||
       Callee.isTemplated()))
    return emitSummary(Made, {Op::Opaque}, Op::Unknown);
  if (Callee.isInvalidDecl())
    return Unseen("which has a compile error");
  Kernel.MissingBodies.push_back(Callee.getNameAsString());
  return Unseen("whose body is not in this translation unit");
}

Emitter::Value *Emitter::emitInlined(const Call &Made,
                                     const FunctionDecl &Definition) {
  Activation Callee;
  Callee.This = emitObject(Made);
  SmallVector<Value *, 8> Arguments;
  for (const auto [Index, Parameter] :
       llvm::enumerate(Definition.parameters())) {
    const QualType Type = Parameter->getType();
    const Expr *Argument =
        Index < Made.Arguments.size() ? Made.Arguments[Index] : nullptr;
    if (!Argument && Parameter->hasInit())
      Argument = Parameter->getInit();
    if (TypeLayout::isAggregate(Type)) {
      Arguments.push_back(allocate(Type));
      initialize({.Address = Arguments.back(), .Type = Type}, Argument);
    } else if (!Argument) {
      Arguments.push_back(unknown(Type));
    } else {
      Arguments.push_back(Type->isReferenceType()
                              ? emitAddress(Argument)
                              : emitScalarAs(Argument, Type));
    }
  }
  for (const Expr *Extra : Made.Arguments.drop_front(
           std::min(Arguments.size(), Made.Arguments.size())))
    emitDiscarded(Extra);

  const QualType Returned = Definition.getReturnType();
  if (TypeLayout::isAggregate(Returned))
    Callee.Result.Address =
        Made.Destination ? Made.Destination : allocate(Returned);
  // A helper that the kernel calls last ends where the kernel does.
  const auto *Caller =
      dyn_cast<CompoundStmt>(Current->Info->Function->getBody());
  const auto *Last =
      Caller ? dyn_cast_or_null<Expr>(Caller->body_back()) : nullptr;
  Callee.EndsKernel = Current->EndsKernel && Last && unwrap(Last) == Made.Node;
  Value *Result = emitBody(Callee, Made.Node, Definition, Arguments);
  if (Result && Returned->isReferenceType() && Made.Node->isTypeDependent())
    return load({.Address = Result,
                 .Type = Returned.getNonReferenceType(),
                 .Node = Made.Node});
  return Result;
}

/// With no CallNode, Definition is the root.
Emitter::Value *Emitter::emitBody(Activation &Callee, const Stmt *CallNode,
                                  const FunctionDecl &Definition,
                                  ArrayRef<Value *> Arguments) {
  Callee.Caller = Current;
  Callee.Info = &Kernel.Frames.emplace_back(
      Frame{Current ? Current->Info : nullptr, CallNode, &Definition,
            Current ? Current->Info->Depth + 1 : 0});
  Callee.Scan = &Unit.Scans.of(Definition);
  Callee.Result.Type = Definition.getReturnType();
  Callee.Damaged = Unit.Errors.damageTo(Definition);
  if (Callee.Damaged) {
    Kernel.HasErrors = true;
    const std::string Reason =
        (CallNode ? "'" + Definition.getNameAsString() + "'" : "it") +
        " has a compile error, " + Callee.Damaged->FirstError;
    Callee.Damaged->IsMisshapen ? abandon(Reason) : noteGap(Reason);
  }
  Unit.Inlined.insert(Definition.getCanonicalDecl());
  if (const FunctionDecl *Pattern =
          Definition.getTemplateInstantiationPattern())
    Unit.Inlined.insert(Pattern->getCanonicalDecl());

  const llvm::SaveAndRestore Active(Current, &Callee);
  const llvm::SaveAndRestore<Value *> Initialized(InitializedObject, nullptr);
  if (!CallNode && isa<CXXMethodDecl>(Definition))
    Callee.This = emitOp({Op::CallerValue}, Builder.getPtrTy(), {}, nullptr);
  for (const auto [Index, Parameter] : llvm::enumerate(Definition.parameters()))
    CallNode ? bind(*Parameter, Arguments[Index])
             : bindRootParameter(*Parameter);
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Definition))
    emitMemberInitializers(*Constructor);
  emitStmt(Definition.getBody());
  if (Callee.Return.Block)
    continueIn(Callee.Return.Block);
  if (Callee.Result.Type->isVoidType() ||
      TypeLayout::isAggregate(Callee.Result.Type))
    return nullptr;
  return load(Callee.Result);
}

void Emitter::emitMemberInitializers(const CXXConstructorDecl &Constructor) {
  const CXXRecordDecl &Class = *Constructor.getParent();
  for (const CXXCtorInitializer *Initializer : Constructor.inits()) {
    Place Target{.Address = Current->This};
    if (const IndirectFieldDecl *Nested = Initializer->getIndirectMember()) {
      for (const NamedDecl *Link : Nested->chain())
        Target.Address =
            offset(Target.Address, Types.offsetOf(*cast<FieldDecl>(Link)));
      Target.Type = Nested->getType();
    } else if (const FieldDecl *Field = Initializer->getMember()) {
      Target = {.Address = offset(Target.Address, Types.offsetOf(*Field)),
                .Type = Field->getType(),
                .IsBitField = Field->isBitField()};
    } else {
      Target.Type = Initializer->getTypeSourceInfo()->getType();
      if (Initializer->isBaseInitializer())
        Target.Address =
            offset(Target.Address,
                   Types.offsetOf(Class, Target.Type->getAsCXXRecordDecl()));
    }
    initialize(Target, Initializer->getInit());
  }
}

/// Hands the call's result to its caller, made scalar by scalar.
Emitter::Value *
Emitter::deliver(const Call &Made,
                 llvm::function_ref<Value *(llvm::Type *)> Make) {
  const QualType Type = Made.Node->getType();
  if (Type->isVoidType() || (!Made.Destination && Made.This))
    return nullptr;
  if (!TypeLayout::isAggregate(Type) &&
      (Made.Node->isPRValue() || Made.Node->isTypeDependent()))
    return Make(Types.scalar(Type));
  const Place Result{.Address =
                         Made.Destination ? Made.Destination : allocate(Type),
                     .Type = Type};
  fill(Result, Make);
  return Result.Address;
}

/// Stands in for a body: one operation on all the inputs. Whatever the callee
/// could write to then holds an operation of kind Outputs on that.
Emitter::Value *Emitter::emitSummary(const Call &Made, Operation What,
                                     Op Outputs) {
  SmallVector<Value *, 8> Inputs;
  SmallVector<Place, 2> Written;
  const auto AddObject = [&](const Place &Object, bool MayWrite, bool MayRead) {
    const bool IsOwn =
        Object.Value || (Object.Address && isLocal(Object.Address));
    if (!IsOwn && Outputs != Op::Pure)
      return Inputs.push_back(addressOf(Object));
    if (MayRead)
      loadLeaves(Object, Inputs);
    if (MayWrite)
      Written.push_back(Object);
  };
  const auto AddArgument = [&](const Expr *Argument, bool MayWrite,
                               bool MayRead) {
    const QualType Type = Argument->getType();
    if (Type.isNull() || Argument->hasPlaceholderType() ||
        (!Argument->isGLValue() && !TypeLayout::isAggregate(Type))) {
      Value *Scalar = emitScalar(Argument);
      if (Scalar->getType()->isPointerTy() && isLocal(Scalar) &&
          Type->isPointerType())
        AddObject({.Address = Scalar, .Type = Type->getPointeeType()}, MayWrite,
                  !MayWrite);
      else
        Inputs.push_back(Scalar);
    } else {
      AddObject(emitPlace(Argument), MayWrite, MayRead);
    }
  };
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Made.Callee);
  if (Made.Object)
    AddArgument(Made.Object, !Method || !Method->isConst(),
                !Method || Method->getOverloadedOperator() != OO_Equal);
  for (const auto [Index, Argument] : llvm::enumerate(Made.Arguments))
    AddArgument(Argument,
                !Made.Callee ||
                    (Index < Made.Callee->getNumParams() &&
                     isWritable(Made.Callee->getParamDecl(Index)->getType())),
                true);

  if (What.Kind == Op::Pure && Inputs.empty() &&
      !isa<CXXConstructExpr>(Made.Node))
    What.Kind = Op::Unknown;
  llvm::Type *Type = Types.scalar(Made.Node->getType());
  Value *Effect =
      What.Kind == Op::None ? nullptr : emitOp(What, Type, Inputs, Made.Node);
  const auto MakeOutput = [&](llvm::Type *Wanted) {
    if (Outputs == Op::Unknown)
      return unknown(Wanted);
    if (Outputs == What.Kind && Wanted == Type)
      return Effect;
    return emitOp({.Kind = Outputs, .Cost = 0}, Wanted,
                  Effect ? ArrayRef(Effect) : ArrayRef<Value *>(), Made.Node);
  };
  for (const Place &Object : Written)
    fill(Object, MakeOutput);
  return deliver(Made, MakeOutput);
}

} // namespace cudatidy
