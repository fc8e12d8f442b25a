// The parts of a text that hold no expression: numbers, names, axes and iteridx.
#include <math.h>

#include "expr/parser.h"

static const struct {
    const char *name;
    zm_scalar value;
} constants[] = {
    {"pi", {ZM_KIND_FLOAT, .f = M_PI}}, {"inf", {ZM_KIND_FLOAT, .f = INFINITY}},
    {"nan", {ZM_KIND_FLOAT, .f = NAN}}, {"True", {ZM_KIND_BOOL, .u = 1}},
    {"False", {ZM_KIND_BOOL, .u = 0}},
};

static zm_status value_of_name(zm_parser *parser, const zm_term **out) {
    const zm_token *name = &parser->token;
    const zm_binding *binding = zm_lookup(parser, name);
    if (binding && binding->term) {
        *out = binding->term;
        return ZM_OK;
    }
    for (size_t k = 0; !binding && k < sizeof constants / sizeof *constants; k++) {
        if (zm_token_is(name, constants[k].name)) {
            *out = zm_term_literal(parser->graph, constants[k].value);
            return ZM_OK;
        }
    }
    if (binding || zm_op_find(name->text, name->length) ||
        zm_dtype_find(name->text, name->length) || zm_reducer_find(name->text, name->length) ||
        zm_token_is(name, "iteridx"))
        return zm_refuse(parser, name, ZM_ERROR_NAME,
                         "'%.*s' is a function, and no input has that name: write %.*s(...)",
                         ZM_SPELLING(name), ZM_SPELLING(name));
    return zm_unknown(parser);
}

zm_status zm_parse_atom(zm_parser *parser, const zm_term **out) {
    const zm_token token = parser->token;
    if (token.kind == ZM_TOKEN_NAME) {
        ZM_TRY(value_of_name(parser, out));
    } else if (token.kind == ZM_TOKEN_NUMBER) {
        zm_scalar value = {0};
        parser->blame = token.text;
        ZM_TRY(zm_number_value(&value, &token));
        *out = zm_term_literal(parser->graph, value);
    } else {
        return zm_unexpected(parser, "a value");
    }
    zm_advance(parser);
    return zm_settle(parser, &token);
}

/// An integer, or a name that was assigned one, with an optional sign.
static zm_status parse_axis(zm_parser *parser, int *out) {
    const zm_token start = parser->token;
    const bool negative = zm_token_is(&start, "-");
    if (negative || zm_token_is(&start, "+"))
        zm_advance(parser);
    if (parser->token.kind != ZM_TOKEN_NAME && parser->token.kind != ZM_TOKEN_NUMBER)
        return zm_unexpected(parser, "an axis");
    const zm_term *term = NULL;
    ZM_TRY(zm_parse_atom(parser, &term));
    if (!zm_term_is_literal(term) || term->type.dtype != ZM_I64 || term->value.i < -INT32_MAX ||
        term->value.i > INT32_MAX)
        return zm_refuse(parser, &start, ZM_ERROR_SYNTAX,
                         "an axis must be a small integer literal, such as 0 or -1");
    *out = (int)(negative ? -term->value.i : term->value.i);
    zm_graph_check_axis(parser->graph, *out);
    return zm_settle(parser, &start);
}

static zm_status parse_axis_list(zm_parser *parser, zm_axes *out) {
    const zm_token start = parser->token;
    if (zm_token_is(&start, "None")) {
        zm_advance(parser);
        return ZM_OK;
    }
    if (!zm_accept(parser, ZM_TOKEN_OPEN))
        return parse_axis(parser, &out->axis[out->count++]);
    if (parser->token.kind == ZM_TOKEN_CLOSE)
        return zm_refuse(parser, &start, ZM_ERROR_SYNTAX,
                         "axis=() would reduce nothing: leave it out to reduce all axes");
    do {
        if (out->count == ZM_MAX_RANK)
            return zm_refuse(parser, &parser->token, ZM_ERROR_LIMIT,
                             "more axes than the limit on rank, %d", ZM_MAX_RANK);
        ZM_TRY(parse_axis(parser, &out->axis[out->count++]));
    } while (zm_accept(parser, ZM_TOKEN_COMMA) && parser->token.kind != ZM_TOKEN_CLOSE);
    return zm_accept(parser, ZM_TOKEN_CLOSE) ? ZM_OK : zm_unexpected(parser, "',' or ')'");
}

/// Moves past `keyword=` if that comes next.
static bool accept_keyword(zm_parser *parser, const char *keyword) {
    if (!zm_token_is(&parser->token, keyword) || parser->ahead.kind != ZM_TOKEN_ASSIGN)
        return false;
    zm_advance(parser);
    zm_advance(parser);
    return true;
}

static zm_status parse_keepdims(zm_parser *parser) {
    if (!zm_token_is(&parser->token, "True"))
        return zm_refuse(parser, &parser->token, ZM_ERROR_SYNTAX,
                         "only keepdims=True is accepted: reduced axes stay with extent 1, though "
                         "an output that you provide may leave them out");
    zm_advance(parser);
    return ZM_OK;
}

/// Refuses an argument of a reducer that has no keyword, unless it can only be the axis.
static zm_status check_bare_argument(zm_parser *parser, zm_reducer reducer, bool is_second) {
    const zm_token *token = &parser->token;
    const char *name = zm_reducer_name(reducer);
    if (parser->ahead.kind == ZM_TOKEN_ASSIGN || !is_second)
        return zm_refuse(parser, token, ZM_ERROR_SYNTAX,
                         "%s takes one value, then axis= and keepdims=True at most once each",
                         name);
    // max(x, 0) is the axis to NumPy and a lower bound to Python.
    if (reducer == ZM_REDUCE_MIN || reducer == ZM_REDUCE_MAX)
        return zm_refuse(parser, token, ZM_ERROR_SYNTAX,
                         "%s reduces one value: write %simum(a, b) for two, or %s(x, axis=0)", name,
                         name, name);
    return ZM_OK;
}

zm_status zm_parse_axes(zm_parser *parser, zm_reducer reducer, zm_axes *out) {
    bool has_axis = false, has_keepdims = false;
    *out = zm_all_axes();
    while (zm_accept(parser, ZM_TOKEN_COMMA) && parser->token.kind != ZM_TOKEN_CLOSE) {
        if (!has_keepdims && accept_keyword(parser, "keepdims")) {
            has_keepdims = true;
            ZM_TRY(parse_keepdims(parser));
            continue;
        }
        if (has_axis || !accept_keyword(parser, "axis"))
            ZM_TRY(check_bare_argument(parser, reducer, !has_axis && !has_keepdims));
        has_axis = true;
        ZM_TRY(parse_axis_list(parser, out));
    }
    return parser->token.kind == ZM_TOKEN_CLOSE ? ZM_OK : zm_unexpected(parser, "',' or ')'");
}

static zm_status parse_dtype(zm_parser *parser, zm_dtype *out) {
    const zm_token *name = &parser->token;
    const bool is_free = name->kind == ZM_TOKEN_NAME && !zm_lookup(parser, name);
    *out = is_free ? zm_dtype_find(name->text, name->length) : ZM_DTYPE_INVALID;
    if (*out == ZM_DTYPE_INVALID)
        return is_free && zm_token_is(&parser->ahead, ".")
                   ? zm_unknown(parser)
                   : zm_unexpected(parser, "a dtype, such as i64");
    zm_advance(parser);
    return ZM_OK;
}

zm_status zm_parse_iteridx(zm_parser *parser, const zm_term **out) {
    const zm_token name = parser->token;
    int axis = 0;
    zm_dtype dtype = ZM_I32;
    zm_advance(parser);
    zm_advance(parser);
    if (!accept_keyword(parser, "dim"))
        accept_keyword(parser, "axis");
    ZM_TRY(parse_axis(parser, &axis));
    if (zm_accept(parser, ZM_TOKEN_COMMA) && parser->token.kind != ZM_TOKEN_CLOSE) {
        accept_keyword(parser, "dtype");
        ZM_TRY(parse_dtype(parser, &dtype));
        zm_accept(parser, ZM_TOKEN_COMMA);
    }
    if (!zm_accept(parser, ZM_TOKEN_CLOSE))
        return zm_unexpected(parser, "')'");
    *out = zm_term_index(parser->graph, axis, dtype);
    return zm_settle(parser, &name);
}
