# Each example is a test: it must exit with 0, and print NAME.txt where there is such a file.

function(zipmap_add_example name)
  add_executable(example_${name} ${name}.c)
  zipmap_configure(example_${name})
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(example_${name} PRIVATE zipmap::zipmap m ${ARGN})
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/heat_mpi[.]c$")
# Kernels are compiled by the zipmap command, which must run on this machine.
if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  list(FILTER sources EXCLUDE REGEX "/llama[.]c$")
endif()
foreach(source ${sources})
  cmake_path(GET source STEM name)
  zipmap_add_example(${name})

  set(expected ${CMAKE_CURRENT_SOURCE_DIR}/${name}.txt)
  if(EXISTS ${expected})
    add_test(NAME examples/${name} COMMAND bash -o pipefail -c [["$0" | diff "$1" -]]
      $<TARGET_FILE:example_${name}> ${expected})
  else()
    add_test(NAME examples/${name} COMMAND example_${name})
  endif()
endforeach()

if(TARGET example_llama)
  include(llama/kernels.cmake)
endif()

# An MPI library is built for this machine, and without sanitizers.
if(NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_C_FLAGS MATCHES -fsanitize)
  find_package(MPI QUIET COMPONENTS C)
endif()
if(NOT MPI_C_FOUND)
  message(STATUS "The example heat_mpi is left out: it needs MPI, and a native build")
  return()
endif()

zipmap_add_example(heat_mpi MPI::MPI_C)
foreach(ranks 1 3)
  # A launcher of another MPI would start each process as a job of one rank.
  add_test(NAME examples/heat_mpi/${ranks} COMMAND bash -o pipefail -c [["$@" | grep "^ranks: $0,"]]
    ${ranks} ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks} $<TARGET_FILE:example_heat_mpi>)
  # These keep MPICH's launcher and messages off the network.
  set_tests_properties(examples/heat_mpi/${ranks} PROPERTIES
    ENVIRONMENT "HYDRA_IFACE=lo;UCX_TLS=self,sm")
endforeach()
