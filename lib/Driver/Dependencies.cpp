#include "Driver/Dependencies.h"
#include "Driver/Commands/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cudatidy {
namespace {

using Question = Dependencies::Question;

uint64_t kindOf(const ErrorOr<vfs::Status> &Status) {
  return Status ? 1 + static_cast<uint64_t>(Status->getType()) : 0;
}

/// Findings name real paths, so where a link leads is part of the answer.
uint64_t contentsOf(vfs::FileSystem &FS, StringRef Path, StringRef Text) {
  return xxh3_64bits(Text) + 3 * xxh3_64bits(realPath(FS, Path));
}

uint64_t listingOf(vfs::FileSystem &FS, StringRef Path) {
  uint64_t Sum = 0;
  std::error_code Error;
  for (vfs::directory_iterator It = FS.dir_begin(Path, Error), End;
       !Error && It != End; It.increment(Error))
    Sum += xxh3_64bits(sys::path::filename(It->path()));
  return Sum;
}

ErrorOr<vfs::Status> timeless(ErrorOr<vfs::Status> Status) {
  if (!Status)
    return Status;
  return vfs::Status(Status->getName(), Status->getUniqueID(), {},
                     Status->getUser(), Status->getGroup(), Status->getSize(),
                     Status->getType(), Status->getPermissions());
}

class RecordedFile : public vfs::File {
public:
  RecordedFile(std::unique_ptr<vfs::File> Open, std::string Path,
               vfs::FileSystem &FS, Dependencies &Log)
      : Open(std::move(Open)), Path(std::move(Path)), FS(FS), Log(Log) {}

  ErrorOr<vfs::Status> status() override { return timeless(Open->status()); }
  std::error_code close() override { return Open->close(); }
  ErrorOr<std::unique_ptr<MemoryBuffer>>
  getBuffer(const Twine &Name, int64_t Size, bool Terminated, bool) override {
    // Copied, not mapped: the digest is then of the very bytes that are parsed.
    auto Buffer = Open->getBuffer(Name, Size, Terminated, /*IsVolatile=*/true);
    Log.add(Question::Contents, Path,
            Buffer ? contentsOf(FS, Path, (*Buffer)->getBuffer()) : 0);
    return Buffer;
  }

private:
  std::unique_ptr<vfs::File> Open;
  std::string Path;
  vfs::FileSystem &FS;
  Dependencies &Log;
};

class RecordingFileSystem : public vfs::ProxyFileSystem {
public:
  RecordingFileSystem(Dependencies &Log,
                      IntrusiveRefCntPtr<vfs::FileSystem> Base)
      : ProxyFileSystem(std::move(Base)), Log(Log) {}

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    const ErrorOr<vfs::Status> Status = ProxyFileSystem::status(Path);
    Log.add(Question::Kind, Path.str(), kindOf(Status));
    return timeless(Status);
  }
  bool exists(const Twine &Path) override { return bool(status(Path)); }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    if (const ErrorOr<vfs::Status> Status = status(Path); !Status)
      return Status.getError();
    auto Open = ProxyFileSystem::openFileForRead(Path);
    if (Open)
      return std::make_unique<RecordedFile>(std::move(*Open), Path.str(),
                                            getUnderlyingFS(), Log);
    Log.add(Question::Contents, Path.str(), 0);
    return Open;
  }

  vfs::directory_iterator dir_begin(const Twine &Path,
                                    std::error_code &Error) override {
    Log.add(Question::Listing, Path.str(),
            listingOf(getUnderlyingFS(), Path.str()));
    return ProxyFileSystem::dir_begin(Path, Error);
  }

private:
  Dependencies &Log;
};

std::string keyOf(Question Asked, StringRef Path) {
  return (Twine(static_cast<char>(Asked)) + Path).str();
}

} // namespace

void Dependencies::add(Question Asked, StringRef Path, uint64_t Answer) {
  const auto [Entry, IsNew] = Answers.try_emplace(keyOf(Asked, Path), Answer);
  // It changed during the parse, which no state of the disk will match.
  if (Entry->second != Answer)
    Entry->second = ~uint64_t(0);
}

void Dependencies::addAll(const Dependencies &Other) {
  for (const auto &[Key, Answer] : Other.Answers)
    add(Question(Key.front()), StringRef(Key).drop_front(), Answer);
}

void Dependencies::subtract(const Dependencies &Other) {
  std::erase_if(Answers, [&](const auto &Entry) {
    const auto Found = Other.Answers.find(Entry.first);
    return Found != Other.Answers.end() && Found->second == Entry.second;
  });
}

std::string Dependencies::serialise() const {
  std::string Text;
  for (const auto &[Key, Answer] : Answers)
    Text += utohexstr(Answer) + ' ' + Key + '\0';
  return Text;
}

std::optional<Dependencies> Dependencies::parse(StringRef Text) {
  Dependencies Parsed;
  while (!Text.empty()) {
    StringRef Line;
    std::tie(Line, Text) = Text.split('\0');
    uint64_t Answer = 0;
    if (Line.consumeInteger(16, Answer) || Line.size() < 2)
      return std::nullopt;
    Parsed.Answers.emplace_hint(Parsed.Answers.end(), Line.drop_front(),
                                Answer);
  }
  return Parsed;
}

IntrusiveRefCntPtr<vfs::FileSystem>
recordInto(Dependencies &Log, IntrusiveRefCntPtr<vfs::FileSystem> Base) {
  return makeIntrusiveRefCnt<RecordingFileSystem>(Log, std::move(Base));
}

uint64_t DependencyChecker::answer(Question Asked, StringRef Path) {
  const auto [Entry, IsNew] = Known.try_emplace(keyOf(Asked, Path), 0);
  if (!IsNew)
    return Entry->second;
  if (Asked == Question::Kind)
    Entry->second = kindOf(FS.status(Path));
  else if (Asked == Question::Listing)
    Entry->second = listingOf(FS, Path);
  else if (isFile(FS, Path))
    if (const auto Buffer = FS.getBufferForFile(Path))
      Entry->second = contentsOf(FS, Path, (*Buffer)->getBuffer());
  return Entry->second;
}

bool DependencyChecker::stillHold(const Dependencies &Recorded) {
  return all_of(Recorded.Answers, [&](const auto &Entry) {
    const StringRef Key = Entry.first;
    return answer(Question(Key.front()), Key.drop_front()) == Entry.second;
  });
}

} // namespace cudatidy
