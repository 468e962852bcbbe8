#include "Report/PendingFile.h"
#include "Report/Project.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
namespace fs = sys::fs;

namespace cudatidy {

PendingFile::~PendingFile() {
  if (!Temporary.empty())
    std::ignore = fs::remove(Temporary);
}

Expected<PendingFile> PendingFile::prepare(StringRef Path, StringRef Contents) {
  std::string Target = realPath(Path);
  fs::file_status Old;
  bool Exists = !fs::status(Target, Old);
  if (Exists &&
      (!fs::is_regular_file(Old) || !(Old.permissions() & fs::all_write)))
    return createFileError(Path, createStringError("not a writable file"));
  // LLVM's TempFile would replace a % in the path with a random digit.
  std::string Temporary =
      Target + "." + utohexstr(sys::Process::GetRandomNumber()) + ".tmp";
  int FD = -1;
  if (std::error_code Failure =
          fs::openFileForWrite(Temporary, FD, fs::CD_CreateNew))
    return createFileError(Path, Failure);
  PendingFile File(std::move(Target), std::move(Temporary));
  raw_fd_ostream Out(FD, /*shouldClose=*/true);
  if (Exists) {
    // Best effort: only root may give a file away, and some file systems have
    // no permissions.
    std::ignore = fs::changeFileOwnership(FD, Old.getUser(), Old.getGroup());
    std::ignore = fs::setPermissions(FD, Old.permissions());
  }
  Out << Contents;
  Out.close();
  std::error_code Failure = Out.error();
  Out.clear_error();
  if (Failure)
    return createFileError(Path, Failure);
  return File;
}

Error PendingFile::commit() {
  if (std::error_code Failure = fs::rename(Temporary, Path))
    return createFileError(Path, Failure);
  Temporary.clear();
  return Error::success();
}

} // namespace cudatidy
