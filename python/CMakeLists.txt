# The extension module, with the static library inside it. pip builds this; see pyproject.toml.

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.SABIModule NumPy)

Python_add_library(zipmap_python MODULE USE_SABI 3.11 WITH_SOABI
  extension/cache.c extension/kernel.c extension/module.c extension/operands.c)
zipmap_configure(zipmap_python)
set_target_properties(zipmap_python PROPERTIES OUTPUT_NAME _core INSTALL_RPATH_USE_LINK_PATH ON)
target_link_libraries(zipmap_python PRIVATE zipmap Python::NumPy)
# The process may hold another zipmap, of another version.
target_link_options(zipmap_python PRIVATE LINKER:--exclude-libs,ALL)

install(TARGETS zipmap_python DESTINATION zipmap COMPONENT python)
