# Each kernel file is compiled once for each ISA and lane width, and only with that ISA's flags, so
# that one binary runs on any CPU of its architecture.

target_sources(zipmap PRIVATE code.c dispatch.c)

# `sleef_function` is one of those that the ISA's header calls. The ISA's compiler flags follow it.
function(zipmap_add_backend isa vector_bytes every_form sleef_function)
  zipmap_require_sleef_function(${sleef_function} ${ARGN})
  foreach(bits 32 64)
    set(target zipmap-${isa}-${bits})
    add_library(${target} OBJECT kernels/ops.c kernels/math.c kernels/reductions.c
      kernels/transfers.c)
    if(bits EQUAL 32)
      target_sources(${target} PRIVATE kernels/move.c kernels/records.c kernels/narrow.c
        kernels/gather.c kernels/backend.c)
    endif()
    zipmap_configure(${target})
    target_compile_definitions(${target} PRIVATE ISA=${isa} ISA_HEADER="simd/isa/${isa}.h"
      VECTOR_BYTES=${vector_bytes} LANE_BITS=${bits} EVERY_FORM=${every_form})
    # Unoptimised stages make no tail calls and have frames too large for a small stack.
    target_compile_options(${target} PRIVATE -O2 -fno-math-errno ${ARGN})
    target_link_libraries(${target} PRIVATE PkgConfig::SLEEF)
    target_sources(zipmap PRIVATE $<TARGET_OBJECTS:${target}>)
  endforeach()
endfunction()

set_source_files_properties(kernels/move.c kernels/narrow.c PROPERTIES COMPILE_OPTIONS -O3)

zipmap_add_backend(portable 16 0 Sleef_cinz_expf1_u10purec)
if(zipmap_targets_x86_64)
  zipmap_add_backend(avx2 32 1 Sleef_finz_expf8_u10avx2 -mavx2 -mfma -mf16c)
  zipmap_add_backend(avx512 64 1 Sleef_finz_expf16_u10avx512f
    -mavx512f -mavx512dq -mavx512bw -mavx512vl -mfma -mf16c)
elseif(zipmap_targets_aarch64)
  zipmap_add_backend(neon 16 1 Sleef_finz_expf4_u10advsimd)
endif()
