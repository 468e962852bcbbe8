#ifndef CUDA_TIDY_CONFIRM_PROGRAM_PROFILE_H
#define CUDA_TIDY_CONFIRM_PROGRAM_PROFILE_H

#include "Confirm/Base/Files.h"
#include <cstdint>
#include <map>
#include <vector>

namespace cudatidy::confirm {

/// What Nsight Compute counted for one instruction in one launch.
struct InstructionCounts {
  /// "Load", "Store", or something else.
  std::string Operation;
  /// For each lane.
  uint64_t Bits = 0;
  /// By warps.
  uint64_t Executions = 0;
  uint64_t Sectors = 0, IdealSectors = 0;
  uint64_t Passes = 0, IdealPasses = 0;
  uint64_t Divergences = 0;
};

using Profile =
    std::map<Path, std::map<unsigned, std::vector<InstructionCounts>>>;

/// The value of ncu's --metrics that gives the columns that parseProfile needs.
constexpr const char *ProfileMetrics =
    "inst_executed,memory_access_type,memory_access_size_type,"
    "smsp__branch_targets_threads_divergent,"
    "memory_l2_theoretical_sectors_global,memory_l2_theoretical_sectors_global_"
    "ideal,"
    "memory_l1_wavefronts_shared,memory_l1_wavefronts_shared_ideal";

/// Reads `ncu --page source --print-source cuda,sass --csv`.
Profile parseProfile(std::string_view Csv);

} // namespace cudatidy::confirm

#endif
