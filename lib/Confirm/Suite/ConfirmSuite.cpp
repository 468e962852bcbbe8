#include "Confirm/Suite/ConfirmSuite.h"
#include "Confirm/Base/Process.h"
#include "Confirm/Base/Text.h"
#include "Confirm/Suite/Judge.h"

namespace cudatidy::confirm {

Conclusion confirmSuite(const std::vector<Pair> &Pairs,
                        const std::vector<Finding> &Findings,
                        const Machine &Host, const Path &Folder) {
  const BuiltSuite Built = buildSuite(Pairs, Host.Architecture, Folder);
  const bool CanRun = Host.NoGpu.empty();
  const std::vector<MeasuredPair> Measured =
      CanRun ? measureSuite(Pairs, Built, Folder) : std::vector<MeasuredPair>();
  const std::vector<std::vector<Finding>> Claims =
      assignFindings(Pairs, Findings);
  Conclusion Result{Host};
  for (size_t Index = 0; Index < Pairs.size(); ++Index) {
    const Pair &Subject = Pairs[Index];
    std::vector<Judgement> Rows;
    try {
      Rows = CanRun
                 ? judgePair(Subject, Measured[Index], Claims[Index])
                 : notRun(Subject, Claims[Index], "compiled; there is no GPU");
    } catch (const Error &Fault) {
      Rows = notRun(Subject, Claims[Index], Fault.what());
      Result.Errors.push_back(concat(Subject.Name, ": ", Fault.what()));
    }
    Result.Rows.insert(Result.Rows.end(), Rows.begin(), Rows.end());
  }
  return Result;
}

std::vector<Finding> makeFindings(const Path &Root) {
  std::optional<Path> Tidy =
      findProgram(std::filesystem::read_symlink("/proc/self/exe")
                      .replace_filename("cuda-tidy"));
  if (!Tidy)
    Tidy = findProgram("cuda-tidy");
  if (!Tidy)
    throw Error("cuda-tidy was not found; run 'cuda-tidy --format=json ",
                Root.native(),
                "' where it is installed, and give its output to --findings");
  const Completion Done = execute({{*Tidy, "--format=json", absolute(Root)}});
  if (Done.Status.value_or(Failed) >= Failed)
    throw Error("cuda-tidy ", Done.Ending, ":\n", trim(Done.Errors));
  return parseFindings(Done.Output, "the output of cuda-tidy");
}

} // namespace cudatidy::confirm
