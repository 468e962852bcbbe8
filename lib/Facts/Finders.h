#ifndef CUDA_TIDY_FACTS_FINDERS_H
#define CUDA_TIDY_FACTS_FINDERS_H

#include "Facts/Describer.h"

// Each adds the facts of one topic about one kernel, and has its own source
// file.
namespace cudatidy {

void findBarrierFacts(Describer &Source, Facts &Into);
void findSpinFacts(Describer &Source, Facts &Into);
void findGlobalAccessFacts(Describer &Source, Facts &Into);
void findSharedAccessFacts(Describer &Source, Facts &Into);
void findBranchFacts(Describer &Source, Facts &Into);
void findClockFacts(Describer &Source, Facts &Into);
void findRaceFacts(Describer &Source, Facts &Into);
void findMaskFacts(Describer &Source, Facts &Into);

} // namespace cudatidy

#endif
