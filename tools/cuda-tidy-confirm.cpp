#include "Confirm/Base/Process.h"
#include "Confirm/Base/Text.h"
#include "Confirm/CommandLine.h"
#include "Confirm/Suite/ConfirmSuite.h"
#include <iostream>

using namespace cudatidy::confirm;

static Conclusion confirm(const Options &Given) {
  std::vector<Finding> Findings;
  if (!Given.Findings.empty())
    Findings = parseFindings(readFile(Given.Findings), Given.Findings);
  const std::vector<Pair> Pairs =
      Given.Suite.empty() ? std::vector<Pair>() : findPairs(Given.Suite);
  const Machine Host = detectMachine();
  if (Given.Findings.empty() && Host.NoGpu.empty())
    Findings = makeFindings(Given.Suite);
  const WorkFolder Folder(Given.KeepIn);
  if (!Given.KeepIn.empty())
    std::cerr << "cuda-tidy-confirm: keeping files in "
              << Folder.path().native() << '\n';
  return Pairs.empty()
             ? confirmProgram(Given.Program, Findings, Host, Folder.path())
             : confirmSuite(Pairs, Findings, Host, Folder.path());
}

int main(int Argc, char **Argv) {
  try {
    const Options Given =
        parseCommandLine(std::vector<std::string>(Argv + 1, Argv + Argc));
    if (Given.Help || Given.Version) {
      std::cout << (Given.Help ? Usage
                               : "cuda-tidy-confirm " CUDA_TIDY_VERSION "\n");
      return 0;
    }
    const Conclusion Result = confirm(Given);
    std::cout << (Given.PrintJson ? formatJson(Result) : formatTable(Result))
              << std::flush;
    for (const std::string &Message : Result.Errors)
      std::cerr << "cuda-tidy-confirm: error: " << Message << '\n';
    if (!Result.Host.NoGpu.empty())
      std::cerr << "cuda-tidy-confirm: nothing ran: " << Result.Host.NoGpu
                << '\n';
    if (!Given.Output.empty())
      writeFile(Given.Output, formatJson(Result));
    return exitStatusOf(Result);
  } catch (const Interrupted &) {
    std::cerr << "cuda-tidy-confirm: interrupted\n";
  } catch (const std::exception &Fault) {
    std::cerr << "cuda-tidy-confirm: error: " << Fault.what() << '\n';
  }
  return Failed;
}
