#ifndef CUDA_TIDY_REPORT_STATEMENTS_H
#define CUDA_TIDY_REPORT_STATEMENTS_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cudatidy {

/// A file cut into statements by its tokens alone, so that the result does not
/// depend on layout, comments, optional braces or compiler flags. The head of
/// an `if` or a loop is a statement of its own, and so is a directive.
class Statements {
public:
  /// \p Source must be followed by a null character.
  explicit Statements(llvm::StringRef Source);

  struct Spot {
    llvm::StringRef Function;
    /// With a space only between words.
    llvm::StringRef Code;
    /// Where in Code the offset falls.
    unsigned Index = 0;
    /// The neighbours in the same function.
    llvm::StringRef Before, After;
  };

  Spot at(unsigned Offset) const;

private:
  class Splitter;

  struct Statement {
    std::string Function, Code;
  };
  struct Token {
    unsigned Offset, StatementIndex, Index;
  };

  std::vector<Statement> List;
  std::vector<Token> Tokens;
};

} // namespace cudatidy

#endif
