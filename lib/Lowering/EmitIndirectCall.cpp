// Virtual calls and calls through pointers: any function of the unit that fits.

#include "Lowering/Emitter.h"

using namespace clang;

namespace cudatidy {
namespace {

bool overrides(const CXXMethodDecl &Method, const CXXMethodDecl &Base) {
  return declaresSameEntity(&Method, &Base) ||
         llvm::any_of(
             Method.getCanonicalDecl()->overridden_methods(),
             [&](const CXXMethodDecl *Each) { return overrides(*Each, Base); });
}

bool canBeTarget(const FunctionDecl &Candidate, const CallExpr &Node,
                 const FunctionDecl *Virtual) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Candidate);
  if (Candidate.isDependentContext())
    return false;
  if (Virtual)
    return Method && overrides(*Method, *cast<CXXMethodDecl>(Virtual));
  const QualType Pointee = Node.getCallee()->getType()->getPointeeType();
  return !Pointee.isNull() && !Candidate.isCXXInstanceMember() &&
         Candidate.isReferenced() &&
         Candidate.getASTContext().hasSameFunctionTypeIgnoringExceptionSpec(
             Candidate.getType(), Pointee);
}

} // namespace

/// Made.Callee is the virtual method, or null for a pointer.
Emitter::Value *Emitter::emitIndirectCall(const Call &Made) {
  constexpr size_t MaxTargets = 16;
  SmallVector<const FunctionDecl *, 4> Targets;
  llvm::copy_if(Unit.DeviceFunctions, std::back_inserter(Targets),
                [&](const FunctionDecl *Each) {
                  return canBeTarget(*Each, *cast<CallExpr>(Made.Node),
                                     Made.Callee);
                });
  if (Targets.empty() || Targets.size() > MaxTargets) {
    noteGap(Made.Callee ? "it makes a virtual call to '" +
                              Made.Callee->getNameAsString() + "'"
                        : "it calls through a function pointer");
    return emitSummary(Made, {Op::Opaque}, Op::Unknown);
  }
  BasicBlock *End = newBlock();
  for (const FunctionDecl *Target : Targets) {
    BasicBlock *Chosen = newBlock();
    BasicBlock *Next = Target == Targets.back() ? Chosen : newBlock();
    branchOn(Next == Chosen ? Builder.getTrue() : unknown(Builder.getInt1Ty()),
             Chosen, Next, Made.Node);
    continueIn(Chosen);
    Call Direct = Made;
    Direct.Callee = Target;
    // Where the derived object starts is not known.
    if (Made.Object) {
      emitDiscarded(Made.Object);
      Direct.Object = nullptr;
      Direct.This = unknown(Builder.getPtrTy());
    }
    emitCall(Direct);
    if (Next != Chosen) {
      branchOn(Builder.getTrue(), End, End, nullptr);
      continueIn(Next);
    }
  }
  continueIn(End);
  return deliver(Made, [&](llvm::Type *Type) { return unknown(Type); });
}

} // namespace cudatidy
