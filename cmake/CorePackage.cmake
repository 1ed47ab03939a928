# Installs core for find_package(attnlab), as the component "development".
include(CMakePackageConfigHelpers)

set(include_folder ${CMAKE_INSTALL_INCLUDEDIR}/attnlab)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/attnlab)

# The public headers are those that the umbrella header names, and no others.
set(umbrella ${PROJECT_SOURCE_DIR}/core/attnlab.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${umbrella})
file(STRINGS ${umbrella} headers REGEX "^#include")
list(TRANSFORM headers REPLACE "^#include \"(.*)\"$" "\\1")
foreach(header IN LISTS headers)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${PROJECT_SOURCE_DIR}/${header} DESTINATION ${include_folder}/${folder} COMPONENT development)
endforeach()
install(FILES ${umbrella} DESTINATION ${include_folder} COMPONENT development)

set_target_properties(attnlab_core PROPERTIES EXPORT_NAME core)
install(TARGETS attnlab_core EXPORT attnlabTargets COMPONENT development INCLUDES DESTINATION ${include_folder})
install(EXPORT attnlabTargets NAMESPACE attnlab:: DESTINATION ${package_folder} COMPONENT development)
write_basic_package_version_file(attnlabConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES
  ${CMAKE_CURRENT_LIST_DIR}/attnlabConfig.cmake
  ${CMAKE_CURRENT_LIST_DIR}/CoreDependencies.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/attnlabConfigVersion.cmake
  DESTINATION ${package_folder} COMPONENT development)
