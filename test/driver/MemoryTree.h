#ifndef CUDA_TIDY_TEST_DRIVER_MEMORYTREE_H
#define CUDA_TIDY_TEST_DRIVER_MEMORYTREE_H

#include "Driver/Commands/BuildCommand.h"
#include "Driver/Commands/ShellWords.h"
#include "gmock/gmock.h"

namespace cudatidy {

/// A test whose files are in memory.
class MemoryTree : public testing::Test {
protected:
  void SetUp() override { ASSERT_FALSE(FS.setCurrentWorkingDirectory("/")); }

  void write(const llvm::Twine &Path, llvm::StringRef Text = "") {
    ASSERT_TRUE(
        FS.addFile(Path, 0, llvm::MemoryBuffer::getMemBufferCopy(Text)));
  }

  BuildFlags flags(llvm::StringRef Line) {
    return llvm::cantFail(parseFlags(splitWords(Line), "/", FS));
  }

  llvm::vfs::InMemoryFileSystem FS;
};

using Texts = std::vector<std::string>;

inline Texts macrosOf(const BuildFlags &Flags) {
  Texts Found;
  for (const MacroFlag &Macro : Flags.Macros)
    Found.push_back((Macro.Undefines ? "!" : "") + Macro.Text);
  return Found;
}

inline Texts foldersOf(const BuildFlags &Flags) {
  Texts Found;
  for (const IncludeDirectory &Folder : Flags.Directories)
    Found.push_back(Folder.Path);
  return Found;
}

inline Texts filesOf(llvm::ArrayRef<BuildCommand> Commands) {
  Texts Found;
  for (const BuildCommand &Command : Commands)
    Found.push_back(Command.File);
  return Found;
}

} // namespace cudatidy

#endif
