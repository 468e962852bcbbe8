#include "Driver/Commands/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy {

std::string absolutePath(StringRef Path, StringRef Directory) {
  SmallString<256> Result(sys::path::is_absolute(Path) ? "" : Directory);
  sys::path::append(Result, Path);
  sys::path::remove_dots(Result);
  return std::string(Result);
}

std::string realPath(vfs::FileSystem &FS, const Twine &Path) {
  SmallString<256> Result;
  if (FS.getRealPath(Path, Result)) {
    Result = Path.str();
    std::ignore = FS.makeAbsolute(Result);
    sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
  }
  return std::string(Result);
}

bool isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder) &&
         (Path.empty() || Path.front() == '/' || Folder.ends_with("/"));
}

bool isFile(vfs::FileSystem &FS, const Twine &Path) {
  const ErrorOr<vfs::Status> Status = FS.status(Path);
  return Status && Status->isRegularFile();
}

bool isFolder(vfs::FileSystem &FS, const Twine &Path) {
  const ErrorOr<vfs::Status> Status = FS.status(Path);
  return Status && Status->isDirectory();
}

std::pair<size_t, int> nearness(StringRef Path, StringRef Origin) {
  // Letters are compared, so that `blur-cuda` is near `blur-omp`.
  const size_t Shared = mismatch(Path, Origin).first - Path.begin();
  return {Shared, -static_cast<int>(Path.count('/'))};
}

} // namespace cudatidy
