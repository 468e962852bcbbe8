#include "Driver/SystemDirectories.h"
#include "Driver/Commands/ClangCommand.h"
#include "Driver/Commands/Paths.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInvocation.h"

using namespace llvm;

namespace cudatidy {

/// Only Clang's driver knows which GCC's library it takes.
static std::vector<std::string> compilerDirectories() {
  std::vector<std::string> Found;
  if (const auto Invocation =
          clang::createInvocation({clangProgram().data(), "-xc++", "-"}))
    for (const auto &Entry : Invocation->getHeaderSearchOpts().UserEntries)
      Found.push_back(realPath(*vfs::getRealFileSystem(), Entry.Path));
  return Found;
}

std::vector<std::string> systemDirectories(const std::optional<Toolkit> &Cuda,
                                           vfs::FileSystem &FS) {
  static const std::vector<std::string> OfCompiler = compilerDirectories();
  std::vector<std::string> Found =
      Cuda ? Cuda->IncludeDirectories
           : std::vector{(CompatibilityRoot + "/builtin").str()};
  append_range(Found, OfCompiler);
  erase_if(Found, [&](StringRef Folder) { return !isFolder(FS, Folder); });
  return Found;
}

} // namespace cudatidy
