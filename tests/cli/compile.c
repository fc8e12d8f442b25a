// zipmap compile. tests/loops runs what it prints, and tests/install builds with it.
#include "cli/shell.h"

TestSuite(compile_command, .init = set_up_shell);

Test(compile_command, writes_the_source_and_the_header) {
    prints("zipmap compile --name k 'a*x' a=2 'x=f32[64]' -o k.c -o k.h", "");
    mentions("cat k.h", "zm_status k(zm_kernel **out, const zm_options *options);");
    mentions("cat k.c", "{.name = \"a\", .dtype = ZM_I64, .flags = ZM_PARAM_WEAK}");
    prints("zipmap compile --name k 'a*x' 'a=i64[]:weak' 'x=f32[64]' | cmp - k.c", "");
}

Test(compile_command, layouts_reach_the_loops) {
    mentions("zipmap compile --name k 'x + 1' 'x=f32[4096]:step=3'",
             "load_lanes(ports[0], every(3),");
    mentions("zipmap explain 'x + y' 'x=f32[512,512]:order=10' 'y=f32[512,512]'", "x is packed");
    fails("zipmap compile --name k x 'x=f32[2,3]:order=00'", 2, "each of the 2 axes once");
    fails("zipmap compile --name k x 'x=f32[2,3]:step=0'", 2, "other than 0");
    fails("zipmap compile --name k x 'x=f32[2,3]:pad=1'", 2, "not ':pad=1'");
}

Test(compile_command, text_stays_text) {
    mentions("printf 'x # \"*/ ?\?/ \\303\\251 \\\\\\r\\n' | zipmap compile --name k -f - x=f32",
             "\"x # \\\"*/ \\?\\?/ \\303\\251 \\\\\\015\\n\";");
}

Test(compile_command, refuses_what_cannot_name_a_function) {
    fails("zipmap compile x x=f32", 2, "expected --name");
    fails("zipmap compile --name 'k()' x x=f32", 2, "cannot name a kernel");
    fails("zipmap compile --name class x x=f32", 2, "reserved by C or C++");
    fails("zipmap compile --name zm_run x x=f32", 2, "reserved by zipmap");
}

Test(compile_command, a_fault_has_its_place_and_changes_no_file) {
    prints("printf 'y = x\\ny + z' >k.zm; echo old >k.c", "");
    fails("zipmap compile --name k -f k.zm x=f32 -o k.c -o k.h", 1, "k.zm: line 2, column 5: ");
    fails("zipmap compile --name k x+y 'x=f32[2]' 'y=f32[3]' -o k.h -o k.c", 1, "broadcast");
    prints("cat k.c; test ! -e k.h", "old\n");
}

Test(compile_command, a_large_pass_stays_with_stages) {
    const char *format = "(yes 'x = x*x - x' | head -%d; echo x) | "
                         "zipmap compile --name k -f - x=f32 | grep 'LOOPS_OF'";
    char line[200];
    snprintf(line, sizeof line, format, 199);
    prints(line, "LOOPS_OF(k) = {loop_1_of_k, NULL};\n");
    snprintf(line, sizeof line, format, 200);
    prints(line, "LOOPS_OF(k) = {NULL};\n");
}
