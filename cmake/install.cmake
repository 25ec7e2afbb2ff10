include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/enforce)

install(TARGETS enforce enforce_absl_status EXPORT enforce-targets)
if(TARGET enforce_foreign_traces)
  install(TARGETS enforce_foreign_traces EXPORT enforce-targets)
endif()
install(DIRECTORY include/enforce TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(EXPORT enforce-targets NAMESPACE enforce:: DESTINATION ${package_dir})
if(TARGET enforce-symbolize)
  install(TARGETS enforce-symbolize)
endif()

configure_file(cmake/enforce-config.cmake.in enforce-config.cmake @ONLY)
write_basic_package_version_file(enforce-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/enforce-config.cmake
              ${PROJECT_BINARY_DIR}/enforce-config-version.cmake DESTINATION ${package_dir})

# The paths in enforce.pc are relative to it, so the package can be installed under any prefix.
file(RELATIVE_PATH PC_INCLUDEDIR ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set(PC_REQUIRES ${ENFORCE_ABSEIL_LIBRARIES} status statusor cord)  # The rest are absl_status.h's.
list(TRANSFORM PC_REQUIRES PREPEND absl_)
list(JOIN PC_REQUIRES " " PC_REQUIRES)
# A C compiler does not add the C++ library.
if(APPLE)
  set(PC_LIBS "-lc++")
elseif(WIN32)
  set(PC_LIBS "-lstdc++")
else()
  list(TRANSFORM compression_libraries PREPEND -l)
  string(JOIN " " PC_LIBS ${compression_libraries} -pthread -ldl -lstdc++ -lm)
endif()
if(BUILD_SHARED_LIBS)
  set(PC_REQUIRES "")
  set(PC_LIBS "")
endif()
configure_file(cmake/enforce.pc.in enforce.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/enforce.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The enforce authors" CACHE STRING "Who maintains the package")
  set(CPACK_DEBIAN_PACKAGE_NAME libenforce-dev)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # No binary names these, but users' builds need them.
  string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS libabsl-dev ${compression_packages})
  include(CPack)
endif()
