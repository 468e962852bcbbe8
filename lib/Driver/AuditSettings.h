#ifndef CUDA_TIDY_DRIVER_AUDITSETTINGS_H
#define CUDA_TIDY_DRIVER_AUDITSETTINGS_H

#include "Driver/WorkerPool.h"
#include "Report/Results.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace cudatidy {

/// What the command line asks of an audit.
struct AuditSettings {
  /// A database, its folder or a log; empty to look for one.
  std::string Build;
  std::string Checks;
  bool AllArchitectures = false;
  bool UsesToolkit = true;
  /// A real path; empty to look for one.
  std::string ToolkitFolder;
  std::optional<Shard> Part;
  /// Empty for no cache.
  std::string CacheFolder;
  uint64_t CacheBytes = 0;
  WorkerLimits Limits;
  /// If set, the audit only writes its commands there.
  std::string DatabaseFolder;
  bool PrintsModel = false;
  bool UsesSpeedups = true;
};

/// Reads and checks the parsed auditOptions().
llvm::Expected<AuditSettings> auditSettings(llvm::vfs::FileSystem &FS);

} // namespace cudatidy

#endif
