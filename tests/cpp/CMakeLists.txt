# The tests of <zipmap/zipmap.hpp>, built by the C compiler's C++ twin with the same sanitizers.

if(CMAKE_C_COMPILER_ID STREQUAL "Clang")
  find_program(CMAKE_CXX_COMPILER clang++)
else()
  find_program(CMAKE_CXX_COMPILER g++)
endif()
if(NOT CMAKE_CXX_COMPILER OR NOT CRITERION_FOUND OR CMAKE_CROSSCOMPILING)
  message(STATUS "The C++ tests are left out: they need a compiler, Criterion and a native build")
  return()
endif()
enable_language(CXX)

string(REGEX MATCHALL "-Werror|-f(no-)?sanitize[^ ]*" flags "${CMAKE_C_FLAGS}")
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(cpp_tests ${sources} ../support/main.c)
set_target_properties(cpp_tests PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
# Optimising would take three times as long to compile.
target_compile_options(cpp_tests PRIVATE ${flags} -O0
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion)
target_link_options(cpp_tests PRIVATE ${flags})
target_link_libraries(cpp_tests PRIVATE zipmap::zipmap PkgConfig::CRITERION Threads::Threads)
add_test(NAME cpp_tests COMMAND cpp_tests)
set_tests_properties(cpp_tests PROPERTIES FAIL_REGULAR_EXPRESSION "ERROR: LeakSanitizer")
