add_subdirectory(Commands)

# Everything around the parse. It uses no Clang, so it compiles and tests quickly.
cuda_tidy_library(CudaTidyPlanning PCH SupportPCH LINKS CudaTidyCommands CudaTidyReport SOURCES
  Cache.cpp DatabaseExport.cpp Dependencies.cpp Discovery.cpp OverriddenFiles.cpp Positions.cpp
  Preamble.cpp PreambleStore.cpp Product.cpp Progress.cpp SharableIncludes.cpp Unit.cpp
  UnitCoverage.cpp WorkerPool.cpp)

cuda_tidy_library(CudaTidyAudit PCH ClangPCH
  LINKS CudaTidyPlanning CudaTidyChecks ${CUDA_TIDY_LLVM_LIB}/libclangTidy.a ClangShared
  SOURCES Audit.cpp Configuration.cpp Parse.cpp PreambleJob.cpp Scheduler.cpp UnitJob.cpp)
