# Prints and compiles one kernel, with the variables of zipmap_add_kernel. It is a directory so that
# it can enable C, whatever the language of the user's project.

enable_language(C)

set(source "${folder}/${kernel_NAME}.c")
set(header "${folder}/include/${kernel_NAME}.h")
file(MAKE_DIRECTORY "${folder}/include")
set(options --name ${kernel_NAME} --file "${kernel_FILE}" -o "${source}" -o "${header}")
if(kernel_FAST_MATH)
  list(APPEND options --fast-math)
endif()
add_custom_command(OUTPUT "${source}" "${header}"
  COMMAND "${command}" compile ${options} -- ${kernel_INPUTS}
  DEPENDS "${kernel_FILE}" ${command_file}
  COMMENT "Printing the loops of ${kernel_NAME}" VERBATIM)
set(printed ${target}.${kernel_NAME})
add_custom_target(${printed} DEPENDS "${source}")
add_dependencies(${target} ${printed})

get_target_property(visibility ${target} C_VISIBILITY_PRESET)
if(NOT visibility)
  get_target_property(visibility ${target} CXX_VISIBILITY_PRESET)
endif()

# The file is compiled once for its function, and once for the loops of each back end.
get_target_property(backends zipmap::zipmap ZIPMAP_BACKENDS)
foreach(part function ${backends})
  set(objects ${printed}.${part})
  add_library(${objects} OBJECT "${source}")
  add_dependencies(${objects} ${printed})
  set_target_properties(${objects} PROPERTIES C_STANDARD 11 POSITION_INDEPENDENT_CODE ON
    UNITY_BUILD OFF C_CLANG_TIDY "" EXPORT_COMPILE_COMMANDS OFF)
  if(visibility)
    set_target_properties(${objects} PROPERTIES C_VISIBILITY_PRESET ${visibility})
  endif()
  get_target_property(flags zipmap::zipmap ZIPMAP_FLAGS_${part})
  target_compile_options(${objects} PRIVATE "$<IF:$<BOOL:${flags}>,${flags},-w>")
  target_include_directories(${objects} BEFORE PRIVATE ${math_headers}
    $<TARGET_PROPERTY:zipmap::zipmap,INTERFACE_INCLUDE_DIRECTORIES>)
  target_link_libraries(${objects} PRIVATE zipmap::internal)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${objects}>)
endforeach()
