#ifndef CUDA_TIDY_DRIVER_COMMANDS_INCLUDEGRAPH_H
#define CUDA_TIDY_DRIVER_COMMANDS_INCLUDEGRAPH_H

#include "Driver/Commands/BuildCommand.h"
#include "Driver/Commands/SourceOutline.h"
#include "llvm/ADT/StringMap.h"
#include <map>
#include <set>

namespace cudatidy {

/// Follows `#include` lines through a project without preprocessing, so into
/// every branch. Remembers each file as first seen; use it from one thread.
class IncludeGraph {
public:
  IncludeGraph(llvm::vfs::FileSystem &FS,
               std::vector<std::string> SystemDirectories)
      : FS(FS), SystemDirectories(std::move(SystemDirectories)) {}

  struct Target {
    enum TargetKind { Missing, System, User } Kind = Missing;
    /// The real path of a user's file.
    llvm::StringRef Path;
  };

  /// The user's files that one file brings in, itself included.
  struct Closure {
    struct Reach {
      /// Some chain of includes leads there with no `#if` on the way.
      bool IsCertain = false;
      unsigned Inclusions = 0;
    };
    std::map<llvm::StringRef, Reach> Files;
    /// Less those that `__has_include` may be guarding.
    std::set<std::string> MissingHeaders;
    /// It always includes a header of HIP, so it is written for other hardware.
    bool IsHip = false;
  };

  const SourceOutline &outline(llvm::StringRef File);

  Target resolve(const SourceOutline::Step &Include, llvm::StringRef Includer,
                 const BuildFlags &Flags);

  Closure closureOf(llvm::StringRef File, const BuildFlags &Flags);

  /// Adds to \p Flags the folders under \p Root that hold the headers which
  /// \p File would otherwise miss. Of several, takes the nearest to \p File.
  void inferDirectories(llvm::StringRef File, llvm::StringRef Root,
                        BuildFlags &Flags);

private:
  /// The real path of the file, or empty.
  llvm::StringRef lookUp(llvm::StringRef Folder, llvm::StringRef Name);
  std::optional<std::string> folderThatHolds(llvm::StringRef Header,
                                             llvm::StringRef Near,
                                             llvm::StringRef Root);
  template <typename OnMissing>
  Closure walk(llvm::StringRef File, const BuildFlags &Flags, OnMissing Mend);

  llvm::vfs::FileSystem &FS;
  std::vector<std::string> SystemDirectories;
  llvm::StringMap<SourceOutline> Outlines;
  llvm::StringMap<std::string> RealPaths;
  /// For each root, its files by their last component.
  llvm::StringMap<llvm::StringMap<std::vector<std::string>>> Indexes;
};

} // namespace cudatidy

#endif
