#include "Driver/MissingDefinition.h"
#include "Driver/Commands/Paths.h"
#include "Driver/Commands/SourceOutline.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy {
namespace {

bool defines(StringRef Header, StringRef Macro, vfs::FileSystem &FS) {
  if (!is_contained({".h", ".hpp", ".cuh"}, sys::path::extension(Header)) ||
      !isFile(FS, Header))
    return false;
  const auto Text = FS.getBufferForFile(Header);
  return Text && any_of(outlineOf((*Text)->getBuffer()).Steps,
                        [&](const SourceOutline::Step &One) {
                          return One.Kind == SourceOutline::Step::Macro &&
                                 One.Name == Macro;
                        });
}

} // namespace

std::optional<std::string> nearbyHeaderDefining(StringRef Macro, StringRef File,
                                                vfs::FileSystem &FS) {
  const StringRef Own = sys::path::parent_path(File);
  for (const StringRef Folder : {Own, sys::path::parent_path(Own)}) {
    std::vector<std::string> Found;
    std::error_code Error;
    for (vfs::directory_iterator It = FS.dir_begin(Folder, Error), End;
         !Error && It != End; It.increment(Error))
      if (It->path() != File && defines(It->path(), Macro, FS))
        Found.push_back(It->path().str());
    // Of several, a guess could have us report on code that is never built.
    if (!Found.empty())
      return Found.size() == 1 ? std::optional(Found.front()) : std::nullopt;
  }
  return std::nullopt;
}

} // namespace cudatidy
