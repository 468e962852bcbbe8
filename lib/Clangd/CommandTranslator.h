#ifndef CUDA_TIDY_CLANGD_COMMANDTRANSLATOR_H
#define CUDA_TIDY_CLANGD_COMMANDTRANSLATOR_H

#include "Clangd/HeaderFolder.h"
#include "Clangd/ProjectCommands.h"
#include "Driver/Commands/Toolkit.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/ADT/FunctionExtras.h"
#include <mutex>

namespace cudatidy {

/// Replaces the command that clangd chose for a CUDA file with the one that an
/// audit would use. Other files keep theirs. Safe to call from any thread.
class CommandTranslator {
public:
  /// clangd's own last step, which applies the edits of `.clangd`.
  using Adjuster = llvm::unique_function<void(clang::tooling::CompileCommand &,
                                              llvm::StringRef) const>;
  /// The folder in which clangd found its database for a file.
  using RootFinder =
      llvm::unique_function<std::optional<std::string>(llvm::StringRef) const>;

  CommandTranslator(Adjuster Adjust, RootFinder FindRoot)
      : Adjust(std::move(Adjust)), FindRoot(std::move(FindRoot)) {}

  void translate(clang::tooling::CompileCommand &Command, llvm::StringRef File);

private:
  struct EditorFlags;

  EditorFlags editorFlags(llvm::StringRef Directory,
                          llvm::StringRef File) const;
  std::string databaseFor(llvm::StringRef File, llvm::StringRef Real) const;
  std::optional<AuditedAs> asCuda(const clang::tooling::CompileCommand &Given,
                                  llvm::StringRef File, bool IsDeclaredCuda);
  void rewriteForDevice(clang::tooling::CompileCommand &Command,
                        llvm::StringRef File, const AuditedAs &Audited,
                        const EditorFlags &Editor);

  Adjuster Adjust;
  RootFinder FindRoot;
  std::mutex Lock;
  ProjectCommands Project;
  /// Written when the first CUDA file needs it.
  std::optional<HeaderFolder> Headers;
  llvm::StringMap<std::optional<Toolkit>> Toolkits;
};

} // namespace cudatidy

#endif
