#ifndef CUDA_TIDY_DRIVER_PREAMBLESTORE_H
#define CUDA_TIDY_DRIVER_PREAMBLESTORE_H

#include "Driver/Cache.h"
#include "Driver/Preamble.h"
#include <deque>

namespace cudatidy {

/// Decides which preambles are worth their cost, and holds them for a run.
class PreambleStore {
public:
  PreambleStore(Cache &Kept, llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> FS)
      : Kept(Kept), FS(std::move(FS)) {}

  struct Client {
    const Unit *Work;
    SharableIncludes Includes;
  };

  /// The preamble that each client should wait for, or null.
  std::vector<Preamble *> plan(llvm::ArrayRef<Client> Clients);

  /// A planned preamble whose parent is ready, now marked as being built.
  Preamble *takeBuildable();
  /// With no product, or an empty one, it has failed.
  void finish(Preamble &Done, std::optional<Product> Built);

  struct Choice {
    const Preamble *Base = nullptr;
    /// What a result that rests on it depends on; see Cache::shareInputs.
    std::vector<std::string> SharedInputs;
  };

  /// \p Wanted, or its nearest ancestor that is ready and that no header in the
  /// folders of \p Flags would have changed.
  Choice choose(const Preamble *Wanted, const BuildFlags &Flags);

private:
  struct Candidate;
  class Planner;

  static std::string cacheKey(llvm::StringRef Key, const Preamble *Parent);
  static bool adopt(Preamble &One, std::optional<Product> Built);
  Preamble *restore(const Candidate &Wanted, Preamble *Parent);
  std::optional<std::vector<std::string>> inputsUnder(const Preamble &Link,
                                                      const BuildFlags &Flags);

  Cache &Kept;
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> FS;
  std::deque<Preamble> Preambles;
  std::map<std::pair<const Preamble *, std::vector<IncludeDirectory>>,
           std::optional<std::vector<std::string>>>
      CheckedFolders;
  std::map<const Preamble *, std::string> SharedInputs;
};

} // namespace cudatidy

#endif
