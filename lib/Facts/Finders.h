#ifndef CUDA_TIDY_FACTS_FINDERS_H
#define CUDA_TIDY_FACTS_FINDERS_H

#include "Facts/Describer.h"

namespace cudatidy {

/// Adds the facts about one root that the model can vouch for.
void findFacts(KernelModel &Model, Topics Wanted, Facts &Into);

// One for each topic, each in its own source file.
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
