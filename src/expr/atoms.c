// The parts of a text that hold no expression: numbers, names and strings.
#include <math.h>

#include "expr/builtins.h"
#include "expr/complex.h"

static const struct {
    const char *name;
    zm_scalar value;
} constants[] = {
    {"pi", {ZM_KIND_FLOAT, .f = M_PI}}, {"inf", {ZM_KIND_FLOAT, .f = INFINITY}},
    {"nan", {ZM_KIND_FLOAT, .f = NAN}}, {"True", {ZM_KIND_BOOL, .u = 1}},
    {"False", {ZM_KIND_BOOL, .u = 0}},
};

static const zm_scalar *find_constant(const zm_token *name) {
    for (size_t k = 0; k < sizeof constants / sizeof *constants; k++)
        if (zm_token_is(name, constants[k].name))
            return &constants[k].value;
    return NULL;
}

static bool is_function(const zm_token *name) {
    return zm_op_find(name->text, name->length) || zm_builtin_find(name, false);
}

static bool is_none(const zm_token *name) {
    return zm_token_is(name, "None") || zm_token_is(name, "newaxis");
}

bool zm_is_built_in(const zm_token *name) {
    return find_constant(name) || is_function(name) || is_none(name) ||
           zm_dtype_find(name->text, name->length);
}

static zm_status parse_name(zm_parser *parser, zm_phrase *out) {
    const zm_token *name = &parser->token;
    const zm_binding *binding = zm_lookup(parser, name);
    if (binding && binding->term) {
        out->term = binding->term;
        return ZM_OK;
    }
    if (binding || is_function(name))
        return zm_uncalled(parser, name);
    const zm_scalar *constant = find_constant(name);
    if (constant)
        out->term = zm_term_literal(parser->graph, *constant);
    else if (is_none(name))
        out->kind = ZM_PHRASE_NONE;
    else if (zm_dtype_find(name->text, name->length))
        out->kind = ZM_PHRASE_DTYPE;
    else
        return zm_unknown(parser);
    return ZM_OK;
}

zm_status zm_parse_atom(zm_parser *parser, zm_phrase *out) {
    *out = (zm_phrase){ZM_PHRASE_VALUE, .token = parser->token};
    zm_scalar value = {0};
    switch (parser->token.kind) {
    case ZM_TOKEN_NAME: ZM_TRY(parse_name(parser, out)); break;
    case ZM_TOKEN_STRING: out->kind = ZM_PHRASE_STRING; break;
    case ZM_TOKEN_ELLIPSIS: out->kind = ZM_PHRASE_ELLIPSIS; break;
    case ZM_TOKEN_NUMBER:
        parser->blame = parser->token.text;
        ZM_TRY(zm_number_value(&value, &parser->token));
        out->term = zm_term_literal(parser->graph, value);
        if (zm_is_imaginary(&parser->token))
            out->term = zm_term_complex(
                parser->graph, zm_term_literal(parser->graph, zm_scalar_float(0)), out->term);
        break;
    default: return zm_unexpected(parser, "a value");
    }
    zm_advance(parser);
    return zm_settle(parser, &out->token);
}

zm_status zm_phrase_term(zm_parser *parser, const zm_phrase *phrase, const zm_term **out) {
    *out = phrase->term;
    return phrase->kind == ZM_PHRASE_VALUE ? ZM_OK : zm_misplaced(parser, phrase);
}

zm_status zm_phrase_literal(zm_parser *parser, const zm_phrase *phrase, const char *role,
                            int *out) {
    const zm_term *term = phrase->term;
    if (phrase->kind != ZM_PHRASE_VALUE || !zm_term_is_literal(term) ||
        term->type.dtype != ZM_I64 || term->value.i < -INT32_MAX || term->value.i > INT32_MAX)
        return zm_refuse(parser, &phrase->token, ZM_ERROR_SYNTAX,
                         "%s must be a small integer literal, such as 0 or 1", role);
    *out = (int)term->value.i;
    return ZM_OK;
}
