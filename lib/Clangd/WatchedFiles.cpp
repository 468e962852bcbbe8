#include "Clangd/WatchedFiles.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cudatidy {

ErrorOr<std::unique_ptr<vfs::File>>
WatchedFiles::openFileForRead(const Twine &Path) {
  watch(Path);
  return ProxyFileSystem::openFileForRead(Path);
}

void WatchedFiles::watch(const Twine &Path) {
  Stamps.try_emplace(Path.str(), stampOf(Path));
}

bool WatchedFiles::haveChanged() {
  return any_of(Stamps, [&](const StringMapEntry<Stamp> &Entry) {
    return stampOf(Entry.first()) != Entry.second;
  });
}

WatchedFiles::Stamp WatchedFiles::stampOf(const Twine &Path) {
  const ErrorOr<vfs::Status> Status = status(Path);
  return Status ? Stamp(Status->getLastModificationTime(), Status->getSize())
                : Stamp();
}

} // namespace cudatidy
