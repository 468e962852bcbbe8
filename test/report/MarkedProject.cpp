#include "MarkedProject.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace cudatidy {
namespace {

Outcome capture(const CommandOptions &Options, const Auditor &Audit) {
  Outcome Result;
  raw_string_ostream Out(Result.Out), Log(Result.Log);
  Expected<ExitStatus> Status = runCommand(Options, Audit, Out, Log);
  Result.Status = Status ? *Status : ExitIncomplete;
  if (!Status)
    Log << "error: " << toString(Status.takeError());
  return Result;
}

void auditMarks(const std::string &File, StringRef Text, Results &All) {
  auto After = [&](size_t Mark) {
    StringRef Before =
        Text.take_front(Text.find_first_not_of(" \r\n", Mark + 5));
    return Position{File, unsigned(Before.count('\n') + 1),
                    unsigned(Before.size() - Before.rfind('\n'))};
  };
  bool IsLost = Text.contains("/*lost*/");
  All.Files.push_back({File, "sm_90",
                       IsLost ? Coverage::Lost : Coverage::Analysed,
                       IsLost ? "it crashed" : ""});
  for (size_t Mark = Text.find("/*!*/"); !IsLost && Mark != StringRef::npos;
       Mark = Text.find("/*!*/", Mark + 1)) {
    All.Findings.push_back({"cuda-divergent-barrier", After(Mark), "skipped"});
    if (size_t Cause = Text.take_front(Mark).rfind("/*?*/");
        Cause != StringRef::npos)
      All.Findings.back().Notes.push_back({After(Cause), "this condition"});
  }
}

Results auditFolder(const std::string &Path, FileContents Files) {
  std::error_code Failure;
  for (sys::fs::recursive_directory_iterator Each(realPath("."), Failure), End;
       Each != End; Each.increment(Failure))
    if (auto Buffer = MemoryBuffer::getFile(Each->path()))
      Files.try_emplace(Each->path(), (*Buffer)->getBuffer());
  Results All;
  for (const auto &[File, Text] : Files)
    if (Text && File.starts_with(realPath(Path)) && File.ends_with(".cu"))
      auditMarks(File, *Text, All);
  return All;
}

} // namespace

Outcome MarkedProject::run(CommandOptions Options) {
  if (Options.Paths.empty())
    Options.Paths = {"."};
  return capture(Options,
                 [&](const auto &Paths, const FileContents &Overrides) {
                   ++Audits;
                   return auditFolder(Paths.front(), Overrides);
                 });
}

Outcome MarkedProject::run(const Results &Found,
                           const CommandOptions &Options) {
  return capture(Options, [&](const auto &, const auto &) { return Found; });
}

std::vector<std::string> MarkedProject::places(CommandOptions Options) {
  Options.Style = Format::JSON;
  Outcome Result = run(Options);
  if (Result.Out.empty())
    return {Result.Log};
  std::vector<std::string> Places;
  json::Value All = parsed(Result.Out);
  for (const json::Value &Found : *All.getAsObject()->getArray("findings"))
    Places.push_back(at(Found, "file") + ":" + at(Found, "line"));
  return Places;
}

Finding MarkedProject::finding(StringRef File, unsigned Line, unsigned Column,
                               StringRef Check) const {
  return {.Check = Check.str(),
          .Where = {path(File), Line, Column},
          .Message = "a fault",
          .Kernel = "blur"};
}

Results MarkedProject::sample() const {
  constexpr StringLiteral Source = "__global__ void blur(float *a) {\n"
                                   "  int row = threadIdx.x;\n"
                                   "  a[row * 8] = 0;\n"
                                   "  if (row < 10)\n"
                                   "    __syncthreads();\n"
                                   "}\n";
  write("src/blur.cu", Source);
  std::string File = path("src/blur.cu");
  json::Array Offsets;
  for (int Lane = 0; Lane < 32; ++Lane)
    Offsets.push_back(Lane * 32);

  Finding Access = finding("src/blur.cu", 3, 3, "cuda-uncoalesced-access");
  Access.Message = "32 sectors, not 4";
  Access.Prediction = json::Object{{"sectors", 32},
                                   {"idealSectors", 4},
                                   {"accessBytes", 4},
                                   {"laneOffsets", std::move(Offsets)}};
  Finding Barrier = finding("src/blur.cu", 5, 5);
  Barrier.Message = "only threads 0-9 reach this";
  Barrier.Prediction = json::Object{{"block", {64, 1, 1}}};
  Barrier.Prediction["threads"] = parsed("[[0, 9]]");
  Barrier.Notes = {
      {{File, 4, 7}, "this condition depends on 'row'"},
      {{File, 2, 13}, "'row' comes from 'threadIdx.x'"},
      {Barrier.Where,
       "use a warp barrier",
       {{File, unsigned(Source.find("__sync")), 13, "__syncwarp"}}}};
  return {.Findings = {Barrier, Access},
          .Files = {{.File = File,
                     .Architecture = "sm_90",
                     .Kernels = {{"blur", {File, 1, 17}},
                                 {"deep",
                                  {File, 6, 1},
                                  true,
                                  Coverage::Partial,
                                  "it is recursive"}}},
                    {path("old.cu"), "sm_90", Coverage::Lost, "'x.h' not found",
                     "pass -I"}}};
}

} // namespace cudatidy
