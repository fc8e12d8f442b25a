#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "io/files.h"

TestSuite(render, .init = enter_scratch_folder);

static const zm_variable variables[] = {{.name = "name", .value = "kernel"},
                                        {.name = "include", .value = "word"},
                                        {.name = "raw", .value = "${name} \" }"}};

static char *result;

static zm_status render_with(zm_template source) {
    free(result);
    result = NULL;
    return zm_render(&result, &source);
}

static zm_status render(const char *text) {
    return render_with(
        (zm_template){.text = text, .variables = variables, .n_variables = COUNT_OF(variables)});
}

#define assert_renders(text, wanted) (assert_ok(render(text)), assert_text(result, wanted))

Test(render, substitutes_once) {
    assert_renders("", "");
    assert_renders("${name}_${ name }(${include})", "kernel_kernel(word)");
    assert_renders("${raw}", "${name} \" }");
    assert_renders("$${name} $name $$ {} $$${name} $", "${name} $name $$ {} $${name} $");
}

Test(render, traits) {
    assert_ok(render_with((zm_template){
        .text = "${dtype} ${type} ${size} ${bits} ${is_float} ${lowest} ${smallest} ${largest} "
                "${op} ${operator} ${arity}",
        .dtype = ZM_F32,
        .op = ZM_OP_LESS_EQUAL}));
    assert_text(result, "f32 float 4 32 1 -FLT_MAX FLT_MIN FLT_MAX less_equal <= 2");
    write_text("e", "${expression}");
    assert_renders("${include e op=negative} ${include e op=add} ${include e op=where} "
                   "${include e op=exp} ${include e op=fma}",
                   "(-a) (a + b) (a ? b : c) exp(a) fma(a, b, c)");
}

Test(render, the_innermost_variable_wins_and_hides_a_trait) {
    write_text("t", "${name}:${type}:${bits}\n");
    write_text("u", "${include t} ${include t dtype=f64 name=\"${name} 2\"} ${include t}");
    assert_renders("${include u dtype=f16 type=half}",
                   "kernel:half:16 kernel 2:double:64 kernel:half:16");
    assert_refused(render("${include t dtype=u8}${type}"), ZM_ERROR_NAME, "'type'");
}

Test(render, values_of_an_include_stay_text) {
    write_text("a b", "[${v}]");
    assert_renders("${include \"a b\" v=${raw}}", "[${name} \" }]");
    assert_renders("${include \"a b\"\n  v=\"\\\"} \\\\ \\n $${name}\"\n}", "[\"} \\ \\n ${name}]");
    assert_renders("${include \"a b\" v=}", "[]");
}

Test(render, includes_start_from_the_including_file) {
    cr_assert(mkdir("sub", 0700) == 0 && mkdir("sub/deep", 0700) == 0);
    write_text("sub/main", "{\n${include deep/one}\n}\n");
    write_text("sub/deep/one", "one\n${include ../two}\n");
    write_text("sub/two", "two\n");
    assert_ok(render_with((zm_template){.path = "sub/main"}));
    assert_text(result, "{\none\ntwo\n}\n");
    assert_ok(render_with((zm_template){.text = "${include two}", .path = "sub/unsaved"}));
    assert_text(result, "two");
    assert_refused(render_with((zm_template){.path = "sub/main", .confine_includes = true}),
                   ZM_ERROR_ARGUMENT, "sub/deep/one:2: ../two: includes are confined");
    assert_refused(render_with((zm_template){.text = "${include /none}", .confine_includes = true}),
                   ZM_ERROR_ARGUMENT, "confined");
}

Test(render, line_ends_and_a_byte_order_mark_change_nothing) {
    write_text("t", "\xEF\xBB\xBF${v}\r\n\r\n");
    assert_renders("\xEF\xBB\xBF<\r\n${include t\r\n\tv=1\r\n}\r>\r\n", "<\n1\n\n>\n");
    assert_refused(render("\r\n\r\n${none}"), ZM_ERROR_NAME, "template:3:");
    write_bytes("wide", "\xFF\xFE$\0{\0", 6);
    assert_refused(render("${include wide}"), ZM_ERROR_FORMAT, "UTF-16");
}

Test(render, errors_have_file_and_line) {
    write_text("a", "\n${include b}");
    write_text("b", "\n\n${none}");
    assert_refused(render("${include a}"), ZM_ERROR_NAME,
                   "b:3: unknown variable 'none'; included from a:2; included from template:1");
    write_text("b", "${include ./a}");
    assert_refused(render("${include a}"), ZM_ERROR_SYNTAX, "b:1: ./a: include cycle");
    assert_refused(render("\n${include c}"), ZM_ERROR_IO, "template:2: c: cannot open");
    assert_refused(render("${type}"), ZM_ERROR_NAME, "needs a dtype");
    assert_refused(render("${operator}"), ZM_ERROR_NAME, "needs an op");
    assert_refused(render("${include a dtype=f33}"), ZM_ERROR_NAME, "f33");
    assert_refused(render("${include a op=plus}"), ZM_ERROR_NAME, "plus");
    assert_refused(render("${include a op=invert dtype=f32}"), ZM_ERROR_DTYPE, "does not take f32");
    assert_refused(render("${include a v=1 v=2}"), ZM_ERROR_NAME, "'v' is given twice");
    static const char *const malformed[] = {
        "${",          "${}",          "${name",         "${name\nx}",     "${1}",
        "${include a", "${include \"", "${include 'a'}", "${include a v}", "${include \"\"}"};
    for (int i = 0; i < COUNT_OF(malformed); i++)
        assert_refused(render(malformed[i]), ZM_ERROR_SYNTAX, "template:1: ");
    cr_assert(!result);
}

Test(render, bad_arguments) {
    assert_refused(zm_render(NULL, &(zm_template){.text = ""}), ZM_ERROR_ARGUMENT, "out is NULL");
    assert_refused(zm_render(&result, NULL), ZM_ERROR_ARGUMENT, "source is NULL");
    assert_refused(render_with((zm_template){0}), ZM_ERROR_ARGUMENT, "neither a text nor a path");
    assert_refused(render_with((zm_template){.text = "", .dtype = 99}), ZM_ERROR_NAME, "invalid");
    zm_template source = {.text = "", .n_variables = 1};
    assert_refused(render_with(source), ZM_ERROR_ARGUMENT, "variables is NULL");
    source.variables = &(zm_variable){.name = "a-b", .value = ""};
    assert_refused(render_with(source), ZM_ERROR_NAME, "'a-b' is not a name");
    source.variables = &(zm_variable){.name = "a"};
    assert_refused(render_with(source), ZM_ERROR_ARGUMENT, "value of 'a' is NULL");
}

/// `count` copies of `piece`, valid until the next call.
static const char *repeated(const char *piece, int count) {
    static char text[ZM_MAX_TEXT_BYTES + 2];
    char *end = text;
    while (count-- > 0)
        end = stpcpy(end, piece);
    return text;
}

Test(render, limits_of_size) {
    assert_ok(render(repeated("x", ZM_MAX_TEXT_BYTES)));
    assert_refused(render(repeated("x", ZM_MAX_TEXT_BYTES + 1)), ZM_ERROR_LIMIT, "1 MiB");

    char *value = strdup(repeated("x", ZM_MAX_RENDER_BYTES / 16));
    zm_template source = {.text = repeated("${v}", 16),
                          .variables = &(zm_variable){.name = "v", .value = value},
                          .n_variables = 1};
    assert_ok(render_with(source));
    cr_assert(strlen(result) == ZM_MAX_RENDER_BYTES);
    source.text = repeated("${v}", 17);
    assert_refused(render_with(source), ZM_ERROR_LIMIT, "made is past the limit of 16 MiB");

    memset(value, ' ', ZM_MAX_RENDER_BYTES / 16);
    FILE *quiet = fopen("quiet", "w");
    cr_assert(fprintf(quiet, "${name%.1000000s}", value) > 0 && fclose(quiet) == 0);
    free(value);
    assert_ok(render(repeated("${include quiet}", 16)));
    assert_refused(render(repeated("${include quiet}", 17)), ZM_ERROR_LIMIT, "read is past");
}

Test(render, limits_of_includes) {
    write_text("0", "end");
    for (int depth = 1; depth <= ZM_MAX_INCLUDE_DEPTH; depth++) {
        char name[16], text[32];
        sprintf(name, "%d", depth);
        sprintf(text, "${include %d}", depth - 1);
        write_text(name, text);
    }
    assert_renders("${include 63}", "end");
    assert_refused(render("${include 64}"), ZM_ERROR_LIMIT, "1:1: includes nest past the limit");
    assert_ok(render(repeated("${include 0}", ZM_MAX_INCLUDES)));
    assert_refused(render(repeated("${include 0}", ZM_MAX_INCLUDES + 1)), ZM_ERROR_LIMIT, "16384");
}

Test(render, a_failure_leaves_the_old_file) {
    assert_ok(zm_render_to_file(&(zm_template){.text = "${type}", .dtype = ZM_I8}, "out"));
    assert_refused(zm_render_to_file(&(zm_template){.text = "${type}"}, "out"), ZM_ERROR_NAME, "");
    assert_text(text_of("out"), "int8_t");
}
