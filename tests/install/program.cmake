include(${CMAKE_CURRENT_LIST_DIR}/support.cmake)

set(work "${BUILD}/installed program 安装")
install_and_move(program ${work})
set(program ${work}/prefix/${PROGRAM})

# The build folder's data are links into the checkout; an installation's must be its own.
file(GLOB_RECURSE files LIST_DIRECTORIES true ${work}/prefix/*)
foreach(file IN LISTS files)
  if(IS_SYMLINK ${file})
    message(FATAL_ERROR "${file} is a link.")
  endif()
endforeach()

run(${program} translate --model zh-en-transformer --text 我喜欢吃洋葱。)
expect("${output}" "^i like [a-z ]+ onions\\.\n")

# Between them, these read the word vectors, the measurements and the Chinese catalogue.
foreach(step embeddings/map seq2seq/bottleneck)
  run(${program} export --step ${step} --lang zh -o ${work}/figure.svg)
  file(READ ${work}/figure.svg figure)
  expect("${figure}" "<title>[^<]*(嵌入|瓶颈)[^<]*</title>")
endforeach()

# Without its own data it must fail, and not fall back on the checkout's.
file(REMOVE_RECURSE ${work}/prefix/share/attnlab/models)
execute_process(COMMAND ${program} translate --model zh-en-transformer --text 好 RESULT_VARIABLE status ERROR_QUIET)
expect("${status}" "^1$")
file(REMOVE_RECURSE ${work})
