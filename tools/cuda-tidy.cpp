#include "Driver/Audit.h"
#include "Report/Catalogue.h"
#include "Report/Command.h"
#include "Report/Printable.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Process.h"

using namespace llvm;
using namespace cudatidy;

namespace {

constexpr char Overview[] =
    R"(finds CUDA's own bugs, with no GPU.

  cuda-tidy [options] [PATH...] [-- FLAGS]  analyse files and folders
  cuda-tidy merge [options] FILE...         join or convert --format=json files

Exit status: 1 if there are findings; else 2 for bad usage, or if some code
could not be fully analysed; else 0.)";

cl::OptionCategory Reporting("Reporting");
cl::OptionCategory Gating("Gating a build");
cl::OptionCategory Checks("Checks and fixes");

cl::list<std::string> Paths(cl::Positional, cl::desc("[PATH...]"),
                            cl::cat(Reporting));

cl::opt<Format> Style(
    "format", cl::desc("Output format"), cl::init(Format::Text),
    cl::values(clEnumValN(Format::Text, "text",
                          "As clang-tidy prints (default)"),
               clEnumValN(Format::JSON, "json", "For scripts and merge"),
               clEnumValN(Format::Sarif, "sarif", "SARIF 2.1.0"),
               clEnumValN(Format::GitHub, "github", "GitHub annotations"),
               clEnumValN(Format::GitLab, "gitlab", "GitLab code quality"),
               clEnumValN(Format::HTML, "html", "A self-contained report")),
    cl::cat(Reporting));
cl::opt<std::string> Output("o", cl::value_desc("file"),
                            cl::desc("Write here, not to standard output"),
                            cl::cat(Reporting));
cl::alias LongOutput("output", cl::aliasopt(Output), cl::desc("Alias for -o"),
                     cl::cat(Reporting));
cl::opt<std::string>
    Root("root", cl::value_desc("dir"),
         cl::desc("Base of reported paths (default: the checkout)"),
         cl::cat(Reporting));
cl::opt<std::string>
    Verdicts("verdicts", cl::value_desc("file"),
             cl::desc("Show cuda-tidy-confirm's verdicts in the report"),
             cl::cat(Reporting));

cl::opt<std::string>
    Baseline("baseline", cl::value_desc("file"),
             cl::desc("Hide the findings recorded in this file"),
             cl::cat(Gating));
cl::opt<std::string>
    WriteBaseline("write-baseline", cl::value_desc("file"),
                  cl::desc("Record today's findings in this file"),
                  cl::cat(Gating));
cl::opt<std::string>
    Diff("diff", cl::value_desc("rev"),
         cl::desc("Report only what is new since a git revision"),
         cl::cat(Gating));
cl::opt<std::string>
    FailOn("fail-on", cl::value_desc("globs"), cl::init("*"),
           cl::desc("Checks whose findings fail the run; also\n'correctness', "
                    "'performance' or 'none'"),
           cl::cat(Gating));
cl::opt<bool>
    AllowGaps("allow-gaps",
              cl::desc("Pass even if some code was not fully analysed"),
              cl::cat(Gating));

cl::opt<bool> Fix("fix", cl::desc("Apply the fixes that are always safe"),
                  cl::cat(Checks));
cl::opt<bool> ListChecks("list-checks", cl::desc("List the checks"),
                         cl::cat(Checks));
cl::opt<std::string> Explain("explain", cl::value_desc("check"),
                             cl::desc("Print a check's page"), cl::cat(Checks));

/// An unset variable in a script must not quietly turn an option off.
Error checkNotEmpty() {
  for (const auto *Option :
       {&Output, &Root, &Verdicts, &Baseline, &WriteBaseline, &Diff, &Explain})
    if (Option->getNumOccurrences() > 0 && Option->empty())
      return createStringError("--" + Option->ArgStr + " needs a value");
  return Error::success();
}

Error checkNoAuditOption() {
  for (const auto &[Name, Option] : cl::getRegisteredOptions())
    if (Option->getNumOccurrences() > 0 &&
        is_contained(Option->Categories, &auditOptions()))
      return createStringError("merge analyses nothing, so '" + Name +
                               "' is not one of its options");
  return Error::success();
}

Expected<ExitStatus> run(bool IsMerge, const std::vector<std::string> &Flags) {
  if (Error Failure = checkNotEmpty())
    return Failure;
  if (IsMerge)
    if (Error Failure = checkNoAuditOption())
      return Failure;
  if (ListChecks) {
    listChecks(outs());
    return ExitClean;
  }
  if (!Explain.empty()) {
    if (Error Failure = explainCheck(Explain, outs()))
      return Failure;
    return ExitClean;
  }
  CommandOptions Options{.Paths = Paths,
                         .IsMerge = IsMerge,
                         .Style = Style,
                         .Output = Output,
                         .Root = Root,
                         .Baseline = Baseline,
                         .WriteBaseline = WriteBaseline,
                         .Diff = Diff,
                         .Verdicts = Verdicts,
                         .FailOn = FailOn,
                         .AllowGaps = AllowGaps,
                         .Fix = Fix};
  auto Audit = [&](const std::vector<std::string> &Sources,
                   const FileContents &Overrides) {
    // An old revision's files would be dealt to other shards than today's.
    if (!Overrides.empty())
      cl::getRegisteredOptions().lookup("shard")->reset();
    return runAudit({Sources, Flags, Overrides});
  };
  outs().enable_colors(outs().has_colors() &&
                       !sys::Process::GetEnv("NO_COLOR"));
  return runCommand(Options, Audit, outs(), errs());
}

int fail(const Twine &Why) {
  errs() << "cuda-tidy: error: " << printable(Why.str()) << '\n';
  return ExitIncomplete;
}

} // namespace

int main(int Count, char **Values) {
  std::vector<const char *> Arguments(Values, Values + Count);
  auto Dashes = find(Arguments, StringRef("--"));
  std::vector<std::string> Flags(Dashes + (Dashes != Arguments.end()),
                                 Arguments.end());
  Arguments.erase(Dashes, Arguments.end());
  bool IsMerge = Arguments.size() > 1 && StringRef(Arguments[1]) == "merge";
  if (IsMerge)
    Arguments.erase(Arguments.begin() + 1);

  cl::HideUnrelatedOptions({&Reporting, &Gating, &Checks, &auditOptions()});
  cl::SetVersionPrinter([](raw_ostream &Out) {
    Out << "cuda-tidy " << programVersion()
        << " (LLVM " LLVM_VERSION_STRING ")\n";
  });
  if (!cl::ParseCommandLineOptions(Arguments.size(), Arguments.data(), Overview,
                                   &errs()))
    return ExitIncomplete;

  Expected<ExitStatus> Status = run(IsMerge, Flags);
  if (!Status)
    return fail(toString(Status.takeError()));
  outs().flush();
  if (std::error_code Failure = outs().error()) {
    outs().clear_error();
    return fail("cannot write the output: " + Failure.message());
  }
  return *Status;
}
