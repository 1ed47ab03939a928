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
  # Only the readers and what they call, since all of ui/ takes long to compile with these flags.
  find_package(Qt6 REQUIRED COMPONENTS Widgets PrintSupport Svg Network)
  find_package(QCustomPlotQt6 REQUIRED)
  pkg_check_modules(MD4C REQUIRED IMPORTED_TARGET md4c)
  function(add_readers group)
    list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/ui/\\1.cpp" OUTPUT_VARIABLE patterns)
    file(GLOB files CONFIGURE_DEPENDS ${patterns})
    set_source_files_properties(${files} PROPERTIES UNITY_GROUP ${group})
    target_sources(fuzzer PRIVATE ${files})
  endfunction()
  add_readers(scenes words/* scene/* sandbox/matrices)
  add_readers(library library/* library/hub/cache library/hub/proxy library/hub/replies library/hub/settings
    library/hub/snapshot)
  add_readers(markdown markdown/* formulas/* own/*)
  add_readers(figures figures/*)
  add_readers(course course/lecture course/lecture_file course/markdown_lecture course/own_words course/scene_link
    course/shared_imports course/travel_needs course/travel_packing course/travel_paths)
  add_readers(others exercises/marking explore/patching/answers export/picture lessons/embeddings/word_vectors)
  # Qt does most of their work, so optimising them gains little.
  target_compile_options(fuzzer PRIVATE -O0)
  target_precompile_headers(fuzzer PRIVATE <QtGui> <Eigen/Core> <variant> <filesystem>)
  target_compile_definitions(fuzzer PRIVATE ATTNLAB_LIBFUZZER)
  target_link_libraries(fuzzer PRIVATE attnlab::core Qt6::Svg Qt6::Network QCustomPlotQt6::QCustomPlotQt6
    PkgConfig::MD4C)
  # Some of those files also draw, with code that is left out. A target that reached it would crash.
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer -no-pie LINKER:--unresolved-symbols=ignore-in-object-files)
  # For the language packs, which a scene is read against.
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/resources ${PROJECT_BINARY_DIR}/share/attnlab SYMBOLIC)
else()
  find_package(Qt6 REQUIRED COMPONENTS Network)
  target_link_libraries(fuzzer PRIVATE attnlab_figures Qt6::Network)
  add_test(NAME "every fuzz target accepts its seeds" COMMAND fuzzer WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()
