# Each kernel file is compiled once for each ISA and lane width, and only with that ISA's flags, so
# that one binary runs on any CPU of its architecture.

target_sources(zipmap PRIVATE code.c dispatch.c)

# `sleef_function` is one of those that the ISA's header calls. The ISA's compiler flags follow it.
function(zipmap_add_backend isa small_header vector_bytes every_form sleef_function)
  zipmap_require_sleef_function(${sleef_function} ${ARGN})
  # A kernel's compiled loops take these after the user's flags, which then change no result.
  set_property(TARGET zipmap APPEND PROPERTY ZIPMAP_BACKENDS ${isa})
  set_property(TARGET zipmap PROPERTY ZIPMAP_FLAGS_${isa}
    -DZM_BACKEND=${isa} -O2 -fno-fast-math -ffp-contract=off -fno-math-errno -fno-lto -w ${ARGN})
  set_property(TARGET zipmap APPEND PROPERTY EXPORT_PROPERTIES ZIPMAP_FLAGS_${isa})
  foreach(bits 8 16 32 64)
    set(target zipmap-${isa}-${bits})
    add_library(${target} OBJECT kernels/transfers.c)
    if(bits LESS 32)
      set(header ${small_header})
      target_sources(${target} PRIVATE kernels/small_ops.c)
    else()
      set(header ${isa})
      target_sources(${target} PRIVATE kernels/ops.c kernels/common_ops.c kernels/math.c
        kernels/reductions.c kernels/scans.c kernels/groups.c kernels/filters.c kernels/fields.c
        kernels/rotations.c)
    endif()
    if(bits EQUAL 32)
      target_sources(${target} PRIVATE kernels/move.c kernels/records.c kernels/narrow.c
        kernels/gather.c kernels/backend.c)
    endif()
    zipmap_configure(${target})
    target_compile_definitions(${target} PRIVATE ISA=${isa} ISA_HEADER="simd/isa/${header}.h"
      VECTOR_BYTES=${vector_bytes} LANE_BITS=${bits} EVERY_FORM=${every_form})
    # Unoptimised stages make no tail calls and have frames too large for a small stack.
    target_compile_options(${target} PRIVATE -O2 -fno-math-errno ${ARGN})
    target_link_libraries(${target} PRIVATE PkgConfig::SLEEF)
    target_sources(zipmap PRIVATE $<TARGET_OBJECTS:${target}>)
  endforeach()
endfunction()

# Keeps the upper 16 registers for kernels/banks.h, in the files whose stages must leave them alone.
function(zipmap_reserve_banks)
  set(flags -DRESERVES_BANKS -fno-lto -fno-instrument-functions)
  foreach(register RANGE 16 31)
    list(APPEND flags -ffixed-xmm${register})
  endforeach()
  set_property(TARGET ${ARGN} PROPERTY ZIPMAP_BANK_FLAGS ${flags})
endfunction()

# With tree-ter, GCC puts the arithmetic of a block after all its loads, and runs out of registers.
set_source_files_properties(kernels/transfers.c kernels/ops.c kernels/common_ops.c
  kernels/fields.c kernels/rotations.c PROPERTIES
  COMPILE_OPTIONS "$<TARGET_PROPERTY:ZIPMAP_BANK_FLAGS>;$<$<C_COMPILER_ID:GNU>:-fno-tree-ter>")
# No exception passes through a stage, and tables to unwind thousands of them take 250 KB.
set_property(SOURCE kernels/transfers.c kernels/ops.c kernels/common_ops.c kernels/small_ops.c
  kernels/fields.c kernels/rotations.c APPEND PROPERTY
  COMPILE_OPTIONS -fno-asynchronous-unwind-tables -fno-unwind-tables)

set_source_files_properties(kernels/move.c kernels/narrow.c PROPERTIES COMPILE_OPTIONS -O3)
# A sum and its error in one vector would have to wait for each other.
set_source_files_properties(kernels/groups.c PROPERTIES
  COMPILE_OPTIONS "-O3;-fno-tree-slp-vectorize")

zipmap_add_backend(portable plain_small 16 0 Sleef_cinz_expf1_u10purec)
if(zipmap_targets_x86_64)
  zipmap_add_backend(avx2 x86_small 32 1 Sleef_finz_expf8_u10avx2 -mavx2 -mfma -mf16c)
  zipmap_add_backend(avx512 x86_small 64 1 Sleef_finz_expf16_u10avx512f
    -mavx512f -mavx512dq -mavx512bw -mavx512vl -mfma -mf16c)
  if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    zipmap_reserve_banks(zipmap-avx512-32 zipmap-avx512-64)
  endif()
elseif(zipmap_targets_aarch64)
  zipmap_add_backend(neon plain_small 16 1 Sleef_finz_expf4_u10advsimd)
endif()

# The headers that compiled loops include. wide.h is written from those that have a lane width.
file(GLOB lane_headers CONFIGURE_DEPENDS vector.h isa/*.h bodies/*.h math/*.h
  loops/lanes.h loops/masks.h loops/memory.h loops/reducers.h)
set(wide_header ${PROJECT_BINARY_DIR}/internal/simd/loops/wide.h)
add_custom_command(OUTPUT ${wide_header}
  COMMAND ${CMAKE_COMMAND} "-DHEADERS=${lane_headers}" -DOUTPUT=${wide_header}
    -P ${PROJECT_SOURCE_DIR}/cmake/wide.cmake
  DEPENDS ${lane_headers} ${PROJECT_SOURCE_DIR}/cmake/wide.cmake VERBATIM)
add_custom_target(zipmap_wide_header ALL DEPENDS ${wide_header})
add_dependencies(zipmap zipmap_wide_header) # so that any tree with the library can be installed
set_property(TARGET zipmap APPEND PROPERTY EXPORT_PROPERTIES ZIPMAP_BACKENDS)

add_library(zipmap_loop_headers INTERFACE)
add_library(zipmap::internal ALIAS zipmap_loop_headers)
add_dependencies(zipmap_loop_headers zipmap_wide_header)
target_include_directories(zipmap_loop_headers INTERFACE
  ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/internal ${PROJECT_SOURCE_DIR}/include
  ${SLEEF_INCLUDE_DIRS})
set_property(TARGET zipmap_loop_headers PROPERTY ZIPMAP_LIBRARIES ${SLEEF_LINK_LIBRARIES} m)
