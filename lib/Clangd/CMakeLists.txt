set(clangd_parts dMain Daemon dSupport)
set(other_parts
  IncludeCleaner Query DynamicASTMatchers Transformer DependencyScanning ToolingSyntax
  ToolingRefactoring ToolingInclusionsStdlib AnalysisFlowSensitive AnalysisFlowSensitiveModels
  TidyUtils)
set(tweaks ${CUDA_TIDY_LLVM_LIB}/libclangDaemonTweaks.a)
list(TRANSFORM clangd_parts REPLACE ".+" "${CUDA_TIDY_LLVM_LIB}/libclang\\0.a")
list(TRANSFORM other_parts REPLACE ".+" "${CUDA_TIDY_LLVM_LIB}/libclang\\0.a")
file(GLOB tidy_modules ${CUDA_TIDY_LLVM_LIB}/libclangTidy*Module.a)
file(GLOB target_infos ${CUDA_TIDY_LLVM_LIB}/libLLVM*Info.a)

option(CUDA_TIDY_BUILD_CLANGD "Build cuda-clangd, which needs clangd's static libraries" ON)
if(NOT CUDA_TIDY_BUILD_CLANGD)
  return()
endif()
set(way_out "Use Debian's libclang-22-dev, or configure with -DCUDA_TIDY_BUILD_CLANGD=OFF.")
foreach(archive IN LISTS clangd_parts other_parts tweaks)
  if(NOT EXISTS ${archive})
    message(FATAL_ERROR "cuda-clangd needs ${archive}, which this LLVM lacks. ${way_out}")
  endif()
endforeach()

# PrivateSymbols.cpp is the one list of what we call and intercept.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS PrivateSymbols.cpp)
file(STRINGS PrivateSymbols.cpp definitions REGEX "^#define (CALLED|WRAPPED)_")
execute_process(
  COMMAND ${CUDA_TIDY_LLVM_ROOT}/bin/llvm-nm --extern-only --defined-only --no-weak -j
          ${clangd_parts} ${CUDA_TIDY_LLVM_LIB}/libclangSema.a
  OUTPUT_VARIABLE defined ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)
set(wraps)
foreach(definition IN LISTS definitions)
  string(REGEX MATCH "_Z[^\"]+" symbol "${definition}")
  string(FIND "${defined}" "\n${symbol}\n" position)
  if(position EQUAL -1)
    message(FATAL_ERROR "cuda-clangd needs the private symbol ${symbol} (see "
                        "lib/Clangd/PrivateSymbols.cpp), which this LLVM lacks. ${way_out}")
  endif()
  if(definition MATCHES "^#define WRAPPED_")
    list(APPEND wraps LINKER:--wrap=${symbol})
  endif()
endforeach()

# An editor leaves out only those of the driver's rules that concern CUDA alone.
get_directory_property(rules DIRECTORY ../Driver DEFINITION skipped_rules)
list(FILTER rules INCLUDE REGEX SemaCUDA)
foreach(rule IN LISTS rules)
  list(APPEND wraps LINKER:--wrap=${rule},--defsym=__wrap_${rule}=cudaTidySkipEditorRule)
endforeach()

cuda_tidy_library(CudaTidyEditor PCH ClangPCH LINKS CudaTidyConfiguration CudaTidyPlanning SOURCES
  CommandTranslator.cpp CudaParse.cpp DiagnosticFilter.cpp Fragments.cpp
  HeaderFolder.cpp PrivateSymbols.cpp ProjectCommands.cpp PublishedDiagnostics.cpp WatchedFiles.cpp)
set_source_files_properties(PrivateSymbols.cpp PROPERTIES COMPILE_DEFINITIONS
  "CUDA_TIDY_RESOURCE_DIR=\"${CUDA_TIDY_RESOURCE_DIR}\"")

add_executable(cuda-clangd ${PROJECT_SOURCE_DIR}/tools/cuda-clangd.cpp)
get_target_property(clang_libraries ClangStatic INTERFACE_LINK_LIBRARIES)
list(INSERT clang_libraries 1 ${clangd_parts} ${other_parts} ${tidy_modules} ${target_infos})
# The plugin and clangd's refactorings register themselves, so nothing refers to them.
target_link_libraries(cuda-clangd PRIVATE
  "-Wl,--whole-archive,$<TARGET_FILE:CudaTidyEditor>,${tweaks},--no-whole-archive" CudaTidyEditor
  CudaTidyChecks ${clang_libraries})
target_link_options(cuda-clangd PRIVATE ${wraps} -no-pie LINKER:--gc-sections,--as-needed)
