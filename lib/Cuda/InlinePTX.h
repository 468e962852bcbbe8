#ifndef CUDA_TIDY_CUDA_INLINEPTX_H
#define CUDA_TIDY_CUDA_INLINEPTX_H

#include "Cuda/Builtins.h"
#include "llvm/ADT/SmallVector.h"

namespace cudatidy {

struct PTXOperand {
  /// The N of %N.
  std::optional<unsigned> Index;
  /// A literal, or the displacement in [%N + 8].
  std::optional<int64_t> Number;
  bool IsAddress = false;
};

struct PTXInstruction {
  /// Op::None is a plain move. Op::Pure computes the outputs from the inputs.
  Builtin Meaning;
  /// In the order written, with vectors flattened.
  llvm::SmallVector<PTXOperand, 5> Operands;
  /// Guarded by @p, or in a statement that has branches.
  bool IsConditional = false;
  /// Of a load or store: the bytes that it moves.
  unsigned Bytes = 0;
};

/// Splits the text of an asm statement into what its instructions mean.
/// Accepts any text; what it does not know is Op::Unknown or Op::Pure.
llvm::SmallVector<PTXInstruction, 2> parsePTX(llvm::StringRef Text);

} // namespace cudatidy

#endif
