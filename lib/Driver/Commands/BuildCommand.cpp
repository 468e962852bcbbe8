#include "Driver/Commands/BuildCommand.h"
#include "Driver/Commands/Architecture.h"
#include "Driver/Commands/CompatibilityFiles.h"
#include "Driver/Commands/Paths.h"
#include "Driver/Commands/ShellWords.h"
#include "Driver/Commands/Toolkit.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy {
namespace {

enum class Meaning {
  Ignored,
  Define,
  Undefine,
  QuotedDirectory,
  AngledDirectory,
  SystemDirectory,
  AfterDirectory,
  ForcedInclude,
  Standard,
  Language,
  Architecture,
  GenerateCode,
  HostOptions,
  OptionsFile,
  Toolkit,
  Relocatable,
  DefaultStream,
  /// Given to Clang as `NAME=VALUE`.
  Kept,
  KeptPath,
};

/// An option that takes a value. One that matters to no parse is listed only
/// so that its value is not taken for a source file or for another option.
struct ValueOption {
  StringLiteral Short, Long;
  Meaning Means = Meaning::Ignored;
  /// nvcc splits the value at commas.
  bool IsList = false;
  /// The value may follow the short name directly, as in `-DX`.
  bool Joins = false;
};

constexpr ValueOption ValueOptions[] = {
    {"-D", "--define-macro", Meaning::Define, true, true},
    {"-U", "--undefine-macro", Meaning::Undefine, true, true},
    {"-I", "--include-path", Meaning::AngledDirectory, true, true},
    {"-isystem", "--system-include", Meaning::SystemDirectory, true, true},
    {"-iquote", "-iquote", Meaning::QuotedDirectory, false, true},
    {"-idirafter", "-idirafter", Meaning::AfterDirectory, false, true},
    {"-include", "--pre-include", Meaning::ForcedInclude, true},
    {"-imacros", "--include", Meaning::ForcedInclude},
    {"-std", "--std", Meaning::Standard},
    {"-x", "--x", Meaning::Language, false, true},
    {"-arch", "--gpu-architecture", Meaning::Architecture},
    {"--offload-arch", "--cuda-gpu-arch", Meaning::Architecture, true},
    {"-gencode", "--generate-code", Meaning::GenerateCode},
    {"-Xcompiler", "--compiler-options", Meaning::HostOptions, true},
    {"-optf", "--options-file", Meaning::OptionsFile, true},
    {"--cuda-path", "--cuda-path", Meaning::Toolkit},
    {"-rdc", "--relocatable-device-code", Meaning::Relocatable},
    {"-default-stream", "--default-stream", Meaning::DefaultStream},
    {"-ftemplate-depth", "--ftemplate-depth", Meaning::Kept},
    {"-fconstexpr-depth", "-fconstexpr-depth", Meaning::Kept},
    {"-fconstexpr-steps", "-fconstexpr-steps", Meaning::Kept},
    {"-fbracket-depth", "-fbracket-depth", Meaning::Kept},
    {"-stdlib", "-stdlib", Meaning::Kept},
    {"--sysroot", "--sysroot", Meaning::KeptPath},
    {"--gcc-toolchain", "--gcc-toolchain", Meaning::KeptPath},
    {"--gcc-install-dir", "--gcc-install-dir", Meaning::KeptPath},
    {"-o", "--output-file"},
    {"-MF", "--dependency-output"},
    {"-MT", "--dependency-target-name"},
    {"-MQ", "-MJ"},
    {"-l", "--library"},
    {"-L", "--library-path"},
    {"-odir", "--output-directory"},
    {"-ccbin", "--compiler-bindir"},
    {"-code", "--gpu-code"},
    {"-e", "--entries"},
    {"-keep-dir", "--keep-dir"},
    {"-run-args", "--run-args"},
    {"-Xlinker", "--linker-options"},
    {"-Xarchive", "--archive-options"},
    {"-Xptxas", "--ptxas-options"},
    {"-Xnvlink", "--nvlink-options"},
    {"-Xcudafe", "--cudafe-options"},
    {"-Xcicc", "-Xfatbin"},
    {"-Xcuda-ptxas", "-Xcuda-fatbinary"},
    {"-mllvm", "-include-pch"},
    {"-remap-file", "-remap-file"}};

/// Options with no value that change a parse, and Clang's name for each.
constexpr std::pair<StringLiteral, StringLiteral> Switches[] = {
    {"-G", "-D__CUDACC_DEBUG__"},
    {"--device-debug", "-D__CUDACC_DEBUG__"},
    {"-dc", "-D__CUDACC_RDC__"},
    {"--device-c", "-D__CUDACC_RDC__"},
    {"-funsigned-char", "-funsigned-char"},
    {"-fshort-wchar", "-fshort-wchar"},
    {"-fchar8_t", "-fchar8_t"},
    {"-fno-char8_t", "-fno-char8_t"},
    {"-fms-extensions", "-fms-extensions"},
    {"-fdelayed-template-parsing", "-fdelayed-template-parsing"},
    {"-fno-access-control", "-fno-access-control"},
    {"-nostdinc++", "-nostdinc++"}};

/// Response files may name each other, in a ring or in a bomb.
constexpr unsigned MaxResponseFiles = 256;

/// A database that we wrote names copies of what every parse has anyway.
bool isExportedHeader(StringRef Path) {
  return Path.contains((CompatibilityRoot + "/").str());
}

bool isNvcc(StringRef Program) {
  return sys::path::stem(Program) == "nvcc" ||
         sys::path::filename(Program) == "nvcc_wrapper";
}

/// A word that is no option may also be the value of one that we do not know.
bool isSource(StringRef Path, vfs::FileSystem &FS) {
  const StringRef Extension = sys::path::extension(Path);
  return is_contained({".cu", ".c", ".cc", ".cpp", ".cxx"}, Extension) ||
         (!is_contained({"", ".o", ".a", ".so"}, Extension) &&
          isFile(FS, Path));
}

/// nvcc's lists: a comma separates unless it is escaped or in double quotes.
std::vector<std::string> splitList(StringRef List) {
  std::vector<std::string> Items(1);
  bool Quoted = false;
  while (!List.empty()) {
    if (List.consume_front("\\,")) {
      Items.back() += ',';
      continue;
    }
    Quoted ^= List.front() == '"';
    if (List.front() == ',' && !Quoted)
      Items.emplace_back();
    else
      Items.back() += List.front();
    List = List.drop_front();
  }
  return Items;
}

class CommandParser {
public:
  CommandParser(StringRef Directory, vfs::FileSystem &FS)
      : Directory(Directory), FS(FS) {}

  void parse(ArrayRef<std::string> Words, bool SplitsLists) {
    while (!Words.empty()) {
      const StringRef Word = Words.consume_front();
      if (Word.starts_with("@"))
        parseResponseFile(Word.drop_front(), SplitsLists);
      else if (!Word.starts_with("-"))
        Inputs.push_back(Word.str());
      else if (!parseSwitch(Word))
        parseValueOption(Word, Words, SplitsLists);
    }
  }

  BuildCommand Command;
  std::vector<std::string> Inputs;
  std::string Language;

private:
  bool parseSwitch(StringRef Word) {
    for (auto [Name, Translation] : Switches)
      if (Word == Name) {
        keep(Translation.str());
        return true;
      }
    return Word == "-Xclang";
  }

  void parseValueOption(StringRef Word, ArrayRef<std::string> &Rest,
                        bool SplitsLists) {
    auto [Name, Value] = Word.split('=');
    const ValueOption *Option = find_if(ValueOptions, [&](const auto &Known) {
      return Name == Known.Short || Name == Known.Long;
    });
    if (Option == std::end(ValueOptions)) {
      Option = find_if(ValueOptions, [&](const auto &Known) {
        return Known.Joins && Word.starts_with(Known.Short);
      });
      if (Option == std::end(ValueOptions))
        return;
      Value = Word.drop_front(Option->Short.size());
    } else if (Name == Word) {
      // CMake writes `-Xclang -include -Xclang FILE`.
      if (Rest.size() > 1 && Rest.front() == "-Xclang")
        Rest.consume_front();
      if (Rest.empty() && Option->Means != Meaning::Ignored)
        complain("'" + Word + "' has no value");
      if (Rest.empty())
        return;
      Value = Rest.consume_front();
    }
    const bool Splits = Option->IsList && (SplitsLists || !Option->Joins);
    for (StringRef Item : Splits ? splitList(Value) : std::vector{Value.str()})
      if (!Item.empty())
        apply(*Option, Item, SplitsLists);
  }

  void apply(const ValueOption &Option, StringRef Value, bool SplitsLists) {
    BuildFlags &Flags = Command.Flags;
    switch (Option.Means) {
    case Meaning::Ignored:
      return;
    case Meaning::Define:
    case Meaning::Undefine:
      return Flags.Macros.push_back(
          {Value.str(), Option.Means == Meaning::Undefine});
    case Meaning::QuotedDirectory:
      return search(IncludeDirectory::Quoted, Value);
    case Meaning::AngledDirectory:
      return search(IncludeDirectory::Angled, Value);
    case Meaning::SystemDirectory:
      return search(IncludeDirectory::System, Value);
    case Meaning::AfterDirectory:
      return search(IncludeDirectory::After, Value);
    case Meaning::ForcedInclude: {
      if (isExportedHeader(Value))
        return;
      // The include path is searched only after the working directory.
      const std::string Near = absolutePath(Value, Directory);
      return Flags.ForcedIncludes.push_back(isFile(FS, Near) ? Near
                                                             : Value.str());
    }
    case Meaning::Standard:
      return setStandard(Value);
    case Meaning::Language:
      if (!InHostOptions)
        Language = Value;
      return;
    case Meaning::Architecture:
      return addArchitecture(Value);
    case Meaning::GenerateCode:
      // `code=` only repeats the source that `arch=` selects.
      return addArchitecture(
          Value.split("arch=").second.split(',').first.trim("\"' "));
    case Meaning::HostOptions:
      return parseHostOptions(Value);
    case Meaning::OptionsFile:
      return parseResponseFile(Value, SplitsLists);
    case Meaning::Toolkit:
      Command.ToolkitHint = absolutePath(Value, Directory);
      return;
    case Meaning::Relocatable:
      if (Value == "true")
        keep("-D__CUDACC_RDC__");
      return;
    case Meaning::DefaultStream:
      if (Value == "per-thread")
        keep("-DCUDA_API_PER_THREAD_DEFAULT_STREAM");
      return;
    case Meaning::Kept:
      return keep((Option.Short + "=" + Value).str());
    case Meaning::KeptPath:
      return keep((Option.Short + "=" + absolutePath(Value, Directory)).str());
    }
  }

  void keep(std::string Option) {
    if (!is_contained(Command.Flags.Options, Option))
      Command.Flags.Options.push_back(std::move(Option));
  }

  void search(IncludeDirectory::SearchKind Kind, StringRef Path) {
    const std::string Real =
        realPath(FS, absolutePath(Path.trim('"'), Directory));
    if (const std::optional<StringRef> Headers = toolkitHeadersAt(Real, FS))
      Command.ToolkitHint = *Headers;
    else if (!isExportedHeader(Path))
      Command.Flags.Directories.push_back({Kind, Real});
  }

  void setStandard(StringRef Name) {
    constexpr std::pair<StringLiteral, unsigned> Years[] = {
        {"98", 11}, {"03", 11}, {"0x", 11}, {"11", 11}, {"1y", 14},
        {"14", 14}, {"1z", 17}, {"17", 17}, {"2a", 20}, {"20", 20},
        {"2b", 23}, {"23", 23}, {"2c", 26}, {"26", 26}};
    for (auto [Spelling, Year] : Years)
      if (Name.split("++").second == Spelling)
        Command.Flags.Standard = Year;
  }

  void addArchitecture(StringRef Name) {
    if (std::optional<std::string> Parsed = parseArchitecture(Name))
      Command.Flags.Architectures.push_back(*Parsed);
    else
      complain("'" + Name + "' is not a CUDA architecture");
  }

  /// nvcc pastes these into a shell command, where an option and its value may
  /// come from different items.
  void parseHostOptions(StringRef Options) {
    std::vector<std::string> Words = std::exchange(UnfinishedHostOption, {});
    append_range(Words, splitWords(Options.trim('"')));
    if (!Words.empty() && any_of(ValueOptions, [&](const ValueOption &Known) {
          return Words.back() == Known.Short;
        })) {
      UnfinishedHostOption = {Words.back()};
      Words.pop_back();
    }
    if (!std::exchange(InHostOptions, true)) {
      parse(Words, /*SplitsLists=*/false);
      InHostOptions = false;
    }
  }

  void parseResponseFile(StringRef Name, bool SplitsLists) {
    const std::string Path = absolutePath(Name, Directory);
    if (++ResponseFiles > MaxResponseFiles)
      return complain("response file '" + Path + "' includes itself");
    if (!isFile(FS, Path))
      return complain("response file '" + Path + "' does not exist");
    const auto Text = FS.getBufferForFile(Path);
    if (!Text)
      return complain("cannot read response file '" + Path +
                      "': " + Text.getError().message());
    parse(splitWords(withoutByteOrderMark((*Text)->getBuffer())), SplitsLists);
  }

  void complain(const Twine &Problem) {
    if (Command.Problem.empty())
      Command.Problem = Problem.str();
  }

  StringRef Directory;
  vfs::FileSystem &FS;
  unsigned ResponseFiles = 0;
  std::vector<std::string> UnfinishedHostOption;
  bool InHostOptions = false;
};

} // namespace

void BuildFlags::append(const BuildFlags &Later) {
  append_range(Directories, Later.Directories);
  append_range(Macros, Later.Macros);
  append_range(ForcedIncludes, Later.ForcedIncludes);
  append_range(Options, Later.Options);
  if (Later.Standard)
    Standard = Later.Standard;
  if (!Later.Architectures.empty())
    Architectures = Later.Architectures;
}

bool isCudaCompiler(StringRef Program) {
  const StringRef Name = sys::path::filename(Program).rtrim("-.0123456789");
  return isNvcc(Program) || Name == "clang" || Name == "clang++";
}

std::vector<BuildCommand> parseCommand(ArrayRef<std::string> Words,
                                       StringRef Directory,
                                       vfs::FileSystem &FS) {
  // Launchers such as ccache come before the compiler.
  const auto Launcher = Words.take_until([](StringRef Word) {
    return Word.starts_with("-") || isCudaCompiler(Word);
  });
  if (Launcher.size() < Words.size() && isCudaCompiler(Words[Launcher.size()]))
    Words = Words.drop_front(Launcher.size());
  if (Words.empty())
    return {};
  const StringRef Compiler = Words.consume_front();
  const bool ForNvcc = isNvcc(Compiler) || !isCudaCompiler(Compiler);

  CommandParser Parser(Directory, FS);
  Parser.Command.Flags.ForNvcc = ForNvcc;
  if (isNvcc(Compiler) && sys::path::has_parent_path(Compiler))
    Parser.Command.ToolkitHint = sys::path::parent_path(sys::path::parent_path(
        realPath(FS, absolutePath(Compiler, Directory))));
  Parser.parse(Words, /*SplitsLists=*/ForNvcc);

  const bool AllAreCuda = Parser.Language == "cu" || Parser.Language == "cuda";
  std::vector<BuildCommand> Commands;
  for (StringRef Input : Parser.Inputs) {
    const std::string Path = absolutePath(Input, Directory);
    const StringRef Extension = sys::path::extension(Input);
    if (AllAreCuda ? !isSource(Path, FS)
                   : Extension != ".cu" || !Parser.Language.empty())
      continue;
    BuildCommand &Command = Commands.emplace_back(Parser.Command);
    Command.File = realPath(FS, Path);
    // A compiler looks for a linked file's headers beside the link.
    const std::string Beside = realPath(FS, sys::path::parent_path(Path));
    if (Beside != sys::path::parent_path(Command.File))
      Command.Flags.Directories.insert(Command.Flags.Directories.begin(),
                                       {IncludeDirectory::Quoted, Beside});
  }
  return Commands;
}

Expected<BuildFlags> parseFlags(ArrayRef<std::string> Words,
                                StringRef Directory, vfs::FileSystem &FS) {
  CommandParser Parser(Directory, FS);
  Parser.parse(Words, /*SplitsLists=*/false);
  if (!Parser.Command.Problem.empty())
    return createStringError(Parser.Command.Problem);
  return std::move(Parser.Command.Flags);
}

} // namespace cudatidy
