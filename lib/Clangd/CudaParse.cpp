// A Clang plugin, which takes part in each of clangd's parses of a CUDA file.

#include "Clangd/DiagnosticFilter.h"
#include "Cuda/Builtins.h"
#include "Facts/UnitOutcome.h"
#include "clang/AST/Attr.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"

using namespace llvm;
using namespace clang;

namespace cudatidy {
namespace {

class CudaConsumer : public SemaConsumer {
public:
  CudaConsumer(const DiagnosticFilter &Filter, bool IsPreamble)
      : Filter(Filter), IsPreamble(IsPreamble) {}

  void InitializeSema(Sema &Given) override { Semantics = &Given; }

  /// clangd skips the bodies in headers, which would hide a helper's barrier.
  bool shouldSkipFunctionBody(Decl *Declared) override {
    return !IsPreamble || !needsBody(*Declared);
  }

  /// These become errors about a `__host__ __device__` function that calls one
  /// side, which nvcc accepts.
  bool HandleTopLevelDecl(DeclGroupRef) override {
    Semantics->DeviceDeferredDiags.clear();
    return true;
  }

  /// These come from the preamble, some of them before Sema does.
  void HandleInterestingDecl(DeclGroupRef) override {}

  void HandleTranslationUnit(ASTContext &Context) override {
    // Each costs about a millisecond at every edit.
    constexpr size_t MaxInstantiations = 32;
    if (!IsPreamble)
      return limitInstantiations(Context, MaxInstantiations);
    // Each edit would load all these functions to look for the same errors.
    Semantics->DeclsToCheckForDeferredDiags.clear();
    // The checks never hear of a preamble's errors, and would trust a body from
    // which a statement was dropped.
    for (FunctionDecl *Function : Filter.damagedFunctions())
      if (Function->doesThisDeclarationHaveABody() &&
          !Function->isConstexpr()) {
        Function->setBody(nullptr);
        Function->setHasSkippedBody();
      }
  }

private:
  const DiagnosticFilter &Filter;
  bool IsPreamble;
  Sema *Semantics = nullptr;
};

class CudaParse : public PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const CompilerInstance &Compiler,
                 const std::vector<std::string> &) override {
    return Compiler.getLangOpts().CUDA;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    // After a fatal error, such as a missing header, nothing is instantiated.
    Compiler.getDiagnostics().setFatalsAsError(true);
    return std::make_unique<CudaConsumer>(
        DiagnosticFilter::install(Compiler),
        Compiler.getPreprocessorOpts().GeneratePreamble);
  }
};

const FrontendPluginRegistry::Add<CudaParse>
    Registration("cuda-clangd", "Parses CUDA as cuda-tidy does");

} // namespace
} // namespace cudatidy
