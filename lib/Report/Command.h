#ifndef CUDA_TIDY_REPORT_COMMAND_H
#define CUDA_TIDY_REPORT_COMMAND_H

#include "Report/Gate.h"
#include "Report/Report.h"
#include <functional>

namespace cudatidy {

enum class Format { Text, JSON, Sarif, GitHub, GitLab, HTML };

/// What the user asked for. An empty string is an option not given.
struct CommandOptions {
  /// Sources, or for a merge, findings files.
  std::vector<std::string> Paths;
  bool IsMerge = false;
  Format Style = Format::Text;
  std::string Output, Root;
  std::string Baseline, WriteBaseline, Diff;
  std::string Verdicts;
  std::string FailOn = "*";
  bool AllowGaps = false;
  bool Fix = false;
};

/// Analyses paths. With overrides it is asked about an old revision, and must
/// analyse all of them even in a shard.
using Auditor = std::function<llvm::Expected<Results>(
    const std::vector<std::string> &Paths, const FileContents &Overrides)>;

/// One whole run: audit or merge, filter, write, fix and summarise. Mistakes in
/// the options are found before the audit starts.
llvm::Expected<ExitStatus> runCommand(const CommandOptions &Options,
                                      const Auditor &Audit,
                                      llvm::raw_ostream &Out,
                                      llvm::raw_ostream &Log);

void listChecks(llvm::raw_ostream &Out);
llvm::Error explainCheck(llvm::StringRef Name, llvm::raw_ostream &Out);

} // namespace cudatidy

#endif
