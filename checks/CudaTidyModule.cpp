#include "clang-tidy/ClangTidyModule.h"

namespace cudatidy {
namespace {
class CudaTidyModule : public clang::tidy::ClangTidyModule {
public:
  void addCheckFactories(clang::tidy::ClangTidyCheckFactories &) override {}
};
const clang::tidy::ClangTidyModuleRegistry::Add<CudaTidyModule>
    Registration("cuda-module", "Checks for CUDA's own bugs.");
} // namespace
} // namespace cudatidy
