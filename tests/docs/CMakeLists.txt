# One test for each page of the manual that has samples: `ctest -R docs/api`.

# The system's Python comes first, since it is the one that the distribution's NumPy serves.
find_program(ZIPMAP_PYTHON python3 HINTS /usr/bin)
if(NOT ZIPMAP_PYTHON OR CMAKE_CROSSCOMPILING)
  message(STATUS "The manual's samples are left out: they need Python and a native build")
  return()
endif()
cmake_path(GET ZIPMAP_PYTHON PARENT_PATH python_folder)

separate_arguments(flags UNIX_COMMAND "${CMAKE_C_FLAGS} ${OpenMP_C_FLAGS}")

set(run_samples ${CMAKE_COMMAND} -E env "PATH=${PROJECT_BINARY_DIR}:${python_folder}:$ENV{PATH}"
  ${ZIPMAP_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/samples.py)
set(arguments ${flags} -Wall -Wextra -Wpedantic -Werror
  -I${PROJECT_SOURCE_DIR}/include -o sample
  $<TARGET_FILE:zipmap> -Wl,-rpath,${PROJECT_BINARY_DIR} ${SLEEF_LINK_LIBRARIES} -lm)
set(compiler ${CMAKE_C_COMPILER} -std=c11 -isystem ${DLPACK_INCLUDE_DIR} sample.c ${arguments})
set(languages "c|console")
if(CMAKE_CXX_COMPILER) # tests/cpp looks for it
  list(APPEND compiler -- ${CMAKE_CXX_COMPILER} -std=c++17 sample.cpp ${arguments})
  string(APPEND languages "|cpp")
  zipmap_add_failing_test(docs/wrong_cpp ":26: it exits with 4"
    ${run_samples} ${CMAKE_CURRENT_SOURCE_DIR}/wrong.md ${compiler})
endif()

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/*.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set_property(DIRECTORY PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
foreach(page ${pages})
  file(STRINGS ${page} samples REGEX "^ *```(${languages})$")
  if(samples)
    cmake_path(GET page STEM name)
    add_test(NAME docs/${name} COMMAND ${run_samples} ${page} ${compiler})
  endif()
endforeach()

zipmap_add_failing_test(docs/wrong
  ":3: it does not compile.*:7: it exits with 3.*:11: it exits with 0.*`echo this`.*`false`"
  ${run_samples} ${CMAKE_CURRENT_SOURCE_DIR}/wrong.md ${compiler})
zipmap_add_failing_test(docs/no_sample "has no sample"
  ${run_samples} ${CMAKE_CURRENT_SOURCE_DIR}/no_sample.md ${compiler})
