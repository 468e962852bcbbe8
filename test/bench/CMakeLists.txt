# Not a test, and not built by default: ninja -C build cuda-tidy-bench
add_executable(cuda-tidy-bench EXCLUDE_FROM_ALL Benchmark.cpp)
target_link_libraries(cuda-tidy-bench PRIVATE LLVMHeaders ClangShared)
add_dependencies(cuda-tidy-bench cuda-tidy CudaTidy)
