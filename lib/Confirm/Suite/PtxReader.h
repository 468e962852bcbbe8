#ifndef CUDA_TIDY_CONFIRM_SUITE_PTXREADER_H
#define CUDA_TIDY_CONFIRM_SUITE_PTXREADER_H

#include "Confirm/Base/Files.h"
#include <vector>

namespace cudatidy::confirm {

struct SourceLine {
  Path File;
  unsigned Line = 0;
};

/// The views point into the module's text.
struct PtxInstruction {
  /// From the guard to the semicolon.
  std::string_view Text;
  /// Such as "%p1" or "!%p1"; empty if it always runs.
  std::string_view Guard;
  std::string_view Opcode;
  std::vector<std::string_view> Operands;
  /// Where it was written, then each call that it is inlined through.
  std::vector<SourceLine> Origin;
};

struct PtxFunction {
  std::string_view Name;
  bool IsKernel = false;
  /// Empty, and just after its opening brace.
  std::string_view Start;
  std::vector<PtxInstruction> Instructions;
};

/// The first string of a line, in which PTX and nvdisasm escape bytes in octal.
Path quotedPath(std::string_view Line);

/// The functions that a module defines, as `nvcc -lineinfo` writes them.
std::vector<PtxFunction> readPtx(std::string_view Module);

} // namespace cudatidy::confirm

#endif
