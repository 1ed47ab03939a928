find_package(Qt6 REQUIRED COMPONENTS Test Svg Network)

attnlab_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
if(CMAKE_BUILD_TYPE STREQUAL Sanitize)
  # The linker keeps the first copy of each inline function, and only these are optimised.
  set(first_objects $<TARGET_OBJECTS:attnlab_core>)
endif()
add_executable(ui_tests ${first_objects} ${sources})
target_link_libraries(ui_tests PRIVATE attnlab_window Qt6::Test Qt6::Svg Qt6::Network Catch2::Catch2)
target_precompile_headers(ui_tests PRIVATE <QtWidgets> <QTest> <Eigen/Core> <catch2/catch.hpp>)
# Catch2 defines its runner only where it is included first, so main.cpp has a folder to itself.
set_source_files_properties(main/main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
# The command line is tested by running the program itself.
target_compile_definitions(ui_tests PRIVATE ATTNLAB_PROGRAM="$<TARGET_FILE_NAME:attnlab>")
add_dependencies(ui_tests attnlab)

# For scripts/walk, which would otherwise compile every test with the sanitizers.
set(walk_sources ${sources})
list(FILTER walk_sources INCLUDE REGEX "/tests/ui/(main|support|walk)/")
add_executable(walk_tests EXCLUDE_FROM_ALL ${first_objects} ${walk_sources})
set_target_properties(walk_tests PROPERTIES UNITY_BUILD_MODE GROUP)
target_link_libraries(walk_tests PRIVATE attnlab_window Qt6::Test Catch2::Catch2)
target_precompile_headers(walk_tests PRIVATE <QtWidgets> <QTest> <Eigen/Core> <catch2/catch.hpp>)
target_compile_definitions(walk_tests PRIVATE ATTNLAB_PROGRAM="$<TARGET_FILE_NAME:attnlab>")

include(Catch)
catch_discover_tests(ui_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} TEST_PREFIX "ui: " PROPERTIES TIMEOUT 900)
add_test(NAME "every string is translated" COMMAND ${PROJECT_SOURCE_DIR}/scripts/check-translations)
