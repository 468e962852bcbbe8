#include "Lowering/Lowering.h"
#include "Lowering/Emitter.h"
#include "Lowering/Normalize.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;

namespace cudatidy {

Lowering::Lowering(const clang::ASTContext &AST, BodyScans &Scans,
                   const CompileErrors &Errors,
                   ArrayRef<const clang::FunctionDecl *> DeviceFunctions)
    : AST(AST), Scans(Scans), Errors(Errors), DeviceFunctions(DeviceFunctions),
      Types(AST, IR), TagKind(IR.getMDKindID("site")) {
  IR.setDiscardValueNames(true);
}

Lowering::Callee Lowering::classify(const clang::FunctionDecl &Function) {
  const auto [Entry, IsNew] = Callees.try_emplace(&Function);
  if (IsNew)
    Entry->second = {findBuiltin(Function), libraryOf(Function)};
  return Entry->second;
}

const clang::APValue *Lowering::evaluate(const clang::Expr &Node) {
  const auto [Entry, IsNew] = Constants.try_emplace(&Node);
  if (clang::Expr::EvalResult Result; IsNew && !Node.isValueDependent() &&
                                      Node.EvaluateAsRValue(Result, AST) &&
                                      !Result.HasSideEffects)
    Entry->second = std::move(Result.Val);
  return Entry->second.hasValue() ? &Entry->second : nullptr;
}

MDNode *Lowering::tag(size_t Index) {
  while (Tags.size() <= Index)
    Tags.push_back(MDNode::get(IR, ConstantAsMetadata::get(ConstantInt::get(
                                       Type::getInt32Ty(IR), Tags.size()))));
  return Tags[Index];
}

void Lowering::indexSites(LoweredKernel &Kernel) const {
  for (Instruction &Inst : instructions(*Kernel.Function)) {
    const MDNode *Tag = Inst.getMetadata(TagKind);
    if (!Tag)
      continue;
    Site &Origin =
        Kernel.Sites[mdconst::extract<ConstantInt>(Tag->getOperand(0))
                         ->getZExtValue()];
    if (Origin.What.Kind == Op::GroupBarrier) {
      const auto *Size = dyn_cast<ConstantInt>(Inst.getOperand(0));
      Origin.What.Kind = Op::OtherBarrier;
      if (Size && Size->getZExtValue() <= WarpSize)
        Origin.What.Kind = Size->isZero() ? Op::BlockBarrier : Op::WarpBarrier;
      // A tile's mask is the library's business.
      Inst.setOperand(0, UndefValue::get(Inst.getOperand(0)->getType()));
    }
    Kernel.SiteOf[&Inst] = &Origin;
  }
}

std::unique_ptr<LoweredKernel> Lowering::lower(const clang::FunctionDecl &Root,
                                               const Launch &Start) {
  auto Kernel = std::make_unique<LoweredKernel>();
  Kernel->Root = &Root;
  Kernel->IsKernel = Root.hasAttr<clang::CUDAGlobalAttr>();
  Kernel->Module = std::make_unique<Module>("", IR);
  Function *Body = Emitter(*this, *Kernel, Start).emitRoot();
  if (!Body)
    return Kernel;
  // LLVM's passes assume valid IR, and this build of them has no assertions.
  if (verifyFunction(*Body)) {
    Kernel->Gap = "its control flow could not be modelled";
    return Kernel;
  }
  Kernel->Function = Body;
  normalize(*Kernel);
  indexSites(*Kernel);
  return Kernel;
}

} // namespace cudatidy
