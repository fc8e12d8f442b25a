add_subdirectory(accuracy)

set(ZIPMAP_PERF_SEED 1 CACHE STRING "The seed of the benchmarks' random expressions")
option(ZIPMAP_PERF_EIGEN "Race Eigen in the benchmarks, which needs a C++ compiler" OFF)
set(ZIPMAP_PERF_COMPILED "" CACHE STRING
  "A regular expression for the workloads whose loops are compiled, at a few seconds each")

find_program(ZIPMAP_PYTHON python3 HINTS /usr/bin)
if(NOT ZIPMAP_PYTHON)
  message(STATUS "No benchmarks: their random expressions are drawn by Python")
  return()
endif()
set(drawn ${CMAKE_CURRENT_BINARY_DIR}/drawn)
execute_process(COMMAND ${ZIPMAP_PYTHON} draw.py ${ZIPMAP_PERF_SEED} ${drawn}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMAND_ERROR_IS_FATAL ANY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS draw.py)

file(GLOB harness CONFIGURE_DEPENDS harness/*.c)
list(FILTER harness EXCLUDE REGEX "/traffic\\.c$")
add_executable(zipmap_perf ${harness})
zipmap_configure(zipmap_perf)
target_compile_definitions(zipmap_perf PRIVATE WITH_COMPILED_KERNELS
  COMPILER="${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}")
target_include_directories(zipmap_perf PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# Under a sanitizer Clang cannot vectorise the `omp simd` loops, and says so.
set(quiet_simd $<$<C_COMPILER_ID:Clang>:-Wno-pass-failed>)
target_compile_options(zipmap_perf PRIVATE ${quiet_simd})
target_link_libraries(zipmap_perf PRIVATE zipmap::zipmap OpenMP::OpenMP_C m)

# Sets `out` to a workload's inputs at 2^18 elements, as zipmap_add_kernel takes them.
function(example_inputs out inputs)
  string(REGEX REPLACE ":(positive|below=[0-9]+)" "" inputs "${inputs}")
  foreach(size n=262144 r=256 q=512)
    string(REPLACE = ";" size ${size})
    list(POP_FRONT size letter)
    string(REGEX REPLACE "([[,])${letter}([]/]|,[0-9nrq])" "\\1${size}\\2" inputs "${inputs}")
  endforeach()
  while(inputs MATCHES "[0-9]+/[0-9]+")
    set(division ${CMAKE_MATCH_0})
    math(EXPR quotient ${division})
    string(REPLACE ${division} ${quotient} inputs "${inputs}")
  endwhile()
  while(inputs MATCHES "(^| )([a-z0-9_]+),([^= ]+)=([^ ]+)")
    string(REGEX REPLACE "(^| )([a-z0-9_]+),([^= ]+)=([^ ]+)" "\\1\\2=\\4 \\3=\\4" inputs "${inputs}")
  endwhile()
  string(REPLACE " " ";" inputs "${inputs}")
  set(${out} "${inputs}" PARENT_SCOPE)
endfunction()

# Turns a row of workloads.cmake into one of the harness's table.
function(workload group name text inputs)
  set(flags 0 ${ARGN})
  list(JOIN flags " | " flags)
  set(loops NULL)
  if(ZIPMAP_PERF_COMPILED AND name MATCHES "${ZIPMAP_PERF_COMPILED}")
    example_inputs(examples "${inputs}")
    set(options ${ARGN})
    list(FILTER options INCLUDE REGEX FAST_MATH)
    zipmap_add_kernel(zipmap_perf NAME compiled_${name} TEXT "${text}" INPUTS ${examples} ${options})
    set(loops "LOOPS(compiled_${name}_loops)")
    set(headers "${headers}#include \"compiled_${name}.h\"\n" PARENT_SCOPE)
  endif()
  set(rows "${rows}{${group}, ${flags}, \"${name}\", \"${text}\", \"${inputs}\", ${loops}},\n"
    PARENT_SCOPE)
endfunction()

set(rows "")
set(headers "")
include(workloads.cmake)
file(CONFIGURE OUTPUT workloads.inc CONTENT "@rows@" @ONLY)
file(CONFIGURE OUTPUT compiled.inc CONTENT "@headers@" @ONLY)
set_property(SOURCE harness/workloads.c PROPERTY COMPILE_DEFINITIONS DRAWN_SEED=${ZIPMAP_PERF_SEED})

# Adds the loop that measures bandwidth for one instruction set, given its compiler flags.
function(zipmap_add_traffic isa)
  add_library(zipmap_traffic_${isa} OBJECT harness/traffic.c)
  zipmap_configure(zipmap_traffic_${isa})
  target_compile_definitions(zipmap_traffic_${isa} PRIVATE TRAFFIC_LOOP=traffic_${isa})
  target_compile_options(zipmap_traffic_${isa} PRIVATE ${ARGN})
  target_link_libraries(zipmap_perf PRIVATE zipmap_traffic_${isa})
endfunction()

zipmap_add_traffic(native)
if(zipmap_targets_x86_64)
  zipmap_add_traffic(avx2 -mavx2)
  zipmap_add_traffic(avx512 -mavx512f)
  set(vector_math $<$<COMPILE_LANG_AND_ID:C,Clang>:-fveclib=libmvec>)
endif()

# Adds the objects of a C peer. Its flags stay off the link line, where -ffast-math would make the
# whole process flush subnormal numbers to zero.
function(zipmap_add_peer target openmp)
  add_library(${target} OBJECT ${ARGN})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE -O3 -ffast-math ${openmp} ${vector_math}
    $<$<NOT:$<BOOL:${CMAKE_CROSSCOMPILING}>>:-march=native>
    -Wall -Wextra -Wshadow -Wconversion ${quiet_simd})
  # A compiler cache takes -march=native for the same flag on every CPU, and returns another's code.
  set_target_properties(${target} PROPERTIES C_COMPILER_LAUNCHER "" CXX_COMPILER_LAUNCHER "")
  target_link_libraries(zipmap_perf PRIVATE ${target})
endfunction()

file(GLOB loops CONFIGURE_DEPENDS peers/loops/*.c)
zipmap_add_peer(zipmap_loops_threaded -fopenmp ${loops} ${drawn}/loops.c)
zipmap_add_peer(zipmap_loops_serial -fopenmp-simd ${loops} ${drawn}/loops.c)

if(ZIPMAP_PERF_EIGEN AND NOT CMAKE_C_FLAGS MATCHES -fsanitize)
  enable_language(CXX)
  find_package(Eigen3 3.4 REQUIRED NO_MODULE)
  file(GLOB eigen CONFIGURE_DEPENDS peers/eigen/*.cpp)
  zipmap_add_peer(zipmap_eigen -fopenmp ${eigen} ${drawn}/eigen.cpp)
  target_compile_features(zipmap_eigen PRIVATE cxx_std_17)
  # GCC 12 gives these warnings about its own AVX-512 header.
  target_compile_options(zipmap_eigen PRIVATE
    $<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized -Wno-maybe-uninitialized>)
  target_link_libraries(zipmap_eigen PRIVATE Eigen3::Eigen)
  set_property(SOURCE harness/c_peers.c PROPERTY COMPILE_DEFINITIONS WITH_EIGEN)
endif()

add_executable(zipmap_balance balance.c harness/inputs.c harness/invocation.c harness/workloads.c)
zipmap_configure(zipmap_balance)
target_include_directories(zipmap_balance PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(zipmap_balance PRIVATE zipmap_internal m)
add_test(NAME perf/balance COMMAND zipmap_balance)

add_library(zipmap_timer MODULE peers/timer.c)
zipmap_configure(zipmap_timer)
target_link_libraries(zipmap_timer PRIVATE zipmap::zipmap)

add_test(NAME perf/workloads COMMAND zipmap_perf --smoke)
add_test(NAME perf/sweep COMMAND zipmap_perf --smoke --sweep)
