# One program for all the fuzz targets. The "fuzz" preset links it with libFuzzer; in any other build it replays the seeds.
attnlab_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_executable(fuzzer ${sources})
set_target_properties(fuzzer PROPERTIES UNITY_BUILD_MODE GROUP)

# A scene is read against the lessons' declarations, which are all in headers.
file(GLOB_RECURSE declarations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/ui/*/controls.h)
list(TRANSFORM declarations REPLACE "(.+)" "#include \"\\1\"\n")
string(JOIN "" declarations ${declarations})
file(CONFIGURE OUTPUT declarations.cpp CONTENT "${declarations}")
target_sources(fuzzer PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/declarations.cpp)

if(ATTNLAB_LIBFUZZER)
  # The few files that read a lecture, since all of ui/ takes long to compile with these flags.
  find_package(Qt6 REQUIRED COMPONENTS Core)
  attnlab_sources(readers ${PROJECT_SOURCE_DIR}/ui/scene ${PROJECT_SOURCE_DIR}/ui/words)
  file(GLOB library CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/ui/library/*.cpp)
  list(APPEND readers ${library})
  foreach(name library/hub/cache library/hub/settings library/hub/snapshot course/lecture course/lecture_file course/shared_imports course/travel_needs sandbox/matrices)
    list(APPEND readers ${PROJECT_SOURCE_DIR}/ui/${name}.cpp)
  endforeach()
  set_source_files_properties(${readers} PROPERTIES UNITY_GROUP readers)
  target_sources(fuzzer PRIVATE ${readers})
  target_compile_definitions(fuzzer PRIVATE ATTNLAB_LIBFUZZER)
  target_link_libraries(fuzzer PRIVATE attnlab::core Qt6::Core)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  # For the language packs, which a scene is read against.
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/resources ${PROJECT_BINARY_DIR}/share/attnlab SYMBOLIC)
else()
  target_link_libraries(fuzzer PRIVATE attnlab_figures)
  add_test(NAME "every fuzz target accepts its seeds" COMMAND fuzzer WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()
