cuda_tidy_library(CudaTidyModel PCH SupportPCH SOURCES Facts/UnitOutcome.cpp)
