# Each example is a test: it must exit with 0, and print NAME.txt where there is such a file.

file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source ${sources})
  cmake_path(GET source STEM name)
  add_executable(example_${name} ${source})
  zipmap_configure(example_${name})
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(example_${name} PRIVATE zipmap::zipmap m)

  set(expected ${CMAKE_CURRENT_SOURCE_DIR}/${name}.txt)
  if(EXISTS ${expected})
    add_test(NAME examples/${name} COMMAND bash -o pipefail -c [["$0" | diff "$1" -]]
      $<TARGET_FILE:example_${name}> ${expected})
  else()
    add_test(NAME examples/${name} COMMAND example_${name})
  endif()
endforeach()
