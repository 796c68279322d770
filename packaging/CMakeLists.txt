include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

add_custom_command(
  OUTPUT redseal.1.gz
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/man-page.sh $<TARGET_FILE:redseal_program> > redseal.1
  COMMAND gzip -9nf redseal.1
  DEPENDS redseal_program man-page.sh
  VERBATIM)
add_custom_target(man_page ALL DEPENDS redseal.1.gz)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
install(TARGETS redseal_program)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/redseal.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME redseal)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ TYPE DOC)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/redseal)
write_basic_package_version_file(redseal-config-version.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS redseal EXPORT redseal-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ TYPE INCLUDE)
install(EXPORT redseal-targets NAMESPACE redseal:: DESTINATION ${package_folder})
install(FILES redseal-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/redseal-config-version.cmake
              ${PROJECT_SOURCE_DIR}/cmake/dependencies.cmake DESTINATION ${package_folder})

include(debian.cmake)
