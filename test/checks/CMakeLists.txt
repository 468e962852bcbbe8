cuda_tidy_library(ModelBenchmarkLibrary PCH ModelPCH LINKS CudaTidyModel SOURCES ModelBenchmark.cpp)
set_source_files_properties(ModelBenchmark.cpp PROPERTIES
  COMPILE_DEFINITIONS CUDA_TIDY_RESOURCE_DIR="${CUDA_TIDY_RESOURCE_DIR}")
add_executable(model-benchmark ${PROJECT_BINARY_DIR}/pch/ModelPCH.cpp)
target_link_libraries(model-benchmark PRIVATE ModelBenchmarkLibrary ClangShared)

cuda_tidy_test(CheckTests LINKS ScratchProject SOURCES ChecksTest.cpp)
add_dependencies(CheckTests cuda-tidy CudaTidy)
