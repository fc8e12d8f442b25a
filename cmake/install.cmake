# What `cmake --install` gives. The installed tree may be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# What a program links beside libzipmap.a, SLEEF apart. GCC's objects run on any compiler's OpenMP
# runtime, so -fopenmp picks the one that the program itself uses; Clang's need libomp.
set(system_libraries -pthread -lm -ldl)
if(OpenMP_omp_LIBRARY)
  cmake_path(GET OpenMP_omp_LIBRARY PARENT_PATH omp_folder)
  list(PREPEND system_libraries -L${omp_folder} -lomp)
else()
  list(PREPEND system_libraries -fopenmp)
endif()

if(BUILD_SHARED_LIBS)
  set(pc_private .private)
else()
  target_link_libraries(zipmap INTERFACE "$<INSTALL_INTERFACE:zipmap::sleef;${system_libraries}>")
endif()

install(TARGETS zipmap EXPORT zipmap INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/zipmap TYPE INCLUDE)

# What compiled loops include. These headers are outside the compatibility promise.
set(internal_folder ${CMAKE_INSTALL_INCLUDEDIR}/zipmap/internal)
install(DIRECTORY simd/bodies simd/isa simd/loops simd/math ${PROJECT_BINARY_DIR}/internal/simd/loops
  DESTINATION ${internal_folder}/simd FILES_MATCHING PATTERN *.h)
install(FILES simd/vector.h DESTINATION ${internal_folder}/simd)

install(TARGETS zipmap_cli)

# The installed files load the libraries that they were built with, where those are not the system's.
# CMake would leave out one that lies in the source or build tree, so SLEEF's folder is named too.
set_target_properties(zipmap zipmap_cli PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
set(pc_sleef_folder "")
list(GET SLEEF_LINK_LIBRARIES 0 sleef_library)
cmake_path(GET sleef_library PARENT_PATH sleef_folder)
if(NOT sleef_folder IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES
    AND NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_SKIP_INSTALL_RPATH AND NOT CMAKE_SKIP_RPATH)
  set_property(TARGET zipmap zipmap_cli APPEND PROPERTY INSTALL_RPATH ${sleef_folder})
  set(pc_sleef_folder "\"-L${sleef_folder}\" \"-Wl,-rpath,${sleef_folder}\"")
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/zipmap)
set(full_package_folder ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/zipmap)
file(RELATIVE_PATH package_to_bin ${full_package_folder} ${CMAKE_INSTALL_FULL_BINDIR})
file(RELATIVE_PATH package_to_include ${full_package_folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
install(FILES cmake/zipmap-kernel.cmake DESTINATION ${package_folder})
install(DIRECTORY cmake/kernel DESTINATION ${package_folder})
configure_file(cmake/zipmap-config.cmake.in zipmap-config.cmake @ONLY)
write_basic_package_version_file(zipmap-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT zipmap NAMESPACE zipmap:: FILE zipmap-targets.cmake DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/zipmap-config.cmake
  ${PROJECT_BINARY_DIR}/zipmap-config-version.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH pc_to_include
  ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set(pc_libraries ${pc_sleef_folder} ${system_libraries})
list(JOIN pc_libraries " " pc_libraries)
if(BUILD_SHARED_LIBS)
  string(PREPEND pc_libraries "\nLibs.private: ")
endif()
get_target_property(backends zipmap ZIPMAP_BACKENDS)
list(JOIN backends " " pc_backends)
foreach(backend ${backends})
  get_target_property(flags zipmap ZIPMAP_FLAGS_${backend})
  list(JOIN flags " " flags)
  string(APPEND pc_backend_flags "${backend}_cflags=${flags}\n")
endforeach()
configure_file(cmake/zipmap.pc.in zipmap.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/zipmap.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
