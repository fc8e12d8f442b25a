# Read after project(). ThreadSanitizer ignores accesses wider than 16 bytes, so the AVX kernels are
# left as they are, and can be those of the `clang` tree.
set(is_wide "$<BOOL:$<FILTER:$<TARGET_PROPERTY:NAME>,INCLUDE,^zipmap-avx>>")
add_compile_options("$<$<NOT:${is_wide}>:-fsanitize=thread;-O1;-gline-tables-only;-UNDEBUG>")
add_link_options(-fsanitize=thread)
