#ifndef CUDA_TIDY_FACTS_ROOTS_H
#define CUDA_TIDY_FACTS_ROOTS_H

#include "llvm/ADT/ArrayRef.h"
#include <vector>

namespace clang {
class Decl;
class FunctionDecl;
} // namespace clang

namespace cudatidy {

/// The function definitions in the user's code, instantiations included, in
/// source order. A template itself is listed only if it has no instantiation.
struct UserFunctions {
  explicit UserFunctions(llvm::ArrayRef<clang::Decl *> TopLevel);

  std::vector<const clang::FunctionDecl *> Kernels;
  std::vector<const clang::FunctionDecl *> Device;
  std::vector<const clang::FunctionDecl *> Host;
};

} // namespace cudatidy

#endif
