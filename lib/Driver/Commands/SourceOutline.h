#ifndef CUDA_TIDY_DRIVER_COMMANDS_SOURCEOUTLINE_H
#define CUDA_TIDY_DRIVER_COMMANDS_SOURCEOUTLINE_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cudatidy {

/// What a file shows without being preprocessed.
struct SourceOutline {
  struct Step {
    enum StepKind {
      Include,
      /// `#define` or `#undef` of Name.
      Macro,
      /// A run of anything else that a compiler acts on.
      Other
    } Kind;
    std::string Name;
    bool IsAngled = false;
    /// Under an `#if` other than the include guard.
    bool IsConditional = false;
    /// Inside braces, such as those of a namespace or of `extern "C"`.
    bool IsNested = false;
  };

  /// A `__global__` function with a body.
  struct Kernel {
    std::string Name;
    /// Byte offsets of `__global__`, of the name and of the opening brace.
    unsigned Begin = 0, NameOffset = 0, Body = 0;
  };

  /// Text that `#ifdef M`, `#if M`, `#if defined(M)` or `#if M == 1` guards.
  struct Switch {
    std::string Macro;
    unsigned Begin = 0, End = 0;
  };

  std::vector<Step> Steps;
  std::vector<Kernel> Kernels;
  /// The names of the `__device__` functions that have a body.
  std::vector<std::string> DeviceFunctions;
  /// In the order in which they open.
  std::vector<Switch> Switches;
  /// It mentions `__global__` outside comments, perhaps in a macro.
  bool MentionsKernel = false;
  /// It mentions `__device__` or `threadIdx`.
  bool MentionsDevice = false;
  bool HasLaunch = false;
  bool HasMain = false;
  bool HasIncludeGuard = false;
  /// It uses `__has_include`, so some of its headers are optional.
  bool ProbesHeaders = false;
  size_t Size = 0;
};

SourceOutline outlineOf(llvm::StringRef Source);

} // namespace cudatidy

#endif
