#include "Driver/Commands/BuildLog.h"
#include "Driver/Commands/Paths.h"
#include "Driver/Commands/ShellWords.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy {
namespace {

/// The folder in a line such as `make[1]: Entering directory '/src'`.
std::optional<StringRef> announcedFolder(StringRef Line, StringRef Phrase) {
  const StringRef Quoted = Line.split(Phrase).second.trim();
  if (Quoted.empty())
    return std::nullopt;
  return Quoted.ltrim("`'\"\xE2\x80\x98").rtrim("'\"\xE2\x80\x99");
}

/// What a pattern such as `src/*/*.cu` names in \p Folder.
std::vector<std::string> matchesOf(StringRef Pattern, StringRef Folder,
                                   vfs::FileSystem &FS) {
  if (Pattern.find_first_of("*?") == StringRef::npos)
    return {absolutePath(Pattern, Folder)};
  std::vector<std::string> Found;
  Expected<GlobPattern> Name =
      GlobPattern::create(sys::path::filename(Pattern));
  if (errorToBool(Name.takeError()))
    return Found;
  for (const std::string &Parent :
       matchesOf(sys::path::parent_path(Pattern), Folder, FS)) {
    std::error_code Error;
    for (vfs::directory_iterator It = FS.dir_begin(Parent, Error), End;
         !Error && It != End; It.increment(Error))
      if (const StringRef Entry = sys::path::filename(It->path());
          !Entry.starts_with(".") && Name->match(Entry))
        Found.push_back(It->path().str());
  }
  sort(Found);
  return Found;
}

/// A log shows `nvcc *.cu` as the shell got it.
ShellCommand withWildcardsExpanded(ArrayRef<std::string> Words,
                                   StringRef Folder, vfs::FileSystem &FS) {
  constexpr size_t MaxPath = 4096;
  ShellCommand Expanded;
  for (const StringRef Word : Words) {
    const size_t Before = Expanded.size();
    if (!Word.starts_with("-") && Word.size() < MaxPath &&
        Word.find_first_of("*?") != StringRef::npos)
      append_range(Expanded, matchesOf(Word, Folder, FS));
    if (Expanded.size() == Before)
      Expanded.push_back(Word.str());
  }
  return Expanded;
}

/// Each line of a recipe has a shell of its own, so `cd` lasts for the line.
void parseLine(StringRef Line, StringRef Start, vfs::FileSystem &FS,
               std::vector<BuildCommand> &Commands) {
  std::vector<std::string> Folders{Start.str()};
  for (const ShellCommand &Command : splitCommands(Line)) {
    // Time stamps, progress counts and shell keywords may come first.
    const ArrayRef<std::string> Words =
        ArrayRef(Command).drop_until([](StringRef Word) {
          return is_contained({"(", ")", "cd", "echo", "printf"}, Word) ||
                 isCudaCompiler(Word);
        });
    if (Words.empty())
      continue;
    if (Words[0] == "(")
      Folders.push_back(std::string(Folders.back()));
    else if (Words[0] == ")" && Folders.size() > 1)
      Folders.pop_back();
    else if (Words[0] == "cd" && Words.size() > 1)
      Folders.back() = absolutePath(Words.back(), Folders.back());
    else if (isCudaCompiler(Words[0]))
      append_range(Commands, parseCommand(withWildcardsExpanded(
                                              Words, Folders.back(), FS),
                                          Folders.back(), FS));
  }
}

} // namespace

std::vector<BuildCommand> parseBuildLog(StringRef Log, StringRef Directory,
                                        vfs::FileSystem &FS) {
  std::vector<BuildCommand> Commands;
  std::vector<std::string> Open{Directory.str()};
  for (Log = withoutByteOrderMark(Log); !Log.empty();) {
    const std::string Line = takeLine(Log);
    if (auto Entered = announcedFolder(Line, ": Entering directory ")) {
      Open.push_back(absolutePath(*Entered, Open.back()));
    } else if (auto Left = announcedFolder(Line, ": Leaving directory ")) {
      const auto Found = find(reverse(Open), absolutePath(*Left, Directory));
      if (Found < Open.rend() - 1)
        Open.erase(Found.base() - 1);
    } else {
      // A parallel make mixes the lines of all the folders that it has open.
      std::vector<BuildCommand> Best;
      auto Exist = [&](ArrayRef<BuildCommand> Found) {
        return all_of(Found, [&](auto &One) { return isFile(FS, One.File); });
      };
      parseLine(Line, Open.back(), FS, Best);
      for (size_t I = Open.size() - 1; I > 0 && !Exist(Best); --I) {
        std::vector<BuildCommand> Other;
        parseLine(Line, Open[I - 1], FS, Other);
        if (Exist(Other))
          Best = std::move(Other);
      }
      append_range(Commands, Best);
    }
  }
  return Commands;
}

} // namespace cudatidy
