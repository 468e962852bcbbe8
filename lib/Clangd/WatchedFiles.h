#ifndef CUDA_TIDY_CLANGD_WATCHEDFILES_H
#define CUDA_TIDY_CLANGD_WATCHEDFILES_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace cudatidy {

/// The disk, remembering which files were read from it. It compares times and
/// sizes, not contents, since it is asked after every keystroke.
class WatchedFiles : public llvm::vfs::ProxyFileSystem {
public:
  WatchedFiles() : ProxyFileSystem(llvm::vfs::getRealFileSystem()) {}

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;

  /// The file need not exist yet.
  void watch(const llvm::Twine &Path);
  bool haveChanged();

private:
  using Stamp = std::pair<llvm::sys::TimePoint<>, uint64_t>;
  Stamp stampOf(const llvm::Twine &Path);

  llvm::StringMap<Stamp> Stamps;
};

} // namespace cudatidy

#endif
