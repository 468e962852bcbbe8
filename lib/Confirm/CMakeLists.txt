# The GPU harness. It links no LLVM, so that it builds on any machine with a GPU.

# nvcc compiles these when the harness runs, so the harness carries their text.
set(runtime_files
  ${CMAKE_CURRENT_SOURCE_DIR}/Runtime/Probes.cuh
  ${CMAKE_CURRENT_SOURCE_DIR}/Runtime/Record.h
  ${CMAKE_CURRENT_SOURCE_DIR}/Runtime/Runner.cu
  ${PROJECT_SOURCE_DIR}/test/gpu/Pair.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${runtime_files})
set(embedded "")
foreach(file IN LISTS runtime_files)
  cmake_path(GET file FILENAME name)
  file(READ ${file} text)
  string(APPEND embedded "{\"${name}\", R\"file(${text})file\"},\n")
endforeach()
file(CONFIGURE OUTPUT RuntimeFiles.inc CONTENT "@embedded@" @ONLY)

add_library(CudaTidyConfirm STATIC
  Base/Files.cpp Base/Json.cpp Base/Process.cpp Base/Text.cpp
  CommandLine.cpp Findings.cpp Machine.cpp Verdicts.cpp
  Oracles/Barriers.cpp Oracles/Branches.cpp Oracles/Masks.cpp Oracles/MemoryCost.cpp
  Oracles/Oracle.cpp Oracles/Races.cpp Oracles/Readings.cpp Oracles/ThreadSet.cpp
  Program/ConfirmProgram.cpp Program/Marks.cpp Program/Profile.cpp Program/SanitizerLog.cpp
  Suite/Build.cpp Suite/ConfirmSuite.cpp Suite/Instrument.cpp Suite/Judge.cpp Suite/Measure.cpp
  Suite/Pairs.cpp Suite/PtxReader.cpp Suite/Sass.cpp Suite/Trace.cpp)
target_include_directories(CudaTidyConfirm PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(CudaTidyConfirm PRIVATE ${CMAKE_DL_LIBS})
target_precompile_headers(CudaTidyConfirm PRIVATE
  <algorithm> <chrono> <filesystem> <functional> <map> <optional> <set> <sstream> <variant> <vector>)

add_executable(cuda-tidy-confirm ${PROJECT_SOURCE_DIR}/tools/cuda-tidy-confirm.cpp)
target_compile_definitions(cuda-tidy-confirm PRIVATE CUDA_TIDY_VERSION="${PROJECT_VERSION}")
target_link_libraries(cuda-tidy-confirm PRIVATE CudaTidyConfirm)

if(CUDA_TIDY_BUILD_TESTS)
  add_subdirectory(${PROJECT_SOURCE_DIR}/test/confirm ${PROJECT_BINARY_DIR}/test/confirm)
endif()
