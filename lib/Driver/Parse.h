#ifndef CUDA_TIDY_DRIVER_PARSE_H
#define CUDA_TIDY_DRIVER_PARSE_H

#include "Driver/Preamble.h"
#include "Driver/Unit.h"
#include "clang/Frontend/CompilerInstance.h"

// What the parse of a preamble and the parse of a unit have in common.
namespace cudatidy {

struct ParseRequest {
  std::string File;
  /// Clang's command, less the file.
  std::vector<std::string> Command;
  /// What has been parsed already, if anything.
  const Preamble *Base = nullptr;
  /// The preamble whose source File is, if it is one.
  const Preamble *Building = nullptr;
  bool SkipsBodies = true;
  /// See Unit.
  NamePlaces Respelled;
};

class Parse {
public:
  Parse(ParseRequest Request,
        llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk);

  /// Null if Clang's driver rejects the command; \p Diagnostics hears why.
  clang::CompilerInstance *prepare(clang::DiagnosticConsumer &Diagnostics);

  using ConsumerMaker =
      llvm::function_ref<std::unique_ptr<clang::ASTConsumer>()>;
  /// Parses the file, going on past any missing header.
  void run(clang::TranslationUnitKind Kind, ConsumerMaker MakeConsumer);

  /// The user's top-level declarations that are not in a preamble.
  std::vector<clang::Decl *> ownDeclarations() const;
  /// Those of the preambles and then those.
  std::vector<clang::Decl *> allDeclarations() const;

  const IncludeLog &includes() const { return Includes; }
  /// The files that were read or missed, less those that Base depends on.
  Dependencies inputs();
  llvm::vfs::FileSystem &files() { return *Files; }

private:
  class Action;

  void usePreamble(clang::CompilerInvocation &Invocation) const;

  ParseRequest Request;
  Dependencies Inputs;
  IncludeLog Includes;
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files;
  /// Never freed: the worker ends instead, which is faster.
  clang::CompilerInstance *Compiler = nullptr;
};

} // namespace cudatidy

#endif
