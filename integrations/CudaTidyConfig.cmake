# find_package(CudaTidy) gives:
#
#   cuda_tidy_add_target(NAME [ALL] [PATHS path...] [CHECKS glob...] [BASELINE file]
#                        [OPTIONS option...])
#
# Building NAME runs cuda-tidy with the build's own compile commands. Paths are relative to the
# current source folder, which is also the default.

cmake_policy(VERSION 4.4)

find_program(CUDA_TIDY_EXECUTABLE cuda-tidy HINTS "${CMAKE_CURRENT_LIST_DIR}/../../../bin")
if(NOT CUDA_TIDY_EXECUTABLE)
  set(CudaTidy_FOUND FALSE)
  set(CudaTidy_NOT_FOUND_MESSAGE "The cuda-tidy program was not found.")
  return()
endif()

function(_cuda_tidy_export_commands folder)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  set_property(TARGET ${targets} PROPERTY EXPORT_COMPILE_COMMANDS ON)
  get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(child IN LISTS children)
    _cuda_tidy_export_commands("${child}")
  endforeach()
endfunction()

function(cuda_tidy_add_target name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "ALL" "BASELINE" "PATHS;CHECKS;OPTIONS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "cuda_tidy_add_target: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT arg_PATHS)
    set(arg_PATHS .)
  endif()
  if(arg_CHECKS)
    list(JOIN arg_CHECKS "," globs)
    list(PREPEND arg_OPTIONS "--checks=${globs}")
  endif()
  if(arg_BASELINE)
    list(PREPEND arg_OPTIONS "--baseline=${arg_BASELINE}")
  endif()
  set(all "")
  if(arg_ALL)
    set(all ALL)
  endif()
  add_custom_target(${name} ${all}
    COMMAND "${CUDA_TIDY_EXECUTABLE}" -p "${CMAKE_BINARY_DIR}" ${arg_PATHS} ${arg_OPTIONS}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Running cuda-tidy"
    USES_TERMINAL VERBATIM)
  # Deferred, so that it reaches targets that are declared after this call too.
  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL
                 _cuda_tidy_export_commands "${CMAKE_SOURCE_DIR}")
endfunction()
