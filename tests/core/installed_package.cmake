# Installs core into a fresh prefix, moves that, and builds and runs the example against it.
function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(work ${BUILD}/installed-package)
file(REMOVE_RECURSE ${work})
run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${work}/first --component development)
file(RENAME ${work}/first ${work}/prefix)
run(${CMAKE_COMMAND} -S ${SOURCE}/examples/translate -B ${work}/build -G ${GENERATOR}
    -DCMAKE_PREFIX_PATH=${work}/prefix -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_FLAGS=${FLAGS})
run(${CMAKE_COMMAND} --build ${work}/build)
execute_process(COMMAND ${work}/build/translate ${SOURCE}/resources/models/zh-en-transformer 我喜欢吃洋葱。
                OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
if(NOT output MATCHES "^i like [a-z ]+ onions\\.\n")
  message(FATAL_ERROR "The example printed: ${output}")
endif()
file(REMOVE_RECURSE ${work})
