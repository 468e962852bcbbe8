#ifndef CUDA_TIDY_DRIVER_AUDIT_H
#define CUDA_TIDY_DRIVER_AUDIT_H

#include "Report/Results.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace cudatidy {

struct AuditRequest {
  /// Files and folders.
  std::vector<std::string> Paths;
  /// What followed `--`.
  std::vector<std::string> ExtraFlags;
  /// Contents to use in place of the disk's, by absolute path. No value means
  /// that the file does not exist.
  std::map<std::string, std::optional<std::string>> FileOverrides;
};

/// The audit's own command-line options: -p, --checks, -j and the rest.
llvm::cl::OptionCategory &auditOptions();

/// Analyses the request under the parsed auditOptions(). Fails on bad usage.
llvm::Expected<Results> runAudit(const AuditRequest &Request);

} // namespace cudatidy

#endif
