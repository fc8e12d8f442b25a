#include <string.h>

#include "cli/command.h"

static const char help[] =
    "Usage: zipmap info [NAME]...\n"
    "List this CPU's back ends and the traits of every dtype and op, or of those named.\n"
    "\n"
    "Example: zipmap info bf16 less_equal\n";

#define DTYPE_COLUMNS "%-6s%-12s%-17s%-6s%-7s%-*s%-*s%s\n"
#define OP_COLUMNS "%-15s%-7s%-14s"

/// The width of the columns of limits.
static int limit_width(void) {
    size_t longest = 0;
    for (int d = 1; d < ZM_DTYPE_END; d++) {
        const zm_dtype_traits *traits = zm_dtype_info((zm_dtype)d);
        const size_t lowest = strlen(traits->lowest_text), smallest = strlen(traits->smallest_text);
        longest = lowest > longest ? lowest : longest;
        longest = smallest > longest ? smallest : longest;
    }
    return (int)longest + 2;
}

static void print_dtype(zm_dtype dtype, bool heading) {
    const int width = limit_width();
    if (heading)
        (void)printf(DTYPE_COLUMNS, "dtype", "NumPy", "C type", "size", "float", width, "lowest",
                     width, "smallest", "largest");
    const zm_dtype_traits *traits = zm_dtype_info(dtype);
    char size[24];
    (void)snprintf(size, sizeof size, "%zu", traits->size);
    (void)printf(DTYPE_COLUMNS, traits->name, traits->numpy_name, traits->c_type, size,
                 traits->is_float ? "yes" : "no", width, traits->lowest_text, width,
                 traits->smallest_text, traits->largest_text);
}

static void print_op(zm_op op, bool heading) {
    if (heading)
        (void)printf(OP_COLUMNS "dtypes\n", "op", "arity", "C spelling");
    const zm_op_traits *traits = zm_op_info(op);
    const char arity[] = {(char)('0' + traits->arity), '\0'};
    (void)printf(OP_COLUMNS, traits->name, arity, traits->c_spelling);
    const char *gap = "";
    for (int d = 1; d < ZM_DTYPE_END; d++) {
        if (zm_op_accepts(op, (zm_dtype)d)) {
            (void)printf("%s%s", gap, zm_dtype_name((zm_dtype)d));
            gap = " ";
        }
    }
    (void)putchar('\n');
}

static exit_code print_all(void) {
    zm_isa chosen = ZM_ISA_AUTO;
    TRY(check(zm_isa_default(&chosen)));
    (void)printf("zipmap %s\nback end: %s\navailable:", zm_version(), zm_isa_name(chosen));
    for (int isa = ZM_ISA_PORTABLE; isa < ZM_ISA_END; isa++)
        if (zm_isa_available((zm_isa)isa))
            (void)printf(" %s", zm_isa_name((zm_isa)isa));
    (void)puts("\n");
    for (int d = 1; d < ZM_DTYPE_END; d++)
        print_dtype((zm_dtype)d, d == 1);
    (void)putchar('\n');
    for (int op = 1; op < ZM_OP_END; op++)
        print_op((zm_op)op, op == 1);
    (void)fputs("\nreducers:", stdout);
    for (int reducer = 1; reducer < ZM_REDUCE_END; reducer++)
        (void)printf(" %s", zm_reducer_name((zm_reducer)reducer));
    (void)putchar('\n');
    return EXIT_OK;
}

static exit_code run(const arguments *given) {
    if (given->n_operands == 0)
        return print_all();
    bool after_dtype = false, after_op = false;
    for (int i = 0; i < given->n_operands; i++) {
        zm_dtype dtype = ZM_DTYPE_INVALID;
        zm_op op = ZM_OP_INVALID;
        if (zm_dtype_parse(&dtype, given->operands[i]) == ZM_OK)
            print_dtype(dtype, !after_dtype);
        else if (zm_op_parse(&op, given->operands[i]) == ZM_OK)
            print_op(op, !after_op);
        else
            return fail(EXIT_FAILED, "'%s' is neither a dtype nor an op", given->operands[i]);
        after_dtype = dtype != ZM_DTYPE_INVALID;
        after_op = op != ZM_OP_INVALID;
    }
    return EXIT_OK;
}

const command info_command = {"info", help, 0, run};
