#include "Driver/Discovery.h"
#include "Driver/Commands/Database.h"
#include "Driver/Commands/MakefileFlags.h"
#include "Driver/Commands/Paths.h"
#include "Driver/Commands/SourceTree.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy {
namespace {

bool isSourceName(StringRef File) {
  return is_contained({".cu", ".cpp", ".cc", ".cxx", ".c", ".C"},
                      sys::path::extension(File));
}

bool isHeaderName(StringRef File) {
  return is_contained({".cuh", ".h", ".hh", ".hpp", ".hxx", ".inl", ".inc",
                       ".ipp", ".tpp", ".tcc", ".cuinl"},
                      sys::path::extension(File));
}

class Discovery {
public:
  Discovery(const BuildFlags &Extra, IncludeGraph &Graph, vfs::FileSystem &FS)
      : Extra(Extra), Graph(Graph), FS(FS) {}

  Error addBuild(StringRef Path) {
    if (!Builds.insert(Path).second)
      return Error::success();
    auto Commands = readCommands(Path, FS);
    if (!Commands)
      return Commands.takeError();
    for (BuildCommand &Command : *Commands)
      addCommand(std::move(Command));
    return Error::success();
  }

  Discovered wholeBuild() {
    for (const auto &[File, Commands] : Built)
      for (const BuildCommand &Command : Commands)
        Result.Sources.push_back({Command});
    return std::move(Result);
  }

  void request(const std::string &Path, const std::string &Root) {
    if (!isFolder(FS, Path)) {
      Requested[Path] = Root;
      Named.insert(Path);
      return;
    }
    for (const std::string &File : filesBelow(Path, FS))
      if (looksLikeCuda(File))
        Requested[realPath(FS, File)] = Root;
    for (const auto &[File, Commands] : Built)
      if (isWithin(File, Path) && isFile(FS, File))
        Requested[File] = Root;
  }

  Discovered cover() {
    std::vector<Source> Unbuilt;
    for (const auto &[File, Root] : Requested)
      if (const auto Found = Built.find(File); Found != Built.end())
        for (const BuildCommand &Command : Found->second)
          Result.Sources.push_back({Command});
      else
        Unbuilt.push_back({{File}, /*IsInferred=*/true});
    if (Unbuilt.empty())
      return std::move(Result);

    for (size_t Index = 0; Index < Result.Sources.size(); ++Index)
      noteReach(Index);
    // Sources go first, since most headers then turn out to be covered.
    for (const bool Sources : {true, false}) {
      std::vector<Source> Wave;
      for (const Source &One : Unbuilt)
        if (const StringRef File = One.Command.File;
            isSourceName(File) == Sources && !isCovered(File))
          Wave.push_back({infer(File, Requested[File.str()]), true});
      coverWave(Wave);
    }
    erase_if(Result.Doubts, [&](const Doubtful &Doubt) {
      return isCovered(Doubt.Alone.Command.File);
    });
    for (Doubtful &Doubt : Result.Doubts)
      Doubt.Includers = Reached[Doubt.Alone.Command.File].Includers;
    return std::move(Result);
  }

private:
  struct Reach {
    bool IsCertain = false;
    std::vector<size_t> Includers;
  };

  /// A build may compile a file once for each architecture.
  void addCommand(BuildCommand Command) {
    Command.Flags.append(Extra);
    std::vector<BuildCommand> &Known = Built[Command.File];
    for (BuildCommand &Earlier : Known) {
      BuildFlags Alike = Command.Flags;
      Alike.Architectures = Earlier.Flags.Architectures;
      if (Alike == Earlier.Flags)
        return append_range(Earlier.Flags.Architectures,
                            Command.Flags.Architectures);
    }
    Known.push_back(std::move(Command));
  }

  bool mentions(StringRef File, ArrayRef<StringRef> Words) {
    const auto Text = FS.getBufferForFile(File);
    return Text && any_of(Words, [&](StringRef Word) {
             return (*Text)->getBuffer().contains(Word);
           });
  }

  bool looksLikeCuda(StringRef File) {
    if (File.ends_with(".cu"))
      return true;
    const bool IsCudaHeader = File.ends_with(".cuh");
    if (!(isSourceName(File) || isHeaderName(File)) ||
        !(IsCudaHeader || mentions(File, {"__global__", "<<<"})))
      return false;
    const SourceOutline &Outline = Graph.outline(File);
    return Outline.MentionsKernel || Outline.HasLaunch ||
           (IsCudaHeader && Outline.MentionsDevice);
  }

  /// Starts from the flags of the nearest file that the build does compile.
  BuildCommand infer(StringRef File, StringRef Root) {
    BuildCommand Command{File.str()};
    const auto Nearest = max_element(Built, [&](const auto &A, const auto &B) {
      return nearness(A.first, File) < nearness(B.first, File);
    });
    if (Nearest != Built.end() && isWithin(Nearest->first, Root)) {
      Command.Flags = Nearest->second.front().Flags;
      Command.ToolkitHint = Nearest->second.front().ToolkitHint;
    } else {
      Command.Flags = makefileFlags(File, Root, FS);
      Command.Flags.append(Extra);
    }
    Graph.inferDirectories(File, Root, Command.Flags);
    return Command;
  }

  void noteReach(size_t Index) {
    const Source &One = Result.Sources[Index];
    for (const auto &[File, How] :
         Graph.closureOf(One.Command.File, One.Command.Flags).Files)
      if (One.OnlyFor.empty() || One.OnlyFor.contains(File.str())) {
        Reached[File].IsCertain |= How.IsCertain;
        Reached[File].Includers.push_back(Index);
      }
  }

  bool isCovered(StringRef File) {
    const auto Found = Reached.find(File);
    return Found != Reached.end() && Found->second.IsCertain &&
           !Graph.outline(File).HasMain;
  }

  /// Takes each file of \p Wave that no file taken before it includes.
  void coverWave(std::vector<Source> &Wave) {
    // A file reaches more than one that it includes, so it comes first.
    StringMap<size_t> Sizes;
    for (const Source &One : Wave)
      Sizes[One.Command.File] =
          Graph.closureOf(One.Command.File, One.Command.Flags).Files.size();
    sort(Wave, [&](const Source &A, const Source &B) {
      return std::tie(Sizes[B.Command.File], A.Command.File) <
             std::tie(Sizes[A.Command.File], B.Command.File);
    });
    for (Source &One : Wave) {
      const std::string File = One.Command.File;
      const SourceOutline &Outline = Graph.outline(File);
      if (!Outline.HasMain && !Reached.contains(File) && !isHip(One.Command))
        takeOutsideIncluder(One.Command);
      if (!Reached.contains(File) && isHip(One.Command))
        ++Result.HipFiles;
      else if (Outline.HasMain || !Reached.contains(File))
        take(std::move(One));
      else if (Outline.MentionsKernel)
        Result.Doubts.push_back({std::move(One)});
    }
  }

  /// A file that the user names is analysed whatever it is.
  bool isHip(const BuildCommand &Command) {
    if (const IncludeGraph::Closure Closure =
            Graph.closureOf(Command.File, Command.Flags);
        Closure.IsHip)
      Hip.insert_range(make_first_range(Closure.Files));
    return Hip.contains(Command.File) && !Named.contains(Command.File);
  }

  void take(Source One) {
    Result.Sources.push_back(std::move(One));
    noteReach(Result.Sources.size() - 1);
  }

  /// Looks beyond the requested files for one that includes \p Included.
  void takeOutsideIncluder(const BuildCommand &Included) {
    const std::string &File = Included.File, &Root = Requested[File];
    for (const std::string &Other : possibleIncluders(File, Root)) {
      const auto Found = Built.find(Other);
      Source Includer{Found != Built.end() ? Found->second.front()
                                           : infer(Other, Root),
                      Found == Built.end()};
      const auto Files = Graph.closureOf(Other, Includer.Command.Flags).Files;
      if (const auto How = Files.find(File);
          How == Files.end() || !How->second.IsCertain)
        continue;
      if (isHip(Includer.Command) && !Named.contains(File))
        return;
      for (const auto &[Path, How] : Files)
        if (Requested.contains(Path.str()))
          Includer.OnlyFor.insert(Path.str());
      for (const auto &[Path, How] :
           Graph.closureOf(File, Includer.Command.Flags).Files)
        Includer.OnlyFor.insert(Path.str());
      return take(std::move(Includer));
    }
  }

  /// Nearest first: sources in its folder or one above that name it. A header
  /// may also be included from anywhere in the project, and through others.
  std::vector<std::string> possibleIncluders(StringRef File, StringRef Root) {
    std::vector<std::string> Found;
    if (!isSourceName(File))
      Found = outsideSources(Root);
    for (StringRef Folder = sys::path::parent_path(File);
         isWithin(Folder, Root); Folder = sys::path::parent_path(Folder)) {
      std::error_code Error;
      for (vfs::directory_iterator It = FS.dir_begin(Folder, Error), End;
           !Error && It != End; It.increment(Error))
        if (const StringRef Path = It->path();
            isSourceName(Path) && !Requested.contains(Path.str()) &&
            isFile(FS, Path) && mentions(Path, {sys::path::filename(File)}))
          Found.push_back(realPath(FS, Path));
    }
    erase_if(Found,
             [&](const std::string &Path) { return Requested.contains(Path); });
    sort(Found, [&](StringRef A, StringRef B) {
      return std::pair(nearness(A, File), B) > std::pair(nearness(B, File), A);
    });
    return Found;
  }

  std::vector<std::string> outsideSources(StringRef Root) {
    const auto [Entry, IsNew] = SourcesByRoot.try_emplace(Root);
    if (IsNew) {
      append_range(Entry->second, make_first_range(Built));
      if (Built.empty())
        for (const std::string &File : filesBelow(Root, FS))
          if (File.ends_with(".cu"))
            Entry->second.push_back(realPath(FS, File));
    }
    return Entry->second;
  }

  const BuildFlags &Extra;
  IncludeGraph &Graph;
  vfs::FileSystem &FS;
  StringSet<> Builds, Named, Hip;
  std::map<std::string, std::vector<BuildCommand>> Built;
  /// Each with the root of its project.
  std::map<std::string, std::string> Requested;
  StringMap<Reach> Reached;
  StringMap<std::vector<std::string>> SourcesByRoot;
  Discovered Result;
};

} // namespace

Expected<Discovered> discoverSources(ArrayRef<std::string> Paths,
                                     StringRef Build, const BuildFlags &Extra,
                                     IncludeGraph &Graph, vfs::FileSystem &FS) {
  Discovery Search(Extra, Graph, FS);
  if (!Build.empty()) {
    if (Error Failure = Search.addBuild(Build))
      return Failure;
    if (Paths.empty())
      return Search.wholeBuild();
  }
  for (const std::string &Path : Paths) {
    const ErrorOr<vfs::Status> Status = FS.status(Path);
    if (!Status)
      return createFileError(Path, Status.getError());
    if (Status->isOther())
      return createFileError(Path, createStringError("not a file or a folder"));
    const std::string Real = realPath(FS, Path), Root = projectRoot(Real, FS);
    if (const auto Found =
            Build.empty() ? findDatabase(Real, Root, FS) : std::nullopt)
      if (Error Failure = Search.addBuild(*Found))
        return Failure;
    Search.request(Real, Root);
  }
  return Search.cover();
}

} // namespace cudatidy
