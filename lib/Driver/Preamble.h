#ifndef CUDA_TIDY_DRIVER_PREAMBLE_H
#define CUDA_TIDY_DRIVER_PREAMBLE_H

#include "Driver/Product.h"
#include "Driver/SharableIncludes.h"
#include "Driver/Unit.h"

namespace cudatidy {

/// What a parse saw of the user's files, apart from their declarations.
struct IncludeLog {
  /// Real paths, and names as they were written.
  std::vector<std::string> Entered, Missing;
  /// The names that the search path was asked for.
  std::vector<std::string> Searched;
};

struct PreambleSummary {
  IncludeLog Includes;
  /// The user's top-level declarations, by their numbers in the file.
  std::vector<uint64_t> Declarations;
};

llvm::json::Value toJSON(const PreambleSummary &Summary);
bool fromJSON(const llvm::json::Value &Value, PreambleSummary &Summary,
              llvm::json::Path Path);

/// Where parses find preambles. It exists on no disk.
inline constexpr llvm::StringLiteral PreambleRoot = "/cuda-tidy-preambles";

/// A precompiled header that continues its parent. One with no parent holds
/// the prelude.
struct Preamble {
  Preamble *Parent = nullptr;
  /// Names the flags and all the headers, its ancestors' too.
  std::string Key;
  BuildFlags Flags;
  std::string Architecture;
  std::optional<Toolkit> Cuda;
  std::vector<SharedHeader> Headers;

  /// One that fails, as by an error in a header, is simply not used.
  enum { Planned, Building, Ready, Failed } State = Planned;
  /// The rest is set once it is ready.
  std::optional<Product> Built;
  PreambleSummary Summary;
  Dependencies Inputs;

  /// From the prelude to this one.
  std::vector<const Preamble *> chain() const;
  /// Where parses find it. Its children hold this path, so it is the same in
  /// every run.
  std::string virtualPath() const;
  /// The file that it is built from, and that file's text.
  std::string virtualSource() const { return virtualPath() + ".cu"; }
  std::string source() const;
};

} // namespace cudatidy

#endif
