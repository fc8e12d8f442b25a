# The library inside a demanding host. These suites are a program of their own, since the linker
# wraps its allocator.

if(NOT TARGET zipmap_tests)
  return()
endif()

file(GLOB suites CONFIGURE_DEPENDS *.c)
zipmap_add_suites(zipmap_embed_tests ${suites})

set_property(DIRECTORY PROPERTY CMAKE_CONFIGURE_DEPENDS heap.c)
file(STRINGS heap.c wrapped REGEX "^WRAP")
list(TRANSFORM wrapped REPLACE "^[A-Z_]+\\(([a-z_]+),.*" "LINKER:--wrap=\\1")
target_link_options(zipmap_embed_tests PRIVATE ${wrapped})

# team.c counts parallel regions.
target_link_options(zipmap_embed_tests PRIVATE
  LINKER:--wrap=GOMP_parallel,--wrap=__kmpc_push_num_threads)

set_property(SOURCE locale.c PROPERTY COMPILE_DEFINITIONS
  LOCALE_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
if(EXISTS /usr/share/i18n/locales/de_DE)
  add_custom_command(OUTPUT de_DE/LC_NUMERIC COMMAND localedef -i de_DE -f ISO-8859-1 ./de_DE)
  target_sources(zipmap_embed_tests PRIVATE de_DE/LC_NUMERIC)
endif()

# OpenMP reads these as the program starts.
foreach(setting OMP_THREAD_LIMIT=1 OMP_THREAD_LIMIT=2 OMP_DYNAMIC=true OMP_STACKSIZE=128K)
  add_test(NAME embed/${setting} COMMAND zipmap_embed_tests --filter "host_threads/*")
  set_tests_properties(embed/${setting} PROPERTIES ENVIRONMENT ${setting})
endforeach()
