#include "Clangd/HeaderFolder.h"
#include "Driver/Commands/CompatibilityFiles.h"
#include "Driver/Commands/Paths.h"
#include "Report/PendingFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cudatidy {
namespace {

/// These go around the prelude. A `-D` would apply again after the preamble.
constexpr EmbeddedHeader StartOfRenaming = {
    "renamed-names.h", "#define texture __cuda_tidy_texture\n"
                       "#define surface __cuda_tidy_surface\n"};
constexpr EmbeddedHeader EndOfRenaming = {"freed-names.h",
                                          "#undef texture\n#undef surface\n"};

/// Leaves a good copy alone: a new time would make other servers parse again.
Error install(const EmbeddedHeader &Header, StringRef Folder) {
  const std::string File = absolutePath(Header.Path, Folder);
  if (const auto Old = MemoryBuffer::getFile(File);
      Old && (*Old)->getBuffer() == Header.Text)
    return Error::success();
  if (const std::error_code Cause =
          sys::fs::create_directories(sys::path::parent_path(File)))
    return createFileError(File, Cause);
  Expected<PendingFile> New = PendingFile::prepare(File, Header.Text);
  return New ? New->commit() : New.takeError();
}

} // namespace

HeaderFolder::HeaderFolder() : Path(CompatibilityRoot) {
  SmallString<128> Folder;
  if (!sys::path::cache_directory(Folder))
    return;
  std::vector<EmbeddedHeader> Headers = compatibilityHeaders();
  Headers.push_back(StartOfRenaming);
  Headers.push_back(EndOfRenaming);
  std::string All;
  for (const EmbeddedHeader &Header : Headers)
    All += (Header.Path + Header.Text).str();
  sys::path::append(Folder, "cuda-clangd", utohexstr(xxh3_64bits(All)),
                    CompatibilityRoot);
  for (const EmbeddedHeader &Header : Headers)
    if (errorToBool(install(Header, Folder)))
      return;
  Path = Folder.str();
}

void HeaderFolder::freeRemovedNames(BuildFlags &Flags) const {
  if (Path == CompatibilityRoot)
    return;
  Flags.Options.insert(Flags.Options.end(),
                       {"-include", absolutePath(StartOfRenaming.Path, Path)});
  Flags.ForcedIncludes.insert(Flags.ForcedIncludes.begin(),
                              absolutePath(EndOfRenaming.Path, Path));
}

} // namespace cudatidy
