# Read after project(). The AVX kernels and the compiled loops have the same bodies as the
# portable kernels, and would take many minutes more. So they go unwatched, and are the objects of
# the `clang` tree.
function(unwatch_repeated_bodies)
  # The folders of kernels share one source, so only their binary names tell them apart.
  file(GLOB kernel_folders ${PROJECT_BINARY_DIR}/examples/zipmap-kernels/*/*)
  foreach(folder simd tests/loops ${kernel_folders})
    get_directory_property(found DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
    list(APPEND targets ${found})
  endforeach()
  list(FILTER targets INCLUDE REGEX "^zipmap-avx|[._](portable|avx2|avx512)$")
  set_property(TARGET ${targets} PROPERTY C_COMPILER_LAUNCHER
    ${PROJECT_SOURCE_DIR}/.ci/unsanitized ${CMAKE_C_COMPILER_LAUNCHER})

  # Unrolled and vectorised, these two take minutes with a check on each access.
  set_property(SOURCE simd/kernels/move.c simd/kernels/groups.c DIRECTORY simd APPEND PROPERTY
    COMPILE_OPTIONS "$<$<BOOL:$<FILTER:$<TARGET_PROPERTY:NAME>,INCLUDE,portable>>:-O1>")
endfunction()

cmake_language(DEFER CALL unwatch_repeated_bodies)
