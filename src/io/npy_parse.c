// The dictionary of a header: {'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "io/npy_header.h"

enum { N_KEYS = 3 };

typedef struct parser {
    const char *at;
    bool seen[N_KEYS];
    zm_dtype dtype;
    bool swapped, fortran_order;
    int rank;
    int64_t shape[ZM_MAX_RANK];
} parser;

/// Long enough for any key or dtype that can be loaded, and for a message about the rest.
typedef struct string {
    char text[32];
} string;

static void skip_spaces(parser *p) { p->at += strspn(p->at, " \t\r\n"); }

static bool take(parser *p, const char *token) {
    skip_spaces(p);
    const size_t length = strlen(token);
    const bool found = strncmp(p->at, token, length) == 0;
    p->at += found ? length : 0;
    return found;
}

static string printable(const char *text, size_t length) {
    string out = {""};
    for (size_t i = 0; i < length && i < sizeof out.text - 1 && text[i] && text[i] != '\n'; i++)
        out.text[i] = (char)(text[i] >= ' ' && text[i] <= '~' ? text[i] : '?');
    return out;
}

static zm_status expected(const parser *p, const char *what) {
    if (!*p->at)
        return zm_fail(ZM_ERROR_FORMAT, "malformed header: expected %s at its end", what);
    return zm_fail(ZM_ERROR_FORMAT, "malformed header: expected %s at \"%s\"", what,
                   printable(p->at, 16).text);
}

static zm_status parse_string(parser *p, string *out) {
    (void)take(p, "u"); // Python 2's u'shape'
    const char quote = *p->at;
    const char *end = quote == '\'' || quote == '"' ? strchr(p->at + 1, quote) : NULL;
    if (!end)
        return expected(p, "a string");
    *out = printable(p->at + 1, (size_t)(end - p->at - 1));
    p->at = end + 1;
    return ZM_OK;
}

static const char *describe_foreign(char letter) {
    switch (letter) {
    case 'O': return "pickled Python objects";
    case 'G':
    case 'c': return "complex numbers of another width";
    case 'S':
    case 'U': return "strings";
    case 'M':
    case 'm': return "dates or durations";
    case 'V': return "opaque records";
    case 'g':
    case 'f': return "floats of another width";
    default: return "unknown elements";
    }
}

/// NumPy's codes and names for the types of C. Their sizes are this machine's, as in NumPy.
static const struct {
    const char *code, *names[2];
    char letter;
    size_t size;
} c_types[] = {
    {"?", {"bool_", "bool8"}, 'b', 1},
    {"b", {"byte"}, 'i', 1},
    {"B", {"ubyte"}, 'u', 1},
    {"h", {"short"}, 'i', sizeof(short)},
    {"H", {"ushort"}, 'u', sizeof(short)},
    {"i", {"intc"}, 'i', sizeof(int)},
    {"I", {"uintc"}, 'u', sizeof(int)},
    {"l", {"long"}, 'i', sizeof(long)},
    {"L", {"ulong"}, 'u', sizeof(long)},
    {"q", {"longlong"}, 'i', sizeof(long long)},
    {"Q", {"ulonglong"}, 'u', sizeof(long long)},
    {"p", {"int", "int_"}, 'i', sizeof(intptr_t)},
    {"P", {"uint"}, 'u', sizeof(intptr_t)},
    {"n", {"intp"}, 'i', sizeof(size_t)},
    {"N", {"uintp"}, 'u', sizeof(size_t)},
    {"e", {"half"}, 'f', 2},
    {"f", {"single"}, 'f', sizeof(float)},
    {"d", {"double", "float"}, 'f', sizeof(double)},
    {"F", {"csingle"}, 'c', 2 * sizeof(float)},
    {"D", {"cdouble", "complex"}, 'c', 2 * sizeof(double)},
};

static bool is_spelled(const char *text, const char *spelling) {
    return spelling && strcmp(text, spelling) == 0;
}

/// Whether NumPy takes `text` for `dtype`, as it takes "f4", "float32", "f" and "single" for f32.
static bool stands_for(const char *text, zm_dtype dtype) {
    const char letter = zm_npy_type_letter(dtype);
    const size_t size = zm_dtype_size(dtype);
    for (size_t k = 0; k < sizeof c_types / sizeof *c_types; k++)
        if (is_spelled(text, c_types[k].code) || is_spelled(text, c_types[k].names[0]) ||
            is_spelled(text, c_types[k].names[1]))
            return c_types[k].letter == letter && c_types[k].size == size;
    char code[24];
    (void)snprintf(code, sizeof code, "%c%zu", letter, size);
    return is_spelled(text, zm_dtype_info(dtype)->numpy_name) || is_spelled(text, code);
}

static zm_status parse_descr(parser *p) {
    if (take(p, "[") || take(p, "(") || take(p, "{"))
        return zm_fail(ZM_ERROR_FORMAT,
                       "a structured array cannot be loaded; save each field on its own");
    string descr = {""};
    ZM_TRY(parse_string(p, &descr));
    const char order = descr.text[0];
    const char *code = descr.text + (order && strchr("<>|=", order));
    for (int d = 1; d < ZM_DTYPE_END; d++) {
        if (stands_for(code, (zm_dtype)d)) {
            p->dtype = (zm_dtype)d;
            p->swapped = zm_dtype_size(p->dtype) > 1 && (order == '<' || order == '>') &&
                         order != zm_npy_native_order();
            return ZM_OK;
        }
    }
    return zm_fail(ZM_ERROR_FORMAT, "an array of %s ('%s') cannot be loaded",
                   describe_foreign(code[0]), descr.text);
}

static zm_status parse_order(parser *p) {
    p->fortran_order = take(p, "True");
    return p->fortran_order || take(p, "False") ? ZM_OK : expected(p, "True or False");
}

static zm_status parse_length(parser *p) {
    if (*p->at < '0' || *p->at > '9')
        return expected(p, "a length");
    if (p->rank == ZM_MAX_RANK)
        return zm_fail(ZM_ERROR_LIMIT, "the rank is past the limit of %d", ZM_MAX_RANK);
    char *end = NULL;
    errno = 0;
    p->shape[p->rank++] = strtoll(p->at, &end, 10);
    if (errno)
        return zm_fail(ZM_ERROR_LIMIT, "a length in the shape overflows 64 bits");
    p->at = end + (*end == 'L'); // Python 2's 3L
    return ZM_OK;
}

/// Parses items up to `close`. Commas part them, and one may follow the last.
static zm_status parse_items(parser *p, zm_status (*parse_item)(parser *), const char *close) {
    while (!take(p, close)) {
        ZM_TRY(parse_item(p));
        if (!take(p, ","))
            return take(p, close) ? ZM_OK : expected(p, "a comma or a closing bracket");
    }
    return ZM_OK;
}

static zm_status parse_shape(parser *p) {
    return take(p, "(") ? parse_items(p, parse_length, ")") : expected(p, "a tuple");
}

static const struct {
    const char *name;
    zm_status (*parse)(parser *);
} keys[N_KEYS] = {{"descr", parse_descr}, {"fortran_order", parse_order}, {"shape", parse_shape}};

static zm_status parse_entry(parser *p) {
    string name = {""};
    ZM_TRY(parse_string(p, &name));
    int key = 0;
    while (key < N_KEYS && strcmp(name.text, keys[key].name) != 0)
        key++;
    if (key == N_KEYS || p->seen[key])
        return zm_fail(ZM_ERROR_FORMAT, "malformed header: %s key '%s'",
                       key == N_KEYS ? "unknown" : "repeated", name.text);
    p->seen[key] = true;
    return take(p, ":") ? keys[key].parse(p) : expected(p, "a colon");
}

zm_status zm_npy_header_parse(zm_npy_header *out, const char *text) {
    parser p = {.at = text};
    if (!take(&p, "{"))
        return expected(&p, "a dictionary");
    ZM_TRY(parse_items(&p, parse_entry, "}"));
    skip_spaces(&p);
    if (*p.at)
        return expected(&p, "nothing more");
    for (int key = 0; key < N_KEYS; key++)
        if (!p.seen[key])
            return zm_fail(ZM_ERROR_FORMAT, "malformed header: it lacks '%s'", keys[key].name);

    ZM_TRY(zm_tensor_describe(&out->layout, p.dtype, p.rank, p.shape, NULL));
    int64_t stride = 1;
    for (int axis = 0; p.fortran_order && axis < p.rank; axis++) {
        out->layout.strides[axis] = stride;
        stride *= p.shape[axis] ? p.shape[axis] : 1;
    }
    out->swapped = p.swapped;
    return ZM_OK;
}
