# What `cmake --install` and `cpack` deliver.

include(CMakePackageConfigHelpers)

foreach(target cuda-tidy cuda-clangd cuda-tidy-confirm CudaTidy)
  if(TARGET ${target})
    # The plugin goes in lib, not a multiarch folder, so that its path is the same everywhere.
    install(TARGETS ${target} RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
    set_target_properties(${target} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  endif()
endforeach()

write_basic_package_version_file(${PROJECT_BINARY_DIR}/CudaTidyConfigVersion.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES ${PROJECT_SOURCE_DIR}/integrations/CudaTidyConfig.cmake
              ${PROJECT_BINARY_DIR}/CudaTidyConfigVersion.cmake
        DESTINATION lib/cmake/CudaTidy)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION share/doc/cuda-tidy OPTIONAL)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/cuda-tidy)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples DESTINATION share/doc/cuda-tidy OPTIONAL)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/integrations DESTINATION share/doc/cuda-tidy
        USE_SOURCE_PERMISSIONS PATTERN *.cmake EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "cuda-tidy maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "finds CUDA's own bugs with no GPU")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Checks for divergent barriers, shared-memory races, uncoalesced accesses and
more, as a command, a clang-tidy plugin and a clangd.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# A parse needs Clang's own headers and the C++ library's.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libclang-common-22-dev, libstdc++-12-dev | libstdc++-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang-tidy-22, git")
include(CPack)
