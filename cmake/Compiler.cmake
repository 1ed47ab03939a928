option(ATTNLAB_WERROR "Treat warnings as errors" OFF)

if(MSVC)
  add_compile_options(/W3 /utf-8 $<$<BOOL:${ATTNLAB_WERROR}>:/WX>)
else()
  # Options structs are filled by designated initialisers that name only what differs.
  add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${ATTNLAB_WERROR}>:-Werror>)
endif()
if(WIN32)
  enable_language(RC)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN NOGDI)
endif()
if(MINGW)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)
  add_link_options(LINKER:--stack,8388608) # As on Linux, which the readers' limits on nesting assume.
endif()
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp") # Or ccache can't reuse precompiled headers.
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # Checkouts can share GCC's precompiled headers. Clang's name their checkout, and break once it is gone.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    set(across_checkouts CCACHE_BASEDIR=${PROJECT_SOURCE_DIR})
  endif()
  # These settings let ccache reuse objects built with precompiled headers.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env ${across_checkouts}
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime CCACHE_DEPEND=1 ${CCACHE})
endif()

# Sets `variable` to the sources under the given folders, so that a new file needs no list edited.
function(attnlab_sources variable)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
  # With CMAKE_UNITY_BUILD, each folder compiles as one file, and its templates are instantiated once.
  foreach(file IN LISTS files)
    cmake_path(GET file PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

# Gives Windows programs the icon, the version, and the manifest that makes their arguments and paths UTF-8.
function(attnlab_windows_resources)
  configure_file(${PROJECT_SOURCE_DIR}/packaging/windows/attnlab.rc attnlab.rc @ONLY)
  foreach(program ${ARGN})
    target_sources(${program} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/attnlab.rc)
  endforeach()
endfunction()
