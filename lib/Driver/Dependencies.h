#ifndef CUDA_TIDY_DRIVER_DEPENDENCIES_H
#define CUDA_TIDY_DRIVER_DEPENDENCIES_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>
#include <optional>
#include <string>

namespace cudatidy {

/// Every question that a parse asked the file system, with a digest of the
/// answer. A header that was looked for and not found is one of them, so a new
/// header that shadows an old one changes an answer.
class Dependencies {
public:
  enum class Question : char { Kind = 'k', Contents = 'c', Listing = 'l' };

  void add(Question Asked, llvm::StringRef Path, uint64_t Answer);
  void addAll(const Dependencies &Other);
  /// Forgets what \p Other has too.
  void subtract(const Dependencies &Other);

  std::string serialise() const;
  static std::optional<Dependencies> parse(llvm::StringRef Text);

private:
  friend class DependencyChecker;
  /// By the question's letter followed by the path.
  std::map<std::string, uint64_t, std::less<>> Answers;
};

/// \p Base, noting into \p Log all that is asked of it. Hides times of change,
/// so that nothing can depend on them.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
recordInto(Dependencies &Log,
           llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Base);

/// Asks the same questions again, each once.
class DependencyChecker {
public:
  explicit DependencyChecker(llvm::vfs::FileSystem &FS) : FS(FS) {}

  bool stillHold(const Dependencies &Recorded);
  uint64_t answer(Dependencies::Question Asked, llvm::StringRef Path);

private:
  llvm::vfs::FileSystem &FS;
  llvm::StringMap<uint64_t> Known;
};

} // namespace cudatidy

#endif
