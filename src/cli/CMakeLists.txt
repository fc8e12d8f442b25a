# Only the command uses libzip, and without it lacks just .npz. In a cross build pkg-config may find
# the build machine's, so it must link too.
include(CheckSymbolExists)
pkg_check_modules(ZIPMAP_LIBZIP QUIET IMPORTED_TARGET libzip)
if(ZIPMAP_LIBZIP_FOUND)
  set(CMAKE_REQUIRED_LIBRARIES PkgConfig::ZIPMAP_LIBZIP)
  set(CMAKE_REQUIRED_QUIET ON)
  check_symbol_exists(zip_fdopen zip.h ZIPMAP_READS_NPZ)
endif()

add_library(zipmap_cli_objects OBJECT EXCLUDE_FROM_ALL main.c command.c compile.c eval.c example.c
  explain.c expression.c info.c input.c mapping.c outputs.c progress.c render.c signals.c)
zipmap_configure(zipmap_cli_objects)
# It saves and runs through functions that libzipmap.so does not export.
target_link_libraries(zipmap_cli_objects PUBLIC zipmap_internal Threads::Threads)

add_executable(zipmap_cli)
zipmap_configure(zipmap_cli)
set_target_properties(zipmap_cli PROPERTIES OUTPUT_NAME zipmap)
target_link_libraries(zipmap_cli PRIVATE zipmap_cli_objects)
add_dependencies(zipmap_cli zipmap) # so that building the command is enough to install

if(ZIPMAP_READS_NPZ)
  target_sources(zipmap_cli PRIVATE npz.c)
  target_link_libraries(zipmap_cli PRIVATE PkgConfig::ZIPMAP_LIBZIP)
else()
  target_sources(zipmap_cli PRIVATE npz_absent.c)
  message(STATUS "libzip was not found, so the zipmap command will not read .npz files")
endif()
