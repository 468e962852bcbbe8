cuda_tidy_test(ReportTests LINKS CudaTidyReport SOURCES
  BaselineTest.cpp
  BrowserTest.cpp
  CommandTest.cpp
  DiffTest.cpp
  EndToEndTest.cpp
  FixesTest.cpp
  FormatsTest.cpp
  FuzzTest.cpp
  MarkedProject.cpp
  MergeTest.cpp
  ScratchProject.cpp)
