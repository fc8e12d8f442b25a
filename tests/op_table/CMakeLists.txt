# docs/ops.md is this program's output.
add_executable(op_table main.c)
zipmap_configure_test(op_table)

set(page ${PROJECT_SOURCE_DIR}/docs/ops.md)
add_custom_target(update_op_table COMMAND op_table > ${page})
if(NOT CMAKE_CROSSCOMPILING)
  add_test(NAME op_table_is_current
    COMMAND sh -c "\"$0\" | diff -u \"$1\" -" $<TARGET_FILE:op_table> ${page})
endif()
