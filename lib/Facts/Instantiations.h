#ifndef CUDA_TIDY_FACTS_INSTANTIATIONS_H
#define CUDA_TIDY_FACTS_INSTANTIATIONS_H

#include "llvm/ADT/ArrayRef.h"
#include <vector>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace cudatidy {

/// A few instantiations of one template, among which each parameter has each of
/// the values that it has among all.
std::vector<const clang::FunctionDecl *>
coveringInstantiations(llvm::ArrayRef<const clang::FunctionDecl *> All);

} // namespace cudatidy

#endif
