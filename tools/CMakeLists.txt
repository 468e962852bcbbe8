add_executable(cuda-tidy cuda-tidy.cpp)
target_link_libraries(cuda-tidy PRIVATE CudaTidyAudit CudaTidyReport)

include(${PROJECT_SOURCE_DIR}/cmake/Packaging.cmake)
