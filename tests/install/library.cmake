include(${CMAKE_CURRENT_LIST_DIR}/support.cmake)

set(work ${BUILD}/installed-library)
install_and_move(development ${work})
run(${CMAKE_COMMAND} -S ${SOURCE}/examples/translate -B ${work}/build -G ${GENERATOR}
    -DCMAKE_PREFIX_PATH=${work}/prefix -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_FLAGS=${FLAGS})
run(${CMAKE_COMMAND} --build ${work}/build)
run(${work}/build/translate ${SOURCE}/resources/models/zh-en-transformer 我喜欢吃洋葱。)
expect("${output}" "^i like [a-z ]+ onions\\.\n")
file(REMOVE_RECURSE ${work})
