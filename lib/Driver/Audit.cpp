#include "Driver/Audit.h"
#include "Driver/AuditSettings.h"
#include "Driver/Commands/Architecture.h"
#include "Driver/Commands/Paths.h"
#include "Driver/Configuration.h"
#include "Driver/DatabaseExport.h"
#include "Driver/Discovery.h"
#include "Driver/OverriddenFiles.h"
#include "Driver/Scheduler.h"
#include "Driver/SystemDirectories.h"
#include "Report/CanonicalOrder.h"
#include "Report/Printable.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <numeric>

using namespace llvm;

namespace cudatidy {

namespace {

class Audit {
public:
  Audit(const AuditRequest &Request,
        const IntrusiveRefCntPtr<vfs::FileSystem> &Disk,
        const AuditSettings &Settings)
      : Request(Request), Settings(Settings), Disk(Disk),
        Files(withCompatibilityFiles(Disk)),
        Graph(*Files, systemDirectories(toolkit(""), *Files)),
        Configured(Settings.Checks),
        Kept(Settings.CacheFolder, Settings.CacheBytes, *Disk,
             !Request.FileOverrides.empty()),
        Workers(Settings.Limits, {Settings.UsesSpeedups, Settings.PrintsModel},
                Settings.UsesSpeedups, Kept, Graph, Disk) {
    All.Part = Settings.Part;
  }

  Expected<Results> run() {
    if (Error Failure = discover().moveInto(Found))
      return Failure;
    if (Error Failure =
            Settings.DatabaseFolder.empty() ? analyse() : writeDatabase())
      return Failure;
    if (Found.HipFiles)
      All.Remarks.push_back("left out " + counted(Found.HipFiles, "HIP file") +
                            "; name a file to have it analysed as CUDA");
    putInCanonicalOrder(All);
    return std::move(All);
  }

private:
  const std::optional<Toolkit> &toolkit(StringRef Hint) {
    const auto [Entry, IsNew] = Toolkits.try_emplace(Hint);
    if (IsNew && Settings.UsesToolkit)
      Entry->second = findToolkit(
          Settings.ToolkitFolder.empty() ? Hint : Settings.ToolkitFolder,
          *Disk);
    return Entry->second;
  }

  Expected<Discovered> discover() {
    Expected<BuildFlags> Extra =
        parseFlags(Request.ExtraFlags, realPath(*Disk, "."), *Disk);
    if (!Extra)
      return Extra.takeError();
    const std::vector<std::string> Paths =
        Request.Paths.empty() && Settings.Build.empty()
            ? std::vector<std::string>{"."}
            : Request.Paths;
    Expected<Discovered> Chosen =
        discoverSources(Paths, Settings.Build, *Extra, Graph, *Files);
    // An older revision may well have had no CUDA.
    if (Chosen && Chosen->Sources.empty() && Request.FileOverrides.empty())
      return createStringError(
          "no CUDA source in '" +
          (Paths.empty() ? Settings.Build : join(Paths, "', '")) + "'");
    return Chosen;
  }

  Expected<std::vector<Unit>> unitsOf(ArrayRef<Source> Sources) {
    std::vector<Unit> Units;
    for (const Source &One : Sources) {
      const BuildCommand &Command = One.Command;
      if (const auto Override = Request.FileOverrides.find(Command.File);
          Override != Request.FileOverrides.end() && !Override->second)
        continue;
      Expected<const Configurations::Effective &> Config =
          Configured.forFile(Command.File);
      if (!Config)
        return Config.takeError();
      if (!Config->HasChecks)
        continue;
      const StringRef Folder = sys::path::parent_path(Command.File);
      BuildFlags Flags, After;
      if (Error Failure = joinErrors(
              parseFlags(Config->FlagsBefore, Folder, *Disk).moveInto(Flags),
              parseFlags(Config->FlagsAfter, Folder, *Disk).moveInto(After)))
        return createFileError("the .clang-tidy of " + Command.File,
                               std::move(Failure));
      Flags.ForNvcc = Command.Flags.ForNvcc;
      Flags.append(Command.Flags);
      Flags.append(After);
      const std::vector<std::string> Built =
          orderArchitectures(Flags.Architectures);
      for (const std::string &Architecture : ArrayRef(Built).take_back(
               Settings.AllArchitectures ? Built.size() : 1))
        Units.push_back({Command.File, Flags, Architecture,
                         toolkit(Command.ToolkitHint), Config->Text,
                         Command.Problem, One.IsInferred, One.OnlyFor});
    }
    return Units;
  }

  Error writeDatabase() {
    std::vector<Unit> Units;
    if (Error Failure = unitsOf(Found.Sources).moveInto(Units))
      return Failure;
    All.Remarks.push_back(
        formatv("wrote {0} to {1}/compile_commands.json and analysed nothing",
                counted(Units.size(), "command"), Settings.DatabaseFolder));
    return exportDatabase(Units, Settings.DatabaseFolder, Graph, *Disk);
  }

  Error analyse() {
    if (Error Failure = requireChecks())
      return Failure;
    const std::vector<size_t> Own = sourcesOfShard();
    if (Error Failure = analyse(pick(Own), /*Reports=*/true))
      return Failure;
    if (All.Part && All.Part->Index != All.Part->Count)
      return Error::success();
    // Whether another shard's file enters a doubtful one, only a parse can say.
    std::set<size_t> Parsed(Own.begin(), Own.end());
    std::vector<Source> Unreached;
    for (const Doubtful &Doubt : Found.Doubts) {
      for (const size_t Index : Doubt.Includers)
        if (!Entered.contains(Doubt.Alone.Command.File) &&
            Parsed.insert(Index).second)
          if (Error Failure = analyse(pick(Index), /*Reports=*/false))
            return Failure;
      if (!Entered.contains(Doubt.Alone.Command.File))
        Unreached.push_back(Doubt.Alone);
    }
    return analyse(Unreached, /*Reports=*/true);
  }

  Error requireChecks() {
    bool HasAny = Found.Sources.empty();
    for (const Source &One : Found.Sources) {
      Expected<const Configurations::Effective &> Config =
          Configured.forFile(One.Command.File);
      if (!Config)
        return Config.takeError();
      HasAny |= Config->HasChecks;
    }
    if (!HasAny)
      return createStringError(
          "no check is enabled; see --checks and .clang-tidy");
    return Error::success();
  }

  /// Deals the sources out like cards, biggest first.
  std::vector<size_t> sourcesOfShard() {
    std::vector<size_t> Order(Found.Sources.size());
    std::iota(Order.begin(), Order.end(), 0);
    if (!All.Part)
      return Order;
    auto Rank = [&](size_t Index) {
      return std::pair(Graph.outline(Found.Sources[Index].Command.File).Size,
                       Index);
    };
    sort(Order, [&](size_t A, size_t B) { return Rank(A) > Rank(B); });
    std::vector<size_t> Own;
    for (size_t Turn = All.Part->Index - 1; Turn < Order.size();
         Turn += All.Part->Count)
      Own.push_back(Order[Turn]);
    return Own;
  }

  std::vector<Source> pick(ArrayRef<size_t> Indices) const {
    std::vector<Source> Picked;
    for (const size_t Index : Indices)
      Picked.push_back(Found.Sources[Index]);
    return Picked;
  }

  Error analyse(ArrayRef<Source> Sources, bool Reports) {
    std::vector<Unit> Units;
    if (Error Failure = unitsOf(Sources).moveInto(Units))
      return Failure;
    for (auto [Work, Result] : zip(Units, Workers.run(Units))) {
      if (!Result.BadOption.empty())
        return createFileError("the .clang-tidy of " + Work.File,
                               createStringError(Result.BadOption));
      Entered.insert_range(Result.Entered);
      if (Reports)
        report(Work, std::move(Result));
    }
    return Error::success();
  }

  void report(const Unit &Work, UnitResult Result) {
    auto IsElsewhere = [&](const auto &Item) {
      return !Work.OnlyFor.empty() && !Work.OnlyFor.contains(Item.Where.File);
    };
    erase_if(Result.Findings, IsElsewhere);
    erase_if(Result.Outcome.Kernels, IsElsewhere);
    append_range(All.Findings, Result.Findings);
    All.Files.push_back(std::move(Result.Outcome));
    outs() << Result.Model;
    if (!Work.Cuda)
      All.Remarks.emplace_back(
          "no CUDA Toolkit was used: built-in declarations stood in for its "
          "headers; pass --cuda-path=FOLDER for CUB, Thrust and libcu++");
  }

  const AuditRequest &Request;
  const AuditSettings &Settings;
  IntrusiveRefCntPtr<vfs::FileSystem> Disk, Files;
  StringMap<std::optional<Toolkit>> Toolkits;
  IncludeGraph Graph;
  Configurations Configured;
  Cache Kept;
  Scheduler Workers;
  Discovered Found;
  StringSet<> Entered;
  Results All;
};

} // namespace

Expected<Results> runAudit(const AuditRequest &Request) {
  const IntrusiveRefCntPtr<vfs::FileSystem> Disk =
      diskWith(Request.FileOverrides);
  Expected<AuditSettings> Settings = auditSettings(*Disk);
  if (!Settings)
    return Settings.takeError();
  return Audit(Request, Disk, *Settings).run();
}

} // namespace cudatidy
