add_subdirectory(Commands)

# Everything around the parse. It uses no Clang, so it compiles and tests quickly.
cuda_tidy_library(CudaTidyPlanning PCH SupportPCH LINKS CudaTidyCommands CudaTidyReport SOURCES
  Amendments.cpp Cache.cpp DatabaseExport.cpp Dependencies.cpp Discovery.cpp OverriddenFiles.cpp Positions.cpp
  Preamble.cpp PreambleStore.cpp Product.cpp Progress.cpp SharableIncludes.cpp Unit.cpp
  UnitCoverage.cpp WorkerPool.cpp)

# Linked statically and at a fixed address, Clang starts sooner, forks and runs
# faster, and some of its rules can be left out.
set(clang_parts
  Tidy Tooling ToolingCore ToolingInclusions Format Rewrite StaticAnalyzerFrontend
  StaticAnalyzerCheckers StaticAnalyzerCore CrossTU Index Driver Options Frontend Serialization
  Parse Sema APINotes Edit AnalysisLifetimeSafety Analysis ASTMatchers AST Lex Basic Support)
list(TRANSFORM clang_parts REPLACE ".+" "${CUDA_TIDY_LLVM_LIB}/libclang\\0.a")
execute_process(
  COMMAND ${CUDA_TIDY_LLVM_CONFIG} --link-static --libfiles
          frontendopenmp frontendhlsl frontenddriver option windowsdriver plugins
  OUTPUT_VARIABLE llvm_parts COMMAND_ERROR_IS_FATAL ANY)
separate_arguments(llvm_parts UNIX_COMMAND "${llvm_parts}")
add_library(ClangStatic INTERFACE)
target_link_libraries(ClangStatic INTERFACE
  -Wl,--start-group ${clang_parts} ${llvm_parts} -Wl,--end-group z zstd z3)
target_link_options(ClangStatic INTERFACE -no-pie LINKER:--gc-sections,--as-needed)
include(SkippedRules.cmake)

# cuda-clangd reads .clang-tidy and finds system headers by the same rules.
cuda_tidy_library(CudaTidyConfiguration PCH ClangPCH LINKS CudaTidyCommands SOURCES
  Configuration.cpp SystemDirectories.cpp)

cuda_tidy_library(CudaTidyAudit PCH ClangPCH
  LINKS CudaTidyConfiguration CudaTidyPlanning CudaTidyChecks ClangStatic SOURCES
  Audit.cpp AuditSettings.cpp DiagnosticSorter.cpp Parse.cpp PreambleJob.cpp
  Scheduler.cpp UnitAnalysis.cpp UnitJob.cpp)
