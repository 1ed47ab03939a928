# Debian's Selenium is for Debian's Python.
add_test(NAME "browser: exported pages work in Chromium"
  COMMAND /usr/bin/python3 -B -m unittest --verbose
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties("browser: exported pages work in Chromium" PROPERTIES
  ENVIRONMENT ATTNLAB=$<TARGET_FILE:attnlab> TIMEOUT 600)
