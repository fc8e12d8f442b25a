# Each target replays its corpus as a test. With ZIPMAP_FUZZ, which ./run sets, it is a fuzzer.

# The fuzzer does not follow the kernels, which then run faster and can be those of the `asan` tree.
if(ZIPMAP_FUZZ)
  target_compile_options(zipmap PRIVATE -fsanitize=fuzzer-no-link)
endif()

foreach(name text template npy)
  add_executable(fuzz_${name} ${name}.c)
  zipmap_configure_test(fuzz_${name})
  if(ZIPMAP_FUZZ)
    target_compile_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(fuzz_${name} PRIVATE replay.c)
  endif()
  file(GLOB corpus CONFIGURE_DEPENDS corpus/${name}/*)
  add_test(NAME fuzz/${name} COMMAND fuzz_${name} ${corpus})
endforeach()

target_compile_definitions(fuzz_template PRIVATE INCLUDES="${CMAKE_CURRENT_SOURCE_DIR}/includes")
