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

/// `arguments` are a text of the size `$n`, and its inputs.
static void has_a_loop_up_to(int limit, const char *arguments) {
    for (int n = limit; n <= limit + 1; n++) {
        char command[300];
        snprintf(command, sizeof command, "n=%d; zipmap compile --name k %s | grep LOOPS_OF", n,
                 arguments);
        prints(command,
               n == limit ? "LOOPS_OF(k) = {loop_1_of_k, NULL};\n" : "LOOPS_OF(k) = {NULL};\n");
    }
}

Test(compile_command, a_large_pass_stays_with_stages) {
    has_a_loop_up_to(199, "\"$(yes 'x = x*x - x' | head -$n; echo x)\" x=f32");
    has_a_loop_up_to(32, "\"$(yes 'x = sin(x)' | head -$n; echo x)\" x=f32");
    has_a_loop_up_to(95, "\"$(seq -s + -f 'x[%g]' $n)\" 'x=f32[100,4096]'");
}
