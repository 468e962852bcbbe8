// Times cuda-tidy against stock run-clang-tidy on one project, in one run.

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/xxhash.h"
#include <chrono>

using namespace llvm;

namespace {

using Words = std::vector<std::string>;

cl::OptionCategory Category("Benchmark");
cl::opt<std::string> Build(cl::Positional, cl::Required, cl::cat(Category),
                           cl::desc("<database or build log>"));
cl::opt<unsigned> Jobs("j", cl::Prefix, cl::cat(Category),
                       cl::init(hardware_concurrency().compute_thread_count()),
                       cl::desc("Processes at once, for both tools"));
cl::opt<unsigned> SampleSize("sample", cl::cat(Category),
                             cl::desc("Use this many files, not all"));
cl::opt<unsigned> Seed("seed", cl::init(1), cl::cat(Category),
                       cl::desc("Seed for the sample and the edits"));
cl::opt<unsigned> Edits("edits", cl::init(5), cl::cat(Category),
                        cl::desc("Files to edit in turn"));
cl::opt<bool> Plugin("plugin", cl::cat(Category),
                     cl::desc("Also time the plugin in stock clang-tidy"));
cl::opt<bool> Compare("compare", cl::cat(Category),
                      cl::desc("Also compare findings with --no-speedups"));

constexpr StringLiteral TrivialCheck = "-*,misc-unused-alias-decls";
const ExitOnError Must("cuda-tidy-bench: ");

struct Cost {
  double Seconds = 0;
  /// Of the largest single process.
  double PeakMiB = 0;
};

Words operator+(Words Left, const Words &Right) {
  append_range(Left, Right);
  return Left;
}

std::string contentsOf(const Twine &Path) {
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    Must(createFileError(Path, Buffer.getError()));
  return (*Buffer)->getBuffer().str();
}

class Benchmark {
public:
  Benchmark(StringRef Programs, StringRef Scratch)
      : Programs(Programs), Scratch(Scratch) {}

  bool run() {
    chooseFiles();
    outs() << formatv("{0}: {1} of {2} files, -j{3}\n", Build.getValue(),
                      Files.size(), Total, Jobs.getValue());
    const Cost Stock = stock({"-checks=" + TrivialCheck.str()});
    outs() << formatv("{0,-32}{1,9:f2} s\n", "run-clang-tidy, one check",
                      Stock.Seconds);
    const Cost Cold = ours(Files, "cold.json");
    print("cold", Cold.Seconds, Stock.Seconds);
    print("nothing changed", ours(Files).Seconds, Stock.Seconds);
    timeEdits(Stock);
    outs() << formatv("{0,-32}{1,9:f0} MiB {2,6:f2}x clang-tidy's {3:f0} MiB\n",
                      "peak memory of a worker", Cold.PeakMiB,
                      Cold.PeakMiB / Stock.PeakMiB, Stock.PeakMiB);
    if (Plugin) {
      const Cost Loaded = stock({"-load=" + Programs + "/../lib/libCudaTidy.so",
                                 "-checks=" + TrivialCheck.str() + ",cuda-*"});
      outs() << formatv("{0,-32}{1,9:f2} s {2,8:p1} over one check\n",
                        "run-clang-tidy with the plugin", Loaded.Seconds,
                        Loaded.Seconds / Stock.Seconds - 1);
    }
    return !Compare || sameWithoutSpeedups();
  }

private:
  Cost time(const Words &Command) const {
    const ErrorOr<std::string> Program =
        sys::findProgramByName(Command.front());
    if (!Program)
      Must(createFileError(Command.front(), Program.getError()));
    const std::string Log = Scratch + "/log";
    std::optional<sys::ProcessStatistics> Usage;
    const auto Start = std::chrono::steady_clock::now();
    const int Status = sys::ExecuteAndWait(
        *Program, to_vector_of<StringRef>(Command), std::nullopt,
        {StringRef(), StringRef(Log), StringRef(Log)}, 0, 0, nullptr, nullptr,
        &Usage);
    const std::chrono::duration<double> Took =
        std::chrono::steady_clock::now() - Start;
    // Findings and compiler errors fail both tools, so the status says little.
    const std::string Output = contentsOf(Log);
    if (Status < 0 || StringRef(Output).contains("cuda-tidy: error: ") ||
        StringRef(Output).contains("Unable to run clang-tidy"))
      Must(createStringError(Command.front() + " failed:\n" + Output));
    std::ignore = sys::fs::remove(Log);
    return {Took.count(), static_cast<double>(Usage->PeakMemory) / 1024};
  }

  Cost stock(const Words &Options) const {
    return time(Words{"run-clang-tidy-22", "-quiet", "-config={}", "-p",
                      database(), "-j", utostr(Jobs)} +
                Options);
  }

  Cost ours(const Words &Options, StringRef Output = "out.json") const {
    return time(Words{Programs + "/cuda-tidy", "-p", Build, "-j", utostr(Jobs),
                      "--checks=cuda-*", "--cache-dir=" + Scratch + "/cache",
                      "--format=json", "-o", Scratch + "/" + Output.str()} +
                Options);
  }

  std::string database() const { return Scratch + "/database"; }

  void chooseFiles() {
    ours({"--write-database=" + database()});
    const json::Value Entries =
        Must(json::parse(contentsOf(database() + "/compile_commands.json")));
    for (const json::Value &Entry : *Entries.getAsArray())
      if (const StringRef File = *Entry.getAsObject()->getString("file");
          sys::fs::exists(File) && !is_contained(Files, File))
        Files.push_back(File.str());
    Total = Files.size();
    std::vector<std::pair<uint64_t, std::string>> Shuffled;
    for (const auto &[Index, File] : enumerate(Files))
      Shuffled.emplace_back(
          xxh3_64bits(formatv("{0} {1}", Seed.getValue(), Index).str()), File);
    sort(Shuffled);
    Files.clear();
    append_range(Files, make_second_range(ArrayRef(Shuffled).take_front(
                            SampleSize ? SampleSize : Total)));
    ours(Files + Words{"--write-database=" + database()});
  }

  /// An edit makes one result stale and leaves the rest of the cache. Dropping
  /// that result does the same, and leaves the project's files alone.
  void forget(StringRef File) const {
    const std::string Mention = formatv("\"file\":{0}", json::Value(File));
    std::error_code Failure;
    size_t Dropped = 0;
    for (sys::fs::directory_iterator It(Scratch + "/cache", Failure), End;
         !Failure && It != End; It.increment(Failure))
      if (const auto Entry = MemoryBuffer::getFile(It->path()))
        if ((*Entry)
                ->getBuffer()
                .split("\"outcome\":{")
                .second.split('[')
                .first.contains(Mention))
          Dropped += !sys::fs::remove(It->path());
    if (Dropped == 0)
      Must(createStringError("the cache holds no result for " + File));
  }

  void timeEdits(Cost Stock) const {
    const ArrayRef<std::string> Edited = ArrayRef(Files).take_front(Edits);
    double Project = 0, Alone = 0, StockAlone = 0;
    for (const std::string &File : Edited) {
      forget(File);
      Alone += ours({File}).Seconds;
      forget(File);
      Project += ours(Files).Seconds;
      StockAlone +=
          time({"clang-tidy-22", "-quiet", "-config={}",
                "-checks=" + TrivialCheck.str(), "-p", database(), File})
              .Seconds;
    }
    if (Edited.empty())
      return;
    const auto Count = static_cast<double>(Edited.size());
    print("one edit, whole project", Project / Count, Stock.Seconds);
    print("one edit, both on that file", Alone / Count, StockAlone / Count);
  }

  bool sameWithoutSpeedups() const {
    const Cost Plain = ours(Files + Words{"--no-speedups"}, "plain.json");
    auto Member = [&](StringRef Name, StringRef Key) {
      return *Must(json::parse(contentsOf(Scratch + "/" + Name)))
                  .getAsObject()
                  ->get(Key);
    };
    const json::Value Findings = Member("cold.json", "findings");
    const bool Same = Findings == Member("plain.json", "findings");
    outs() << formatv(
        "{0,-32}{1,9:f2} s   {2} findings {3}, coverage {4}\n",
        "with no speed-ups", Plain.Seconds, Findings.getAsArray()->size(),
        Same ? "identical" : "DIFFER",
        Member("cold.json", "coverage") == Member("plain.json", "coverage")
            ? "identical"
            : "differs");
    return Same;
  }

  static void print(StringRef What, double Seconds, double Baseline) {
    outs() << formatv("{0,-32}{1,9:f2} s {2,8:f1}x as fast\n", What, Seconds,
                      Baseline / Seconds);
    outs().flush();
  }

  std::string Programs, Scratch;
  Words Files;
  size_t Total = 0;
};

} // namespace

int main(int Count, char **Values) {
  cl::HideUnrelatedOptions(Category);
  cl::ParseCommandLineOptions(Count, Values,
                              "Times cuda-tidy against run-clang-tidy\n");
  SmallString<128> Scratch;
  Must(errorCodeToError(
      sys::fs::createUniqueDirectory("cuda-tidy-bench", Scratch)));
  const std::string Self = sys::fs::getMainExecutable(Values[0], &Category);
  const bool Passed = Benchmark(sys::path::parent_path(Self), Scratch).run();
  std::ignore = sys::fs::remove_directories(Scratch);
  return Passed ? 0 : 1;
}
