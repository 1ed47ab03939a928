find_package(CLI11 REQUIRED)

attnlab_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_executable(attnlab ${sources})
target_link_libraries(attnlab PRIVATE attnlab_window CLI11::CLI11)
target_precompile_headers(attnlab REUSE_FROM attnlab_window)
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_DEFINITIONS ATTNLAB_VERSION="${PROJECT_VERSION}")
install(TARGETS attnlab)
