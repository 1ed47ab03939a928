find_package(Qt6 REQUIRED COMPONENTS Test PrintSupport)
find_package(QCustomPlotQt6 REQUIRED)

attnlab_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_executable(attnlab_bench ${sources})
target_link_libraries(attnlab_bench PRIVATE attnlab_window Qt6::Test QCustomPlotQt6::QCustomPlotQt6)
set_target_properties(attnlab_bench PROPERTIES UNITY_BUILD_MODE GROUP)
