#include "Confirm/Program/ConfirmProgram.h"
#include "Confirm/Base/Process.h"
#include "Confirm/Base/Text.h"
#include "Confirm/Program/Marks.h"
#include <algorithm>

namespace cudatidy::confirm {

namespace {

Path require(const std::string &Name) {
  if (std::optional<Path> Found = findProgram(Name))
    return *Found;
  throw Error(Name, Name.contains("/")
                        ? " is not a program"
                        : " was not found on PATH or in $CUDA_PATH/bin");
}

/// Both tools expand macros that start with % in the name of their output.
std::string outputName(const Path &File) {
  std::string Escaped;
  for (const char Byte : File.native())
    Escaped.append(Byte == '%' ? 2 : 1, Byte);
  return Escaped;
}

Completion runUnder(std::vector<std::string> Tool, const UserProgram &Program) {
  Tool.insert(Tool.end(), Program.Words.begin(), Program.Words.end());
  return execute({Tool, Program.Limit});
}

Profile profile(const UserProgram &Program, const Path &Folder) {
  const Path Ncu = require("ncu"), Report = Folder / "profile.ncu-rep";
  std::string Invocations = "1";
  for (unsigned Launch = 2; Launch <= Program.Launches; ++Launch)
    Invocations += concat('|', Launch);
  const Completion Ran = runUnder(
      {Ncu, "--clock-control", "none", "--cache-control", "none", "--section",
       "SourceCounters", "--kernel-name-base", "mangled", "--kernel-id",
       concat(":::^(", Invocations, ")$"), "--export", outputName(Report)},
      Program);
  if (Ran.Status != 0 || !exists(Report))
    throw Error("under Nsight Compute, the program ",
                Ran.Status == 0 ? "launched no kernel and " : "",
                Ran.explain());
  const Completion Page =
      execute({{Ncu, "--import", Report, "--page", "source", "--print-source",
                "cuda,sass", "--csv", "--print-units", "base", "--metrics",
                ProfileMetrics},
               Program.Limit,
               {"LC_ALL=C"}});
  if (Page.Status != 0)
    throw Error("Nsight Compute ", Page.explain());
  writeFile(Folder / "profile.csv", Page.Output);
  Profile Read = parseProfile(Page.Output);
  if (Read.empty())
    throw Error("Nsight Compute matched no instruction to a source line; build "
                "the program with 'nvcc -lineinfo'");
  return Read;
}

Complaints sanitize(const std::string &Tool, const UserProgram &Program,
                    const Path &Folder) {
  const Path Log = Folder / (Tool + ".log");
  const Completion Ran =
      runUnder({require("compute-sanitizer"), "--tool", Tool, "--print-limit",
                "10000", "--strip-paths", "no", "--show-backtrace", "device",
                "--log-file", outputName(Log)},
               Program);
  const std::string Text = exists(Log) ? readFile(Log) : "";
  Complaints Found = parseSanitizerLog(Text);
  // A fault that the tool reports may well make the program fail, or hang.
  if (Found.empty() && (Ran.Status != 0 || !Text.contains(" SUMMARY: ")))
    throw Error("under ", Tool, ", the program ", Ran.explain(), '\n',
                trim(Text).substr(0, 2000));
  return Found;
}

} // namespace

Conclusion confirmProgram(UserProgram Program,
                          const std::vector<Finding> &Findings,
                          const Machine &Host, const Path &Folder) {
  Program.Words.front() = require(Program.Words.front());
  Conclusion Result{Host};
  if (!Host.NoGpu.empty()) {
    for (const Finding &Claim : Findings)
      Result.Rows.push_back({Claim.Check,
                             Claim.File,
                             Claim.Line,
                             Verdict::NotRun,
                             {"there is no GPU"}});
    return Result;
  }
  std::set<Tool> Needed;
  for (const Finding &Claim : Findings)
    Needed.insert(toolFor(Claim.Check));
  Needed.erase(Tool::None);

  ToolOutputs Seen;
  const auto Attempt = [&](bool Wanted, auto Run) {
    try {
      if (Wanted)
        Run();
    } catch (const Error &Fault) {
      Result.Errors.emplace_back(Fault.what());
    }
  };
  // The profile also tells which lines ran at all.
  Attempt(!Needed.empty(), [&] { Seen.Counters = profile(Program, Folder); });
  Attempt(Needed.contains(Tool::Racecheck),
          [&] { Seen.Races = sanitize("racecheck", Program, Folder); });
  Attempt(Needed.contains(Tool::Synccheck),
          [&] { Seen.BarrierFaults = sanitize("synccheck", Program, Folder); });
  if (Needed.empty())
    Result.Errors.emplace_back(
        "there is no finding that Nsight Compute or compute-sanitizer can see");
  Result.Rows = markFindings(Findings, Seen);
  return Result;
}

} // namespace cudatidy::confirm
