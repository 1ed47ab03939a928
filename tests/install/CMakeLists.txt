function(add_script_test name script)
  add_test(NAME "install: ${name}"
    COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DSOURCE=${PROJECT_SOURCE_DIR} ${ARGN}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/${script})
endfunction()

add_script_test("the installed library builds the example" library.cmake
  -DGENERATOR=${CMAKE_GENERATOR} -DCOMPILER=${CMAKE_CXX_COMPILER} -DFLAGS=${CMAKE_CXX_FLAGS})
add_script_test("a project that asks for 0.1 finds later 0.x versions" version.cmake -DVERSION=${PROJECT_VERSION})
if(ATTNLAB_BUILD_APP)
  add_script_test("the installed program exports after it is moved" program.cmake
    -DPROGRAM=${CMAKE_INSTALL_BINDIR}/$<TARGET_FILE_NAME:attnlab>)
  add_script_test("the man page names every subcommand and option" man_page.cmake -DPROGRAM=$<TARGET_FILE:attnlab>)
endif()
