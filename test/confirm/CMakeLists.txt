add_executable(ConfirmTests
  BaseTest.cpp CommandTest.cpp FuzzTest.cpp InstrumentTest.cpp OracleTest.cpp ProgramTest.cpp)
target_compile_options(ConfirmTests PRIVATE -O0)
target_compile_definitions(ConfirmTests PRIVATE
  SOURCE_ROOT="${PROJECT_SOURCE_DIR}" HARNESS="$<TARGET_FILE:cuda-tidy-confirm>")
target_link_libraries(ConfirmTests PRIVATE CudaTidyConfirm GTest::gtest_main)
set_target_properties(ConfirmTests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/bin)
add_dependencies(ConfirmTests cuda-tidy-confirm)
if(NOT CUDA_TIDY_CONFIRM_ONLY)
  add_dependencies(ConfirmTests cuda-tidy)
  target_compile_definitions(ConfirmTests PRIVATE WITH_CUDA_TIDY)
endif()
add_test(NAME ConfirmTests COMMAND ConfirmTests)
