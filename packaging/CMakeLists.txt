# What an installation has besides the program and the library, and the two Debian packages.
set(share ${CMAKE_INSTALL_DATAROOTDIR})
install(FILES copyright DESTINATION ${share}/doc/libattnlab-dev COMPONENT development)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples DESTINATION ${share}/doc/libattnlab-dev COMPONENT development)

if(ATTNLAB_BUILD_APP)
  install(FILES attnlab.desktop DESTINATION ${share}/applications)
  install(FILES attnlab.xml DESTINATION ${share}/mime/packages)
  install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/attnlab.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
  install(FILES attnlab.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES copyright ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/CONTRIBUTING.md
    ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/README.zh.md TYPE DOC)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  include(Debian.cmake)
endif()
