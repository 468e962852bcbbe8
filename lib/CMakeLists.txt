file(GLOB model_sources CONFIGURE_DEPENDS Cuda/*.cpp Lowering/*.cpp Analysis/*.cpp Facts/*.cpp)
cuda_tidy_library(CudaTidyModel PCH ModelPCH SOURCES ${model_sources})
