# The suite of embed/threads.c without Criterion, for `.ci/run tsan`.
add_executable(zipmap_races EXCLUDE_FROM_ALL
  main.c ../embed/threads.c ../embed/jobs.c ../support/support.c)
zipmap_configure_test(zipmap_races)
target_include_directories(zipmap_races PRIVATE .)
target_compile_definitions(zipmap_races PRIVATE ${folder_definitions})
