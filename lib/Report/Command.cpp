#include "Report/Command.h"
#include "Report/Baseline.h"
#include "Report/CanonicalOrder.h"
#include "Report/Catalogue.h"
#include "Report/Fixes.h"
#include "Report/Formats.h"
#include "Report/Gaps.h"
#include "Report/Merge.h"
#include "Report/PendingFile.h"
#include "Report/Printable.h"
#include "Report/Revision.h"
#include "Report/StoredFormat.h"
#include "Report/Summary.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;
namespace fs = sys::fs;

namespace cudatidy {
namespace {

/// GitHub's code scanning rejects a SARIF run with more results than this.
constexpr size_t MaxSarifResults = 25000;

Error checkCombination(const CommandOptions &Options) {
  if (Options.IsMerge && (Options.Fix || !Options.Diff.empty()))
    return createStringError("merge takes neither --fix nor --diff");
  if (!Options.WriteBaseline.empty() && (Options.Fix || !Options.Diff.empty()))
    return createStringError("--write-baseline records the tree as it is, so "
                             "it takes neither --fix nor --diff");
  if (!Options.Verdicts.empty() && Options.Style != Format::HTML)
    return createStringError("--verdicts needs --format=html");
  for (StringRef Path : {Options.Output, Options.WriteBaseline})
    if (!Path.empty() &&
        !fs::is_directory(sys::path::parent_path(realPath(Path))))
      return createFileError(Path,
                             createStringError("its folder does not exist"));
  std::vector<std::string> Inputs = Options.Paths;
  append_values(Inputs, Options.Baseline, Options.WriteBaseline,
                Options.Verdicts);
  for (const std::string &Input : Inputs)
    if (!Input.empty() && !Options.Output.empty() &&
        realPath(Input) == realPath(Options.Output))
      return createFileError(Input, createStringError("-o would overwrite it"));
  return Error::success();
}

/// The files of which a run can say that a finding is gone.
std::set<std::string> fullyAnalysedFiles(const Results &All) {
  std::set<std::string> Files;
  for (const Finding &Found : All.Findings)
    Files.insert(Found.Where.File);
  for (const FileResult &File : All.Files) {
    Files.insert(File.File);
    for (const KernelResult &Kernel : File.Kernels)
      Files.insert(Kernel.Where.File);
  }
  for (const Gap &Each : summariseCoverage(All).Gaps)
    Files.erase(Each.Where.File);
  return Files;
}

class Run {
public:
  Run(const CommandOptions &Options, const Auditor &Audit, Project Home,
      raw_ostream &Out, raw_ostream &Log)
      : Options(Options), Audit(Audit), Home(std::move(Home)), Out(Out),
        Log(Log) {}

  Error readInputs() {
    if (!Options.Baseline.empty())
      if (Error Failure =
              readFile(Options.Baseline, Baseline::parse).moveInto(Known))
        return Failure;
    // Only a baseline that we understand may be replaced, or an empty file.
    uint64_t Size = 0;
    if (!fs::file_size(Options.WriteBaseline, Size) && Size > 0)
      if (Error Failure = readFile(Options.WriteBaseline, Baseline::parse)
                              .moveInto(Replaced))
        return createStringError(toString(std::move(Failure)) +
                                 "; to replace it, delete it first");
    if (!Options.Verdicts.empty())
      if (Error Failure =
              readFile(Options.Verdicts, parseVerdicts).moveInto(Measured))
        return Failure;
    if (!Options.Diff.empty())
      if (Error Failure = contentsAtRevision(Home.root(), Options.Diff)
                              .moveInto(OldContents))
        return createStringError("--diff: " + toString(std::move(Failure)));
    return Error::success();
  }

  Error gather() {
    if (Options.IsMerge)
      return mergeFindings(Options.Paths).moveInto(All);
    Expected<Results> Found = Audit(Options.Paths, {});
    if (!Found)
      return Found.takeError();
    All = buildReport(std::move(*Found), Home);
    return Error::success();
  }

  Error recordBaseline() {
    if (Options.WriteBaseline.empty())
      return Error::success();
    if (All.Part)
      return createStringError("a shard has only some of the findings; give "
                               "--write-baseline to 'cuda-tidy merge'");
    CoverageSummary Covered = summariseCoverage(All);
    if (Covered.Files.Lost == Covered.Files.total())
      return createFileError(
          Options.WriteBaseline,
          createStringError("not written, since no file could be analysed"));
    // What this run did not see, it cannot know to be fixed.
    bool SawEverything = !Options.IsMerge && Covered.Gaps.empty() &&
                         any_of(Options.Paths, [&](StringRef Path) {
                           return realPath(Path) == Home.root();
                         });
    std::set<std::string> Seen = fullyAnalysedFiles(All);
    Known.emplace(All);
    size_t Current = Known->size();
    Known->keepFrom(Replaced, [&](const std::string &File) {
      return !SawEverything && !Seen.contains(File) &&
             (Options.IsMerge || fs::exists(Home.absolute(File)));
    });
    std::string Text;
    raw_string_ostream Stream(Text);
    Known->write(Stream);
    Expected<PendingFile> Pending =
        PendingFile::prepare(Options.WriteBaseline, Text);
    if (!Pending)
      return Pending.takeError();
    Notes.push_back("wrote " + counted(Known->size(), "finding") + " to " +
                    printable(Options.WriteBaseline));
    if (Known->size() > Current)
      Notes.back() += ", keeping " + std::to_string(Known->size() - Current) +
                      " in files that this run did not fully analyse";
    return Pending->commit();
  }

  /// Each filter judges all the findings, or one that the other had hidden
  /// would leave its entry free to hide a new one.
  Error hideOldFindings() {
    std::vector<bool> IsOld(All.Findings.size());
    auto Hide = [&](const Baseline &Old, const std::string &Why) {
      std::vector<bool> Matched = Old.recognise(All, Home);
      for (size_t I = 0; I < IsOld.size(); ++I)
        IsOld[I] = IsOld[I] || Matched[I];
      if (Options.WriteBaseline.empty())
        Notes.push_back("hid " + counted(count(Matched, true), "finding") +
                        " " + Why);
    };
    if (Known) {
      Hide(*Known, "in the baseline");
      All.Remarks.emplace_back(
          "findings that are in the baseline are not shown");
    }
    if (!Options.Diff.empty()) {
      All.Remarks.push_back("only findings that are new since " + Options.Diff +
                            " are shown");
      if (is_contained(IsOld, false)) {
        Expected<Baseline> Old = findingsAtRevision();
        if (!Old)
          return createStringError("--diff: " + toString(Old.takeError()));
        Hide(*Old, "that " + printable(Options.Diff) + " has too");
      }
    }
    std::vector<Finding> Fresh;
    for (auto [Found, Hidden] : zip(All.Findings, IsOld))
      if (!Hidden)
        Fresh.push_back(std::move(Found));
    All.Findings = std::move(Fresh);
    putInCanonicalOrder(All);
    return Error::success();
  }

  Error write() {
    if (Options.Output.empty() || Options.Output == "-") {
      writeFormat(Out);
      Out.flush();
      return Error::success();
    }
    std::error_code Failure;
    raw_fd_ostream File(Options.Output, Failure);
    if (!Failure) {
      File.enable_colors(false);
      writeFormat(File);
      File.close();
      Failure = File.error();
      File.clear_error();
    }
    return Failure ? createFileError(Options.Output, Failure)
                   : Error::success();
  }

  Error fix() {
    if (!Options.Fix)
      return Error::success();
    Expected<FixOutcome> Outcome = applyFixes(All, Home, Started);
    if (!Outcome)
      return createStringError("--fix: " + toString(Outcome.takeError()));
    append_range(Notes, Outcome->Skipped);
    Notes.push_back("fixed " + std::to_string(Outcome->Applied) + " of " +
                    counted(All.Findings.size(), "finding") + ", in " +
                    counted(Outcome->Files, "file"));
    return Error::success();
  }

  const Report &summarise() {
    writeSummary(All, Log);
    for (const std::string &Each : Notes)
      Log << "cuda-tidy: " << Each << '\n';
    return All;
  }

private:
  Expected<Baseline> findingsAtRevision() const {
    if (OldContents.empty())
      return Baseline(All);
    // A shard's own files usually account for all its findings. One that is
    // left may still be old, in a header that another shard's file included.
    if (All.Part) {
      std::vector<std::string> Own;
      Own.reserve(All.Files.size());
      for (const FileResult &File : All.Files)
        Own.push_back(Home.absolute(File.File));
      Expected<Baseline> Old = auditRevision(std::move(Own));
      if (!Old || !is_contained(Old->recognise(All, Home), false))
        return Old;
    }
    return auditRevision(Options.Paths);
  }

  Expected<Baseline> auditRevision(std::vector<std::string> Paths) const {
    bool HasPaths = !Paths.empty();
    erase_if(Paths, [&](StringRef Path) {
      auto Old = OldContents.find(realPath(Path));
      return Old != OldContents.end() && !Old->second;
    });
    // A file may have been moved into the paths from anywhere.
    for (const auto &[File, Contents] : OldContents)
      if (HasPaths && Contents && !fs::exists(File) &&
          is_contained({".cu", ".cuh"}, sys::path::extension(File)))
        Paths.push_back(File);
    if (HasPaths && Paths.empty())
      return Baseline();
    Expected<Results> Old = Audit(Paths, OldContents);
    if (!Old)
      return Old.takeError();
    return Baseline(buildReport(std::move(*Old), Home, OldContents));
  }

  void writeFormat(raw_ostream &To) {
    switch (Options.Style) {
    case Format::Text:
      return writeText(All, Home, Project(realPath(".")), To);
    case Format::JSON:
      return writeJSON(All, To);
    case Format::Sarif:
      if (All.Findings.size() > MaxSarifResults)
        Notes.push_back("GitHub rejects SARIF with over " +
                        std::to_string(MaxSarifResults) +
                        " results; narrow it with --baseline or --checks");
      return writeSarif(All, To);
    case Format::GitHub:
      return writeGitHub(All, To);
    case Format::GitLab:
      return writeGitLab(All, To);
    case Format::HTML:
      return writeHTML(All, Measured, To);
    }
  }

  const CommandOptions &Options;
  const Auditor &Audit;
  const Project Home;
  raw_ostream &Out, &Log;
  const sys::TimePoint<> Started = std::chrono::system_clock::now();
  std::optional<Baseline> Known;
  Baseline Replaced;
  std::optional<Verdicts> Measured;
  FileContents OldContents;
  Report All;
  /// Lines to follow the summary.
  std::vector<std::string> Notes;
};

Expected<Project> projectOf(const CommandOptions &Options) {
  if (!Options.Root.empty())
    return Project::at(Options.Root);
  return Options.IsMerge ? Project::around({}) : Project::around(Options.Paths);
}

} // namespace

Expected<ExitStatus> runCommand(const CommandOptions &Options,
                                const Auditor &Audit, raw_ostream &Out,
                                raw_ostream &Log) {
  if (Error Failure = checkCombination(Options))
    return Failure;
  Expected<Gate> Judge = Gate::create(Options.FailOn, Options.AllowGaps);
  if (!Judge)
    return Judge.takeError();
  Expected<Project> Home = projectOf(Options);
  if (!Home)
    return Home.takeError();
  Run This(Options, Audit, std::move(*Home), Out, Log);
  for (auto Step : {&Run::readInputs, &Run::gather, &Run::recordBaseline,
                    &Run::hideOldFindings, &Run::write, &Run::fix})
    if (Error Failure = (This.*Step)())
      return Failure;
  return Judge->judge(This.summarise());
}

void listChecks(raw_ostream &Out) {
  for (const CheckInfo &Check : allChecks())
    Out << left_justify(Check.Name, 28) << left_justify(nameOf(Check.Kind), 13)
        << Check.Summary << '\n';
}

Error explainCheck(StringRef Name, raw_ostream &Out) {
  const CheckInfo *Check = findCheck(Name);
  if (!Check)
    Check = findCheck(("cuda-" + Name).str());
  if (!Check)
    return createStringError("no check is named '" + Name +
                             "'; see --list-checks");
  Out << pageOf(*Check).rtrim() << '\n';
  return Error::success();
}

} // namespace cudatidy
