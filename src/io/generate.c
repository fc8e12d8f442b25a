#include "io/generate.h"

#include <inttypes.h>
#include <string.h>

#include "core/c_locale.h"
#include "core/error.h"
#include "core/op.h"
#include "io/generate_loop.h"
#include "run/plan.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

enum { LONGEST_NAME = 200 };

static bool is_keyword(const char *name) {
    static const char words[] =
        " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char16_t"
        " char32_t char8_t class co_await co_return co_yield compl concept const const_cast"
        " consteval constexpr constinit continue decltype default delete do double dynamic_cast "
        "else"
        " enum explicit export extern false float for friend goto if inline int long main mutable"
        " namespace new noexcept not not_eq nullptr operator or or_eq private protected public"
        " register reinterpret_cast requires restrict return short signed sizeof static"
        " static_assert static_cast struct switch template this thread_local throw true try typedef"
        " typeid typename typeof union unsigned using virtual void volatile wchar_t while xor"
        " xor_eq ";
    char word[LONGEST_NAME + 3];
    snprintf(word, sizeof word, " %s ", name);
    return strstr(words, word) != NULL;
}

zm_status zm_check_kernel_name(const char *name) {
    ZM_REQUIRE(name);
    if (!strspn(name, LETTERS) || name[strspn(name, LETTERS "0123456789_")] ||
        strlen(name) > LONGEST_NAME)
        return zm_fail(ZM_ERROR_NAME,
                       "'%.64s' cannot name a kernel: use a letter, then up to %d letters, digits "
                       "and underscores",
                       name, LONGEST_NAME - 1);
    if (is_keyword(name) || strncmp(name, "zm_", 3) == 0 || strncmp(name, "ZM_", 3) == 0)
        return zm_fail(ZM_ERROR_NAME, "'%s' cannot name a kernel: it is reserved by %s", name,
                       is_keyword(name) ? "C or C++" : "zipmap");
    return ZM_OK;
}

/// Prints a string literal, with a line of C for each line of `text`.
static void print_literal(FILE *out, const char *text) {
    fputc('"', out);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at == '\n')
            fputs(at[1] ? "\\n\"\n        \"" : "\\n", out);
        else if (*at == '"' || *at == '\\' || *at == '?') // two of the last may start a trigraph
            fprintf(out, "\\%c", *at);
        else if (*at < ' ' || *at > '~')
            fprintf(out, "\\%03o", *at);
        else
            fputc(*at, out);
    }
    fputc('"', out);
}

static const char *constant_of(zm_dtype dtype) {
    static const char *const names[] = {
#define ZM_DTYPE(ID, ...) [ZM_##ID] = "ZM_" #ID,
#include <zipmap/dtypes.def>
    };
    return names[dtype];
}

typedef struct loop_list {
    int count;
    const zm_loop *loops[ZM_MAX_LOOPS];
} loop_list;

static loop_list distinct_loops(const zm_schedule *schedule) {
    loop_list list = {0};
    for (int p = 0; p < schedule->n_passes && list.count < ZM_MAX_LOOPS; p++) {
        const zm_loop *loop = &schedule->passes[p].loop;
        bool is_new = loop->verdict == ZM_LOOP_OTHER_PATTERN;
        for (int k = 0; k < list.count && is_new; k++)
            is_new = !zm_keys_match(&list.loops[k]->key, &loop->key);
        if (is_new)
            list.loops[list.count++] = loop;
    }
    return list;
}

static void print_loops(FILE *out, const zm_recipe *recipe, const loop_list *list) {
    bool is_wide = false, has_math = false;
    for (int k = 0; k < list->count; k++) {
        const zm_loop_key *key = &list->loops[k]->key;
        for (const zm_loop_term *term = key->terms; term < key->terms + key->n_terms; term++) {
            is_wide |= zm_dtype_size((zm_dtype)term->dtype) == sizeof(uint64_t);
            has_math |= term->kind == ZM_LISTED_OP && term->detail < ZM_OP_END &&
                        zm_op_is_math((zm_op)term->detail);
        }
    }
    fprintf(out, "%s%s#include <simd/loops/loop.h>\n", is_wide ? "#define ZM_WIDE_LANES\n" : "",
            has_math ? "#define ZM_MATH_BODIES\n" : "");
    for (int k = 0; k < list->count; k++) {
        char name[LONGEST_NAME + 16];
        snprintf(name, sizeof name, "%d_of_%s", k + 1, recipe->name);
        zm_generate_loop(out, list->loops[k], name, recipe->fast_math);
    }
    fprintf(out, "\nLOOPS_OF(%s) = {", recipe->name);
    for (int k = 0; k < list->count; k++)
        fprintf(out, "loop_%d_of_%s, ", k + 1, recipe->name);
    fputs("NULL};\n", out);
}

static void print_keys(FILE *out, const loop_list *list) {
    fputs(
        "    // What each loop computes. A plan runs it only on a pass with the very same terms.\n",
        out);
    for (int k = 0; k < list->count; k++) {
        const zm_loop_key *key = &list->loops[k]->key;
        fprintf(out, "    static const zm_loop_term terms_%d[] = {\n", k + 1);
        for (const zm_loop_term *t = key->terms; t < key->terms + key->n_terms; t++)
            fprintf(out, "        {%d, %s, %s, %d, {%d, %d, %d, %d}, 0x%" PRIx64 "},\n", t->kind,
                    constant_of((zm_dtype)t->dtype), constant_of((zm_dtype)t->lanes), t->port,
                    t->inputs[0], t->inputs[1], t->inputs[2], t->inputs[3], t->detail);
        fputs("    };\n", out);
    }
    fputs("    static const zm_loop_key keys[] = {", out);
    for (int k = 0; k < list->count; k++)
        fprintf(out, "{%d, terms_%d}, ", list->loops[k]->key.n_terms, k + 1);
    fputs("{0, NULL}};\n", out);
}

static void print_prototypes(FILE *out, const char *name) {
    fprintf(out,
            "/// Makes the kernel, which the caller frees. `options` may be NULL.\n"
            "zm_status %s(zm_kernel **out, const zm_options *options);\n\n"
            "/// Its loops, for zm_options: another kernel that computes the same can use them.\n"
            "const zm_loops *%s_loops(void);\n",
            name, name);
}

static void print_constructor(FILE *out, const zm_recipe *recipe) {
    fprintf(out,
            "\nzm_status %s(zm_kernel **out, const zm_options *options) {\n"
            "    static const char text[] =\n        ",
            recipe->name);
    print_literal(out, recipe->text);
    fputs(";\n    static const zm_param params[] = {\n", out);
    for (const zm_param *p = recipe->params; p < recipe->params + recipe->n_inputs; p++) {
        fputs("        {.name = ", out);
        print_literal(out, p->name);
        fprintf(out, ", .dtype = %s%s},\n", constant_of(p->dtype),
                p->flags & ZM_PARAM_WEAK ? ", .flags = ZM_PARAM_WEAK" : "");
    }
    fprintf(out,
            "        {.name = NULL},\n"
            "    };\n"
            "    zm_options chosen = options ? *options : (zm_options){0};\n"
            "%s"
            "    chosen.loops = %s_loops();\n"
            "    return zm_compile_text(out, text, params, %d, &chosen);\n"
            "}\n",
            recipe->fast_math ? "    chosen.fast_math = true;\n" : "", recipe->name,
            recipe->n_inputs);
}

static void print_source(FILE *out, const zm_recipe *recipe, const loop_list *list) {
    const char *name = recipe->name;
    fprintf(
        out,
        "// The kernel %s, printed by zipmap %s. Compile this file once as it is, and once with\n"
        "// the flags of each back end.\n"
        "#ifdef ZM_BACKEND\n\n",
        name, zm_version());
    print_loops(out, recipe, list);
    fprintf(out,
            "\n#else\n\n"
            "#include <simd/loops/abi.h>\n\n"
            "#if ZM_VERSION_MAJOR != %d || ZM_VERSION_MINOR != %d || ZM_VERSION_PATCH != %d\n"
            "#error \"The zipmap command that printed this file is %s, but the headers are not.\"\n"
            "#endif\n\n",
            ZM_VERSION_MAJOR, ZM_VERSION_MINOR, ZM_VERSION_PATCH, zm_version());
    print_prototypes(out, name);
    fprintf(out,
            "\nZM_EACH_BACKEND(ZM_DECLARE_LOOP_TABLE, %s)\n\n"
            "const zm_loops *%s_loops(void) {\n",
            name, name);
    print_keys(out, list);
    fprintf(out,
            "    static const zm_loops loops = {\"%s\", %s, %d, keys,\n"
            "                                   {ZM_EACH_BACKEND(ZM_LIST_LOOP_TABLE, %s)}};\n"
            "    return &loops;\n"
            "}\n",
            zm_version(), recipe->fast_math ? "true" : "false", list->count, name);
    if (!recipe->loops_only)
        print_constructor(out, recipe);
    fputs("\n#endif\n", out);
}

// A plan for a kernel with an empty set of loops has the key of each that it would have used.
zm_status zm_generate_source(FILE *stream, const zm_recipe *recipe) {
    ZM_TRY(zm_check_kernel_name(recipe->name));
    const zm_loops none = {.version = zm_version(), .fast_math = recipe->fast_math};
    const zm_options options = {
        .threads = 1, .fast_math = recipe->fast_math, .isa = ZM_ISA_PORTABLE, .loops = &none};
    zm_kernel *kernel = NULL;
    zm_plan *plan = NULL;
    ZM_TRY(zm_compile_text(&kernel, recipe->text, recipe->params, recipe->n_inputs, &options));
    const zm_status status = zm_make_plan(&plan, kernel, recipe->inputs, recipe->n_inputs,
                                          recipe->outputs, kernel->n_outputs, 0);
    if (status == ZM_OK) {
        const loop_list list = distinct_loops(&plan->execution.schedule);
        locale_t caller = zm_c_locale_enter();
        print_source(stream, recipe, &list);
        zm_c_locale_leave(caller);
    }
    zm_plan_free(plan);
    zm_kernel_free(kernel);
    return status;
}

zm_status zm_generate_header(FILE *stream, const zm_recipe *recipe) {
    ZM_TRY(zm_check_kernel_name(recipe->name));
    fprintf(stream, "// The kernel %s, printed by zipmap %s. Its inputs, in order:\n", recipe->name,
            zm_version());
    for (const zm_param *p = recipe->params; p < recipe->params + recipe->n_inputs; p++) {
        fprintf(stream, "//   %s ", zm_dtype_name(p->dtype));
        print_literal(stream, p->name);
        fputc('\n', stream);
    }
    fprintf(stream,
            "#ifndef ZM_KERNEL_%s_H\n#define ZM_KERNEL_%s_H\n\n"
            "#include <zipmap/zipmap.h>\n\n"
            "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n",
            recipe->name, recipe->name);
    print_prototypes(stream, recipe->name);
    fputs("\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n", stream);
    return ZM_OK;
}
