# Run by CPack on the staged files. Debian wants man pages compressed, with no name or time inside.
file(GLOB_RECURSE pages ${CPACK_TEMPORARY_DIRECTORY}/attnlab.1)
foreach(page IN LISTS pages)
  execute_process(COMMAND gzip --best --no-name ${page} COMMAND_ERROR_IS_FATAL ANY)
endforeach()
