find_package(Catch2 REQUIRED)
find_package(nlohmann_json 3 REQUIRED)

add_subdirectory(core)
if(ATTNLAB_BUILD_APP)
  add_subdirectory(ui)
endif()
