#include "Driver/OverriddenFiles.h"
#include "Driver/Commands/Paths.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy {
namespace {

class ListedFolder : public vfs::detail::DirIterImpl {
public:
  explicit ListedFolder(std::vector<vfs::directory_entry> Entries)
      : Entries(std::move(Entries)) {
    advance();
  }
  std::error_code increment() override {
    advance();
    return {};
  }

private:
  void advance() {
    CurrentEntry =
        Next < Entries.size() ? Entries[Next++] : vfs::directory_entry();
  }

  std::vector<vfs::directory_entry> Entries;
  size_t Next = 0;
};

class OverriddenFileSystem : public vfs::ProxyFileSystem {
public:
  explicit OverriddenFileSystem(const FileOverrides &Overrides)
      : ProxyFileSystem(vfs::getRealFileSystem()) {
    for (const auto &[Path, Text] : Overrides) {
      const std::string Real = resolve(Path);
      Overridden.insert(Real);
      if (Text)
        Memory.addFile(Real, 0, MemoryBuffer::getMemBufferCopy(*Text, Real));
    }
  }

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    const std::string Real = resolve(Path);
    ErrorOr<vfs::Status> Found = ownerOf(Real).status(Real);
    return Found ? vfs::Status::copyWithNewName(*Found, Path) : Found;
  }
  bool exists(const Twine &Path) override { return bool(status(Path)); }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    const std::string Real = resolve(Path);
    return vfs::File::getWithPath(ownerOf(Real).openFileForRead(Real), Path);
  }

  std::error_code getRealPath(const Twine &Path,
                              SmallVectorImpl<char> &Output) override {
    const std::string Real = resolve(Path);
    Output.assign(Real.begin(), Real.end());
    return {};
  }

  vfs::directory_iterator dir_begin(const Twine &Path,
                                    std::error_code &Error) override {
    const std::string Real = resolve(Path);
    std::vector<vfs::directory_entry> Entries;
    for (vfs::FileSystem *Layer :
         {&getUnderlyingFS(), (vfs::FileSystem *)&Memory})
      for (vfs::directory_iterator It = Layer->dir_begin(Real, Error), End;
           !Error && It != End; It.increment(Error))
        if (&ownerOf(It->path()) == Layer)
          Entries.emplace_back(
              absolutePath(sys::path::filename(It->path()), Path.str()),
              It->type());
    Error = status(Path).getError();
    return {std::make_shared<ListedFolder>(std::move(Entries))};
  }

private:
  /// The real path, also of a file that is not on the disk.
  std::string resolve(const Twine &Path) {
    SmallString<256> Real;
    if (!getUnderlyingFS().getRealPath(Path, Real))
      return std::string(Real);
    SmallString<256> Full(Path.str());
    std::ignore = makeAbsolute(Full);
    if (!sys::path::has_parent_path(Full))
      return std::string(Full);
    Real = resolve(sys::path::parent_path(Full));
    sys::path::append(Real, sys::path::filename(Full));
    sys::path::remove_dots(Real, /*remove_dot_dot=*/true);
    return std::string(Real);
  }

  vfs::FileSystem &ownerOf(StringRef Real) {
    if (Overridden.contains(Real) || !getUnderlyingFS().exists(Real))
      return Memory;
    return getUnderlyingFS();
  }

  StringSet<> Overridden;
  vfs::InMemoryFileSystem Memory;
};

} // namespace

IntrusiveRefCntPtr<vfs::FileSystem> diskWith(const FileOverrides &Overrides) {
  if (Overrides.empty())
    return vfs::getRealFileSystem();
  return makeIntrusiveRefCnt<OverriddenFileSystem>(Overrides);
}

} // namespace cudatidy
