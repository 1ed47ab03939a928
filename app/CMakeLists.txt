find_package(CLI11 REQUIRED)

attnlab_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(attnlab_commands OBJECT ${sources})
target_link_libraries(attnlab_commands PUBLIC attnlab_window PRIVATE CLI11::CLI11)
target_precompile_headers(attnlab_commands REUSE_FROM attnlab_window)
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_DEFINITIONS ATTNLAB_VERSION="${PROJECT_VERSION}")

add_executable(attnlab)
target_link_libraries(attnlab PRIVATE attnlab_commands)
install(TARGETS attnlab)

if(WIN32)
  # A Windows program either always has a console or never prints to one, so there are two.
  add_executable(attnlab_without_console WIN32)
  target_link_libraries(attnlab_without_console PRIVATE attnlab_commands)
  set_target_properties(attnlab_without_console PROPERTIES OUTPUT_NAME "Attention Lab" qt_no_entrypoint ON)
  install(TARGETS attnlab_without_console)
  attnlab_windows_resources(attnlab attnlab_without_console)
endif()
