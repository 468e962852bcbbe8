#ifndef CUDA_TIDY_REPORT_CANONICALORDER_H
#define CUDA_TIDY_REPORT_CANONICALORDER_H

#include "Report/Results.h"

namespace cudatidy {

/// Sorts everything, and keeps one finding for each check and place.
///
/// Which one is kept depends on the findings alone, so that any split of the
/// work, joined and put in order again, gives the same results. That holds only
/// if nothing else drops findings or kernels that several units share.
void putInCanonicalOrder(Results &All);

} // namespace cudatidy

#endif
