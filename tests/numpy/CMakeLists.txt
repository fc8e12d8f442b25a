# Printing, files, views and joins, compared with a real NumPy: `ctest -R numpy`.

find_program(ZIPMAP_PYTHON python3 HINTS /usr/bin)
if(ZIPMAP_PYTHON AND NOT CMAKE_CROSSCOMPILING)
  execute_process(COMMAND ${ZIPMAP_PYTHON} -c "import numpy" RESULT_VARIABLE missing ERROR_QUIET)
endif()
if(NOT missing STREQUAL "0")
  message(STATUS "The comparison with NumPy is left out: it needs NumPy and a native build")
  return()
endif()

add_executable(zipmap_npy_filter filter.c)
zipmap_configure_test(zipmap_npy_filter)
add_test(NAME numpy COMMAND ${ZIPMAP_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/compare.py)
add_test(NAME numpy_forms COMMAND ${ZIPMAP_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/forms.py)
add_test(NAME numpy_vocabulary COMMAND ${ZIPMAP_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/vocabulary.py)
add_test(NAME numpy_complex
  COMMAND ${ZIPMAP_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/complex_numbers.py)
add_test(NAME numpy_sweeps COMMAND ${ZIPMAP_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/sweeps.py)
set_tests_properties(numpy numpy_complex numpy_forms numpy_sweeps numpy_vocabulary
  PROPERTIES ENVIRONMENT
  "ZIPMAP=$<TARGET_FILE:zipmap_cli>;NPY_FILTER=$<TARGET_FILE:zipmap_npy_filter>")

add_executable(zipmap_cli_without_libzip ${PROJECT_SOURCE_DIR}/src/cli/npz_absent.c)
zipmap_configure(zipmap_cli_without_libzip)
target_link_libraries(zipmap_cli_without_libzip PRIVATE zipmap_cli_objects)

set(cases Files Progress)
if(ZIPMAP_READS_NPZ)
  list(APPEND cases Npz)
else()
  message(STATUS "The tests of .npz files are left out: they need libzip")
endif()
foreach(case ${cases})
  add_test(NAME numpy/${case}
    COMMAND ${ZIPMAP_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/command.py ${case})
  set_tests_properties(numpy/${case} PROPERTIES ENVIRONMENT
    "ZIPMAP=$<TARGET_FILE:zipmap_cli>;ZIPMAP_WITHOUT_LIBZIP=$<TARGET_FILE:zipmap_cli_without_libzip>")
endforeach()
