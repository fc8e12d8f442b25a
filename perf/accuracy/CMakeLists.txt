# The committed coefficients are what fit.py prints.
find_program(ZIPMAP_PYTHON python3 HINTS /usr/bin)
execute_process(COMMAND ${ZIPMAP_PYTHON} -c "import numpy" RESULT_VARIABLE missing ERROR_QUIET)
if(NOT missing)
  add_test(NAME accuracy/coefficients WORKING_DIRECTORY ${zipmap_SOURCE_DIR}/simd/math
    COMMAND sh -c "\"$0\" fit.py | diff coefficients.h -" ${ZIPMAP_PYTHON})
  add_test(NAME accuracy/complex
    COMMAND ${ZIPMAP_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/complex_errors.py $<TARGET_FILE:zipmap_cli>)
endif()

pkg_check_modules(MPFR IMPORTED_TARGET mpfr)
if(NOT MPFR_FOUND)
  message(STATUS "MPFR was not found, so zipmap-accuracy is left out")
  return()
endif()

add_executable(zipmap-accuracy main.c measure.c reference.c sample.c)
zipmap_configure(zipmap-accuracy)
target_link_libraries(zipmap-accuracy PRIVATE zipmap::zipmap PkgConfig::MPFR m)
add_test(NAME accuracy COMMAND zipmap-accuracy)
