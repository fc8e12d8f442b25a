// Prints docs/ops.md from the X-macro tables and the library's own type rules.
#include <stdio.h>
#include <string.h>
#include <zipmap/zipmap.h>

static const char introduction[] =
    "# Operations\n\n"
    "Each element-wise operation is a builder function (`zm_add`), a value of `zm_op`\n"
    "(`ZM_OP_ADD`) and a function or operator in [text](language.md). The table gives the\n"
    "dtypes that it takes when all its operands have the same one, and the dtype of the\n"
    "result; [types.md](types.md) covers mixed operands and literals. *Narrow* integers have\n"
    "8 or 16 bits, *wide* ones 32 or 64; the floats are `f16`, `bf16`, `f32` and `f64`.\n\n"
    "The C spelling is what `zm_op_info` returns and [templates](templates.md) substitute. In\n"
    "the last column, *math* marks a function with an error bound in\n"
    "[accuracy.md](accuracy.md); every other result is the same on all back ends. *Per lane*\n"
    "marks an operation for which some dtypes have no vector instruction, so that it loops\n"
    "over the lanes.\n\n"
    "| name | operands | C spelling | takes | result | notes |\n"
    "|---|---|---|---|---|---|\n";

static const char reducer_introduction[] = "\n## Reducers\n\n"
                                           "| name | takes | result |\n"
                                           "|---|---|---|\n";

static const char ending[] = "\nThis page is generated from `ops.def` and `reducers.def`:\n"
                             "`cmake --build build --target update_op_table` writes it again.\n";

static const struct {
    const char *form;
    bool is_math;
} rows[ZM_OP_END] = {
#define ZM_OP(ID, name, arity, spelling, rule, bodies, form) [ZM_OP_##ID] = {#form, false},
#define ZM_MATH_OP(ID, name, arity, spelling, rule, bodies, form) [ZM_OP_##ID] = {#form, true},
#include <zipmap/ops.def>
};

/// A bit for each dtype.
typedef unsigned dtype_set;

static dtype_set dtypes_of_kind(zm_kind kind) {
    dtype_set set = 0;
    for (int dtype = 1; dtype < ZM_DTYPE_END; dtype++)
        set |= (dtype_set)(zm_dtype_info((zm_dtype)dtype)->kind == kind) << dtype;
    return set;
}

static dtype_set narrow_dtypes(void) {
    dtype_set set = 0;
    for (int dtype = 1; dtype < ZM_DTYPE_END; dtype++)
        set |= (dtype_set)(zm_dtype_size((zm_dtype)dtype) <= 2) << dtype;
    return set;
}

static void print_set(dtype_set set) {
    const dtype_set signs = dtypes_of_kind(ZM_KIND_SIGNED),
                    unsigns = dtypes_of_kind(ZM_KIND_UNSIGNED);
    const struct {
        const char *name;
        dtype_set members;
    } groups[] = {{"all", (1U << ZM_DTYPE_END) - 2},
                  {"real", (1U << ZM_DTYPE_END) - 2 - dtypes_of_kind(ZM_KIND_COMPLEX)},
                  {"`bool`", dtypes_of_kind(ZM_KIND_BOOL)},
                  {"integers", signs | unsigns},
                  {"narrow integers", (signs | unsigns) & narrow_dtypes()},
                  {"wide integers", (signs | unsigns) & ~narrow_dtypes()},
                  {"signed integers", signs},
                  {"unsigned integers", unsigns},
                  {"floats", dtypes_of_kind(ZM_KIND_FLOAT)},
                  {"complex", dtypes_of_kind(ZM_KIND_COMPLEX)}};
    for (size_t i = 0; i < sizeof groups / sizeof *groups; i++) {
        if ((set & groups[i].members) != groups[i].members)
            continue;
        set &= ~groups[i].members;
        printf("%s%s", groups[i].name, set ? ", " : "");
    }
    for (int dtype = 1; dtype < ZM_DTYPE_END; dtype++)
        if (set >> dtype & 1)
            printf("`%s`%s", zm_dtype_name((zm_dtype)dtype), set >> dtype > 1 ? ", " : "");
}

/// What an op, or else a reducer, makes of a dtype; ZM_DTYPE_INVALID if it refuses it.
static zm_dtype result_of(zm_op op, zm_reducer reducer, zm_dtype dtype) {
    zm_graph *graph = NULL;
    if (zm_graph_create(&graph) != ZM_OK)
        return ZM_DTYPE_INVALID;
    const zm_value x = zm_input(graph, "x", dtype);
    const zm_dtype result =
        zm_value_dtype(graph, op ? zm_map(graph, op, (zm_value[]){x, x, x}, zm_op_info(op)->arity)
                                 : zm_reduce(graph, reducer, x, zm_all_axes()));
    zm_graph_free(graph);
    return result;
}

/// Prints the columns "takes" and "result".
static void print_types(zm_op op, zm_reducer reducer) {
    dtype_set taken = 0, kept = 0, giving[ZM_DTYPE_END] = {0};
    for (zm_dtype dtype = 1; dtype < (zm_dtype)ZM_DTYPE_END; dtype++) {
        const zm_dtype result = result_of(op, reducer, dtype);
        taken |= (dtype_set)(result != ZM_DTYPE_INVALID) << dtype;
        kept |= (dtype_set)(result == dtype) << dtype;
        giving[result] |= 1U << dtype;
    }
    print_set(taken);
    const char *separator = " | ";
    dtype_set left = taken;
    for (int result = 1; result < ZM_DTYPE_END; result++) {
        if ((giving[result] & ~kept) == 0)
            continue;
        // A dtype that stays as it is goes under "the same", unless its whole kind gives it.
        const dtype_set kind = dtypes_of_kind(zm_dtype_info((zm_dtype)result)->kind);
        const dtype_set sources = giving[result] & ~((giving[result] & kind) == kind ? 0 : kept);
        printf("%s`%s`%s", separator, zm_dtype_name((zm_dtype)result),
               sources == taken ? "" : " from ");
        print_set(sources == taken ? 0 : sources);
        left &= ~sources;
        separator = "; ";
    }
    if (left)
        printf("%s%sthe same", separator, left == taken ? "" : "else ");
}

static void print_op(zm_op op) {
    const zm_op_traits *traits = zm_op_info(op);
    printf("| `%s` | %d | `", traits->name, traits->arity);
    for (const char *c = traits->c_spelling; *c; c++)
        printf(*c == '|' ? "\\%c" : "%c", *c);
    printf("` | ");
    print_types(op, ZM_REDUCE_NONE);
    const bool per_lane = strcmp(rows[op].form, "PER_LANE") == 0;
    printf(" |%s%s |\n", rows[op].is_math ? " math" : "", per_lane ? " per lane" : "");
}

int main(void) {
    fputs(introduction, stdout);
    for (int op = 1; op < ZM_OP_END; op++)
        print_op((zm_op)op);
    fputs(reducer_introduction, stdout);
    for (int reducer = 1; reducer < ZM_REDUCE_END; reducer++) {
        printf("| `%s` | ", zm_reducer_name((zm_reducer)reducer));
        print_types(ZM_OP_INVALID, (zm_reducer)reducer);
        puts(" |");
    }
    fputs(ending, stdout);
    return fflush(stdout) != 0;
}
