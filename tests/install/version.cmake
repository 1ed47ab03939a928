include(${CMAKE_CURRENT_LIST_DIR}/support.cmake)

# Whether find_package takes the package's own version file, as it would be written for another version.
function(expect_found installed asked expected)
  set(package ${BUILD}/installed-version)
  file(READ ${BUILD}/core/attnlabConfigVersion.cmake rules)
  string(REPLACE ${VERSION} ${installed} rules "${rules}")
  file(WRITE ${package}/attnlabConfigVersion.cmake "${rules}")
  file(WRITE ${package}/attnlabConfig.cmake "")
  find_package(attnlab ${asked} QUIET PATHS ${package} NO_DEFAULT_PATH)
  file(REMOVE_RECURSE ${package})
  expect("${installed} for ${asked}: ${attnlab_FOUND}" ": ${expected}$")
endfunction()

expect_found(${VERSION} 0.1 1)
expect_found(0.2.0 0.1 1)
expect_found(0.2.0 0.3 0)
expect_found(1.0.0 0.1 0)
