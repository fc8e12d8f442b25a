# One test for each page of the manual: `ctest -R docs/api`.

# The system's Python comes first, since it is the one that the distribution's NumPy serves.
find_program(ZIPMAP_PYTHON python3 HINTS /usr/bin)
if(NOT ZIPMAP_PYTHON OR CMAKE_CROSSCOMPILING)
  message(STATUS "The manual's samples are left out: they need Python and a native build")
  return()
endif()
cmake_path(GET ZIPMAP_PYTHON PARENT_PATH python_folder)

separate_arguments(flags UNIX_COMMAND "${CMAKE_C_FLAGS} ${OpenMP_C_FLAGS}")

function(add_page name page)
  add_test(NAME docs/${name} COMMAND ${CMAKE_COMMAND} -E env
    "PATH=${PROJECT_BINARY_DIR}:${python_folder}:$ENV{PATH}"
    ${ZIPMAP_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/samples.py ${page}
    ${CMAKE_C_COMPILER} ${flags} -std=c11 -Wall -Wextra -Wpedantic -Werror
    -I${PROJECT_SOURCE_DIR}/include -isystem ${DLPACK_INCLUDE_DIR} sample.c -o sample
    $<TARGET_FILE:zipmap> -Wl,-rpath,${PROJECT_BINARY_DIR} ${SLEEF_LINK_LIBRARIES} -lm)
endfunction()

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/*.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page ${pages})
  cmake_path(GET page STEM name)
  add_page(${name} ${page})
endforeach()

add_page(wrong ${CMAKE_CURRENT_SOURCE_DIR}/wrong.md)
set_tests_properties(docs/wrong PROPERTIES PASS_REGULAR_EXPRESSION
  ":3: it does not compile.*:7: it exits with 3.*:11: it exits with 0.*`echo this`.*`false`")
