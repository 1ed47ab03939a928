find_package(Qt6 6.2 REQUIRED COMPONENTS Widgets Svg PrintSupport Network LinguistTools)
find_package(QCustomPlotQt6 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(DECK_LIBRARIES REQUIRED IMPORTED_TARGET libqpdf cgif>=0.3 imagequant)
pkg_check_modules(MD4C REQUIRED IMPORTED_TARGET md4c)

# Everything that turns a Scene into a picture or a file. It knows nothing of the window.
attnlab_sources(sources words scene library figures page lessons explore inspector sandbox formulas markdown own
  train course export exercises)
qt_add_resources(sources export/decks/pptx/pptx.qrc export/html/html.qrc)
if(CMAKE_BUILD_TYPE STREQUAL Sanitize)
  # Unoptimised, it takes a sixth of a walk's time.
  set_source_files_properties(figures/layout/node.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -O1)
endif()
add_library(attnlab_figures STATIC ${sources})
target_link_libraries(attnlab_figures
  PUBLIC attnlab::core Qt6::Gui
  PRIVATE Qt6::Svg Qt6::Network QCustomPlotQt6::QCustomPlotQt6 PkgConfig::DECK_LIBRARIES PkgConfig::MD4C)
target_precompile_headers(attnlab_figures PRIVATE <QtGui> <Eigen/Core> <variant> <filesystem>)

attnlab_sources(sources window)
add_library(attnlab_window STATIC ${sources})
if(NOT WIN32)
  find_package(Qt6 REQUIRED COMPONENTS DBus)
  target_link_libraries(attnlab_window PUBLIC Qt6::DBus)
endif()
# The moc of Qt 6.4 can’t parse libstdc++’s <concepts> when that comes first, so it is told it has seen it.
set_target_properties(attnlab_window PROPERTIES AUTOMOC ON AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS)
target_link_libraries(attnlab_window PUBLIC attnlab_figures Qt6::Widgets)
target_precompile_headers(attnlab_window PRIVATE <QtWidgets> <Eigen/Core> <variant> <filesystem>)

# The build folder mirrors an installation, so the program finds its data the same way in both.
set(data ${PROJECT_BINARY_DIR}/share/attnlab)
# It looks beside its own folder, wherever that is, so that an installation can be moved.
cmake_path(SET installed_data NORMALIZE ${CMAKE_INSTALL_BINDIR}/../share/attnlab)
file(MAKE_DIRECTORY ${data})
file(GLOB folders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*)
list(FILTER folders EXCLUDE REGEX "/translations$")
foreach(folder IN LISTS folders)
  cmake_path(GET folder FILENAME name)
  file(CREATE_LINK ${folder} ${data}/${name} RESULT linked SYMBOLIC)
  if(NOT linked EQUAL 0)
    file(COPY ${folder} DESTINATION ${data})
  endif()
  install(DIRECTORY ${folder} DESTINATION ${installed_data})
endforeach()

# The Help menu's manual.
set(manual ${PROJECT_BINARY_DIR}/share/doc/attnlab)
file(MAKE_DIRECTORY ${manual})
foreach(name docs README.md README.zh.md CHANGELOG.md CONTRIBUTING.md)
  file(RELATIVE_PATH original ${manual} ${PROJECT_SOURCE_DIR}/${name})
  file(CREATE_LINK ${original} ${manual}/${name} RESULT linked SYMBOLIC)
endforeach()

file(GLOB catalogues CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/translations/zh_CN/*.po)
add_custom_command(OUTPUT ${data}/zh_CN.qm DEPENDS ${catalogues}
  COMMAND Qt6::lconvert -o ${data}/zh_CN.qm ${catalogues})
add_custom_target(translations DEPENDS ${data}/zh_CN.qm)
add_dependencies(attnlab_figures translations)
install(FILES ${data}/zh_CN.qm DESTINATION ${installed_data})
