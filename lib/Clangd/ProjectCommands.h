#ifndef CUDA_TIDY_CLANGD_PROJECTCOMMANDS_H
#define CUDA_TIDY_CLANGD_PROJECTCOMMANDS_H

#include "Clangd/WatchedFiles.h"
#include "Driver/Commands/BuildCommand.h"

namespace cudatidy {

/// How an audit would parse one file.
struct AuditedAs {
  /// Its own command, or that of a source which includes it.
  BuildCommand Command;
  /// The database compiles it as CUDA.
  bool IsBuilt = false;
  /// It has kernels or launches, or is device code that a CUDA source includes.
  bool LooksLikeCuda = false;
  /// It or one of its headers declares a `texture<>` or a `surface<>`.
  bool UsesTextureReferences = false;
  /// ExtraArgsBefore and ExtraArgs of its `.clang-tidy`.
  BuildFlags Before, After;
};

/// Asks the driver about files, and keeps each answer until something that it
/// came from changes on disk. Use it from one thread at a time.
class ProjectCommands {
public:
  /// \p File is a real path. \p Database is empty if there is none.
  const AuditedAs &of(llvm::StringRef File, llvm::StringRef Database);

private:
  struct Build {
    std::unique_ptr<WatchedFiles> Inputs;
    /// Differs from that of every earlier reading of any database.
    unsigned Reading = 0;
    llvm::StringMap<BuildCommand> Commands;
  };
  struct Answer {
    std::unique_ptr<WatchedFiles> Inputs;
    unsigned Reading = 0;
    AuditedAs Audited;
  };

  const Build &build(llvm::StringRef Database);

  llvm::StringMap<Build> Builds;
  llvm::StringMap<Answer> Answers;
  unsigned Readings = 0;
};

} // namespace cudatidy

#endif
