#ifndef CUDA_TIDY_FACTS_HOSTTIMING_H
#define CUDA_TIDY_FACTS_HOSTTIMING_H

#include "Facts/Facts.h"

namespace clang {
class FunctionDecl;
} // namespace clang

namespace cudatidy {

/// Finds host clock reads around a launch that nothing waits for.
void findTimingFacts(llvm::ArrayRef<const clang::FunctionDecl *> HostFunctions,
                     Facts &Into);

} // namespace cudatidy

#endif
