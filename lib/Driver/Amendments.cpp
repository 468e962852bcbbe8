#include "Driver/Amendments.h"
#include "Driver/Commands/Architecture.h"
#include "Driver/Commands/Paths.h"
#include "Driver/Commands/SourceOutline.h"
#include "Driver/UnitCoverage.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cudatidy {
namespace {

using DefinitionTest = function_ref<bool(const SourceOutline &)>;

/// The one file beside \p File, or else in the folder above, that defines
/// \p Name.
std::optional<std::string> nearbyDefinition(StringRef Name, StringRef File,
                                            ArrayRef<StringRef> Extensions,
                                            DefinitionTest Defines,
                                            vfs::FileSystem &FS) {
  const StringRef Own = sys::path::parent_path(File);
  for (const StringRef Folder : {Own, sys::path::parent_path(Own)}) {
    std::vector<std::string> Found;
    std::error_code Error;
    for (vfs::directory_iterator It = FS.dir_begin(Folder, Error), End;
         !Error && It != End; It.increment(Error)) {
      const StringRef Path = It->path();
      if (Path == File ||
          !is_contained(Extensions, sys::path::extension(Path)) ||
          !isFile(FS, Path))
        continue;
      if (const auto Text = FS.getBufferForFile(Path);
          Text && (*Text)->getBuffer().contains(Name) &&
          Defines(outlineOf((*Text)->getBuffer())))
        Found.push_back(Path.str());
    }
    // Of several, a guess could have us report on code that is never built.
    if (!Found.empty())
      return Found.size() == 1 ? std::optional(Found.front()) : std::nullopt;
  }
  return std::nullopt;
}

/// A fragment that nothing includes any more was written to follow a header.
std::optional<std::string> headerDefining(StringRef Macro, StringRef File,
                                          vfs::FileSystem &FS) {
  const auto Defines = [&](const SourceOutline &Header) {
    return any_of(Header.Steps, [&](const SourceOutline::Step &One) {
      return One.Kind == SourceOutline::Step::Macro && One.Name == Macro;
    });
  };
  return nearbyDefinition(Macro, File, {".h", ".hpp", ".cuh"}, Defines, FS);
}

/// The sources that separate compilation would link with the unit.
std::set<std::string> sourcesDefining(const std::set<std::string> &Functions,
                                      const Unit &Work, vfs::FileSystem &FS) {
  std::set<std::string> Sources;
  for (const std::string &Name : Functions) {
    const auto Defines = [&](const SourceOutline &Source) {
      return is_contained(Source.DeviceFunctions, Name);
    };
    if (const std::optional<std::string> Source =
            nearbyDefinition(Name, Work.File, {".cu", ".cpp"}, Defines, FS);
        Source && !is_contained(Work.Flags.ForcedIncludes, *Source))
      Sources.insert(*Source);
  }
  return Sources;
}

bool containsWord(StringRef Text, StringRef Word) {
  const auto Joins = [](StringRef Letter) {
    return Letter == "_" || (!Letter.empty() && isAlnum(Letter.front()));
  };
  for (size_t At = 0; (At = Text.find(Word, At)) != StringRef::npos; ++At)
    if (!Joins(Text.take_front(At).take_back()) &&
        !Joins(Text.substr(At + Word.size(), 1)))
      return true;
  return false;
}

/// The undefined macro whose `#ifdef` hides the most of the missing names.
std::optional<std::string> switchThatIsOff(const Symptoms &Seen,
                                           vfs::FileSystem &FS) {
  // The compiler's, the system's, and those of another GPU's build.
  static const Regex Foreign("^_|WIN32|WIN64|(^|_)(HIP|ROCM|MUSA|SYCL)");
  MapVector<std::string, std::set<StringRef>, std::map<std::string, unsigned>>
      Hidden;
  std::vector<std::string> Files = Seen.Entered;
  sort(Files);
  for (const std::string &File : Files) {
    const auto Text = FS.getBufferForFile(File);
    if (!Text)
      continue;
    const StringRef Source = (*Text)->getBuffer();
    for (const SourceOutline::Switch &One : outlineOf(Source).Switches)
      if (!Foreign.match(One.Macro) && !Seen.IsMacroDefined(One.Macro))
        for (const std::string &Name :
             concat<const std::string>(Seen.UnknownNames, Seen.LeftOutKernels))
          if (containsWord(Source.slice(One.Begin, One.End), Name))
            Hidden[One.Macro].insert(Name);
  }
  const auto *Best = max_element(Hidden, [](const auto &A, const auto &B) {
    return A.second.size() < B.second.size();
  });
  return Hidden.empty() ? std::nullopt : std::optional(Best->first);
}

StringRef firstName(StringRef Text) {
  return Text.take_while(
      [](char Letter) { return isAlnum(Letter) || Letter == '_'; });
}

/// `get` in `Rows<T, 4>::get<0>()`; empty if the last name has no arguments.
StringRef lastTemplateName(StringRef Text) {
  while (true) {
    const StringRef Name = firstName(Text);
    Text = Text.drop_front(Name.size()).ltrim();
    const bool HasArguments = Text.starts_with("<");
    for (int Depth = Text.consume_front("<"); Depth && !Text.empty();
         Text = Text.drop_front())
      Depth += (Text.front() == '<') - (Text.front() == '>');
    Text = Text.ltrim();
    if (!Text.consume_front("::"))
      return HasArguments ? Name : "";
    Text = Text.ltrim();
  }
}

/// `a.get<0>()` becomes `a.$et<0>()`, where `$et` is `template get`, so that
/// nothing moves.
std::optional<Unit> withKeywords(Unit Work, const Symptoms &Seen,
                                 vfs::FileSystem &FS) {
  const size_t Before = Work.Flags.Macros.size();
  for (const auto &[Place, Missing] : Seen.Unmarked) {
    const auto &[File, Offset] = Place;
    const auto Text = FS.getBufferForFile(File);
    const StringRef Source = Text ? (*Text)->getBuffer() : "";
    const StringRef Name = Missing == "typename"
                               ? firstName(Source.substr(Offset))
                               : lastTemplateName(Source.substr(Offset));
    if (Name.empty())
      continue;
    const MacroFlag Keyword{
        ("$" + Name.drop_front() + "=" + Missing + " " + Name).str()};
    if (any_of(Work.Flags.Macros, [&](const MacroFlag &Other) {
          return Other.name() == Keyword.name() && Other != Keyword;
        }))
      continue;
    Work.Flags.Macros.push_back(Keyword);
    Work.Respelled.emplace(File, Name.begin() - Source.begin());
  }
  return Work.Flags.Macros.size() > Before ? std::optional(std::move(Work))
                                           : std::nullopt;
}

std::string afterFiles(const std::set<std::string> &Files) {
  return "after " + join(map_range(Files,
                                   [](StringRef File) {
                                     return sys::path::filename(File);
                                   }),
                         ", ");
}

} // namespace

std::vector<Amendment> amendmentsFor(const Unit &Work, const Symptoms &Seen,
                                     vfs::FileSystem &FS) {
  std::vector<Amendment> Found;
  const auto Amend = [&](std::string Change) -> Unit & {
    return Found.emplace_back(Work, std::move(Change)).Amended;
  };

  if (const MacroFlag StandIn{"__CUDA_TIDY_PYTORCH"};
      !is_contained(Work.Flags.Macros, StandIn) &&
      any_of(Seen.MissingHeaders, isPyTorchHeader))
    Amend("with a stand-in for PyTorch").Flags.Macros.push_back(StandIn);
  if (Seen.ClashesWithRemoved)
    Amend("").Flags.Options.emplace_back("-D__CUDA_TIDY_WITHOUT_REMOVED");
  if (const std::set<std::string> Sources =
          sourcesDefining(Seen.MissingBodies, Work, FS);
      !Sources.empty())
    append_range(Amend(afterFiles(Sources)).Flags.ForcedIncludes, Sources);
  if (std::optional<Unit> Marked = withKeywords(Work, Seen, FS))
    Amend("with 'template' or 'typename' added") = std::move(*Marked);
  // Only Microsoft's dialect makes this a warning, as it is in nvcc.
  if (Seen.NarrowsPointer)
    Amend("with -fms-extensions").Flags.Options.emplace_back("-fms-extensions");
  // Old code brings its own atomicAdd for doubles, and the like.
  if (!Seen.OwnCopies.empty())
    Amend("with the toolkit's functions for its own copies")
        .Respelled.insert(Seen.OwnCopies.begin(), Seen.OwnCopies.end());
  if (Seen.UnknownNames.empty() && Seen.LeftOutKernels.empty())
    return Found;

  if (const std::optional<std::string> Macro =
          Work.IsInferred ? switchThatIsOff(Seen, FS) : std::nullopt)
    Amend("with -D" + *Macro).Flags.Macros.push_back({*Macro});
  if (Seen.UnknownNames.empty())
    return Found;

  static const Regex OfCpp20(
      "^(concept|requires|consteval|constinit|char8_t|span|ranges|numbers|"
      "bit_cast|remove_cvref_t|source_location|integral|floating_point|"
      "same_as)$");
  if (Work.IsInferred && !Work.Flags.Standard &&
      any_of(Seen.UnknownNames,
             [](StringRef Name) { return OfCpp20.match(Name); }))
    Amend("as C++20").Flags.Standard = 20;
  static const Regex Common("^u?int(8|16|32|64)(_t)?$|^(FLT|DBL|U?INT|U?LONG)_|"
                            "^(__)?(half|nv_bfloat16)2?$|^numeric_limits$");
  if (!Seen.MissingHeaders.empty() &&
      any_of(Seen.UnknownNames,
             [](StringRef Name) { return Common.match(Name); }))
    Amend("with the names that headers commonly bring")
        .Flags.Options.emplace_back("-D__CUDA_TIDY_COMMON_NAMES");
  if (const std::optional<std::string> Header =
          Work.IsInferred && Seen.MissingHeaders.empty()
              ? headerDefining(Seen.UnknownNames.front(), Work.File, FS)
              : std::nullopt)
    Amend(afterFiles({*Header})).Flags.ForcedIncludes.push_back(*Header);
  // A Makefile's default is often older than what its kernels need.
  if (StringRef(Work.Architecture).compare_numeric("sm_80") < 0)
    Amend("for a newer architecture than " + Work.Architecture).Architecture =
        DefaultArchitecture;
  return Found;
}

} // namespace cudatidy
