# A program of its own, so that a long property run or tests/mutate builds no other suite.
if(NOT TARGET zipmap_tests)
  return()
endif()

file(GLOB suites CONFIGURE_DEPENDS *.c)
zipmap_add_suites(engine_tests ${suites})
target_link_libraries(engine_tests PRIVATE zipmap_conformance)
# Workers that spin while they wait would starve the tests that run beside them.
set_tests_properties(engine_tests PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)
