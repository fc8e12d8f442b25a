add_subdirectory(accuracy)

file(GLOB harness CONFIGURE_DEPENDS harness/*.c)
list(FILTER harness EXCLUDE REGEX "/loops\\.c$")
add_executable(zipmap_perf ${harness})
zipmap_configure(zipmap_perf)
target_compile_definitions(zipmap_perf PRIVATE
  COMPILER="${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}")
# Under a sanitizer Clang cannot vectorise the `omp simd` loops, and says so.
target_compile_options(zipmap_perf PRIVATE $<$<C_COMPILER_ID:Clang>:-Wno-pass-failed>)
target_link_libraries(zipmap_perf PRIVATE zipmap::zipmap OpenMP::OpenMP_C m)

# Adds the hand-written loops for one instruction set, given its compiler flags.
function(zipmap_add_loops isa)
  add_library(zipmap_loops_${isa} OBJECT harness/loops.c)
  zipmap_configure(zipmap_loops_${isa})
  target_compile_definitions(zipmap_loops_${isa} PRIVATE LOOPS=loops_${isa})
  target_compile_options(zipmap_loops_${isa} PRIVATE -fno-math-errno ${ARGN})
  target_link_libraries(zipmap_perf PRIVATE zipmap_loops_${isa})
endfunction()

zipmap_add_loops(native)
if(zipmap_targets_x86_64)
  zipmap_add_loops(avx2 -mavx2 -mfma)
  zipmap_add_loops(avx512 -mavx512f -mavx512dq -mavx512vl -mavx512bw)
endif()

add_test(NAME perf/workloads COMMAND zipmap_perf --smoke)
add_test(NAME perf/sweep COMMAND zipmap_perf --smoke --sweep)
