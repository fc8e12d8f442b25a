# The conformance checks, for Criterion and for a program of their own that runs under qemu.
file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main.c$")
add_library(zipmap_conformance STATIC ${sources})
zipmap_configure_test(zipmap_conformance)
target_link_libraries(zipmap_conformance PUBLIC zipmap_trial)

add_executable(conformance main.c)
zipmap_configure_test(conformance)
target_link_libraries(conformance PRIVATE zipmap_conformance)
