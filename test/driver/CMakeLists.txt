cuda_tidy_test(DriverTests LINKS CudaTidyPlanning SOURCES
  BuildCommandTest.cpp
  BuildLogTest.cpp
  DatabaseTest.cpp
  DiscoveryTest.cpp
  FuzzTest.cpp
  IncludeGraphTest.cpp
  RespellingTest.cpp
  SharableIncludesTest.cpp
  WorkerPoolTest.cpp)

# These run the command. Those that need a CUDA Toolkit skip where there is none.
cuda_tidy_test(AuditTests LINKS CudaTidyCommands ScratchProject SOURCES
  AuditedProject.cpp
  CacheTest.cpp
  DialectTest.cpp
  IsolationTest.cpp
  ProjectTest.cpp)
add_dependencies(AuditTests cuda-tidy)
