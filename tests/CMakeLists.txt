# Every tests/<folder>/*.c goes into one Criterion program, zipmap_tests, which sees the library's
# internal headers and symbols. A folder with its own CMakeLists.txt is a subdirectory instead.

pkg_check_modules(CRITERION IMPORTED_TARGET criterion)

# The settings of a program or library under tests/.
function(zipmap_configure_test target)
  zipmap_configure(${target})
  # Assertion macros expand to much code, which -O3 takes several times as long to compile.
  target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
  target_include_directories(${target} PRIVATE ${zipmap_SOURCE_DIR}/tests)
  target_link_libraries(${target} PRIVATE zipmap_internal OpenMP::OpenMP_C Threads::Threads m)
endfunction()

# A Criterion program with the helpers of support/. Its suite `slow`, if it has one, is a test of
# its own, with the label `slow`.
function(zipmap_add_suites target)
  add_executable(${target} ${ARGN})
  zipmap_configure_test(${target})
  target_link_libraries(${target} PRIVATE zipmap_test_support PkgConfig::CRITERION)
  add_test(NAME ${target} COMMAND ${target} --filter "!(slow)/*")
  # Criterion passes a test whose process reports a leak as it exits.
  set_tests_properties(${target} PROPERTIES FAIL_REGULAR_EXPRESSION "ERROR: LeakSanitizer")
  foreach(source ${ARGN})
    file(STRINGS ${source} slow_tests REGEX "Test\\((.*, )?slow,")
    if(slow_tests)
      add_test(NAME ${target}_slow COMMAND ${target} --jobs 1 --filter "slow/*")
      set_tests_properties(${target}_slow PROPERTIES LABELS slow)
      break()
    endif()
  endforeach()
endfunction()

# A test of a check: the command that follows must fail, and print what matches `complaint`.
function(zipmap_add_failing_test name complaint)
  add_test(NAME ${name} COMMAND sh -c [["$@" || echo "It failed."]] sh ${ARGN})
  set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION "${complaint}.*It failed[.]")
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */*.c)
file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(TRANSFORM lists REPLACE "/CMakeLists.txt" "" OUTPUT_VARIABLE folders)
foreach(folder ${folders} support)
  list(FILTER suites EXCLUDE REGEX "/tests/${folder}/[^/]*$")
endforeach()

set(folder_definitions SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" BUILD_FOLDER="${PROJECT_BINARY_DIR}")

if(CRITERION_FOUND)
  add_library(zipmap_test_support OBJECT support/main.c support/support.c)
  zipmap_configure_test(zipmap_test_support)
  target_link_libraries(zipmap_test_support PRIVATE PkgConfig::CRITERION)
  target_compile_definitions(zipmap_test_support PRIVATE ${folder_definitions})
  zipmap_add_suites(zipmap_tests ${suites})
  zipmap_add_failing_test(no_suite "No test ran" $<TARGET_FILE:zipmap_tests> --filter "absent/*")
else()
  message(STATUS "Criterion was not found, so its suites are left out")
endif()

foreach(folder ${folders})
  add_subdirectory(${folder})
endforeach()
