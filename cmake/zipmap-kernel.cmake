# zipmap_add_kernel(TARGET NAME name <FILE file | TEXT text> [INPUTS input...] [FAST_MATH])
#
# Compiles a kernel's loops with TARGET, and gives it the header `name.h`. It links TARGET to zipmap.
# A cross build runs the command ZIPMAP_COMMAND, or else a `zipmap` of the build machine.

cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

# Sets `out` to the words that run the command, and `file` to what the printed C depends on.
function(zipmap_find_command out file)
  if(CMAKE_CROSSCOMPILING AND NOT ZIPMAP_COMMAND
      AND NOT (TARGET zipmap_cli AND CMAKE_CROSSCOMPILING_EMULATOR))
    find_program(ZIPMAP_COMMAND zipmap NO_CMAKE_PATH NO_CMAKE_FIND_ROOT_PATH)
    if(NOT ZIPMAP_COMMAND)
      message(FATAL_ERROR "A cross build needs a zipmap command that runs on this machine, of the "
        "library's version. Name it in ZIPMAP_COMMAND.")
    endif()
  endif()
  if(ZIPMAP_COMMAND)
    set(command "${ZIPMAP_COMMAND}")
  elseif(TARGET zipmap_cli)
    set(command zipmap_cli)
  else()
    get_target_property(command zipmap::internal ZIPMAP_COMMAND)
  endif()
  set(${out} "${command}" PARENT_SCOPE)
  if(TARGET "${command}" OR IS_ABSOLUTE "${command}")
    set(${file} "${command}" PARENT_SCOPE)
  endif()
endfunction()

# Sets `out` to the libraries that loops call, and `headers` to any folder that sleef.h needs.
function(zipmap_find_math out headers)
  get_target_property(libraries zipmap::internal ZIPMAP_LIBRARIES)
  if(NOT libraries)
    get_target_property(folder zipmap::internal ZIPMAP_SLEEF_FOLDER)
    find_library(zipmap_SLEEF_LIBRARY sleef HINTS "${folder}" REQUIRED)
    cmake_path(GET zipmap_SLEEF_LIBRARY PARENT_PATH folder)
    find_path(zipmap_SLEEF_INCLUDE_DIR sleef.h HINTS "${folder}/../include")
    set(libraries "${zipmap_SLEEF_LIBRARY}" m)
    # A compiler's own folders are not all known to CMake.
    if(zipmap_SLEEF_INCLUDE_DIR)
      set(${headers} "${zipmap_SLEEF_INCLUDE_DIR}" PARENT_SCOPE)
    endif()
  endif()
  set(${out} "${libraries}" PARENT_SCOPE)
endfunction()

function(zipmap_add_kernel target)
  cmake_parse_arguments(PARSE_ARGV 1 kernel FAST_MATH "NAME;FILE;TEXT" INPUTS)
  if(NOT TARGET ${target})
    message(FATAL_ERROR "zipmap_add_kernel: there is no target '${target}'")
  elseif(DEFINED kernel_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "zipmap_add_kernel: unexpected '${kernel_UNPARSED_ARGUMENTS}'")
  elseif(NOT kernel_NAME MATCHES "^[A-Za-z][A-Za-z0-9_]*$")
    message(FATAL_ERROR "zipmap_add_kernel: NAME must be a C function's name, not '${kernel_NAME}'")
  elseif((DEFINED kernel_FILE AND DEFINED kernel_TEXT)
      OR (NOT DEFINED kernel_FILE AND NOT DEFINED kernel_TEXT))
    message(FATAL_ERROR "zipmap_add_kernel: give '${kernel_NAME}' either a FILE or a TEXT")
  elseif(TARGET ${target}.${kernel_NAME})
    message(FATAL_ERROR "zipmap_add_kernel: '${target}' has a kernel '${kernel_NAME}' already")
  endif()

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/zipmap-kernels/${target}/${kernel_NAME}")
  if(DEFINED kernel_TEXT)
    set(kernel_FILE "${folder}/${kernel_NAME}.zm")
    file(CONFIGURE OUTPUT "${kernel_FILE}" CONTENT "@kernel_TEXT@" @ONLY)
  endif()
  cmake_path(ABSOLUTE_PATH kernel_FILE NORMALIZE)
  zipmap_find_command(command command_file)
  zipmap_find_math(math_libraries math_headers)
  add_subdirectory("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/kernel" "${folder}" EXCLUDE_FROM_ALL)

  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}/include>")
  # These properties, unlike target_link_libraries, go with either form of the user's own calls.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES zipmap::zipmap ${math_libraries})
  get_target_property(type ${target} TYPE)
  if(type MATCHES "STATIC|SHARED")
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES
      zipmap::zipmap ${math_libraries})
  endif()
endfunction()

cmake_policy(POP)
