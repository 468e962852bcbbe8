#ifndef CUDA_TIDY_FACTS_MODELPRINTER_H
#define CUDA_TIDY_FACTS_MODELPRINTER_H

#include "Facts/Describer.h"

namespace cudatidy {

/// One line for each variable, condition, access and barrier of the user's
/// code: how it varies, and its index form. See docs/model.md.
void printKernel(Describer &Source, llvm::raw_ostream &Out);

} // namespace cudatidy

#endif
