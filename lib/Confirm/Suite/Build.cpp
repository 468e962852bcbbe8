#include "Confirm/Suite/Build.h"
#include "Confirm/Base/Process.h"
#include "Confirm/Base/Text.h"
#include "Confirm/Suite/Instrument.h"

namespace cudatidy::confirm {

/// The names and texts of the files in Runtime/, and of Pair.h.
constexpr std::pair<const char *, const char *> RuntimeFiles[] = {
#include "RuntimeFiles.inc"
};

/// Each pair gets a namespace. Its headers are included first, outside it.
static std::string joinPairs(const std::vector<Pair> &Pairs) {
  std::string Headers = "#include \"Pair.h\"\n", Bodies, Sides;
  for (size_t Index = 0; Index < Pairs.size(); ++Index) {
    const Pair &One = Pairs[Index];
    Bodies += concat("namespace pair", Index, " {\n#include \"",
                     One.File.native(), "\"\n}\n");
    Sides += concat("pair", Index, "::faulty, pair", Index, "::fixed,\n");
    for (const std::string_view Line : split(One.Source, '\n')) {
      if (Line.starts_with("#include <"))
        Headers += concat(Line, '\n');
      if (const std::string_view Macro = trim(after(Line, "#define "));
          Line.starts_with("#define "))
        Bodies += concat("#undef ",
                         Macro.substr(0, Macro.find_first_of(" \t(")), '\n');
    }
  }
  return concat(Headers, Bodies, "void (*const Sides[])(const Buffers &) = {\n",
                Sides, "};\n");
}

static std::string runTool(const Command &Tool) {
  Completion Done = execute(Tool);
  if (Done.Status != 0)
    throw Error(Path(Tool.Words.front()).filename().native(), ' ',
                Done.explain());
  return std::move(Done.Output);
}

/// nvcc's names for the files that it keeps vary with its version.
static Path keptFile(const Path &Folder, std::string_view Extension) {
  for (const auto &Entry : std::filesystem::directory_iterator(Folder))
    if (Entry.path().extension() == Extension)
      return Entry.path();
  throw Error("nvcc kept no ", Extension, " file");
}

BuiltSuite buildSuite(const std::vector<Pair> &Pairs,
                      const std::string &Architecture, const Path &Folder) {
  const std::optional<Path> Nvcc = findProgram("nvcc");
  if (!Nvcc)
    throw Error("nvcc was not found on PATH or in $CUDA_PATH/bin");
  for (const auto &[Name, Text] : RuntimeFiles)
    writeFile(Folder / Name, Text);
  writeFile(Folder / "Pairs.inc", joinPairs(Pairs));

  BuiltSuite Built{Folder / "runner", Folder / "instrumented.fatbin"};
  const Path Kept = Folder / "nvcc";
  create_directory(Kept);
  const std::string Target =
      concat("-gencode=arch=compute_", after(Architecture, "_"),
             ",code=", Architecture);
  runTool(
      {{*Nvcc, Target, "-O3", "-std=c++17", "-lineinfo", "--no-device-link",
        "--keep", "--keep-dir", Kept, "-Xlinker=--wrap=__cudaRegisterFatBinary",
        Folder / "Runner.cu", "-o", Built.Runner}});

  std::map<Path, Watch> Watched;
  for (const Pair &One : Pairs)
    Watched[One.File] = One.Test->Traced;
  InstrumentedPtx Probed =
      instrument(readFile(keptFile(Kept, ".ptx")), Watched);
  Built.Sites = std::move(Probed.Sites);
  writeFile(Folder / "instrumented.ptx", Probed.Text);
  runTool({{*Nvcc, Target, "-fatbin", Folder / "instrumented.ptx", "-o",
            Built.InstrumentedCode}});

  if (const std::optional<Path> Disassembler = findProgram("nvdisasm"))
    Built.Listing =
        runTool({{*Disassembler, "-c", "-gi", keptFile(Kept, ".cubin")}});
  return Built;
}

} // namespace cudatidy::confirm
