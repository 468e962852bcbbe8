#include "Driver/Commands/IncludeGraph.h"
#include "Driver/Commands/Paths.h"
#include "Driver/Commands/SourceTree.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include <deque>

using namespace llvm;

namespace cudatidy {

using Step = SourceOutline::Step;

const SourceOutline &IncludeGraph::outline(StringRef File) {
  auto [Entry, IsNew] = Outlines.try_emplace(File);
  if (IsNew && isFile(FS, File))
    if (const auto Text = FS.getBufferForFile(File))
      Entry->second = outlineOf((*Text)->getBuffer());
  return Entry->second;
}

StringRef IncludeGraph::lookUp(StringRef Folder, StringRef Name) {
  auto [Entry, IsNew] = RealPaths.try_emplace(absolutePath(Name, Folder));
  if (IsNew && isFile(FS, Entry->first()))
    Entry->second = realPath(FS, Entry->first());
  return Entry->second;
}

IncludeGraph::Target IncludeGraph::resolve(const Step &Include,
                                           StringRef Includer,
                                           const BuildFlags &Flags) {
  auto Search = [&](IncludeDirectory::SearchKind Kind) {
    for (const IncludeDirectory &Directory : Flags.Directories)
      if (Directory.Kind == Kind &&
          !is_contained(SystemDirectories, Directory.Path))
        if (StringRef Found = lookUp(Directory.Path, Include.Name);
            !Found.empty())
          return Found;
    return StringRef();
  };
  StringRef Found;
  if (!Include.IsAngled) {
    Found = lookUp(sys::path::parent_path(Includer), Include.Name);
    if (Found.empty())
      Found = Search(IncludeDirectory::Quoted);
  }
  if (Found.empty())
    Found = Search(IncludeDirectory::Angled);
  if (!Found.empty())
    return {Target::User, Found};
  const bool IsSystem = any_of(SystemDirectories,
                               [&](StringRef Folder) {
                                 return !lookUp(Folder, Include.Name).empty();
                               }) ||
                        !Search(IncludeDirectory::System).empty() ||
                        !Search(IncludeDirectory::After).empty();
  return {IsSystem ? Target::System : Target::Missing};
}

template <typename OnMissing>
IncludeGraph::Closure
IncludeGraph::walk(StringRef File, const BuildFlags &Flags, OnMissing Mend) {
  Closure Result;
  // Certain files go first, so that each file is visited once.
  std::deque<std::pair<StringRef, bool>> Pending;
  auto Follow = [&](const Step &Include, StringRef Includer, bool IsCertain) {
    Result.IsHip |= IsCertain && (Include.Name.starts_with("hip/") ||
                                  Include.Name.starts_with("hipcub/"));
    Target Next = resolve(Include, Includer, Flags);
    if (Next.Kind == Target::Missing && Mend(Include, Includer))
      Next = resolve(Include, Includer, Flags);
    if (Next.Kind == Target::Missing &&
        !(Include.IsConditional && outline(Includer).ProbesHeaders))
      Result.MissingHeaders.insert(Include.Name);
    if (Next.Kind == Target::User)
      Pending.emplace(IsCertain ? Pending.begin() : Pending.end(), Next.Path,
                      IsCertain);
  };
  Follow({Step::Include, File.str()}, File, true);
  for (const std::string &Header : Flags.ForcedIncludes)
    Follow({Step::Include, Header}, File, true);
  while (!Pending.empty()) {
    const auto [Path, IsCertain] = Pending.front();
    Pending.pop_front();
    Closure::Reach &Reach = Result.Files[Path];
    if (Reach.Inclusions++ > 0)
      continue;
    Reach.IsCertain = IsCertain;
    for (const Step &One : outline(Path).Steps)
      if (One.Kind == Step::Include)
        Follow(One, Path, IsCertain && !One.IsConditional);
  }
  return Result;
}

IncludeGraph::Closure IncludeGraph::closureOf(StringRef File,
                                              const BuildFlags &Flags) {
  return walk(File, Flags, [](const Step &, StringRef) { return false; });
}

void IncludeGraph::inferDirectories(StringRef File, StringRef Root,
                                    BuildFlags &Flags) {
  walk(File, Flags, [&](const Step &Include, StringRef) {
    std::optional<std::string> Folder =
        folderThatHolds(Include.Name, File, Root);
    if (!Folder)
      return false;
    // -iquote cannot hide a system header behind another file of that folder.
    auto Kind =
        Include.IsAngled ? IncludeDirectory::Angled : IncludeDirectory::Quoted;
    // A folder that supplies what Windows lacks must not hide the real thing.
    if (Include.IsAngled &&
        any_of(ArrayRef<StringRef>{"unistd.h", "sys/time.h", "stdint.h",
                                   "inttypes.h", "pthread.h"},
               [&](StringRef Name) { return !lookUp(*Folder, Name).empty(); }))
      Kind = IncludeDirectory::After;
    Flags.Directories.push_back({Kind, std::move(*Folder)});
    return true;
  });
}

std::optional<std::string> IncludeGraph::folderThatHolds(StringRef Header,
                                                         StringRef Near,
                                                         StringRef Root) {
  auto [Index, IsNew] = Indexes.try_emplace(Root);
  if (IsNew)
    for (const std::string &Path : filesBelow(Root, FS))
      Index->second[sys::path::filename(Path)].push_back(Path);
  SmallString<128> Suffix(Header);
  sys::path::remove_dots(Suffix);
  std::optional<StringRef> Best;
  for (StringRef Folder : Index->second[sys::path::filename(Header)])
    if (Folder.consume_back(Suffix) && Folder.ends_with("/") &&
        (!Best || nearness(Folder, Near) > nearness(*Best, Near)))
      Best = Folder;
  if (!Best)
    return std::nullopt;
  return Best->drop_back().str();
}

} // namespace cudatidy
