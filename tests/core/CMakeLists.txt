attnlab_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_executable(core_tests ${sources})
target_link_libraries(core_tests PRIVATE attnlab::core nlohmann_json::nlohmann_json Catch2::Catch2WithMain)
target_precompile_headers(core_tests PRIVATE <catch2/catch.hpp> <Eigen/Core> <nlohmann/json.hpp>)

if(WIN32)
  attnlab_windows_resources(core_tests)
endif()

# Tests find resources/ and tests/fixtures/ from the project's root.
if(NOT CMAKE_CROSSCOMPILING)
  include(Catch)
  catch_discover_tests(core_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} TEST_PREFIX "core: ")
endif()

add_executable(serve_traces ${PROJECT_SOURCE_DIR}/tests/tools/serve_traces.cpp)
target_link_libraries(serve_traces PRIVATE attnlab::core nlohmann_json::nlohmann_json)
