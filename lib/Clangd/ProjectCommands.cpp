#include "Clangd/ProjectCommands.h"
#include "Clangd/Fragments.h"
#include "Driver/Commands/ClangCommand.h"
#include "Driver/Commands/Paths.h"
#include "Driver/Configuration.h"
#include "Driver/Discovery.h"
#include "Driver/SystemDirectories.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy {
namespace {

/// clangd logs what is wrong with a database or a `.clang-tidy` itself.
template <typename T> T orEmpty(Expected<T> Value) {
  return expectedToStdOptional(std::move(Value)).value_or(T());
}

bool namesTemplate(StringRef Text, StringRef Name) {
  for (size_t At = 0; (At = Text.find(Name, At)) != StringRef::npos;)
    if (Text.substr(At += Name.size()).ltrim().starts_with("<"))
      return true;
  return false;
}

bool usesTextureReferences(const BuildCommand &Command, IncludeGraph &Graph,
                           vfs::FileSystem &FS) {
  const IncludeGraph::Closure Closure =
      Graph.closureOf(Command.File, Command.Flags);
  return any_of(make_first_range(Closure.Files), [&](StringRef File) {
    const auto Text = FS.getBufferForFile(File);
    return Text && (namesTemplate((*Text)->getBuffer(), "texture") ||
                    namesTemplate((*Text)->getBuffer(), "surface"));
  });
}

/// For a file that the build does not compile by itself.
BuildCommand borrowedCommand(StringRef File, StringRef Database,
                             IncludeGraph &Graph, vfs::FileSystem &FS) {
  constexpr size_t MaxNesting = 4;
  BuildCommand Command{File.str()};
  std::vector<std::string> Texts;
  // The includer of a fragment may be a fragment too.
  for (bool IsFragment = true; IsFragment && Texts.size() < MaxNesting;) {
    const std::string Inner = Command.File;
    const Discovered Chosen =
        orEmpty(discoverSources({Inner}, Database, {}, Graph, FS));
    if (Chosen.Sources.empty())
      break;
    Command = Chosen.Sources.front().Command;
    const auto Before = textBeforeFragment(Inner, Command, Graph, FS);
    if (Before)
      Texts.push_back(*Before);
    IsFragment = Before && Chosen.Sources.front().IsInferred;
  }
  append_range(Command.Flags.ForcedIncludes, reverse(Texts));
  return Command;
}

void addExtraArguments(StringRef File, AuditedAs &Audited, WatchedFiles &FS) {
  const StringRef Folder = sys::path::parent_path(File);
  for (StringRef Above = Folder; !Above.empty();
       Above = sys::path::parent_path(Above))
    FS.watch(Above + "/.clang-tidy");
  Configurations Configured("");
  Expected<const Configurations::Effective &> Config = Configured.forFile(File);
  if (!Config)
    return consumeError(Config.takeError());
  Audited.Before = orEmpty(parseFlags(Config->FlagsBefore, Folder, FS));
  Audited.After = orEmpty(parseFlags(Config->FlagsAfter, Folder, FS));
}

} // namespace

const ProjectCommands::Build &ProjectCommands::build(StringRef Database) {
  Build &Known = Builds[Database];
  if (Known.Inputs && !Known.Inputs->haveChanged())
    return Known;
  Known = {std::make_unique<WatchedFiles>(), ++Readings};
  if (Database.empty())
    return Known;
  IncludeGraph Graph(*Known.Inputs, {});
  for (const Source &One :
       orEmpty(discoverSources({}, Database, {}, Graph, *Known.Inputs)).Sources)
    Known.Commands.try_emplace(One.Command.File, One.Command);
  return Known;
}

const AuditedAs &ProjectCommands::of(StringRef File, StringRef Database) {
  const Build &Whole = build(Database);
  Answer &Known = Answers[File];
  if (Known.Reading == Whole.Reading && !Known.Inputs->haveChanged())
    return Known.Audited;
  Known = {std::make_unique<WatchedFiles>(), Whole.Reading, {{File.str()}}};
  WatchedFiles &FS = *Known.Inputs;
  AuditedAs &Audited = Known.Audited;
  FS.watch(File);
  IncludeGraph Graph(FS, systemDirectories(findToolkit("", FS), FS));
  const SourceOutline &Outline = Graph.outline(File);

  if (const auto Found = Whole.Commands.find(File);
      Found != Whole.Commands.end()) {
    Audited.Command = Found->second;
    Audited.IsBuilt = true;
  } else {
    Audited.Command = borrowedCommand(File, Database, Graph, FS);
  }
  Audited.LooksLikeCuda =
      Outline.MentionsKernel || Outline.HasLaunch ||
      (Outline.MentionsDevice && Audited.Command.File != File);
  Audited.UsesTextureReferences =
      usesTextureReferences(Audited.Command, Graph, FS);

  addExtraArguments(File, Audited, FS);
  return Audited;
}

} // namespace cudatidy
