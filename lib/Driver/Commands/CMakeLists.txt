set(header_folder ${PROJECT_SOURCE_DIR}/lib/Driver/Headers)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/CompatibilityHeaders.inc)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${header_folder}/*)
add_custom_command(OUTPUT ${embedded} DEPENDS ${headers} EmbedHeaders.cmake
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${header_folder} -DOUTPUT=${embedded}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/EmbedHeaders.cmake VERBATIM)

# Shared with cuda-clangd, so it has no options, no globals and no use of Clang.
cuda_tidy_library(CudaTidyCommands PCH SupportPCH SOURCES
  Architecture.cpp AsmSpelling.cpp BuildCommand.cpp BuildLog.cpp ClangCommand.cpp CompatibilityFiles.cpp
  Database.cpp IncludeGraph.cpp LaunchBrackets.cpp MakefileFlags.cpp Paths.cpp ShellWords.cpp
  SourceOutline.cpp
  SourceTree.cpp Toolkit.cpp ${embedded})
target_include_directories(CudaTidyCommands PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(ClangCommand.cpp PROPERTIES COMPILE_DEFINITIONS
  "CUDA_TIDY_LLVM_ROOT=\"${CUDA_TIDY_LLVM_ROOT}\";CUDA_TIDY_RESOURCE_DIR=\"${CUDA_TIDY_RESOURCE_DIR}\"")
