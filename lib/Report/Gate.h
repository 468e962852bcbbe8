#ifndef CUDA_TIDY_REPORT_GATE_H
#define CUDA_TIDY_REPORT_GATE_H

#include "Report/Results.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/GlobPattern.h"

namespace cudatidy {

enum ExitStatus { ExitClean = 0, ExitFindings = 1, ExitIncomplete = 2 };

/// Decides whether a run fails.
class Gate {
public:
  /// \p FailOn is a list of globs as for --checks, in which `correctness` and
  /// `performance` name groups. A glob that matches no check is an error, since
  /// a slip would let every finding through. The text must outlive the gate.
  static llvm::Expected<Gate> create(llvm::StringRef FailOn, bool AllowGaps);

  ExitStatus judge(const Results &All) const;

private:
  bool fails(llvm::StringRef Check) const;

  struct Rule {
    llvm::GlobPattern Pattern;
    bool Fails;
  };
  std::vector<Rule> Rules;
  bool AllowGaps = false;
};

} // namespace cudatidy

#endif
