#include "checks/CudaCheck.h"
#include "clang-tidy/ClangTidyModule.h"

namespace cudatidy {
namespace {

class CudaTidyModule : public clang::tidy::ClangTidyModule {
public:
  void
  addCheckFactories(clang::tidy::ClangTidyCheckFactories &Factories) override {
#define CUDA_CHECK(Class, Name, Kind, Summary)                                 \
  Factories.registerCheckFactory(Name, create##Class);
#include "checks/Checks.def"
  }
};

const clang::tidy::ClangTidyModuleRegistry::Add<CudaTidyModule>
    Registration("cuda-module", "Checks for CUDA's own bugs.");

} // namespace
} // namespace cudatidy
