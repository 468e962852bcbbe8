#include "Driver/Commands/CompatibilityFiles.h"
#include "Driver/Commands/AsmSpelling.h"
#include "Driver/Commands/LaunchBrackets.h"
#include "Driver/Commands/Paths.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy {
namespace {

constexpr EmbeddedHeader Headers[] = {
#include "CompatibilityHeaders.inc"
};

class RewrittenFile : public vfs::File {
public:
  explicit RewrittenFile(std::unique_ptr<vfs::File> Saved)
      : Saved(std::move(Saved)) {}

  ErrorOr<vfs::Status> status() override { return Saved->status(); }
  ErrorOr<std::string> getName() override { return Saved->getName(); }
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name,
                                                   int64_t Size,
                                                   bool Terminated,
                                                   bool IsVolatile) override {
    auto Buffer = Saved->getBuffer(Name, Size, Terminated, IsVolatile);
    // Clang asks for a terminator for source text, and not for its own files.
    if (Buffer && Terminated)
      if (auto Respelled = inClangsDialect((*Buffer)->getBuffer()))
        return MemoryBuffer::getMemBufferCopy(*Respelled, Name);
    return Buffer;
  }
  std::error_code close() override { return Saved->close(); }

private:
  std::unique_ptr<vfs::File> Saved;
};

class CompatibilityFileSystem : public vfs::ProxyFileSystem {
public:
  explicit CompatibilityFileSystem(IntrusiveRefCntPtr<vfs::FileSystem> Base)
      : ProxyFileSystem(std::move(Base)) {
    for (const EmbeddedHeader &Header : Headers) {
      const std::string Path = absolutePath(Header.Path, CompatibilityRoot);
      Embedded.addFile(Path, 0, MemoryBuffer::getMemBuffer(Header.Text, Path));
    }
  }

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    return ownerOf(Path).status(Path);
  }
  bool exists(const Twine &Path) override { return ownerOf(Path).exists(Path); }
  vfs::directory_iterator dir_begin(const Twine &Path,
                                    std::error_code &Error) override {
    return ownerOf(Path).dir_begin(Path, Error);
  }
  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    auto File = ownerOf(Path).openFileForRead(Path);
    if (!File)
      return File;
    return std::make_unique<RewrittenFile>(std::move(*File));
  }

private:
  vfs::FileSystem &ownerOf(const Twine &Path) {
    SmallString<256> Storage;
    if (isWithin(Path.toStringRef(Storage), CompatibilityRoot))
      return Embedded;
    return getUnderlyingFS();
  }

  vfs::InMemoryFileSystem Embedded;
};

} // namespace

std::optional<std::string> inClangsDialect(StringRef Source) {
  const std::optional<std::string> Joined = joinLaunchBrackets(Source);
  std::optional<std::string> Mended =
      respellAsm(Joined ? StringRef(*Joined) : Source);
  return Mended ? Mended : Joined;
}

ArrayRef<EmbeddedHeader> compatibilityHeaders() { return Headers; }

IntrusiveRefCntPtr<vfs::FileSystem>
withCompatibilityFiles(IntrusiveRefCntPtr<vfs::FileSystem> Base) {
  return makeIntrusiveRefCnt<CompatibilityFileSystem>(std::move(Base));
}

} // namespace cudatidy
