#ifndef CUDA_TIDY_REPORT_RESULTS_H
#define CUDA_TIDY_REPORT_RESULTS_H

#include "llvm/Support/JSON.h"
#include <optional>
#include <string>
#include <vector>

namespace cudatidy {

/// A place in a source file. Lines and byte columns count from 1. A byte order
/// mark takes no column.
struct Position {
  /// Absolute and real, as the audit returns it.
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;

  bool operator==(const Position &) const = default;
};

struct Edit {
  std::string File;
  /// In bytes of the file as it is saved.
  unsigned Offset = 0;
  unsigned Length = 0;
  std::string Text;
  /// The same range as lines and byte columns. Filled in by buildReport.
  unsigned Line = 0, Column = 0, EndLine = 0, EndColumn = 0;
};

struct Note {
  Position Where;
  std::string Message;
  /// A suggestion that is not always safe.
  std::vector<Edit> Fix;
};

/// What identifies a finding whatever its line and layout.
struct Anchor {
  /// The enclosing function and the statement, for people to read.
  std::string Function;
  std::string Code;
  /// Of those two, the spot in the statement, and a fault's direct cause.
  std::string Hash;
  /// A hash of the statements on either side, which only breaks ties.
  std::string Context;
};

struct Finding {
  std::string Check;
  Position Where;
  std::string Message;
  std::vector<Note> Notes;
  /// Always safe to apply.
  std::vector<Edit> Fix;
  /// The kernel or function in which it was found.
  std::string Kernel;
  /// What the check expects of the hardware; see docs/predictions.md.
  llvm::json::Object Prediction;
  /// Set by WarningsAsErrors.
  bool IsError = false;
  /// Filled in by buildReport.
  Anchor Identity;
};

enum class Coverage { Analysed, Partial, Lost };

struct KernelResult {
  std::string Name;
  Position Where;
  /// False for a device function that no kernel of the unit calls.
  bool IsKernel = true;
  Coverage State = Coverage::Analysed;
  /// Why it is not fully analysed, and what would mend it.
  std::string Reason;
  std::string Remedy;
};

/// One translation unit at one architecture.
struct FileResult {
  std::string File;
  std::string Architecture;
  Coverage State = Coverage::Analysed;
  std::string Reason;
  std::string Remedy;
  std::vector<KernelResult> Kernels;
};

struct Shard {
  /// From 1 to Count.
  unsigned Index = 1;
  unsigned Count = 1;
};

/// Everything that one run found, and everything that it could not see.
struct Results {
  std::vector<Finding> Findings;
  std::vector<FileResult> Files;
  /// Facts about the whole run for the summary, such as a missing toolkit.
  std::vector<std::string> Remarks;
  std::optional<Shard> Part;
};

} // namespace cudatidy

#endif
