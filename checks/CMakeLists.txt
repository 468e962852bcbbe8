file(GLOB check_sources CONFIGURE_DEPENDS *.cpp)
cuda_tidy_library(CudaTidyCheckLibrary PCH ClangPCH LINKS CudaTidyModel SOURCES ${check_sources})

# The module registers itself, so nothing refers to it: link all of the archive.
add_library(CudaTidyChecks INTERFACE)
target_link_libraries(CudaTidyChecks INTERFACE
  "-Wl,--whole-archive,$<TARGET_FILE:CudaTidyCheckLibrary>,--no-whole-archive" CudaTidyCheckLibrary)

set(empty_source ${CMAKE_CURRENT_BINARY_DIR}/Plugin.cpp)
file(CONFIGURE OUTPUT ${empty_source} CONTENT "")
add_library(CudaTidy MODULE ${empty_source})
target_link_libraries(CudaTidy PRIVATE CudaTidyChecks ClangShared)
