function(add_rooms_test name source)
  add_test(NAME "rooms: ${name}"
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${source} -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake)
endfunction()

add_rooms_test("includes point one way" ${PROJECT_SOURCE_DIR})

set(cycle ${CMAKE_CURRENT_BINARY_DIR}/cycle)
file(WRITE ${cycle}/core/model/a.h "#include \"core/trace/b.h\"\n")
file(WRITE ${cycle}/core/trace/b.h "#include \"core/model/a.h\"\n")
add_rooms_test("a cycle is noticed" ${cycle})
set_tests_properties("rooms: a cycle is noticed" PROPERTIES
  PASS_REGULAR_EXPRESSION "core/trace/b.h points up, to core/model/a.h" FAIL_REGULAR_EXPRESSION "a.h points up")
