#ifndef CUDA_TIDY_TEST_DRIVER_AUDITEDPROJECT_H
#define CUDA_TIDY_TEST_DRIVER_AUDITEDPROJECT_H

#include "../report/ScratchProject.h"
#include "gmock/gmock.h"

namespace cudatidy {

using Texts = std::vector<std::string>;

/// One line: a kernel whose barrier diverges if \p Condition does.
std::string barrierUnder(llvm::StringRef Condition = "threadIdx.x < 10",
                         llvm::StringRef Name = "k");

struct Audited : Outcome {
  llvm::json::Value Report = nullptr;

  /// Each finding, as `file:line`.
  Texts findings() const;
  /// The members of each file's entry at \p Path, such as "state".
  Texts ofFiles(llvm::StringRef Path) const;
};

class AuditedProject : public ScratchProject {
protected:
  /// With the built-in declarations unless \p Arguments name a toolkit.
  Audited audit(llvm::StringRef Arguments = ".") const;
};

} // namespace cudatidy

#endif
