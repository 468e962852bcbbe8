#ifndef CUDA_TIDY_DRIVER_COMMANDS_SHELLWORDS_H
#define CUDA_TIDY_DRIVER_COMMANDS_SHELLWORDS_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cudatidy {

using ShellCommand = std::vector<std::string>;

/// Takes one line from \p Log, with those that backslashes join to it.
std::string takeLine(llvm::StringRef &Log);

/// The simple commands of a line of shell, with quotes resolved and without
/// redirections. Nothing is expanded or run; a substitution is left out. A
/// subshell's brackets come as commands of their own, `(` and `)`.
std::vector<ShellCommand> splitCommands(llvm::StringRef Line);

/// The words of a response file or of one command, where only quotes,
/// backslashes and white space are special.
std::vector<std::string> splitWords(llvm::StringRef Text);

inline llvm::StringRef withoutByteOrderMark(llvm::StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  return Text;
}

} // namespace cudatidy

#endif
