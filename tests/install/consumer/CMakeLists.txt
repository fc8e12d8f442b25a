# A user's project in one LANGUAGE, C or CXX. It fetches zipmap from REPOSITORY, or else finds it.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES ${LANGUAGE})
enable_testing()

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(zipmap GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(zipmap)
else()
  find_package(zipmap 0.1 REQUIRED) # every later version must do
endif()

add_executable(consumer main.c)
set_source_files_properties(main.c PROPERTIES LANGUAGE ${LANGUAGE})
set_target_properties(consumer PROPERTIES EXPORT_COMPILE_COMMANDS ON)
target_link_libraries(consumer PRIVATE zipmap::zipmap)

if(LANGUAGE STREQUAL CXX)
  add_executable(layer layer.cpp)
  target_compile_features(layer PRIVATE cxx_std_17)
  target_link_libraries(layer PRIVATE zipmap::zipmap)
  add_custom_command(TARGET layer POST_BUILD COMMAND layer)
endif()

add_library(layers SHARED layers.c)
zipmap_add_kernel(layers NAME mixed FILE mixed.zm INPUTS "x=f32[64,1024]")
zipmap_add_kernel(layers NAME ramp INPUTS "x=f32[4096]" FAST_MATH
  TEXT [[y = x*1.1 + 2; y*y # */ "${text}" @stays@ ??/ $<text> \]])
add_executable(compiled compiled.c)
set_source_files_properties(layers.c compiled.c PROPERTIES LANGUAGE ${LANGUAGE})
target_link_libraries(compiled PRIVATE layers)
