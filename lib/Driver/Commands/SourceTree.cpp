#include "Driver/Commands/SourceTree.h"
#include "Driver/Commands/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy {

std::string projectRoot(StringRef Path, vfs::FileSystem &FS) {
  constexpr StringLiteral Marks[] = {"CMakeLists.txt",
                                     "Makefile",
                                     "meson.build",
                                     "pyproject.toml",
                                     "setup.py",
                                     "LICENSE",
                                     "compile_commands.json",
                                     "build/compile_commands.json"};
  SmallString<128> Home;
  sys::path::home_directory(Home);
  StringRef Root = isFolder(FS, Path) ? Path : sys::path::parent_path(Path);
  // What lies directly in / or in the home folder belongs to no one project.
  for (StringRef Folder = Root; Folder.count('/') > 1 && Folder != Home;
       Folder = sys::path::parent_path(Folder)) {
    if (FS.exists(Folder + "/.git"))
      return Folder.str();
    if (any_of(Marks,
               [&](StringRef Mark) { return FS.exists(Folder + "/" + Mark); }))
      Root = Folder;
  }
  // A container's checkout is often /src or /workspace.
  const StringRef Top = Path.take_front(Path.find('/', 1));
  return (Top != Home && FS.exists(Top + "/.git") ? Top : Root).str();
}

std::vector<std::string> filesBelow(StringRef Folder, vfs::FileSystem &FS) {
  std::vector<std::string> Files, Folders{Folder.str()};
  while (!Folders.empty()) {
    const std::string Next = std::move(Folders.back());
    Folders.pop_back();
    std::error_code Error;
    for (vfs::directory_iterator It = FS.dir_begin(Next, Error), End;
         !Error && It != End; It.increment(Error)) {
      const StringRef Path = It->path(), Name = sys::path::filename(Path);
      if (Name.starts_with(".") ||
          is_contained({"CMakeFiles", "cuda-tidy-headers", "node_modules",
                        "site-packages"},
                       Name))
        continue;
      using sys::fs::file_type;
      if (It->type() == file_type::directory_file ||
          (It->type() == file_type::type_unknown && isFolder(FS, Path) &&
           realPath(FS, Path) == Path))
        Folders.push_back(Path.str());
      else if (It->type() == file_type::regular_file || isFile(FS, Path))
        Files.push_back(Path.str());
    }
  }
  sort(Files);
  return Files;
}

} // namespace cudatidy
