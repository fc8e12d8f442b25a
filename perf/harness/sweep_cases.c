#include <stdarg.h>
#include <string.h>

#include "inputs.h"
#include "invocation.h"
#include "sweep.h"

enum { RANDOM_CASES = 48, RANDOM_VALUES = 12 };

#define PICK(array, state) (array)[random_next(state) % (uint64_t)COUNT(array)]

static sweep_case cases[MAX_CASES];
static int n_cases;

typedef struct pair {
    const char *name, *text;
} pair;

/// Appends to an array of char.
#define APPEND(array, ...) append(array, sizeof(array), __VA_ARGS__)

__attribute__((format(printf, 3, 4))) static void append(char *text, size_t size,
                                                         const char *format, ...) {
    size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text + used, size - used, format, arguments);
    va_end(arguments);
    if (length < 0 || (size_t)length >= size - used)
        quit("a sweep case is too long: %s", text);
}

/// Starts a case named GROUP/SUBJECT/VARIANT.
static sweep_case *add(const char *group, const char *subject, const char *variant,
                       const char *expression) {
    if (n_cases == MAX_CASES)
        quit("more than %d sweep cases", MAX_CASES);
    sweep_case *next = &cases[n_cases++];
    *next = (sweep_case){0};
    APPEND(next->name, "%s/%s/%s", group, subject, variant);
    APPEND(next->expression, "%s", expression);
    return next;
}

static void add_dtypes(void) {
    static const pair expressions[] = {
        {"maximum", "maximum(a, b)"}, {"compare", "a < b"}, {"to_f32", "f32(a)"}, {"sum", "sum(a)"},
        {"argmax", "argmax(a)"},
    };
    for (int dtype = 1; dtype < ZM_DTYPE_END; dtype++) {
        if (!zm_op_accepts(ZM_OP_LESS, (zm_dtype)dtype))
            continue;
        const char *name = zm_dtype_name((zm_dtype)dtype);
        for (int i = 0; i < COUNT(expressions); i++) {
            const char *text = expressions[i].text;
            APPEND(add("dtype", expressions[i].name, name, text)->inputs, "%s=%s[n]",
                   strchr(text, 'b') ? "a,b" : "a", name);
        }
        sweep_case *cast = add("dtype", "from_f32", name, name);
        APPEND(cast->expression, "(a)");
        APPEND(cast->inputs, "a=f32[n]");
    }
}

/// The layouts of a and b. The output is row-major.
static const struct {
    const char *name, *a, *b;
} layouts[] = {
    {"stepped", "[n]:step=2", "[n]"},
    {"stepped_3", "[n]:step=3", "[n]:step=3"},
    {"reversed", "[n]:step=-1", "[n]"},
    {"reversed_rows", "[n/100,100]:step=-1", "[n/100,100]"},
    {"misaligned", "[n]:offset=1", "[n]:offset=3"},
    {"transposed", "[q,q]:order=10", "[q,q]"},
    {"all_transposed", "[r,1024]:order=10", "[r,1024]:order=10"},
    {"permuted", "[n/4096,64,64]:order=201", "[n/4096,64,64]:order=102"},
    {"hwc_to_chw", "[3,r/3,1024]:order=120", "[3,1,1]"},
    {"chw_to_hwc", "[r/3,1024,3]:order=201", "[3]"},
    {"rows_of_3", "[n/3,3]:pad=1", "[n/3,3]"},
    {"rows_of_10", "[n/10,10]:pad=2", "[n/10,10]"},
    {"rows_of_33", "[n/33,33]:pad=1", "[n/33,33]"},
    {"rows_of_1001", "[n/1001,1001]:pad=6", "[n/1001,1001]"},
    {"by_scalar", "[n]", "[]"},
    {"by_row", "[n/1000,1000]", "[1000]"},
    {"by_short_row", "[n/5,5]", "[5]"},
    {"by_column", "[n/1000,1000]", "[n/1000,1]"},
    {"by_column_of_3", "[n/3,3]", "[n/3,1]"},
    {"by_column_of_20", "[n/20,20]", "[n/20,1]"},
    {"by_channel", "[n/3136,64,7,7]", "[64,1,1]"},
    {"outer", "[q,1]", "[q]"},
};

static void add_layouts(void) {
    static const char *const dtypes[] = {"u8", "bf16", "f32", "f64"};
    for (int i = 0; i < COUNT(layouts); i++)
        for (int d = 0; d < COUNT(dtypes); d++)
            APPEND(add("layout", layouts[i].name, dtypes[d], "a + b")->inputs, "a=%s%s b=%s%s",
                   dtypes[d], layouts[i].a, dtypes[d], layouts[i].b);
}

/// Writes `pattern` with `axis` for each '@'.
static void put_axis(char *text, const char *pattern, char axis) {
    do
        *text++ = (char)(*pattern == '@' ? axis : *pattern);
    while (*pattern++);
}

static void add_reductions(void) {
    static const pair reductions[] = {
        {"sum", "sum(x, axis=@)"},
        {"max", "max(x, axis=@)"},
        {"argmax", "argmax(x, axis=@)"},
        {"softmax", "e = exp(x - max(x, axis=@)); e / sum(e, axis=@)"},
    };
    static const struct {
        const char *name, *layout;
        char axis;
    } shapes[] = {
        {"one_long_row", "[1,n]", '1'},
        {"few_long_rows", "[3,n/3]", '1'},
        {"rows_of_3", "[n/3,3]", '1'},
        {"rows_of_10", "[n/10,10]", '1'},
        {"rows_of_64", "[n/64,64]", '1'},
        {"rows_of_100", "[n/100,100]", '1'},
        {"rows_of_1000", "[n/1000,1000]", '1'},
        {"outer_axis", "[n/1000,1000]", '0'},
        {"outer_axis_of_3", "[3,n/3]", '0'},
        {"three_columns", "[n/3,3]", '0'},
        {"middle_axis", "[n/6400,100,64]", '1'},
        {"column_major", "[q,q]:order=10", '1'},
        {"column_major_outer", "[q,q]:order=10", '0'},
        {"stepped", "[n/1000,1000]:step=2", '1'},
    };
    for (int r = 0; r < COUNT(reductions); r++)
        for (int s = 0; s < COUNT(shapes); s++) {
            sweep_case *next = add("reduce", reductions[r].name, shapes[s].name, "");
            put_axis(next->expression, reductions[r].text, shapes[s].axis);
            put_axis(next->twin, reductions[r].text, '1');
            APPEND(next->inputs, "x=f32%s", shapes[s].layout);
        }
}

/// Writes `pattern` with the latest value for '$', and any input or earlier value for each '?'.
static void append_operation(sweep_case *next, const char *pattern, int index, uint64_t *state) {
    for (; *pattern; pattern++) {
        int value = *pattern == '$' ? index - 1 : (int)(random_next(state) % (uint64_t)index);
        if (*pattern != '$' && *pattern != '?')
            APPEND(next->expression, "%c", *pattern);
        else
            APPEND(next->expression, "%c", 'a' + value);
    }
}

static void add_random(int number, uint64_t *state) {
    static const char *const on_floats[] = {
        "$ + ?",         "? - $",          "$*?",
        "0.5*$ + 1",     "fma($, ?, ?)",   "$/(?*? + 1)",
        "maximum($, ?)", "clip($, -1, 1)", "where($ > ?, ?, -?)",
        "abs($)",        "sqrt(abs($))",   "floor($)",
        "exp(-abs($))",  "tanh($)",        "log(1 + $*$)",
    };
    static const char *const on_integers[] = {
        "$ + ?",   "? - $",         "$*?",
        "$ ^ ?",   "($ & 15) | ?",  "$ >> 2",
        "$*3 + 1", "minimum($, ?)", "where($ < ?, ?, ~?)",
        "$ // 7",
    };
    static const zm_dtype dtypes[] = {ZM_F32,  ZM_F32, ZM_F32, ZM_F64, ZM_F16,
                                      ZM_BF16, ZM_U8,  ZM_I16, ZM_I32, ZM_I64};
    const zm_dtype_traits *dtype = zm_dtype_info(PICK(dtypes, state));
    int layout = (int)(random_next(state) % (uint64_t)COUNT(layouts));
    char label[16] = "";
    APPEND(label, "%d", number);
    sweep_case *next = add("random", label, dtype->name, "c = a*b; ");
    APPEND(next->name, "/%s", layouts[layout].name);
    APPEND(next->inputs, "a=%s%s b=%s%s", dtype->name, layouts[layout].a, dtype->name,
           layouts[layout].b);
    int last = 3 + (int)(random_next(state) % (RANDOM_VALUES - 3));
    for (int index = 3; index <= last; index++) {
        if (index < last)
            APPEND(next->expression, "%c = ", 'a' + index);
        append_operation(next, dtype->is_float ? PICK(on_floats, state) : PICK(on_integers, state),
                         index, state);
        APPEND(next->expression, "%s", index < last ? "; " : "");
    }
    APPEND(next->twin, "%s", next->expression);
}

const sweep_case *sweep_cases(uint64_t seed, int *count) {
    n_cases = 0;
    add_dtypes();
    add_layouts();
    add_reductions();
    for (int number = 0; number < RANDOM_CASES; number++)
        add_random(number, &seed);
    *count = 0;
    for (int i = 0; i < n_cases; i++)
        if (selected(cases[i].name))
            cases[(*count)++] = cases[i];
    return cases;
}
