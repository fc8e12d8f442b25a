# Draws trials, runs them through the library and judges them by the oracle. Plain C.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(zipmap_trial STATIC ${sources})
zipmap_configure_test(zipmap_trial)
target_link_libraries(zipmap_trial PUBLIC zipmap_oracle)
