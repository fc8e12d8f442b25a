# Read after project(). The AVX kernels and the example's compiled loops have the same bodies as the
# portable kernels, and would take many minutes more. So they go unwatched, and are the objects of
# the `clang` tree.
function(unwatch_repeated_bodies)
  get_directory_property(kernels DIRECTORY simd BUILDSYSTEM_TARGETS)
  get_directory_property(examples DIRECTORY examples BUILDSYSTEM_TARGETS)
  set(targets ${kernels} ${examples})
  list(FILTER targets INCLUDE REGEX "^zipmap-avx|[.](portable|avx2|avx512)$")
  set_property(TARGET ${targets} PROPERTY C_COMPILER_LAUNCHER
    ${PROJECT_SOURCE_DIR}/.ci/unsanitized ${CMAKE_C_COMPILER_LAUNCHER})
endfunction()

cmake_language(DEFER CALL unwatch_repeated_bodies)
