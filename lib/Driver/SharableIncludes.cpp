#include "Driver/SharableIncludes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace cudatidy {
namespace {

using Step = SourceOutline::Step;

struct Library {
  /// A name, or a folder if it ends in a slash.
  StringLiteral Name;
  /// Milliseconds to parse it alone, and after a costlier one.
  unsigned Alone, Later;
};

/// Headers that stand alone and may be included in any order, costliest first.
constexpr Library Libraries[] = {{"cub/cub.cuh", 2400, 2400},
                                 {"thrust/device_vector.h", 2400, 600},
                                 {"thrust/", 1200, 100},
                                 {"cub/", 1200, 100},
                                 {"cuda/", 600, 100},
                                 {"cooperative_groups.h", 500, 200},
                                 {"cooperative_groups/", 200, 100},
                                 {"curand_kernel.h", 200, 200},
                                 {"iostream", 140, 60},
                                 {"random", 150, 60},
                                 {"chrono", 35, 25},
                                 {"cuda_fp16.h", 80, 80},
                                 {"cuda_bf16.h", 150, 80},
                                 {"cuda_fp8.h", 200, 50},
                                 {"mma.h", 200, 50},
                                 {"cublas_v2.h", 200, 120},
                                 {"cublasLt.h", 220, 20},
                                 {"cusparse.h", 120, 100},
                                 {"vector", 40, 15},
                                 {"algorithm", 40, 15},
                                 {"fstream", 150, 15},
                                 {"sstream", 150, 10},
                                 {"iomanip", 150, 30},
                                 {"complex", 170, 30},
                                 {"string", 70, 3},
                                 {"memory", 80, 30},
                                 {"functional", 70, 25},
                                 {"map", 40, 15},
                                 {"set", 40, 10},
                                 {"unordered_map", 50, 20},
                                 {"unordered_set", 50, 10},
                                 {"thread", 100, 20},
                                 {"mutex", 80, 15},
                                 {"atomic", 20, 15},
                                 {"regex", 300, 120},
                                 {"filesystem", 250, 80},
                                 {"numeric", 15, 5},
                                 {"iterator", 90, 5},
                                 {"list", 30, 8},
                                 {"queue", 60, 20},
                                 {"array", 15, 5},
                                 {"tuple", 20, 10},
                                 {"stdexcept", 70, 2}};

/// The prelude has included these already.
constexpr StringLiteral InPrelude[] = {"assert.h",
                                       "cassert",
                                       "climits",
                                       "cmath",
                                       "cstdlib",
                                       "ctype.h",
                                       "cuda.h",
                                       "cuda_runtime.h",
                                       "cuda_runtime_api.h",
                                       "device_launch_parameters.h",
                                       "limits.h",
                                       "math.h",
                                       "new",
                                       "stdio.h",
                                       "stdlib.h",
                                       "string.h",
                                       "time.h",
                                       "vector_types.h"};

constexpr size_t BytesPerMillisecond = 4000;
constexpr size_t MaxIncludeDepth = 200;

const Library *libraryOf(StringRef Header) {
  // Their inner headers need not stand alone.
  if (Header.contains("/detail/") || Header.contains("/__"))
    return nullptr;
  const Library *Found = find_if(Libraries, [&](const Library &Known) {
    return Known.Name.ends_with("/") ? Header.starts_with(Known.Name)
                                     : Header == Known.Name;
  });
  return Found == std::end(Libraries) ? nullptr : Found;
}

bool configuresLibraries(StringRef Macro) {
  constexpr StringLiteral Prefixes[] = {
      "_GLIBCXX",    "_LIBCPP",      "_LIBCUDACXX", "LIBCUDACXX", "_CCCL",
      "CCCL_",       "_CG_",         "CUB_",        "THRUST_",    "__CUDA",
      "__NV",        "NV_",          "NVTX",        "CUDA_NO_",   "CUDA_API_",
      "CUDA_FORCE_", "CUDA_ENABLE_", "CUBLAS",      "CURAND",     "QUALIFIERS",
      "__STDC",      "_FILE_OFFSET", "NDEBUG"};
  return (Macro.starts_with("_") && Macro.ends_with("_SOURCE")) ||
         any_of(Prefixes,
                [&](StringRef Prefix) { return Macro.starts_with(Prefix); });
}

class IncludeWalk {
public:
  IncludeWalk(StringRef File, const BuildFlags &Flags, IncludeGraph &Graph)
      : Flags(Flags), Graph(Graph), Closure(Graph.closureOf(File, Flags)) {
    // A forced include comes first and may define anything.
    MayHoist = Flags.ForcedIncludes.empty();
    visit(File, /*IsCertain=*/true, /*IsLeading=*/MayHoist);
  }

  SharableIncludes result() {
    std::vector<SharedHeader> Sorted;
    Sorted.reserve(Hoisted.size() + Leading.size());
    for (const auto &[Known, Name] : Hoisted)
      Sorted.push_back(
          {Name, false, Sorted.empty() ? Known->Alone : Known->Later});
    for (SharedHeader Header : Leading) {
      if (!Header.IsUser &&
          Hoisted.contains({libraryOf(Header.Name), Header.Name}))
        continue;
      Header.Cost -= std::min(Header.Cost, HoistedWithin.lookup(Header.Name));
      Sorted.push_back(std::move(Header));
    }
    return {{std::move(Sorted), std::move(Leading)}, Total};
  }

private:
  /// \p IsLeading: all that precedes the file is in Leading.
  void visit(StringRef File, bool IsCertain, bool IsLeading) {
    Open.push_back(File);
    const SourceOutline &Outline = Graph.outline(File);
    Total += Outline.Size / BytesPerMillisecond;
    for (const Step &Next : Outline.Steps) {
      const bool IsSure = IsCertain && !Next.IsConditional && !Next.IsNested;
      IsLeading &= IsSure && Next.Kind == Step::Include;
      if (Next.Kind == Step::Macro && configuresLibraries(Next.Name))
        MayHoist = false;
      if (Next.Kind != Step::Include)
        continue;
      const IncludeGraph::Target Target = Graph.resolve(Next, File, Flags);
      if (Target.Kind == IncludeGraph::Target::System)
        includeSystem(Next.Name, IsSure, IsLeading);
      else if (Target.Kind == IncludeGraph::Target::User)
        IsLeading &= includeUser(Target.Path, IsSure, IsLeading);
      else
        IsLeading = false;
    }
    Open.pop_back();
    if (CycleDepth == Open.size())
      CycleDepth = MaxIncludeDepth;
  }

  void includeSystem(const std::string &Name, bool IsSure, bool IsLeading) {
    if (is_contained(InPrelude, Name))
      return;
    const Library *Known = libraryOf(Name);
    const bool IsNew = Seen.insert(Name).second;
    unsigned Cost = IsNew;
    if (Known && IsNew)
      Cost = std::exchange(SawLibrary, true) ? Known->Later : Known->Alone;
    Total += Cost;
    if (Known && IsSure && MayHoist && Hoisted.insert({Known, Name}).second)
      HoistedCost += Cost;
    if (IsLeading && IsNew)
      share(Name, /*IsUser=*/false);
  }

  /// Returns whether all up to the end of the file is in Leading.
  bool includeUser(StringRef File, bool IsSure, bool IsLeading) {
    if (const auto *Ancestor = find(Open, File); Ancestor != Open.end()) {
      CycleDepth = std::min<size_t>(CycleDepth, Ancestor - Open.begin());
      return false;
    }
    const bool IsGuarded = Graph.outline(File).HasIncludeGuard;
    if (Open.size() >= MaxIncludeDepth || !Seen.insert(File).second)
      return IsGuarded && Open.size() < MaxIncludeDepth;
    visit(File, IsSure, IsLeading);
    // On its own, a file that includes its includer would parse that first.
    if (!IsLeading || CycleDepth < Open.size() ||
        (!IsGuarded && Closure.Files[File].Inclusions > 1))
      return false;
    share(File, /*IsUser=*/true);
    return true;
  }

  void share(StringRef Name, bool IsUser) {
    Leading.push_back({Name.str(), IsUser, Total - Shared, !libraryOf(Name)});
    HoistedWithin[Name] = std::exchange(HoistedCost, 0);
    Shared = Total;
  }

  const BuildFlags &Flags;
  IncludeGraph &Graph;
  IncludeGraph::Closure Closure;
  SmallVector<StringRef> Open;
  StringSet<> Seen;
  /// The outermost open file that has been included from within itself.
  size_t CycleDepth = MaxIncludeDepth;
  bool MayHoist = true, SawLibrary = false;
  std::set<std::pair<const Library *, std::string>> Hoisted;
  std::vector<SharedHeader> Leading;
  /// Costs: so far, of Leading, and of what was hoisted since it last grew.
  unsigned Total = 0, Shared = 0, HoistedCost = 0;
  StringMap<unsigned> HoistedWithin;
};

} // namespace

SharableIncludes sharableIncludes(StringRef File, const BuildFlags &Flags,
                                  IncludeGraph &Graph) {
  return IncludeWalk(File, Flags, Graph).result();
}

BuildFlags libraryFlags(const BuildFlags &Flags) {
  BuildFlags Kept = Flags;
  Kept.Directories.clear();
  Kept.ForcedIncludes.clear();
  Kept.Architectures.clear();
  // Reserved and lower-case names may be a library's own words.
  erase_if(Kept.Macros, [](const MacroFlag &Macro) {
    const StringRef Name = Macro.name();
    return Name.ends_with("_EXPORTS") ||
           (!Name.empty() && isUpper(Name.front()) &&
            !configuresLibraries(Name));
  });
  return Kept;
}

} // namespace cudatidy
