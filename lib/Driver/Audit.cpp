#include "Driver/Audit.h"
#include "Driver/Commands/Architecture.h"
#include "Driver/Commands/Paths.h"
#include "Driver/Configuration.h"
#include "Driver/DatabaseExport.h"
#include "Driver/Discovery.h"
#include "Driver/OverriddenFiles.h"
#include "Driver/Scheduler.h"
#include "Report/CanonicalOrder.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"
#include <numeric>

using namespace llvm;

namespace cudatidy {

cl::OptionCategory &auditOptions() {
  static cl::OptionCategory Category("What to analyse, and how");
  return Category;
}

namespace {

cl::opt<std::string>
    Build("p", cl::value_desc("build"), cl::cat(auditOptions()),
          cl::desc("A compile_commands.json, its folder, or a build log"));
cl::opt<std::string>
    Checks("checks", cl::value_desc("globs"), cl::cat(auditOptions()),
           cl::desc("Checks to turn on or off, such as -*,cuda-spin-wait"));
cl::opt<unsigned>
    Jobs("j", cl::Prefix, cl::value_desc("n"), cl::cat(auditOptions()),
         cl::desc("Files to analyse at once (default: one per core)"));
cl::opt<bool> AllArchitectures(
    "all-architectures", cl::cat(auditOptions()),
    cl::desc("Analyse each architecture of the build, not the newest"));
cl::opt<std::string>
    CudaPath("cuda-path", cl::value_desc("folder"), cl::cat(auditOptions()),
             cl::desc("The CUDA Toolkit, or 'none' for built-in declarations"));
cl::opt<std::string> ShardOption("shard", cl::value_desc("i/n"),
                                 cl::cat(auditOptions()),
                                 cl::desc("Analyse only the i-th of n parts"));
cl::opt<bool> NoCache("no-cache", cl::cat(auditOptions()),
                      cl::desc("Read and keep nothing between runs"));
cl::opt<std::string>
    CacheFolder("cache-dir", cl::value_desc("folder"), cl::cat(auditOptions()),
                cl::desc("The cache (default: ~/.cache/cuda-tidy)"));
cl::opt<unsigned>
    CacheSize("cache-size", cl::init(2048), cl::value_desc("MiB"),
              cl::cat(auditOptions()),
              cl::desc("Size limit of the cache (default: 2048)"));
cl::opt<unsigned> Timeout("timeout", cl::init(300), cl::value_desc("s"),
                          cl::cat(auditOptions()),
                          cl::desc("Time limit for each file (default: 300)"));
cl::opt<unsigned>
    MemoryLimit("memory-limit", cl::init(8192), cl::value_desc("MiB"),
                cl::cat(auditOptions()),
                cl::desc("Memory limit for each file (default: 8192)"));
cl::opt<std::string> WriteDatabase(
    "write-database", cl::value_desc("folder"), cl::cat(auditOptions()),
    cl::desc("Only write a database that other Clang tools can use"));
cl::opt<bool>
    PrintModel("print-model", cl::cat(auditOptions()),
               cl::desc("Print what the model concluded about each value"));
cl::opt<bool> NoSpeedups(
    "no-speedups", cl::Hidden, cl::cat(auditOptions()),
    cl::desc("Parse every header and body of every file, with no cache"));

Expected<std::optional<Shard>> parseShard() {
  if (!ShardOption.getNumOccurrences())
    return std::nullopt;
  const auto [Index, Count] = StringRef(ShardOption).split('/');
  Shard Part;
  if (Index.getAsInteger(10, Part.Index) ||
      Count.getAsInteger(10, Part.Count) || Part.Index == 0 ||
      Part.Index > Part.Count)
    return createStringError("--shard=" + ShardOption +
                             ": expected I/N, with I from 1 to N");
  return Part;
}

Error checkOptions(vfs::FileSystem &FS) {
  for (const cl::opt<unsigned> *Limit : {&CacheSize, &Timeout, &MemoryLimit})
    if (*Limit == 0)
      return createStringError("--" + Limit->ArgStr + " must be at least 1");
  if (!CudaPath.empty() && CudaPath != "none" &&
      !toolkitAt(realPath(FS, CudaPath), FS))
    return createStringError("--cuda-path=" + CudaPath +
                             ": no CUDA Toolkit is there (looked for cuda.h, "
                             "cuda_runtime.h and crt/ in its include folder)");
  return Error::success();
}

std::string cacheFolder() {
  if (NoCache || NoSpeedups)
    return "";
  SmallString<128> Folder(CacheFolder);
  if (Folder.empty() && sys::path::cache_directory(Folder))
    sys::path::append(Folder, "cuda-tidy");
  return std::string(Folder);
}

WorkerLimits workerLimits() {
  return {Jobs ? Jobs : hardware_concurrency().compute_thread_count(),
          std::chrono::seconds(Timeout), uint64_t(MemoryLimit) << 20};
}

class Audit {
public:
  Audit(const AuditRequest &Request, IntrusiveRefCntPtr<vfs::FileSystem> Disk,
        std::optional<Shard> Part)
      : Request(Request), Disk(Disk), Files(withCompatibilityFiles(Disk)),
        Graph(*Files, systemDirectories(toolkit(""), *Files)), Settings(Checks),
        Kept(cacheFolder(), uint64_t(CacheSize) << 20, *Disk,
             !Request.FileOverrides.empty()),
        Workers(workerLimits(), {!NoSpeedups, PrintModel}, !NoSpeedups, Kept,
                Graph, Disk) {
    All.Part = Part;
  }

  Expected<Results> run() {
    if (Error Failure = discover().moveInto(Found))
      return Failure;
    if (Error Failure = WriteDatabase.empty() ? analyse() : writeDatabase())
      return Failure;
    if (Found.HipFiles)
      All.Remarks.push_back(formatv(
          "left out {0} HIP file{1}; name a file to have it analysed as CUDA",
          Found.HipFiles, Found.HipFiles == 1 ? "" : "s"));
    putInCanonicalOrder(All);
    return std::move(All);
  }

private:
  const std::optional<Toolkit> &toolkit(StringRef Hint) {
    const auto [Entry, IsNew] = Toolkits.try_emplace(Hint);
    if (IsNew && CudaPath != "none")
      Entry->second = findToolkit(
          CudaPath.empty() ? Hint.str() : realPath(*Disk, CudaPath), *Disk);
    return Entry->second;
  }

  Expected<Discovered> discover() {
    Expected<BuildFlags> Extra =
        parseFlags(Request.ExtraFlags, realPath(*Disk, "."), *Disk);
    if (!Extra)
      return Extra.takeError();
    const std::vector<std::string> Paths =
        Request.Paths.empty() && Build.empty() ? std::vector<std::string>{"."}
                                               : Request.Paths;
    Expected<Discovered> Chosen =
        discoverSources(Paths, Build, *Extra, Graph, *Files);
    // An older revision may well have had no CUDA.
    if (Chosen && Chosen->Sources.empty() && Request.FileOverrides.empty())
      return createStringError("no CUDA source in '" +
                               (Paths.empty() ? Build : join(Paths, "', '")) +
                               "'");
    return Chosen;
  }

  Expected<std::vector<Unit>> unitsOf(ArrayRef<Source> Sources) {
    std::vector<Unit> Units;
    for (const Source &One : Sources) {
      const BuildCommand &Command = One.Command;
      if (const auto Override = Request.FileOverrides.find(Command.File);
          Override != Request.FileOverrides.end() && !Override->second)
        continue;
      Expected<const Configurations::Effective &> Setting =
          Settings.forFile(Command.File);
      if (!Setting)
        return Setting.takeError();
      if (!Setting->HasChecks)
        continue;
      const StringRef Folder = sys::path::parent_path(Command.File);
      BuildFlags Flags, After;
      if (Error Failure = joinErrors(
              parseFlags(Setting->FlagsBefore, Folder, *Disk).moveInto(Flags),
              parseFlags(Setting->FlagsAfter, Folder, *Disk).moveInto(After)))
        return createFileError("the .clang-tidy of " + Command.File,
                               std::move(Failure));
      Flags.ForNvcc = Command.Flags.ForNvcc;
      Flags.append(Command.Flags);
      Flags.append(After);
      const std::vector<std::string> Built =
          orderArchitectures(Flags.Architectures);
      for (const std::string &Architecture :
           ArrayRef(Built).take_back(AllArchitectures ? Built.size() : 1))
        Units.push_back({Command.File, Flags, Architecture,
                         toolkit(Command.ToolkitHint), Setting->Text,
                         Command.Problem, One.IsInferred, One.OnlyFor});
    }
    return Units;
  }

  Error writeDatabase() {
    std::vector<Unit> Units;
    if (Error Failure = unitsOf(Found.Sources).moveInto(Units))
      return Failure;
    All.Remarks.push_back(formatv(
        "wrote {0} commands to {1}/compile_commands.json and analysed nothing",
        Units.size(), WriteDatabase.getValue()));
    return exportDatabase(Units, WriteDatabase, Graph, *Disk);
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
      Expected<const Configurations::Effective &> Setting =
          Settings.forFile(One.Command.File);
      if (!Setting)
        return Setting.takeError();
      HasAny |= Setting->HasChecks;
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
  IntrusiveRefCntPtr<vfs::FileSystem> Disk, Files;
  StringMap<std::optional<Toolkit>> Toolkits;
  IncludeGraph Graph;
  Configurations Settings;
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
  if (Error Failure = checkOptions(*Disk))
    return Failure;
  Expected<std::optional<Shard>> Part = parseShard();
  if (!Part)
    return Part.takeError();
  return Audit(Request, Disk, *Part).run();
}

} // namespace cudatidy
