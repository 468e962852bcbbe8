cuda_tidy_library(ModelTestSupport PCH ClangPCH LINKS CudaTidyModel SOURCES Analysed.cpp)
cuda_tidy_test(ModelTests LINKS ModelTestSupport SOURCES
  InlinePTXTest.cpp LaunchesTest.cpp ModelTest.cpp PropertyTest.cpp RandomKernel.cpp)
