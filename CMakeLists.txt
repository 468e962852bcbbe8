cmake_minimum_required(VERSION 4.4)
project(cuda-tidy VERSION 0.1.0 LANGUAGES CXX)

option(CUDA_TIDY_BUILD_TESTS "Build the tests" ON)
option(CUDA_TIDY_CONFIRM_ONLY "Build only the GPU harness, which needs no LLVM" OFF)

# The harness alone may be built by the compiler beside nvcc, and CUDA 13 stops at GCC 15.
if(NOT CUDA_TIDY_CONFIRM_ONLY AND CMAKE_CXX_COMPILER_ID STREQUAL GNU
   AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "cuda-tidy needs GCC 16; ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers)
include_directories(${PROJECT_SOURCE_DIR}/lib ${PROJECT_SOURCE_DIR})

if(CUDA_TIDY_BUILD_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
endif()

# What is installed must run where the system's C++ library is older than the compiler's.
add_link_options(-static-libstdc++ -static-libgcc)

add_subdirectory(lib/Confirm)
if(CUDA_TIDY_CONFIRM_ONLY)
  return()
endif()

include(cmake/LLVMTargets.cmake)
include(cmake/KernelDatabase.cmake)
add_subdirectory(lib)
add_subdirectory(checks)
add_subdirectory(lib/Report)
add_subdirectory(lib/Driver)
add_subdirectory(lib/Clangd)
add_subdirectory(tools)
if(CUDA_TIDY_BUILD_TESTS)
  add_subdirectory(test)
endif()
