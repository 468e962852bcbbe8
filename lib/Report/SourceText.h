#ifndef CUDA_TIDY_REPORT_SOURCETEXT_H
#define CUDA_TIDY_REPORT_SOURCETEXT_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <utility>
#include <vector>

namespace cudatidy {

/// A source file's bytes, by line. A byte order mark is in no line, so columns
/// are the same with and without one; offsets count it.
class SourceText {
public:
  explicit SourceText(std::string Contents);

  /// Ends in a null character.
  llvm::StringRef bytes() const { return Bytes; }
  unsigned lineCount() const { return LineStarts.size(); }
  /// Without its line end. Lines count from 1.
  llvm::StringRef line(unsigned Number) const;
  unsigned offsetOf(unsigned Line, unsigned Column) const;
  std::pair<unsigned, unsigned> lineAndColumn(unsigned Offset) const;
  /// \p Text with its line ends changed to those in use at \p Offset.
  std::string withLineEndsAt(unsigned Offset, llvm::StringRef Text) const;

private:
  std::string Bytes;
  std::vector<unsigned> LineStarts;
};

} // namespace cudatidy

#endif
