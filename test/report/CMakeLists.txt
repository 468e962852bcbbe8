# A folder in which a test runs the programs; the other front ends' tests use it too.
cuda_tidy_library(ScratchProject PCH TestPCH LINKS CudaTidyReport SOURCES ScratchProject.cpp)
target_compile_options(ScratchProject PRIVATE -O0)

cuda_tidy_test(ReportTests LINKS ScratchProject SOURCES
  BaselineTest.cpp
  BrowserTest.cpp
  CommandTest.cpp
  DiffTest.cpp
  EndToEndTest.cpp
  FixesTest.cpp
  FormatsTest.cpp
  FuzzTest.cpp
  MarkedProject.cpp
  MergeTest.cpp)
