#include "Report/Project.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace fs = sys::fs;
namespace path = sys::path;

namespace cudatidy {
namespace {

std::string withSlash(StringRef Folder) {
  return (Folder.rtrim('/') + "/").str();
}

bool holds(StringRef Folder, StringRef Path) {
  return withSlash(Path).starts_with(withSlash(Folder));
}

std::string commonFolder(ArrayRef<std::string> Paths) {
  std::string Common = realPath(Paths.front());
  if (!fs::is_directory(Common))
    Common = path::parent_path(Common).str();
  for (const std::string &Each : Paths)
    for (std::string Real = realPath(Each); !holds(Common, Real);)
      Common = path::parent_path(Common).str();
  return Common;
}

} // namespace

std::string realPath(StringRef Path) {
  SmallString<256> Result;
  if (fs::real_path(Path, Result)) {
    Result = Path;
    std::ignore = fs::make_absolute(Result);
    path::remove_dots(Result, /*remove_dot_dot=*/true);
  }
  return Result.str().str();
}

Expected<Project> Project::at(StringRef Folder) {
  if (!fs::is_directory(Folder))
    return createFileError(Folder, createStringError("not a folder"));
  return Project(realPath(Folder));
}

Project Project::around(ArrayRef<std::string> Paths) {
  std::string Working = realPath(".");
  std::string Common = Paths.empty() ? Working : commonFolder(Paths);
  // Files of a submodule belong to the checkout in which the user stands.
  bool IsInside = holds(Working, Common);
  for (StringRef Start : {IsInside ? Working : Common, Common})
    for (StringRef Folder = Start; !Folder.empty();
         Folder = path::parent_path(Folder))
      if (fs::exists(Folder + "/.git"))
        return Project(Folder.str());
  return Project(IsInside ? Working : Common);
}

std::string Project::relative(StringRef Path) const {
  Path.consume_front(withSlash(Root));
  return Path.str();
}

std::string Project::absolute(StringRef Path) const {
  return Path.empty() || path::is_absolute(Path) ? Path.str()
                                                 : withSlash(Root) + Path.str();
}

std::string Project::withoutRoot(StringRef Text) const {
  std::string Prefix = withSlash(Root), Result;
  while (!Text.empty()) {
    bool StartsWord =
        Result.empty() || StringRef(" '\"(").contains(Result.back());
    if (StartsWord && Prefix != "/" && Text.consume_front(Prefix))
      continue;
    Result += Text.front();
    Text = Text.drop_front();
  }
  return Result;
}

} // namespace cudatidy
