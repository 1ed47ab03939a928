cmake_minimum_required(VERSION 3.22)

# Runs a command that must succeed, and sets `output` to what it printed.
function(run)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE printed RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${ARGN} ended with ${status}:\n${printed}")
  endif()
  set(output "${printed}" PARENT_SCOPE)
endfunction()

function(expect text pattern)
  if(NOT text MATCHES "${pattern}")
    message(FATAL_ERROR "Expected ${pattern} in:\n${text}")
  endif()
endfunction()

# Installs a component under `work`, and then moves it to `work`/prefix.
function(install_and_move component work)
  file(REMOVE_RECURSE ${work})
  run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${work}/first --component ${component})
  file(RENAME ${work}/first ${work}/prefix)
endfunction()
