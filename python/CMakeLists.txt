# The extension module, with the static library inside it. pip builds this; see pyproject.toml.

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.SABIModule NumPy)

Python_add_library(zipmap_python MODULE USE_SABI 3.11 WITH_SOABI
  extension/cache.c extension/kernel.c extension/module.c extension/native.c extension/operands.c
  extension/text.c)
zipmap_configure(zipmap_python)
set_target_properties(zipmap_python PROPERTIES OUTPUT_NAME _core INSTALL_RPATH_USE_LINK_PATH ON)
target_link_libraries(zipmap_python PRIVATE zipmap_internal Python::NumPy)
# The process may hold another zipmap, of another version.
target_link_options(zipmap_python PRIVATE LINKER:--exclude-libs,ALL)

install(TARGETS zipmap_python DESTINATION zipmap COMPONENT python)

# What `native=True` builds loops with: the headers, and each back end's arguments, one to a line.
install(DIRECTORY ../include/zipmap ../simd ${PROJECT_BINARY_DIR}/internal/simd
  DESTINATION zipmap/native COMPONENT python
  FILES_MATCHING PATTERN *.h PATTERN *.def PATTERN cpp EXCLUDE PATTERN kernels EXCLUDE)
list(TRANSFORM SLEEF_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE sleef_folders)
get_target_property(backends zipmap ZIPMAP_BACKENDS)
foreach(backend ${backends})
  get_target_property(arguments zipmap ZIPMAP_FLAGS_${backend})
  list(APPEND arguments ${sleef_folders} ${SLEEF_LINK_LIBRARIES} -lm)
  list(JOIN arguments "\n" lines)
  file(CONFIGURE OUTPUT ${backend}.txt CONTENT "@lines@\n" @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${backend}.txt DESTINATION zipmap/native COMPONENT python)
endforeach()
