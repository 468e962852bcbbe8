#include "Driver/Commands/MakefileFlags.h"
#include "Driver/Commands/Paths.h"
#include "Driver/Commands/ShellWords.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <map>

using namespace llvm;

namespace cudatidy {
namespace {

using Variables = std::map<std::string, std::string, std::less<>>;

/// Variables that refer to each other can double at each line.
constexpr size_t MaxValueSize = 1 << 16;

/// A reference that cannot be expanded stays, so its word can be left out.
std::string expand(StringRef Text, const Variables &Known) {
  std::string Result;
  for (size_t At; (At = Text.find('$')) != StringRef::npos &&
                  Result.size() < MaxValueSize;) {
    Result += Text.take_front(At);
    const auto [Name, Rest] = Text.substr(At + 2).split(
        Text.substr(At).starts_with("${") ? '}' : ')');
    const auto Found = Known.find(Name);
    Result += Found == Known.end() ? "$" : Found->second;
    Text = Rest;
  }
  return Result + Text.str();
}

Variables unconditionalVariables(StringRef Text) {
  Variables Known;
  for (int Depth = 0; !Text.empty();) {
    const std::string Joined = takeLine(Text);
    const StringRef Line = StringRef(Joined).split('#').first.trim();
    Depth += is_contained({"ifeq", "ifneq", "ifdef", "ifndef", "define"},
                          Line.take_while(isAlpha));
    Depth -= Line == "endif" || Line == "endef";
    const auto [Left, Value] = Line.split('=');
    const StringRef Name = Left.rtrim(":+?").rtrim();
    if (Depth > 0 || Joined.starts_with('\t') || Left == Line ||
        Name.find_first_of(" \t:") != StringRef::npos ||
        (Left.ends_with("?") && Known.contains(Name)))
      continue;
    const std::string Expanded = expand(Value.trim(), Known);
    std::string &Slot = Known[Name.str()];
    Slot = Left.ends_with("+") ? join_items(" ", Slot, Expanded) : Expanded;
  }
  return Known;
}

BuildFlags flagsIn(StringRef Makefile, StringRef Folder, vfs::FileSystem &FS) {
  BuildFlags Flags;
  for (const auto &[Name, Value] : unconditionalVariables(Makefile)) {
    if (!is_contained({"CFLAGS", "CPPFLAGS", "CXXFLAGS", "FLAGS", "DEFS",
                       "DEFINES", "INC", "INCLUDE", "INCLUDES"},
                      Name) &&
        !((Name.starts_with("NV") || Name.starts_with("CU")) &&
          StringRef(Name).contains("FLAGS")))
      continue;
    const std::optional<BuildFlags> Found =
        expectedToOptional(parseFlags(splitWords(Value), Folder, FS));
    if (!Found)
      continue;
    for (const MacroFlag &Macro : Found->Macros)
      if (!StringRef(Macro.Text).contains('$') &&
          !is_contained(Flags.Macros, Macro))
        Flags.Macros.push_back(Macro);
    for (const IncludeDirectory &Directory : Found->Directories)
      if (isFolder(FS, Directory.Path) &&
          !is_contained(Flags.Directories, Directory))
        Flags.Directories.push_back(Directory);
    Flags.Standard = std::max(Flags.Standard, Found->Standard);
  }
  // An older standard was often meant for an older toolkit than ours.
  if (Flags.Standard <= DefaultStandard)
    Flags.Standard = 0;
  return Flags;
}

} // namespace

BuildFlags makefileFlags(StringRef File, StringRef Root, vfs::FileSystem &FS) {
  for (StringRef Folder = sys::path::parent_path(File); isWithin(Folder, Root);
       Folder = sys::path::parent_path(Folder))
    for (const StringRef Name : {"/GNUmakefile", "/makefile", "/Makefile"})
      if (isFile(FS, Folder + Name))
        if (const auto Text = FS.getBufferForFile(Folder + Name);
            Text && (*Text)->getBuffer().contains_insensitive("nvcc"))
          return flagsIn(withoutByteOrderMark((*Text)->getBuffer()), Folder,
                         FS);
  return {};
}

} // namespace cudatidy
