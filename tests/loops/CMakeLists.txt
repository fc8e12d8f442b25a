# The property test of compiled loops: one program prints a batch of kernels, and another runs them.

set(ZIPMAP_LOOPS_SEED 0 CACHE STRING "The first seed of the kernels that tests/loops draws")
set(ZIPMAP_LOOPS_COUNT 21 CACHE STRING "How many kernels tests/loops draws")
if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  return()
endif()

add_library(zipmap_batch STATIC batch.c)
zipmap_configure_test(zipmap_batch)
target_link_libraries(zipmap_batch PUBLIC zipmap_trial)
target_compile_definitions(zipmap_batch PRIVATE
  FIRST_SEED=${ZIPMAP_LOOPS_SEED} DRAWN_KERNELS=${ZIPMAP_LOOPS_COUNT})

add_executable(print_loops print.c)
zipmap_configure_test(print_loops)
target_link_libraries(print_loops PRIVATE zipmap_batch)

# A file is rewritten only if it changes, so most edits to the library compile no loop again.
set(printed batch0.c batch1.c)
list(TRANSFORM printed PREPEND ${CMAKE_CURRENT_BINARY_DIR}/)
list(TRANSFORM printed REPLACE "/(batch..c)$" "/fresh/\\1" OUTPUT_VARIABLE fresh)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/fresh)
add_custom_command(OUTPUT ${printed} DEPENDS print_loops COMMAND print_loops ${fresh}
  COMMAND ${CMAKE_COMMAND} -E copy_if_different ${fresh} ${CMAKE_CURRENT_BINARY_DIR} VERBATIM)
add_custom_target(printed_loops DEPENDS ${printed})

add_executable(loops main.c ${printed})
zipmap_configure_test(loops)
add_dependencies(loops printed_loops)
target_link_libraries(loops PRIVATE zipmap_batch PkgConfig::SLEEF)
get_target_property(backends zipmap ZIPMAP_BACKENDS)
foreach(backend ${backends})
  add_library(loops_${backend} OBJECT ${printed})
  add_dependencies(loops_${backend} printed_loops)
  set_target_properties(loops_${backend} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  get_target_property(flags zipmap ZIPMAP_FLAGS_${backend})
  # A sanitizer would take many minutes over them, and guard pages catch a stray access.
  target_compile_options(loops_${backend} PRIVATE ${flags} -fno-sanitize=all -g0)
  target_link_libraries(loops_${backend} PRIVATE zipmap::internal)
  target_link_libraries(loops PRIVATE loops_${backend})
endforeach()

add_test(NAME loops COMMAND loops)
if(NOT CMAKE_CROSSCOMPILING)
  zipmap_add_failing_test(loops/broken "give different bits" $<TARGET_FILE:loops> break)
  zipmap_add_failing_test(loops/unused "a loop never ran" $<TARGET_FILE:loops> hide)
  zipmap_add_failing_test(loops/other_version "a loop never ran" $<TARGET_FILE:loops> age)
endif()
