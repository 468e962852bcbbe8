#include "Clangd/CommandTranslator.h"
#include "Driver/Commands/Architecture.h"
#include "Driver/Commands/ClangCommand.h"
#include "Driver/Commands/Database.h"
#include "Driver/Commands/Paths.h"
#include "Driver/Commands/SourceOutline.h"
#include "Driver/Commands/SourceTree.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using clang::tooling::CompileCommand;

namespace cudatidy {
namespace {

vfs::FileSystem &disk() { return *vfs::getRealFileSystem(); }

bool isGuessed(const CompileCommand &Command) {
  return !Command.Heuristic.empty();
}

bool isBorrowed(const CompileCommand &Command) {
  return StringRef(Command.Heuristic).starts_with("inferred from");
}

bool runsNvcc(const CompileCommand &Command) {
  // A launcher such as ccache may come first.
  return any_of(ArrayRef(Command.CommandLine).take_front(2),
                [](StringRef Word) { return sys::path::stem(Word) == "nvcc"; });
}

bool isHostSource(StringRef File) {
  return is_contained({".c", ".cc", ".cpp", ".cxx", ".C"},
                      sys::path::extension(File));
}

bool mentionsCuda(StringRef File) {
  const auto Text = disk().getBufferForFile(File);
  if (!Text)
    return false;
  const SourceOutline Outline = outlineOf((*Text)->getBuffer());
  return Outline.MentionsKernel || Outline.HasLaunch || Outline.MentionsDevice;
}

/// What \p Command says, whichever language it compiles.
std::optional<BuildCommand> readAsCuda(const CompileCommand &Command) {
  std::vector<std::string> Words = Command.CommandLine;
  // clangd puts this before the file of a command that it borrows.
  erase(Words, "--");
  Words.insert(Words.end(), {"-x", "cu"});
  std::vector<BuildCommand> Read =
      parseCommand(Words, Command.Directory, disk());
  return Read.empty() ? std::nullopt : std::optional(std::move(Read.front()));
}

/// nvcc hands a C or C++ file to the host compiler, with the toolkit's headers.
void rewriteForHost(CompileCommand &Command, StringRef File) {
  const std::optional<BuildCommand> Read = readAsCuda(Command);
  if (!Read)
    return;
  const bool IsC = File.ends_with(".c");
  std::vector<std::string> Words{clangProgram().str(), IsC ? "-xc" : "-xc++"};
  const BuildFlags &Flags = Read->Flags;
  if (Flags.Standard && !IsC)
    Words.push_back("-std=gnu++" + std::to_string(Flags.Standard));
  append_range(Words, Flags.Options);
  for (const MacroFlag &Macro : Flags.Macros)
    Words.push_back((Macro.Undefines ? "-U" : "-D") + Macro.Text);
  for (const IncludeDirectory &Folder : Flags.Directories)
    Words.push_back(
        (Folder.Kind < IncludeDirectory::System ? "-I" : "-isystem") +
        Folder.Path);
  if (const auto Cuda = findToolkit(Read->ToolkitHint, disk()))
    for (const std::string &Folder : Cuda->IncludeDirectories)
      Words.push_back("-idirafter" + Folder);
  for (const std::string &Header : Flags.ForcedIncludes)
    Words.insert(Words.end(), {"-include", Header});
  Words.push_back(File.str());
  Command.CommandLine = std::move(Words);
}

std::optional<StringRef> architectureIn(StringRef Word) {
  if (Word.consume_front("--cuda-gpu-arch=") ||
      Word.consume_front("--offload-arch="))
    return Word;
  return std::nullopt;
}

} // namespace

/// Those flags of `.clangd` that decide how the command is made.
struct CommandTranslator::EditorFlags {
  bool SaysCuda = false;
  std::string ToolkitFolder;
  std::vector<std::string> Architectures;
};

CommandTranslator::EditorFlags
CommandTranslator::editorFlags(StringRef Directory, StringRef File) const {
  CompileCommand Bare(Directory, File, {clangProgram().str(), File.str()}, "");
  Adjust(Bare, File);
  EditorFlags Found;
  StringRef Previous;
  for (StringRef Word : Bare.CommandLine) {
    Found.SaysCuda |= Word == "-xcuda" || (Previous == "-x" && Word == "cuda");
    Previous = Word;
    if (Word.consume_front("--cuda-path="))
      Found.ToolkitFolder = Word;
    else if (const std::optional<StringRef> Name = architectureIn(Word))
      if (std::optional<std::string> Parsed = parseArchitecture(*Name))
        Found.Architectures.push_back(std::move(*Parsed));
  }
  return Found;
}

/// clangd's, which the user may have chosen; an audit looks in more places.
std::string CommandTranslator::databaseFor(StringRef File,
                                           StringRef Real) const {
  const std::optional<std::string> Root = FindRoot(File);
  if (!Root)
    return findDatabase(Real, projectRoot(Real, disk()), disk()).value_or("");
  return findDatabase(*Root, *Root, disk()).value_or("");
}

std::optional<AuditedAs> CommandTranslator::asCuda(const CompileCommand &Given,
                                                   StringRef File,
                                                   bool IsDeclaredCuda) {
  const bool IsCuda =
      IsDeclaredCuda || File.ends_with(".cu") || File.ends_with(".cuh") ||
      (isGuessed(Given)
           ? runsNvcc(Given) && !isHostSource(File)
           : !parseCommand(Given.CommandLine, Given.Directory, disk()).empty());
  if (!IsCuda && !(isGuessed(Given) && mentionsCuda(File)))
    return std::nullopt;

  const std::string Real = realPath(disk(), File);
  const std::string Database = databaseFor(File, Real);
  AuditedAs Audited = [&] {
    const std::scoped_lock Guard(Lock);
    return Project.of(Real, Database);
  }();
  if (!IsCuda && !Audited.IsBuilt && !Audited.LooksLikeCuda)
    return std::nullopt;
  // From compile_flags.txt or from the editor; or, for a file that is not yet
  // saved, all that there is to go by.
  if (!Audited.IsBuilt && (!isBorrowed(Given) || !isFile(disk(), File)))
    if (const std::optional<BuildCommand> Own = readAsCuda(Given)) {
      Audited.Command.Flags.append(Own->Flags);
      if (!Own->ToolkitHint.empty())
        Audited.Command.ToolkitHint = Own->ToolkitHint;
    }
  return Audited;
}

void CommandTranslator::rewriteForDevice(CompileCommand &Command,
                                         StringRef File,
                                         const AuditedAs &Audited,
                                         const EditorFlags &Editor) {
  BuildFlags Flags = Audited.Before;
  Flags.ForNvcc = Audited.Command.Flags.ForNvcc;
  Flags.append(Audited.Command.Flags);
  Flags.append(Audited.After);
  Flags.append({.Architectures = Editor.Architectures});
  const std::string Architecture =
      orderArchitectures(Flags.Architectures).back();

  std::vector<std::string> Words = [&] {
    const std::scoped_lock Guard(Lock);
    const std::string &Hint = Editor.ToolkitFolder.empty()
                                  ? Audited.Command.ToolkitHint
                                  : Editor.ToolkitFolder;
    std::optional<Toolkit> &Cuda = Toolkits[Hint];
    if (!Cuda && Hint != "none")
      Cuda = findToolkit(Hint, disk());
    if (!Headers)
      Headers.emplace();
    if (!Audited.UsesTextureReferences)
      Headers->freeRemovedNames(Flags);
    return clangCommand(Flags, Architecture, Cuda, Headers->path());
  }();
  // An audit needs neither warnings nor suggestions; DiagnosticFilter keeps
  // both from doing harm here.
  erase(Words, "-Wno-everything");
  erase(Words, "-fno-spell-checking");
  // Otherwise the templates that headers use are instantiated at every edit.
  Words.insert(Words.end(), {"-Xclang", "-fpch-instantiate-templates"});
  if (!runsNvcc(Command))
    copy_if(Command.CommandLine, std::back_inserter(Words), [](StringRef Word) {
      return Word.starts_with("-W") && !Word.contains(',');
    });
  Words.push_back(File.str());
  Command.CommandLine = std::move(Words);

  Adjust(Command, File);
  // Of several architectures Clang would take the oldest, and `.clangd` files
  // written for stock clangd often remove the language or pick the host side.
  erase_if(Command.CommandLine, [](StringRef Word) {
    return architectureIn(Word) || Word.starts_with("--cuda-path=") ||
           Word == "--cuda-host-only";
  });
  Command.CommandLine.insert(find(Command.CommandLine, "--"),
                             {"-xcuda", "--cuda-device-only",
                              "--cuda-path=/nonexistent",
                              "--cuda-gpu-arch=" + Architecture});
}

void CommandTranslator::translate(CompileCommand &Command, StringRef File) {
  const EditorFlags Editor = editorFlags(Command.Directory, File);
  if (const std::optional<AuditedAs> Audited =
          asCuda(Command, File, Editor.SaysCuda))
    return rewriteForDevice(Command, File, *Audited, Editor);
  if (runsNvcc(Command))
    rewriteForHost(Command, File);
  Adjust(Command, File);
}

} // namespace cudatidy
