#ifndef CUDA_TIDY_REPORT_STOREDFORMAT_H
#define CUDA_TIDY_REPORT_STOREDFORMAT_H

#include "llvm/Support/Error.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"

namespace cudatidy {

/// A kind of JSON file that names its format and version.
struct StoredFormat {
  llvm::StringLiteral Name;
  int Version;
  /// What messages call such a file.
  llvm::StringLiteral Noun;

  using Decoder =
      llvm::function_ref<bool(const llvm::json::Value &, llvm::json::Path)>;

  /// Checks the format and version, then decodes. Errors name the file.
  llvm::Error read(llvm::MemoryBufferRef File, Decoder Decode) const;

  /// Writes each element of a list on a line of its own, for diff and grep.
  void write(const llvm::json::Object &Members, llvm::raw_ostream &Out) const;
};

/// Reads the file at \p Path and gives it to \p Parse.
template <typename T>
llvm::Expected<T> readFile(llvm::StringRef Path,
                           llvm::Expected<T> (*Parse)(llvm::MemoryBufferRef)) {
  auto File = llvm::MemoryBuffer::getFile(Path);
  if (!File)
    return llvm::createFileError(Path, File.getError());
  return Parse(**File);
}

} // namespace cudatidy

#endif
