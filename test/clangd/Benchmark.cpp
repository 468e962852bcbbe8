// Times cuda-clangd on a project as it is, against stock clangd on the database
// that `cuda-tidy --write-database` makes of it.

#include "LanguageClient.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include <chrono>

using namespace llvm;
using namespace cudatidy;

namespace {

cl::OptionCategory Category("Benchmark options");
cl::list<std::string> Files(cl::Positional, cl::OneOrMore, cl::desc("FILE..."),
                            cl::cat(Category));
cl::opt<std::string> Stock("stock", cl::init("clangd-22"), cl::cat(Category),
                           cl::desc("The clangd to compare with"));
cl::opt<unsigned> Rounds("rounds", cl::init(5), cl::cat(Category),
                         cl::desc("Times that each server is started"));
cl::opt<unsigned> Edits("edits", cl::init(5), cl::cat(Category),
                        cl::desc("Edits after each start"));
const ExitOnError Require("cuda-clangd-bench: ");

struct Timings {
  std::vector<double> First, AfterEdit;
  size_t Errors = 0;
};

double median(std::vector<double> Values) {
  sort(Values);
  return Values[Values.size() / 2];
}

void measure(std::vector<std::string> Command, StringRef File,
             const std::string &Log, Timings &Into) {
  using Clock = std::chrono::steady_clock;
  const auto Since = [](Clock::time_point Start) {
    return std::chrono::duration<double, std::milli>(Clock::now() - Start)
        .count();
  };
  std::string Text = Require(errorOrToExpected(MemoryBuffer::getFile(File)))
                         ->getBuffer()
                         .str();
  Command.insert(Command.end(), {"--background-index=false", "--log=error"});

  Clock::time_point Start = Clock::now();
  LanguageClient Editor(Command, Log);
  Into.Errors = count_if(Editor.edit(File, Text), [](const json::Value &One) {
    return One.getAsObject()->getInteger("severity") == 1;
  });
  Into.First.push_back(Since(Start));
  for (unsigned Edit = 0; Edit < Edits; ++Edit) {
    Editor.settle(File);
    Text += formatv("\nint typed{0};", Edit);
    Start = Clock::now();
    Editor.edit(File, Text);
    Into.AfterEdit.push_back(Since(Start));
  }
  if (!Editor.problem().empty())
    Require(createStringError(Editor.problem() + "; see " + Log));
}

void printRow(StringRef Name, double Theirs, double Ours) {
  outs() << formatv("  {0,-18} stock {1,8:f1} ms  ours {2,8:f1} ms  {3:f2}x\n",
                    Name, Theirs, Ours, Ours / Theirs);
}

} // namespace

int main(int Argc, char **Argv) {
  cl::HideUnrelatedOptions(Category);
  cl::ParseCommandLineOptions(Argc, Argv, "Times cuda-clangd against clangd\n");
  if (!Rounds || !Edits)
    Require(createStringError("--rounds and --edits must be at least 1"));
  const std::string Programs =
      sys::path::parent_path(sys::fs::getMainExecutable(Argv[0], &Category))
          .str();
  SmallString<128> Scratch;
  Require(errorCodeToError(
      sys::fs::createUniqueDirectory("cuda-clangd-bench", Scratch)));
  const std::string Folder = Scratch.str().str(), Log = Folder + "/log";

  for (const std::string &Name : Files) {
    SmallString<128> File;
    if (const std::error_code Cause = sys::fs::real_path(Name, File))
      Require(createFileError(Name, Cause));
    if (sys::ExecuteAndWait(Programs + "/cuda-tidy",
                            {"cuda-tidy", File, "--write-database", Folder}, {},
                            {std::nullopt, Log, Log}))
      Require(createStringError("cannot write a database; see " + Log));
    Timings Theirs, Ours;
    for (unsigned Round = 0; Round < Rounds; ++Round) {
      measure({Stock, "--compile-commands-dir=" + Folder}, File, Log, Theirs);
      measure({Programs + "/cuda-clangd"}, File, Log, Ours);
    }
    outs() << formatv("{0} (errors: stock {1}, ours {2})\n", Name,
                      Theirs.Errors, Ours.Errors);
    printRow("first diagnostics", median(Theirs.First), median(Ours.First));
    printRow("after an edit", median(Theirs.AfterEdit), median(Ours.AfterEdit));
    outs().flush();
  }
  Require(errorCodeToError(sys::fs::remove_directories(Folder)));
}
