include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/plml)
install(TARGETS plml_core EXPORT plml INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}
        LIBRARY COMPONENT library NAMELINK_COMPONENT development)
install(DIRECTORY core/include/plml TYPE INCLUDE COMPONENT development)
install(EXPORT plml NAMESPACE plml:: FILE plmlConfig.cmake DESTINATION ${package_folder} COMPONENT development)
write_basic_package_version_file(plmlConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/plmlConfigVersion.cmake DESTINATION ${package_folder} COMPONENT development)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
set(doc_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/plml-explorer)
install(FILES README.md LICENSE DESTINATION ${doc_folder})
install(DIRECTORY docs DESTINATION ${doc_folder} PATTERN __pycache__ EXCLUDE)

if(TARGET plml)
  install(TARGETS plml)
  install(FILES resources/desktop/plml.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
if(TARGET plml-explorer)
  install(TARGETS plml-explorer)
  # scripts/web makes it, where there is a compiler for it.
  install(FILES ${PROJECT_BINARY_DIR}/share/plml/page.html DESTINATION share/plml OPTIONAL)
  install(FILES resources/desktop/plml.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 RENAME plml-explorer.1)
  install(FILES resources/desktop/plml-explorer.desktop DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/applications)
  install(FILES resources/desktop/plml-explorer.xml DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/mime/packages)
  install(FILES resources/icons/plml-explorer.svg DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor/scalable/apps)
endif()
