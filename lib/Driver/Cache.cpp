#include "Driver/Cache.h"
#include "Report/PendingFile.h"
#include "Report/Printable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"
#include <fcntl.h>
#include <link.h>
#include <sys/stat.h>

using namespace llvm;

namespace cudatidy {
namespace {

/// llvm::pruneCache touches only files whose names start so.
constexpr StringLiteral EntryPrefix = "/llvmcache-";

std::string programIdentity() {
  std::vector<std::string> Parts;
  dl_iterate_phdr(
      [](dl_phdr_info *Loaded, size_t, void *Out) {
        const char *Path =
            *Loaded->dlpi_name ? Loaded->dlpi_name : "/proc/self/exe";
        sys::fs::file_status Status;
        if (!sys::fs::status(Path, Status))
          static_cast<std::vector<std::string> *>(Out)->push_back(
              utostr(Status.getSize()) + " " +
              itostr(
                  Status.getLastModificationTime().time_since_epoch().count()));
        return 0;
      },
      &Parts);
  for (const StringRef Variable : {"CPATH", "CPLUS_INCLUDE_PATH"})
    Parts.push_back(sys::Process::GetEnv(Variable).value_or(""));
  return digestOf(Parts);
}

} // namespace

std::string digestOf(ArrayRef<std::string> Parts) {
  const std::string Joined = join(Parts, StringRef("\0", 1));
  const XXH128_hash_t Hash = xxh3_128bits(arrayRefFromStringRef(Joined));
  return utohexstr(Hash.high64, true, 16) + utohexstr(Hash.low64, true, 16);
}

Cache::Cache(std::string Folder, uint64_t MaxBytes, vfs::FileSystem &FS,
             bool HasOverrides)
    : Folder(std::move(Folder)), MaxBytes(MaxBytes), HasOverrides(HasOverrides),
      Program(programIdentity()), Checker(FS) {}

Cache::~Cache() {
  if (BytesWritten == 0)
    return;
  CachePruningPolicy Policy;
  Policy.MaxSizeBytes = MaxBytes;
  Policy.Expiration = std::chrono::days(30);
  // Listing the folder would be most of the time of a run that wrote little.
  Policy.Interval =
      std::chrono::minutes(BytesWritten > MaxBytes / 1024 ? 0 : 10);
  pruneCache(Folder, Policy);
}

std::string Cache::pathOf(StringRef Key, bool Overridden) const {
  return (Folder + EntryPrefix +
          digestOf({Program, Key.str(), utostr(Overridden)}))
      .str();
}

std::optional<Product> Cache::find(StringRef Key) {
  if (!isEnabled())
    return std::nullopt;
  for (const bool Overridden : {HasOverrides, !HasOverrides}) {
    const std::string Path = pathOf(Key, Overridden);
    auto Bytes = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                       /*RequiresNullTerminator=*/false);
    std::optional<Product> Found =
        Bytes ? Product::read(std::move(*Bytes)) : std::nullopt;
    if (!Found)
      continue;
    const std::optional<Dependencies> Inputs =
        Dependencies::parse(Found->inputs());
    if (Inputs && Checker.stillHold(*Inputs)) {
      // Pruning goes by time of access, which many disks do not keep.
      utimensat(AT_FDCWD, Path.c_str(), nullptr, 0);
      return Found;
    }
  }
  return std::nullopt;
}

void Cache::keep(StringRef Key, const Product &Made) {
  write(Key, Made.bytes());
}

void Cache::write(StringRef Key, StringRef Bytes) {
  if (!isEnabled())
    return;
  if (BytesWritten == 0)
    std::ignore = sys::fs::create_directories(Folder, true, sys::fs::owner_all);
  BytesWritten += Bytes.size();
  Expected<PendingFile> File =
      PendingFile::prepare(pathOf(Key, HasOverrides), Bytes);
  Error Failure = File ? File->commit() : File.takeError();
  if (Failure && !std::exchange(HasWarned, true))
    errs() << "cuda-tidy: cannot write the cache, so the next run will be no "
              "faster: "
           << printable(toStringWithoutConsuming(Failure)) << '\n';
  consumeError(std::move(Failure));
}

std::string Cache::shareInputs(const Dependencies &Inputs) {
  std::string Bytes;
  raw_string_ostream Out(Bytes);
  Product::write(Out, nullptr, Inputs);
  std::string Name = digestOf({Bytes});
  if (!sharedInputsHold(Name))
    write(Name, Bytes);
  SharedInputs[Name] = true;
  return Name;
}

bool Cache::sharedInputsHold(StringRef Name) {
  const auto [Entry, IsNew] = SharedInputs.try_emplace(Name);
  if (IsNew)
    Entry->second = find(Name).has_value();
  return Entry->second;
}

} // namespace cudatidy
