file(GLOB embedded_files CONFIGURE_DEPENDS html/* ${PROJECT_SOURCE_DIR}/docs/checks/*.md)
set(embedded_table ${CMAKE_CURRENT_BINARY_DIR}/EmbeddedFiles.inc)
add_custom_command(OUTPUT ${embedded_table}
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${embedded_table} "-DFILES=${embedded_files}"
          -DVERSION=${PROJECT_VERSION} -P ${CMAKE_CURRENT_SOURCE_DIR}/Embed.cmake
  DEPENDS Embed.cmake ${embedded_files}
  VERBATIM)

cuda_tidy_library(CudaTidyReport PCH SupportPCH SOURCES
  Baseline.cpp
  CanonicalOrder.cpp
  Catalogue.cpp
  Command.cpp
  Fingerprint.cpp
  Fixes.cpp
  Gaps.cpp
  Gate.cpp
  GitHubFormat.cpp
  GitLabFormat.cpp
  HTMLFormat.cpp
  JSONFormat.cpp
  JSONMembers.cpp
  Merge.cpp
  PendingFile.cpp
  Printable.cpp
  Priority.cpp
  Project.cpp
  Report.cpp
  ResultsJSON.cpp
  Revision.cpp
  SarifFormat.cpp
  SourceText.cpp
  Statements.cpp
  StoredFormat.cpp
  Summary.cpp
  TextFormat.cpp
  Verdicts.cpp
  ${embedded_table})
target_include_directories(CudaTidyReport PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
