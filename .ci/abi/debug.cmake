# Read after project(). abidw needs debug information for the library's own sources, but none for
# the kernels, which export nothing and so can be those of the other trees.
cmake_language(DEFER CALL target_compile_options zipmap PRIVATE -g -O0)
