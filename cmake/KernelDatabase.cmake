# Writes build/kernels/compile_commands.json for the example and test kernels,
# so that `clang-tidy-22 -p build/kernels` and editors can parse them.

# It asks nvcc for its folder, since the one on PATH may be a wrapper script.
find_package(CUDAToolkit QUIET)
set(toolkit_flags "")
if(CUDAToolkit_FOUND)
  cmake_path(GET CUDAToolkit_BIN_DIR PARENT_PATH toolkit)
  set(toolkit_flags "\"--cuda-path=${toolkit}\", \"-isystem\", \"${toolkit}/include/cccl\", ")
endif()

file(GLOB_RECURSE kernels CONFIGURE_DEPENDS examples/*.cu test/checks/*.cu test/gpu/*.cu)
set(commands "")
foreach(kernel IN LISTS kernels)
  list(APPEND commands "  {\"directory\": \"${PROJECT_SOURCE_DIR}\", \"file\": \"${kernel}\", \
\"arguments\": [\"clang++-22\", \"-std=c++17\", \"--cuda-gpu-arch=sm_90\", \
\"-Wno-unknown-cuda-version\", ${toolkit_flags}\"-c\", \"${kernel}\"]}")
endforeach()
list(JOIN commands ",\n" CUDA_TIDY_KERNEL_COMMANDS)
configure_file(compile_commands.json.in kernels/compile_commands.json @ONLY)
