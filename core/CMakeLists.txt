include(${PROJECT_SOURCE_DIR}/cmake/CoreDependencies.cmake)
find_package(nlohmann_json 3 REQUIRED)
find_path(HIGHWAY_HEADERS hwy/highway.h REQUIRED)

attnlab_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(attnlab_core STATIC ${sources})
add_library(attnlab::core ALIAS attnlab_core)
target_include_directories(attnlab_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_features(attnlab_core PUBLIC cxx_std_20)
target_compile_options(attnlab_core PRIVATE $<$<CONFIG:Dev,Sanitize>:-O1>)
target_link_libraries(attnlab_core
  PUBLIC Eigen3::Eigen
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> PkgConfig::ATTNLAB_LIBRARIES Iconv::Iconv Threads::Threads)
target_include_directories(attnlab_core SYSTEM PRIVATE ${HIGHWAY_HEADERS})
# It includes itself once for each instruction set, and is slow unless optimised.
set_source_files_properties(math/kernels/simd/routines.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O2>)
# UBSan would test each pointer of each inner loop. The fuzzer still has it do so.
set_property(SOURCE math/kernels/simd/routines.cpp APPEND PROPERTY
  COMPILE_OPTIONS $<$<CONFIG:Sanitize>:-fno-sanitize=undefined>)
target_precompile_headers(attnlab_core PRIVATE <Eigen/Core> <nlohmann/json.hpp> <filesystem>)

include(${PROJECT_SOURCE_DIR}/cmake/CorePackage.cmake)
