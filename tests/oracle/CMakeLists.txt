# The scalar evaluator that the engine is compared with. It shares no code with the library.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(zipmap_oracle STATIC ${sources})
zipmap_configure_test(zipmap_oracle)
