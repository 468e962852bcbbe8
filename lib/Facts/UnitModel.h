#ifndef CUDA_TIDY_FACTS_UNITMODEL_H
#define CUDA_TIDY_FACTS_UNITMODEL_H

#include "Analysis/KernelModel.h"
#include "Facts/Roots.h"
#include "Facts/UnitOutcome.h"
#include "Lowering/Lowering.h"

namespace cudatidy {

/// Decides which functions of a translation unit are roots, and models each.
class UnitModel {
public:
  UnitModel(const clang::ASTContext &Context,
            llvm::ArrayRef<clang::Decl *> TopLevel, const CompileErrors &Errors)
      : Context(Context), Errors(Errors), Functions(TopLevel) {}

  /// Visits each kernel under each of its launches, and then each device
  /// function that none of them reached. The model is null if lowering failed.
  std::vector<RootCoverage> forEachRoot(
      llvm::function_ref<void(const LoweredKernel &, KernelModel *)> Visit);

  std::vector<const clang::FunctionDecl *> hostFunctionsWithoutErrors();

  /// Of a kernel with more, only some are visited.
  size_t MaxInstantiations = SIZE_MAX;

private:
  bool canBeFaultyAlone(const clang::FunctionDecl &Function, unsigned Depth);

  const clang::ASTContext &Context;
  const CompileErrors &Errors;
  UserFunctions Functions;
  BodyScans Scans;
  llvm::DenseMap<const clang::FunctionDecl *, bool> Notable;
};

} // namespace cudatidy

#endif
