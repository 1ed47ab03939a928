# Looked for when the test runs: .ci/run puts torch and transformers into .venv.
add_test(NAME "notebook: the manual's Python runs, and agrees with transformers"
  COMMAND sh -c "PATH=\"$0/.venv/bin:$PATH\" exec python3 -B test_notebook.py --verbose" ${PROJECT_SOURCE_DIR}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties("notebook: the manual's Python runs, and agrees with transformers" PROPERTIES
  ENVIRONMENT ATTNLAB=$<TARGET_FILE:attnlab> SKIP_RETURN_CODE 77 TIMEOUT 600)
