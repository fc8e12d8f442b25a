cmake_minimum_required(VERSION 3.21)
project(zipmap VERSION 0.1.0 LANGUAGES C)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(PkgConfig REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS C)
find_package(Threads REQUIRED)
pkg_check_modules(SLEEF REQUIRED IMPORTED_TARGET sleef)

# The settings of every target of ours.
function(zipmap_configure target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
  target_compile_options(${target} PRIVATE -ffp-contract=off
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes)
  target_include_directories(${target} PRIVATE
    ${zipmap_SOURCE_DIR}/include ${zipmap_SOURCE_DIR}/src ${zipmap_SOURCE_DIR})
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
list(FILTER sources EXCLUDE REGEX "/src/cli/[^/]*$")
add_library(zipmap ${sources})
add_library(zipmap::zipmap ALIAS zipmap)
add_library(zipmap_internal ALIAS zipmap)
zipmap_configure(zipmap)
target_include_directories(zipmap PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(zipmap PRIVATE OpenMP::OpenMP_C Threads::Threads PkgConfig::SLEEF m)

foreach(folder simd src/cli tests perf examples)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    enable_testing()
    add_subdirectory(${folder})
  endif()
endforeach()
