cuda_tidy_library(CudaTidyReport PCH SupportPCH SOURCES
  CanonicalOrder.cpp ResultsJSON.cpp)
