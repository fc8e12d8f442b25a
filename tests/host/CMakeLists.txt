# The library in a plugin of a host that links neither it nor OpenMP.

# Each of these asks the compiler to link start-up code that flushes subnormal numbers to zero.
foreach(kind EXE SHARED MODULE)
  string(APPEND CMAKE_${kind}_LINKER_FLAGS " -ffast-math -funsafe-math-optimizations -Ofast")
endforeach()

# libzipmap.so, from the objects of this tree.
get_target_property(kernels zipmap SOURCES)
list(FILTER kernels INCLUDE REGEX TARGET_OBJECTS)
add_library(zipmap_relinked SHARED $<TARGET_OBJECTS:zipmap> ${kernels})
zipmap_configure(zipmap_relinked)
set_target_properties(zipmap_relinked PROPERTIES LINKER_LANGUAGE C)
target_link_libraries(zipmap_relinked PRIVATE ${dependencies})

add_executable(plugin_host host.c)
add_library(plugin_static MODULE plugin.c)
add_library(plugin_shared MODULE plugin.c)
add_library(plugin_regions MODULE regions.c)
foreach(target plugin_host plugin_static plugin_shared plugin_regions)
  zipmap_configure(${target})
  target_include_directories(${target} PRIVATE ..)
endforeach()
target_link_libraries(plugin_host PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
target_link_libraries(plugin_static PRIVATE zipmap_internal)
target_link_libraries(plugin_shared PRIVATE zipmap_relinked)
target_link_libraries(plugin_regions PRIVATE OpenMP::OpenMP_C)
add_dependencies(plugin_host plugin_static plugin_shared plugin_regions)

set_property(DIRECTORY PROPERTY CMAKE_CONFIGURE_DEPENDS host.c)
file(STRINGS host.c scenarios REGEX "^ +{\"[a-z_]+\", ")
list(TRANSFORM scenarios REPLACE ".*\"(.*)\".*" "\\1")
if(NOT scenarios)
  message(FATAL_ERROR "No scenario was found in host.c")
endif()
foreach(scenario ${scenarios})
  foreach(library static shared)
    foreach(threads 16 64)
      add_test(NAME host/${scenario}/${library}/${threads} COMMAND plugin_host ${scenario}
        $<TARGET_FILE:plugin_${library}> $<TARGET_FILE:plugin_regions> ${threads})
    endforeach()
  endforeach()
endforeach()
