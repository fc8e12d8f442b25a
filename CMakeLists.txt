cmake_minimum_required(VERSION 3.21)

# The version stands once, in the header.
file(STRINGS include/zipmap/base.h version REGEX "^#define ZM_VERSION_(MAJOR|MINOR|PATCH) ")
string(REGEX MATCHALL "[0-9]+" version "${version}")
list(JOIN version . version)
set_property(DIRECTORY PROPERTY CMAKE_CONFIGURE_DEPENDS include/zipmap/base.h)

project(zipmap VERSION ${version} LANGUAGES C
  DESCRIPTION "Fused, multithreaded SIMD functions and reductions over strided tensors")

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_SHARED_LIBS "Build libzipmap.so instead of libzipmap.a" OFF)
  option(BUILD_TESTING "Build the tests, the examples and the benchmarks" ON)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()

include(cmake/requirements.cmake)
find_package(OpenMP REQUIRED COMPONENTS C)
find_package(Threads REQUIRED)
find_path(DLPACK_INCLUDE_DIR dlpack/dlpack.h REQUIRED)
mark_as_advanced(DLPACK_INCLUDE_DIR)

# The settings of every target of ours.
function(zipmap_configure target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON
    UNITY_BUILD OFF DEFINE_SYMBOL "")
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
  target_compile_options(${target} PRIVATE
    # These follow the user's flags, so that -ffast-math or -march there changes no result.
    -fno-fast-math -ffp-contract=off
    # A parent project with no build type should not get unoptimised kernels.
    $<$<CONFIG:>:-O3>
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes)
  target_include_directories(${target} BEFORE PRIVATE
    ${zipmap_SOURCE_DIR}/include ${zipmap_SOURCE_DIR}/src ${zipmap_SOURCE_DIR})
  target_include_directories(${target} SYSTEM PRIVATE ${DLPACK_INCLUDE_DIR})
  # -Ofast, -ffast-math and -funsafe-math-optimizations each link in start-up code that flushes the
  # whole process's subnormal numbers to zero. These undo them, and pose as libraries because only
  # those follow LDFLAGS with every generator.
  get_target_property(type ${target} TYPE)
  if(type MATCHES "EXECUTABLE|SHARED|MODULE")
    target_link_libraries(${target} PRIVATE -O3 -fno-fast-math -fno-unsafe-math-optimizations)
  endif()
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
list(FILTER sources EXCLUDE REGEX "/src/cli/[^/]*$")
add_library(zipmap ${sources})
add_library(zipmap::zipmap ALIAS zipmap)
zipmap_configure(zipmap)
set_target_properties(zipmap PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_include_directories(zipmap INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
set(dependencies OpenMP::OpenMP_C Threads::Threads PkgConfig::SLEEF m ${CMAKE_DL_LIBS})
target_link_libraries(zipmap PRIVATE "$<BUILD_INTERFACE:${dependencies}>")
add_subdirectory(simd)

# The same objects with their hidden symbols in reach, for tests and benchmarks.
if(BUILD_SHARED_LIBS)
  get_target_property(kernels zipmap SOURCES)
  list(FILTER kernels INCLUDE REGEX TARGET_OBJECTS)
  add_library(zipmap_internal STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:zipmap> ${kernels})
  set_target_properties(zipmap_internal PROPERTIES LINKER_LANGUAGE C)
  target_link_libraries(zipmap_internal PRIVATE ${dependencies})
else()
  add_library(zipmap_internal ALIAS zipmap)
endif()

add_subdirectory(src/cli)
set_target_properties(zipmap_cli PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(SKBUILD AND PROJECT_IS_TOP_LEVEL)
  add_subdirectory(python)
endif()

include(cmake/zipmap-kernel.cmake)

# A parent project that installs targets linked to ours sets ZIPMAP_INSTALL.
if(PROJECT_IS_TOP_LEVEL OR ZIPMAP_INSTALL)
  include(cmake/install.cmake)
else()
  set_target_properties(zipmap_cli PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/package.cmake)
  if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(perf)
    add_subdirectory(examples)
  endif()
endif()
