# Read after project(). The AVX kernels are the portable ones' source again, and would take minutes
# more. So they go unwatched, and are the objects of the `clang` tree.
function(unwatch_avx_kernels)
  get_directory_property(targets DIRECTORY simd BUILDSYSTEM_TARGETS)
  list(FILTER targets INCLUDE REGEX "^zipmap-avx")
  set_property(TARGET ${targets} PROPERTY C_COMPILER_LAUNCHER
    ${PROJECT_SOURCE_DIR}/.ci/unsanitized ${CMAKE_C_COMPILER_LAUNCHER})
endfunction()

cmake_language(DEFER CALL unwatch_avx_kernels)
