#include "Confirm/CommandLine.h"
#include "Confirm/Base/Text.h"

namespace cudatidy::confirm {

const char *const Usage = R"(Puts cuda-tidy's findings to the test on a GPU.

  cuda-tidy-confirm [OPTIONS] SUITE
      Compiles and runs a folder of faulty and fixed kernels, or one such file.
  cuda-tidy-confirm [OPTIONS] --findings FILE -- PROGRAM [ARGS...]
      Runs a program, built with 'nvcc -lineinfo', under Nsight Compute and
      compute-sanitizer.

Options:
  --findings FILE    The output of 'cuda-tidy --format=json'. For a suite, the
                     default is to run cuda-tidy.
  --format FORMAT    What to print: table (the default) or json.
  --output FILE      Also write the verdicts there, as JSON.
  --launches N       Profile each kernel's first N launches (3; at most 1000).
  --timeout SECONDS  The limit for each run of PROGRAM (600).
  --keep FOLDER      Leave the builds, traces and tools' reports in FOLDER.
  --help, --version

Exit status: 0 if something ran and nothing was refuted or missed, 1 if something
was, 2 on an error, 77 if there is no GPU.
)";

static unsigned positive(const std::string &Name, const std::string &Text,
                         unsigned Most) {
  const uint64_t Number = leadingNumber(Text).value_or(0);
  if (Number == 0 || Number > Most || std::to_string(Number) != Text)
    throw Error(Name, " takes a whole number from 1 to ", Most, ", not '", Text,
                "'");
  return Number;
}

static void check(const Options &Given) {
  const bool HasProgram = !Given.Program.Words.empty();
  if (Given.Suite.empty() == !HasProgram)
    throw Error("give either a suite, or a program after '--'; see --help");
  if (HasProgram && Given.Findings.empty())
    throw Error("a program needs --findings FILE, the output of 'cuda-tidy "
                "--format=json'");
  std::error_code Ignored;
  if (equivalent(Given.Output, Given.Findings, Ignored))
    throw Error("--output would overwrite the findings");
  if (!Given.Output.empty() &&
      (is_directory(Given.Output) ||
       !is_directory(absolute(Given.Output).parent_path())))
    throw Error("--output needs a file in a folder that exists, not ",
                Given.Output);
}

Options parseCommandLine(std::span<const std::string> Words) {
  Options Given;
  for (auto Word = Words.begin(); Word != Words.end(); ++Word) {
    if (*Word == "--") {
      Given.Program.Words.assign(Word + 1, Words.end());
      break;
    }
    const std::string Name = Word->substr(0, Word->find('='));
    const auto Value = [&] {
      std::string Text(after(*Word, "="));
      if (Name == *Word && Word + 1 != Words.end() && Word[1] != "--")
        Text = *++Word;
      if (Text.empty())
        throw Error(Name, " needs a value");
      return Text;
    };
    if (Name == "--findings") {
      Given.Findings = Value();
    } else if (Name == "--output") {
      Given.Output = Value();
    } else if (Name == "--keep") {
      Given.KeepIn = Value();
    } else if (Name == "--launches") {
      Given.Program.Launches = positive(Name, Value(), 1000);
    } else if (Name == "--timeout") {
      Given.Program.Limit =
          std::chrono::seconds(positive(Name, Value(), 1'000'000));
    } else if (Name == "--format") {
      const std::string Format = Value();
      if (Format != "table" && Format != "json")
        throw Error("--format is table or json, not '", Format, "'");
      Given.PrintJson = Format == "json";
    } else if (Name == "--help" || Name == "-h") {
      return {.Help = true};
    } else if (Name == "--version") {
      return {.Version = true};
    } else if (Name.starts_with('-')) {
      throw Error("unknown option '", Name, "'; see --help");
    } else if (!Given.Suite.empty()) {
      throw Error("give one suite, not both ", Given.Suite, " and ",
                  Path(*Word));
    } else {
      Given.Suite = *Word;
    }
  }
  check(Given);
  return Given;
}

} // namespace cudatidy::confirm
