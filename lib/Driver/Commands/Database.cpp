#include "Driver/Commands/Database.h"
#include "Driver/Commands/BuildLog.h"
#include "Driver/Commands/Paths.h"
#include "Driver/Commands/ShellWords.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy {
namespace {

constexpr StringLiteral DatabaseName = "compile_commands.json";

struct Entry {
  std::string Directory;
  std::vector<std::string> Words;
};

bool fromJSON(const json::Value &Value, Entry &Out, json::Path Path) {
  json::ObjectMapper Object(Value, Path);
  if (!Object || !Object.map("directory", Out.Directory))
    return false;
  if (Value.getAsObject()->get("arguments"))
    return Object.map("arguments", Out.Words);
  std::string Command;
  if (!Object.map("command", Command))
    return false;
  Out.Words = splitWords(Command);
  return true;
}

/// LLVM's JSON parser recurses once for each level.
bool nestsTooDeeply(StringRef Text) {
  constexpr int MaxDepth = 64;
  int Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Text.size() && Depth <= MaxDepth; ++I) {
    if (Text[I] == '\\')
      ++I;
    else if (Text[I] == '"')
      InString = !InString;
    else if (!InString)
      Depth += (Text[I] == '[' || Text[I] == '{') -
               (Text[I] == ']' || Text[I] == '}');
  }
  return Depth > MaxDepth;
}

Expected<std::vector<BuildCommand>>
parseDatabase(StringRef Text, StringRef Folder, vfs::FileSystem &FS) {
  if (nestsTooDeeply(Text))
    return createStringError("it is nested too deeply to be a database");
  auto Entries = json::parse<std::vector<Entry>>(Text, "entries");
  if (!Entries)
    return Entries.takeError();
  std::vector<BuildCommand> Commands;
  for (const Entry &One : *Entries)
    append_range(
        Commands,
        parseCommand(One.Words, absolutePath(One.Directory, Folder), FS));
  return Commands;
}

Expected<std::vector<BuildCommand>> parseLog(StringRef Text, StringRef Folder,
                                             vfs::FileSystem &FS) {
  auto Existing = [&](ArrayRef<BuildCommand> Commands) {
    return count_if(Commands, [&](auto &One) { return isFile(FS, One.File); });
  };
  std::vector<BuildCommand> Beside = parseBuildLog(Text, Folder, FS);
  if (Beside.empty())
    return createStringError(
        "no command in it compiles CUDA; write the log with 'make -nBw', "
        "'make VERBOSE=1' or 'ninja -t commands'");
  std::vector<BuildCommand> Here = parseBuildLog(Text, realPath(FS, "."), FS);
  return Existing(Here) > Existing(Beside) ? Here : Beside;
}

std::vector<std::string> subfolders(const Twine &Folder, vfs::FileSystem &FS) {
  std::vector<std::string> Found;
  std::error_code Error;
  for (vfs::directory_iterator It = FS.dir_begin(Folder, Error), End;
       !Error && It != End; It.increment(Error))
    if (It->type() != sys::fs::file_type::regular_file)
      Found.push_back(It->path().str());
  sort(Found);
  return Found;
}

/// \p Folder and where builds of it usually go, likeliest first.
std::vector<std::string> buildFolders(StringRef Folder, vfs::FileSystem &FS) {
  std::vector<std::string> Found{Folder.str()};
  for (const std::string &Child : subfolders(Folder, FS)) {
    const StringRef Name = sys::path::filename(Child).ltrim('_');
    if (Name.starts_with_insensitive("build") || Name == "out" ||
        Name.starts_with("cmake-build")) {
      Found.push_back(Child);
      append_range(Found, subfolders(Child, FS));
      append_range(Found, subfolders(Child + "/build", FS));
    }
  }
  return Found;
}

} // namespace

Expected<std::vector<BuildCommand>> readCommands(StringRef Path,
                                                 vfs::FileSystem &FS) {
  const std::string File =
      isFolder(FS, Path) ? absolutePath(DatabaseName, Path) : Path.str();
  const auto Buffer = FS.getBufferForFile(File);
  if (!Buffer)
    return createFileError(File, Buffer.getError());
  const StringRef Text = withoutByteOrderMark((*Buffer)->getBuffer());
  const std::string Real = realPath(FS, File);
  auto Commands = (sys::path::extension(File) == ".json"
                       ? parseDatabase
                       : parseLog)(Text, sys::path::parent_path(Real), FS);
  if (!Commands)
    return createFileError(File, Commands.takeError());
  return Commands;
}

std::optional<std::string> findDatabase(StringRef Path, StringRef Root,
                                        vfs::FileSystem &FS) {
  for (StringRef Folder = Path; isWithin(Folder, Root);
       Folder = sys::path::parent_path(Folder))
    for (const std::string &Build : buildFolders(Folder, FS))
      if (std::string File = absolutePath(DatabaseName, Build);
          isFile(FS, File))
        return File;
  return std::nullopt;
}

} // namespace cudatidy
