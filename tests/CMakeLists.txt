find_package(Catch2 REQUIRED)
find_package(nlohmann_json 3 REQUIRED)

if(ATTNLAB_BUILD_APP)
  add_subdirectory(bench)
endif()

# Optimising the tests themselves takes far longer than it saves.
add_compile_options($<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)

add_subdirectory(core)
add_subdirectory(install)
add_subdirectory(rooms)
if(ATTNLAB_BUILD_APP)
  add_subdirectory(ui)
  add_subdirectory(fuzz)
  add_subdirectory(browser)
  add_subdirectory(notebook)
endif()
