# The libraries whose own build can't cross-compile as Debian ships it. SOURCES is the folder of their sources.
cmake_minimum_required(VERSION 3.22)
project(small LANGUAGES C CXX)

# A static library with its header and its pkg-config file.
function(small_library name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "PACKAGE;VERSION;FLAGS" "SOURCES;HEADERS")
  file(GLOB sources ${given_SOURCES})
  list(FILTER sources EXCLUDE REGEX "(Test|Benchmark|Darts|Binary|py_)[^/]*$|/example.c$")
  add_library(${name} STATIC ${sources})
  install(TARGETS ${name})
  install(FILES ${given_HEADERS} TYPE INCLUDE)
  file(WRITE ${PROJECT_BINARY_DIR}/${given_PACKAGE}.pc "Name: ${name}\nDescription: ${name}\n"
    "Version: ${given_VERSION}\nLibs: -L${CMAKE_INSTALL_PREFIX}/lib -l${name}\n"
    "Cflags: -I${CMAKE_INSTALL_PREFIX}/include ${given_FLAGS}\n")
  install(FILES ${PROJECT_BINARY_DIR}/${given_PACKAGE}.pc DESTINATION lib/pkgconfig)
endfunction()

# Sets `version` to that of a Debian source package.
macro(read_version package)
  file(STRINGS ${SOURCES}/${package}/debian/changelog version LIMIT_COUNT 1)
  string(REGEX REPLACE ".*\\(([0-9]+:)?([0-9.]*[0-9]).*" "\\2" version "${version}")
endmacro()

read_version(zlib)
small_library(z PACKAGE zlib VERSION ${version} SOURCES ${SOURCES}/zlib/*.c
  HEADERS ${SOURCES}/zlib/zlib.h ${SOURCES}/zlib/zconf.h)

read_version(cgif)
small_library(cgif PACKAGE cgif VERSION ${version} SOURCES ${SOURCES}/cgif/src/*.c HEADERS ${SOURCES}/cgif/inc/cgif.h)
target_include_directories(cgif PRIVATE ${SOURCES}/cgif/inc)

read_version(libimagequant)
small_library(imagequant PACKAGE imagequant VERSION ${version} SOURCES ${SOURCES}/libimagequant/*.c
  HEADERS ${SOURCES}/libimagequant/libimagequant.h)

# The one copy of GNU libiconv in Debian. Its header declares the input const, which POSIX doesn't.
set(iconv ${SOURCES}/node-iconv)
file(READ ${iconv}/support/iconv.h header)
string(REPLACE "const char* * inbuf" "char* * inbuf" header "${header}")
file(WRITE ${PROJECT_BINARY_DIR}/iconv.h "${header}")
read_version(node-iconv)
small_library(iconv PACKAGE iconv VERSION ${version} HEADERS ${PROJECT_BINARY_DIR}/iconv.h
  SOURCES ${iconv}/deps/libiconv/lib/iconv.c ${iconv}/support/localcharset.c)
target_include_directories(iconv PRIVATE ${PROJECT_BINARY_DIR} ${iconv}/support)
target_compile_definitions(iconv PRIVATE ICONV_CONST= ENABLE_EXTRA)

# OpenCC's own build runs its tools to make the dictionaries, which are the same as the host's.
set(marisa ${SOURCES}/marisa)
read_version(opencc)
small_library(opencc PACKAGE opencc VERSION ${version} FLAGS -DOpencc_BUILT_AS_STATIC
  SOURCES ${SOURCES}/opencc/src/*.cpp ${marisa}/lib/marisa/*.cc ${marisa}/lib/marisa/grimoire/*/*.cc
  HEADERS ${SOURCES}/opencc/src/opencc.h ${SOURCES}/opencc/src/Export.hpp ${SOURCES}/opencc/src/SimpleConverter.hpp)
file(WRITE ${PROJECT_BINARY_DIR}/opencc_config.h "")
file(COPY /usr/include/rapidjson DESTINATION ${PROJECT_BINARY_DIR})
target_include_directories(opencc PRIVATE ${PROJECT_BINARY_DIR} ${marisa}/include ${marisa}/lib)
target_compile_definitions(opencc PRIVATE Opencc_BUILT_AS_STATIC PKGDATADIR="/usr/share/opencc")
