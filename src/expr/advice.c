// Messages for what people write out of habit from Python, NumPy, C or a paper.
#include <stdio.h>

#include "expr/builtins.h"

typedef struct advice {
    const char *habit, *instead;
} advice;

static const char both[] = "write (a < b) & (c < d), or logical_and(a, b)";
static const char either[] = "write (a < b) | (c < d), or logical_or(a, b)";
static const char negation[] = "write ~(a < b), or logical_not(a)";
static const char choice[] = "write where(condition, a, b)";
static const char quoted[] = "a string must end with the same quote, on the same line";

static const advice syntax[] = {
    {"and", both},
    {"&&", both},
    {"or", either},
    {"||", either},
    {"not", negation},
    {"!", negation},
    {"if", choice},
    {"?", choice},
    {"is", "write == or !="},
    {"=", "write == to compare; a statement assigns to one name, at its start"},
    {"return", "the last statement is the output"},
    {"lambda", "write only the body; the inputs' names come with the text"},
    {"@", "there is no matrix product; write sum(a[:, :, None] * b, axis=1, keepdims=False)"},
    {"'", quoted},
    {"\"", quoted},
    {"\\", "a backslash continues a line only at its end"},
    {"\u2212", "write -"},
    {"\u2013", "write -"},
    {"\u2026", "write ..."},
    {"\u201C", "write \""},
    {"\u2018", "write '"},
    {"\u00D7", "write *"},
    {"\u00B7", "write *"},
    {"\u00F7", "write /"},
    {"\u00B2", "write **2"},
    {"\u2264", "write <="},
    {"\u2265", "write >="},
    {"\u2260", "write !="},
    {NULL, NULL},
};

// clang-format off
// Each is a formula, then "for" and the call that it replaces. A test holds the two equal.
static const advice functions[] = {
    {"ln",          "log(x) for ln(x)"},
    {"expf",        "exp(x) for expf(x)"},
    {"logf",        "log(x) for logf(x)"},
    {"sqrtf",       "sqrt(x) for sqrtf(x)"},
    {"powf",        "x**y for powf(x, y)"},
    {"clamp",       "clip(x, 0, 1) for clamp(x, 0, 1)"},
    {"reciprocal",  "x**-1 for reciprocal(x)"},
    {"expit",       "sigmoid(x) for expit(x)"},
    {"relu",        "maximum(x, 0) for relu(x)"},
    {"softmax",     "e = exp(x - max(x, axis=-1)); e / sum(e, axis=-1) for softmax(x, axis=-1)"},
    {"float",       "f64(x) for float(x)"},
    {"double",      "f64(x) for double(x)"},
    {"half",        "f16(x) for half(x)"},
    {"int",         "i64(x) for int(x)"},
    {"astype",      "f32(x) for astype(x, float32)"},
    {"dot",         "sum(x[:, :, None] * y.T, axis=1, keepdims=False) for dot(x, y.T)"},
    {"outer",       "reshape(x, (-1, 1)) * reshape(y, -1) for outer(x, y)"},
    {"len",         "x.shape[0] for len(x)"},
    {"shape",       "x.shape[0] for shape(x)[0]"},
    {"size",        "x.size for size(x)"},
    {"range",       "arange(5) for range(5)"},
    {"array",       "stack((1, 2, 3)) for array([1, 2, 3])"},
    {"flip",        "x[::-1] for flip(x, 0)"},
    {"flipud",      "x[::-1] for flipud(x)"},
    {"fliplr",      "x[:, ::-1] for fliplr(x)"},
    {"expand_dims", "x[:, None] for expand_dims(x, 1)"},
    {"unsqueeze",   "x[:, None] for unsqueeze(x, 1)"},
    {"ravel",       "reshape(x, -1) for ravel(x)"},
    {"flatten",     "reshape(x, -1) for flatten(x)"},
    {"view",        "reshape(x, (2, -1)) for view(x, 2, -1)"},
    {"cat",         "concatenate((x, y)) for cat((x, y))"},
    {"concat",      "concatenate((x, y)) for concat((x, y))"},
    {"hstack",      "concatenate((x, y), axis=1) for hstack((x, y)) of matrices"},
    {"vstack",      "concatenate((x, y)) for vstack((x, y)) of matrices"},
    {"swapaxes",    "transpose(x, (1, 0)) for swapaxes(x, 0, 1) of matrices"},
    {"moveaxis",    "transpose(x, (1, 0)) for moveaxis(x, 0, 1) of matrices"},
    {"permute",     "transpose(x, (1, 0)) for permute(x, (1, 0))"},
    {"append",      "concatenate((x, y), axis=None) for append(x, y)"},
    {"column_stack", "stack((x[0], y[0]), axis=1) for column_stack((x[0], y[0]))"},
    {"dstack",      "stack((x, y), axis=-1) for dstack((x, y)) of matrices"},
    {"repeat",      "x[arange(2*x.shape[0]) // 2] for repeat(x, 2, axis=0)"},
    {"tile",        "concatenate((x, x), axis=-1) for tile(x, 2)"},
    {"zeros",       "broadcast_to(0.0, (2, 3)) for zeros((2, 3))"},
    {"ones",        "broadcast_to(1.0, (2, 3)) for ones((2, 3))"},
    {"full",        "broadcast_to(0.5, (2, 3)) for full((2, 3), 0.5)"},
    {"full_like",   "7 * ones_like(x) for full_like(x, 7)"},
    {"linspace",    "arange(5) / 4 for linspace(0, 1, 5)"},
    {"eye",         "f64(arange(3)[:, None] == arange(3)) for eye(3)"},
    {"tril",        "where(arange(x.shape[-2])[:, None] >= arange(x.shape[-1]), x, 0) for tril(x)"},
    {"triu",        "where(arange(x.shape[-2])[:, None] <= arange(x.shape[-1]), x, 0) for triu(x)"},
    {"norm",        "sqrt(sum(abs(x)**2, keepdims=False)) for norm(x)"},
    {"radians",     "x * (pi/180) for radians(x)"},
    {"deg2rad",     "x * (pi/180) for deg2rad(x)"},
    {"degrees",     "x * (180/pi) for degrees(x)"},
    {"rad2deg",     "x * (180/pi) for rad2deg(x)"},
    {"accumulate",  "cummax(x, axis=0) for maximum.accumulate(x)"},
    {"extract",     "compress(x > 0, x, size=2) for extract(x > 0, x)[:2]"},
    {"flatnonzero", "arange(x.size)[reshape(x > 0, -1)] for flatnonzero(x > 0)"},
    {NULL, NULL},
};

static const advice constants[] = {
    {"true", "True"},       {"false", "False"},     {"NaN", "nan"},         {"NAN", "nan"},
    {"Inf", "inf"},         {"INFINITY", "inf"},    {"PI", "pi"},           {"M_PI", "pi"},
    {"float", "f32 or f64"}, {"int", "i32 or i64"}, {"Ellipsis", "..."},
    {NULL, NULL},
};

static const advice keywords[] = {
    {"dtype",   "cast the values instead, as in sum(f64(x))"},
    {"where",   "choose the values first, as in sum(where(mask, x, 0))"},
    {"initial", "combine it afterwards, as in maximum(max(x), 0)"},
    {"out",     "the last statement is the output"},
    {NULL, NULL},
};
// clang-format on

static const char *advice_on(const advice *table, const zm_token *token) {
    while (table->habit && !zm_token_is(token, table->habit))
        table++;
    return table->instead;
}

void zm_explain_unexpected(zm_parser *parser, const char *wanted) {
    const zm_token *token = &parser->token;
    const char *instead = advice_on(syntax, token);
    size_t length = 0;
    const int32_t point = zm_decode_utf8(token->text, &length);
    parser->blame = token->text;
    if (instead)
        zm_set_error("unexpected '%.*s': %s", ZM_SPELLING(token), instead);
    else if (token->kind == ZM_TOKEN_END || point == '\n' || point == '\r')
        zm_set_error("expected %s, but the %s ends", wanted, point ? "line" : "text");
    else if (point < 0)
        zm_set_error("the byte 0x%02X is not UTF-8: save the text as UTF-8",
                     (unsigned char)token->text[0]);
    else if (token->kind == ZM_TOKEN_FOREIGN && (point < ' ' || point > '~'))
        zm_set_error("expected %s, not the character U+%04X", wanted, (unsigned)point);
    else
        zm_set_error("expected %s, not '%.*s'", wanted, ZM_SPELLING(token));
}

/// Whether the current name and its dot start `x.T` or the like, and not `np.pi` or `np.size(x)`.
static bool has_attribute(const zm_parser *parser) {
    zm_lexer lexer = parser->lexer;
    const zm_token member = zm_lex(&lexer);
    return zm_lex(&lexer).kind != ZM_TOKEN_OPEN &&
           (zm_token_is(&member, "T") || zm_token_is(&member, "shape") ||
            zm_token_is(&member, "size"));
}

/// `np.exp` and the like.
static void explain_module(const zm_parser *parser) {
    zm_lexer lexer = parser->lexer;
    zm_token member = zm_lex(&lexer), next = zm_lex(&lexer);
    while (next.kind == ZM_TOKEN_DOT) { // np.lib.stride_tricks.sliding_window_view
        member = zm_lex(&lexer);
        next = zm_lex(&lexer);
    }
    const bool called = next.kind == ZM_TOKEN_OPEN;
    const zm_token module = {.text = parser->token.text,
                             .length = (size_t)(member.text - parser->token.text)};
    const char *instead = advice_on(called ? functions : constants, &member);
    if (instead)
        zm_set_error("there are no modules: write %s", instead);
    else if (!zm_is_built_in(&member))
        zm_set_error("there are no modules, and no %s '%.*s'", called ? "function" : "constant",
                     ZM_SPELLING(&member));
    else
        zm_set_error("there are no modules: write %.*s without '%.*s'", ZM_SPELLING(&member),
                     ZM_SPELLING(&module));
}

static void explain_missing_value(const zm_parser *parser) {
    enum { LISTED = 12 };
    const zm_graph *graph = parser->graph;
    char inputs[LISTED * 36] = "";
    int length = 0;
    for (int k = 0; k < graph->n_inputs && k < LISTED; k++)
        length += sprintf(inputs + length, "%s%.32s", k ? ", " : "", graph->input_names[k]);
    zm_set_error("unknown name '%.*s': %s%s%s", ZM_SPELLING(&parser->token),
                 length ? "the inputs are " : "there are no inputs", inputs,
                 graph->n_inputs > LISTED ? ", ..." : "");
}

bool zm_explain_unknown(zm_parser *parser) {
    const zm_token *name = &parser->token;
    parser->blame = name->text;
    if (advice_on(syntax, name)) {
        zm_explain_unexpected(parser, "a value");
        return true;
    }
    if (parser->ahead.kind == ZM_TOKEN_ASSIGN) {
        zm_advance(parser);
        zm_explain_unexpected(parser, "an operator");
        return true;
    }
    if (parser->ahead.kind == ZM_TOKEN_DOT && !has_attribute(parser)) {
        explain_module(parser);
        return true;
    }
    const bool called = parser->ahead.kind == ZM_TOKEN_OPEN;
    const char *instead = advice_on(called ? functions : constants, name);
    if (instead)
        zm_set_error("unknown %s '%.*s': write %s", called ? "function" : "name", ZM_SPELLING(name),
                     instead);
    else if (called)
        zm_set_error("unknown function '%.*s'", ZM_SPELLING(name));
    else
        explain_missing_value(parser);
    return false;
}

void zm_explain_uncalled(zm_parser *parser, const zm_token *name) {
    parser->blame = name->text;
    zm_lexer lexer = parser->lexer;
    const zm_token method = zm_lex(&lexer);
    if (name == &parser->token && parser->ahead.kind == ZM_TOKEN_DOT &&
        zm_lex(&lexer).kind == ZM_TOKEN_OPEN &&
        (zm_token_is(&method, "reduce") || zm_token_is(&method, "accumulate") ||
         zm_token_is(&method, "at") || zm_token_is(&method, "outer")))
        zm_set_error("a function has no methods: write a reducer such as sum, a scan such as "
                     "cummax, a group such as segment_sum, or a[:, None] * b");
    else
        zm_set_error("'%.*s' is a function, and no input has that name: write %.*s(...)",
                     ZM_SPELLING(name), ZM_SPELLING(name));
}

const char *zm_advice_on_keyword(const zm_token *keyword) { return advice_on(keywords, keyword); }

bool zm_explain_misplaced(zm_parser *parser, const zm_phrase *phrase) {
    parser->blame = phrase->token.text;
    switch (phrase->kind) {
    case ZM_PHRASE_DTYPE: zm_explain_uncalled(parser, &phrase->token); return false;
    case ZM_PHRASE_NONE:
        zm_set_error(
            "'%.*s' is not a value: it can be a bound of clip, or a new axis as in x[:, None]",
            ZM_SPELLING(&phrase->token));
        return false;
    case ZM_PHRASE_SHAPE:
        zm_set_error("a whole shape can only be given to reshape or broadcast_to: write x.shape[0] "
                     "for one length");
        return true;
    case ZM_PHRASE_TUPLE:
        zm_set_error("expected a value, not a tuple or a list: write stack((a, b)) to make one");
        return true;
    default: zm_set_error("expected a value, not %.*s", ZM_SPELLING(&phrase->token)); return true;
    }
}

void zm_explain_attribute(zm_parser *parser) {
    const zm_token *name = &parser->token;
    const zm_builtin *builtin = zm_builtin_find(name, false);
    const char *instead = advice_on(functions, name);
    parser->blame = name->text;
    if (builtin && builtin->example)
        instead = builtin->example;
    if (parser->ahead.kind != ZM_TOKEN_OPEN)
        zm_set_error("unknown attribute '%.*s': a value has T, shape, size, real and imag",
                     ZM_SPELLING(name));
    else if (instead)
        zm_set_error("there are no methods: write %s", instead);
    else if (builtin || zm_op_find(name->text, name->length))
        zm_set_error("there are no methods: write %.*s(x) for x.%.*s()", ZM_SPELLING(name),
                     ZM_SPELLING(name));
    else
        zm_set_error("there are no methods, and no function '%.*s'", ZM_SPELLING(name));
}
