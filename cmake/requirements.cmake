# What the build needs of the compiler and of SLEEF. Anything that falls short is refused here, with
# the versions that work, since its compile errors would not name the cause.

include(CheckCSourceCompiles)
include(CheckSymbolExists)

# GCC 10 lacks an AVX-512 load. Clang 13 checks products for overflow by a call that libgcc lacks.
if(NOT (CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 11)
    AND NOT (CMAKE_C_COMPILER_ID STREQUAL "Clang"
      AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 14))
  message(FATAL_ERROR "zipmap needs GCC 11 or later, or Clang 14 or later. ${CMAKE_C_COMPILER} is "
    "${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}. Name another in CMAKE_C_COMPILER.")
endif()
if(CMAKE_SIZEOF_VOID_P LESS 8)
  message(FATAL_ERROR "zipmap needs a 64-bit target, and ${CMAKE_C_COMPILER} builds for another.")
endif()

# The sources pick their back ends by these macros, so the build does too. CMAKE_SYSTEM_PROCESSOR is
# only what a toolchain file says, if it says anything.
check_symbol_exists(__x86_64__ "" zipmap_targets_x86_64)
check_symbol_exists(__aarch64__ "" zipmap_targets_aarch64)

function(zipmap_refuse_sleef reason)
  # Forgetting this SLEEF lets the next run find another.
  unset(SLEEF_FOUND CACHE)
  unset(pkgcfg_lib_SLEEF_sleef CACHE)
  message(FATAL_ERROR "zipmap needs SLEEF 3.5 to 3.9. ${reason} "
    "Install one of those (libsleef-dev), or name its prefix in CMAKE_PREFIX_PATH.")
endfunction()

find_package(PkgConfig REQUIRED)
pkg_check_modules(SLEEF IMPORTED_TARGET sleef)
if(NOT SLEEF_FOUND)
  zipmap_refuse_sleef("pkg-config finds none.")
elseif(SLEEF_VERSION VERSION_LESS 3.5)
  zipmap_refuse_sleef("The one in ${SLEEF_LIBDIR} is ${SLEEF_VERSION}.")
endif()

# Refuses a SLEEF that lacks the function `name` under the compiler flags that follow. The version
# cannot tell: a snapshot may have dropped these names, and a build may leave out an ISA.
function(zipmap_require_sleef_function name)
  list(JOIN ARGN " " CMAKE_REQUIRED_FLAGS)
  set(CMAKE_REQUIRED_LIBRARIES PkgConfig::SLEEF m)
  check_c_source_compiles("#include <sleef.h>
    int main(void) { __typeof__(${name}) *volatile function = ${name}; return !function; }"
    zipmap_has_${name})
  if(NOT zipmap_has_${name})
    unset(zipmap_has_${name} CACHE)
    zipmap_refuse_sleef("The one in ${SLEEF_LIBDIR}, ${SLEEF_VERSION}, lacks ${name}, \
or this compiler cannot use it.")
  endif()
endfunction()
