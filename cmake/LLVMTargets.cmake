# Finds LLVM 22 and defines how our targets compile against it.

find_program(CUDA_TIDY_LLVM_CONFIG llvm-config-22 REQUIRED)
execute_process(COMMAND ${CUDA_TIDY_LLVM_CONFIG} --prefix
                OUTPUT_VARIABLE CUDA_TIDY_LLVM_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
set(CUDA_TIDY_LLVM_LIB ${CUDA_TIDY_LLVM_ROOT}/lib)
set(CUDA_TIDY_RESOURCE_DIR ${CUDA_TIDY_LLVM_LIB}/clang/22)
if(NOT EXISTS ${CUDA_TIDY_LLVM_ROOT}/include/clang-tidy/ClangTidyCheck.h)
  message(FATAL_ERROR "clang-tidy's headers are not in ${CUDA_TIDY_LLVM_ROOT}; install libclang-22-dev")
endif()

add_library(LLVMHeaders INTERFACE)
target_include_directories(LLVMHeaders SYSTEM INTERFACE ${CUDA_TIDY_LLVM_ROOT}/include)
target_compile_options(LLVMHeaders INTERFACE -fno-exceptions -fvisibility-inlines-hidden
  # GCC sees a null `this` on a path through Clang's LazyOffsetPtr that is never taken.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-nonnull>)

set(CMAKE_LINKER_TYPE LLD)
add_link_options(-B${CUDA_TIDY_LLVM_ROOT}/bin)

# Our libraries link no LLVM themselves: each program chooses shared or static.
add_library(ClangShared INTERFACE)
target_link_libraries(ClangShared INTERFACE
  ${CUDA_TIDY_LLVM_LIB}/libclang-cpp.so ${CUDA_TIDY_LLVM_LIB}/libLLVM.so)

# LLVM's headers take most of the time of a compile or a lint, so they are parsed once.
function(cuda_tidy_precompiled_headers name)
  set(source ${PROJECT_BINARY_DIR}/pch/${name}.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT "")
  add_library(${name} OBJECT ${source})
  target_link_libraries(${name} PRIVATE LLVMHeaders)
  target_precompile_headers(${name} PRIVATE ${ARGN})
endfunction()

set(support_headers
  <llvm/ADT/DenseMap.h> <llvm/ADT/STLExtras.h> <llvm/ADT/StringExtras.h> <llvm/ADT/StringMap.h>
  <llvm/Support/CommandLine.h> <llvm/Support/Error.h> <llvm/Support/FileSystem.h>
  <llvm/Support/FormatVariadic.h> <llvm/Support/JSON.h> <llvm/Support/Path.h>
  <llvm/Support/Program.h> <llvm/Support/VirtualFileSystem.h> <map> <set>)
cuda_tidy_precompiled_headers(SupportPCH ${support_headers})
cuda_tidy_precompiled_headers(ClangPCH ${support_headers}
  <clang-tidy/ClangTidyCheck.h> <clang/Frontend/CompilerInstance.h> <clang/Frontend/FrontendAction.h>
  <clang/Lex/Preprocessor.h>)
cuda_tidy_precompiled_headers(ModelPCH ${support_headers}
  <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/DeclTemplate.h> <clang/AST/ExprCXX.h>
  <clang/AST/StmtCXX.h> <llvm/Analysis/LoopInfo.h> <llvm/Analysis/PostDominators.h>
  <llvm/IR/IRBuilder.h> <llvm/IR/Module.h> <llvm/IR/PassManager.h>)
if(CUDA_TIDY_BUILD_TESTS)
  cuda_tidy_precompiled_headers(TestPCH ${support_headers} <gmock/gmock.h> <gtest/gtest.h> <random>)
endif()

# cuda_tidy_library(NAME PCH name SOURCES ... [LINKS ...])
function(cuda_tidy_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PCH" "SOURCES;LINKS")
  add_library(${name} STATIC ${arg_SOURCES})
  target_link_libraries(${name} PUBLIC LLVMHeaders ${arg_LINKS})
  target_precompile_headers(${name} REUSE_FROM ${arg_PCH})

  # Clang and LLVM share many names, so only files that open the same namespaces are joined.
  set_target_properties(${name} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS arg_SOURCES)
    if(source MATCHES [[\.cpp$]])
      file(STRINGS ${source} namespaces REGEX "^using namespace (clang|llvm);")
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(GET folder FILENAME folder)
      string(MAKE_C_IDENTIFIER "${folder} ${namespaces}" group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

# cuda_tidy_test(NAME SOURCES ... [LINKS ...]): one GoogleTest program, run by ctest.
function(cuda_tidy_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
  # Compiled as a library so that its flags (-fPIC, not -fPIE) match the precompiled header's.
  add_library(${name}Objects OBJECT ${arg_SOURCES})
  target_link_libraries(${name}Objects PRIVATE LLVMHeaders)
  target_compile_options(${name}Objects PRIVATE -O0)
  target_precompile_headers(${name}Objects REUSE_FROM TestPCH)
  add_executable(${name} $<TARGET_OBJECTS:${name}Objects>)
  target_link_libraries(${name} PRIVATE ${arg_LINKS} ClangShared GTest::gmock GTest::gtest_main)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/bin)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    "CUDA_TIDY_SOURCE=${PROJECT_SOURCE_DIR};CUDA_TIDY_BUILD=${PROJECT_BINARY_DIR}")
endfunction()

if(CUDA_TIDY_BUILD_TESTS)
  # Optimising test bodies costs more than it saves.
  target_compile_options(TestPCH PRIVATE -O0)
endif()
