add_executable(zipmap_cli main.c command.c expression.c eval.c explain.c info.c render.c)
zipmap_configure(zipmap_cli)
set_target_properties(zipmap_cli PROPERTIES OUTPUT_NAME zipmap)
target_link_libraries(zipmap_cli PRIVATE zipmap)
