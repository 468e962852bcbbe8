if(NOT TARGET cuda-clangd)
  return()
endif()

# These speak LSP to the built server. Those that need a CUDA Toolkit skip where there is none.
cuda_tidy_test(EditorTests LINKS CudaTidyCommands ScratchProject SOURCES
  AgreementTest.cpp
  CommandsTest.cpp
  EditedProject.cpp
  FindingsTest.cpp
  HalfTypedTest.cpp
  LanguageClient.cpp
  OtherFeaturesTest.cpp)
add_dependencies(EditorTests cuda-clangd cuda-tidy)

# Not a test, and not built by default: ninja -C build cuda-clangd-bench
add_executable(cuda-clangd-bench EXCLUDE_FROM_ALL Benchmark.cpp LanguageClient.cpp)
target_link_libraries(cuda-clangd-bench PRIVATE LLVMHeaders ClangShared)
add_dependencies(cuda-clangd-bench cuda-clangd cuda-tidy)
