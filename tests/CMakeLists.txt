find_package(Catch2 REQUIRED)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  include_directories(catch3)
endif()
find_package(nlohmann_json 3 REQUIRED)

# The window's tests and the benchmark use POSIX's limits, pipes and signals, and D-Bus. tests/windows stands in.
if(ATTNLAB_BUILD_APP AND NOT WIN32)
  add_subdirectory(bench)
endif()

# Optimising the tests themselves takes far longer than it saves.
add_compile_options($<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)

add_subdirectory(core)
add_subdirectory(install)
add_subdirectory(rooms)
if(ATTNLAB_BUILD_APP AND NOT WIN32)
  add_subdirectory(ui)
  add_subdirectory(fuzz)
  add_subdirectory(browser)
  add_subdirectory(notebook)
endif()
