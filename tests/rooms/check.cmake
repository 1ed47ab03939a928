# Usage: cmake -DSOURCE=FOLDER -P check.cmake. Fails on an include that points up the list of rooms.
# A cycle can't avoid having one.
cmake_minimum_required(VERSION 3.22)

# From the top down. A room may include itself and those after it.
set(rooms
  app
  ui/window ui/exercises ui/export ui/course ui/lessons ui/explore ui/sandbox ui/train ui/inspector
  ui/own ui/markdown ui/formulas
  ui/page ui/figures ui/library ui/scene ui/words
  core/attnlab.h
  core/training core/formats core/families core/model core/trace core/text core/math core/io core/error
  core/reference)

function(find_rank path)
  foreach(room IN LISTS rooms)
    if(path MATCHES "^${room}([/.]|$)")
      list(FIND rooms ${room} index)
      set(rank ${index} PARENT_SCOPE)
      return()
    endif()
  endforeach()
  message(FATAL_ERROR "${path} is in no room. Add its folder to tests/rooms/check.cmake.")
endfunction()

file(GLOB_RECURSE files RELATIVE ${SOURCE} ${SOURCE}/app/* ${SOURCE}/ui/* ${SOURCE}/core/*)
list(FILTER files INCLUDE REGEX "\\.(h|cpp)$")
if(NOT files)
  message(FATAL_ERROR "There are no sources under ${SOURCE}.")
endif()
foreach(file IN LISTS files)
  find_rank(${file})
  set(own ${rank})
  file(STRINGS ${SOURCE}/${file} includes REGEX "^#include \"")
  list(TRANSFORM includes REPLACE "^#include \"([^\"]*)\".*" "\\1")
  foreach(include IN LISTS includes)
    find_rank(${include})
    if(rank LESS own)
      message(SEND_ERROR " ${file} points up, to ${include}")
    endif()
  endforeach()
endforeach()
