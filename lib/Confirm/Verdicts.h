#ifndef CUDA_TIDY_CONFIRM_VERDICTS_H
#define CUDA_TIDY_CONFIRM_VERDICTS_H

#include "Confirm/Base/Json.h"
#include "Confirm/Machine.h"

namespace cudatidy::confirm {

enum class Verdict {
  Confirmed,
  Latent,
  Clean,
  Refuted,
  Missed,
  NotObserved,
  NotExecuted,
  NotRun
};

std::string_view nameOf(Verdict Kind);

/// A measurement, as one line of text and as JSON members.
struct Evidence {
  std::string Text;
  Json::Object Numbers;

  void append(const Evidence &More);
};

struct Judgement {
  std::string Check;
  std::string File;
  unsigned Line = 0;
  Verdict Kind = Verdict::NotRun;
  Evidence Shown;
};

struct Conclusion {
  Machine Host;
  std::vector<Judgement> Rows;
  /// Failures that left some rows not run.
  std::vector<std::string> Errors;
};

enum ExitStatus { Upheld = 0, Contradicted = 1, Failed = 2, Skipped = 77 };

ExitStatus exitStatusOf(const Conclusion &Result);
std::string formatTable(const Conclusion &Result);
std::string formatJson(const Conclusion &Result);

} // namespace cudatidy::confirm

#endif
