# QCustomPlot as the CMake package that Debian makes of it, for systems that have none.
cmake_minimum_required(VERSION 3.22)
project(QCustomPlotQt6 LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(qcustomplot URL https://www.qcustomplot.com/release/2.1.1/QCustomPlot-source.tar.gz SOURCE_SUBDIR none)
FetchContent_MakeAvailable(qcustomplot)
find_package(Qt6 REQUIRED COMPONENTS Widgets PrintSupport)

add_library(QCustomPlotQt6 STATIC ${qcustomplot_SOURCE_DIR}/qcustomplot.cpp ${qcustomplot_SOURCE_DIR}/qcustomplot.h)
set_target_properties(QCustomPlotQt6 PROPERTIES AUTOMOC ON)
target_link_libraries(QCustomPlotQt6 PUBLIC Qt6::Widgets Qt6::PrintSupport)
install(TARGETS QCustomPlotQt6 EXPORT QCustomPlotQt6Config INCLUDES DESTINATION include)
install(FILES ${qcustomplot_SOURCE_DIR}/qcustomplot.h DESTINATION include)
install(EXPORT QCustomPlotQt6Config NAMESPACE QCustomPlotQt6:: DESTINATION lib/cmake/QCustomPlotQt6)
