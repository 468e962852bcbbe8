#include "Driver/AuditSettings.h"
#include "Driver/Audit.h"
#include "Driver/Commands/Paths.h"
#include "Driver/Commands/Toolkit.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"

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

} // namespace

Expected<AuditSettings> auditSettings(vfs::FileSystem &FS) {
  if (Error Failure = checkOptions(FS))
    return Failure;
  Expected<std::optional<Shard>> Part = parseShard();
  if (!Part)
    return Part.takeError();
  return AuditSettings{.Build = Build,
                       .Checks = Checks,
                       .AllArchitectures = AllArchitectures,
                       .UsesToolkit = CudaPath != "none",
                       .ToolkitFolder =
                           CudaPath.empty() ? "" : realPath(FS, CudaPath),
                       .Part = *Part,
                       .CacheFolder = cacheFolder(),
                       .CacheBytes = uint64_t(CacheSize) << 20,
                       .Limits = workerLimits(),
                       .DatabaseFolder = WriteDatabase,
                       .PrintsModel = PrintModel,
                       .UsesSpeedups = !NoSpeedups};
}

} // namespace cudatidy
