// Matching the arguments of a call with a built-in's parameters, and reading each by its kind.
#include <stdio.h>

#include "expr/builtins.h"

/// One argument that is being read.
typedef struct reading {
    zm_parser *parser;
    const zm_builtin *builtin;
    const zm_parameter *parameter;
} reading;

/// Refuses a phrase that is not what the parameter takes, which is `wanted`.
static zm_status refuse(const reading *r, const zm_phrase *phrase, const char *wanted) {
    const char *example = r->builtin->example;
    return zm_refuse(r->parser, &phrase->token, ZM_ERROR_SYNTAX, "'%s' of %s must be %s%s%s",
                     r->parameter->name, r->parser->graph->site.name, wanted,
                     example ? ", as in " : "", example ? example : "");
}

/// The items of a tuple, or else the phrase itself.
static const zm_phrase *items_of(const zm_phrase *phrase, int *count) {
    *count = phrase->kind == ZM_PHRASE_TUPLE ? phrase->count : 1;
    return phrase->kind == ZM_PHRASE_TUPLE ? phrase->items : phrase;
}

typedef zm_status term_reader(const reading *r, const zm_phrase *phrase, const zm_term **out);

static zm_status read_value(const reading *r, const zm_phrase *phrase, const zm_term **out) {
    return zm_phrase_term(r->parser, phrase, out);
}

static zm_status read_integer(const reading *r, const zm_phrase *phrase, const zm_term **out) {
    char role[64];
    snprintf(role, sizeof role, "'%s' of %s", r->parameter->name, r->parser->graph->site.name);
    ZM_TRY(zm_phrase_term(r->parser, phrase, out));
    *out = zm_term_integer(r->parser->graph, *out, role);
    return zm_settle(r->parser, &phrase->token);
}

static zm_status read_list(const reading *r, const zm_phrase *phrase, term_reader *read,
                           zm_terms *out) {
    const zm_phrase *items = items_of(phrase, &out->count);
    if (out->count > ZM_MAX_INPUTS)
        return zm_refuse(r->parser, &phrase->token, ZM_ERROR_LIMIT,
                         "a list of %d is longer than the limit of %d", out->count, ZM_MAX_INPUTS);
    const zm_term **terms = ZM_NEW(&r->parser->graph->arena, const zm_term *, out->count);
    if (!terms)
        return zm_out_of_memory();
    out->at = terms;
    for (int k = 0; k < out->count; k++)
        ZM_TRY(read(r, &items[k], &terms[k]));
    return ZM_OK;
}

static zm_status read_array(const reading *r, const zm_phrase *phrase, const zm_term **out) {
    if (phrase->kind != ZM_PHRASE_TUPLE)
        return read_value(r, phrase, out);
    zm_terms values = {0};
    ZM_TRY(read_list(r, phrase, read_value, &values));
    *out = zm_term_join(r->parser->graph, ZM_FORM_STACK, values, 0);
    return zm_settle(r->parser, &phrase->token);
}

static zm_status read_shape(const reading *r, const zm_phrase *phrase, zm_term_shape *out) {
    if (phrase->kind != ZM_PHRASE_SHAPE)
        return read_list(r, phrase, read_integer, &out->lengths);
    out->model = phrase->term;
    return ZM_OK;
}

/// As in NumPy, what is written is broadcast to a pair for each axis.
static zm_status read_pairs(const reading *r, const zm_phrase *phrase, term_reader *read,
                            zm_term_pairs *out) {
    const bool is_nested = phrase->count > 0 && phrase->items[0].kind == ZM_PHRASE_TUPLE;
    const zm_phrase *rows = is_nested ? phrase->items : phrase;
    out->count = is_nested ? phrase->count : 1;
    if (out->count > ZM_MAX_RANK)
        return zm_refuse(r->parser, &phrase->token, ZM_ERROR_LIMIT,
                         "more pairs than the limit on rank, %d", ZM_MAX_RANK);
    for (int row = 0; row < out->count; row++) {
        int count = 0;
        const zm_phrase *items = items_of(&rows[row], &count);
        if (count < 1 || count > 2 || (is_nested && rows[row].kind != ZM_PHRASE_TUPLE))
            return refuse(r, &rows[row], "a number, a pair, or a pair for each axis");
        ZM_TRY(read(r, &items[0], &out->at[row][0]));
        out->at[row][1] = out->at[row][0];
        if (count == 2)
            ZM_TRY(read(r, &items[1], &out->at[row][1]));
    }
    return ZM_OK;
}

static zm_status read_axis(const reading *r, const zm_phrase *phrase, int *out) {
    ZM_TRY(zm_phrase_literal(r->parser, phrase, "an axis", out));
    zm_graph_check_axis(r->parser->graph, *out);
    return zm_settle(r->parser, &phrase->token);
}

static zm_status read_axes(const reading *r, const zm_phrase *phrase, zm_axes *out) {
    *out = zm_all_axes();
    // By its spelling too, which means all axes even where an input has that name.
    if (phrase->kind == ZM_PHRASE_NONE || zm_token_is(&phrase->token, "None"))
        return ZM_OK;
    int count = 1;
    const zm_phrase *items =
        r->parameter->kind == ZM_TAKES_AXES ? items_of(phrase, &count) : phrase;
    if (count == 0)
        return zm_refuse(r->parser, &phrase->token, ZM_ERROR_SYNTAX,
                         "%s=() names no axis: leave it out for all axes", r->parameter->name);
    if (count > ZM_MAX_RANK)
        return zm_refuse(r->parser, &items[ZM_MAX_RANK].token, ZM_ERROR_LIMIT,
                         "more axes than the limit on rank, %d", ZM_MAX_RANK);
    for (; out->count < count; out->count++)
        ZM_TRY(read_axis(r, &items[out->count], &out->axis[out->count]));
    return ZM_OK;
}

static zm_status read_flag(const reading *r, const zm_phrase *phrase, int *out) {
    const zm_term *term = phrase->term;
    if (phrase->kind == ZM_PHRASE_VALUE && zm_term_is_literal(term) && term->type.dtype == ZM_BOOL)
        *out = term->value.u != 0;
    else if (zm_token_is(&phrase->token, "True")) // though an input has that name
        *out = true;
    else
        return refuse(r, phrase, "True or False");
    return ZM_OK;
}

/// What stands between the quotes of a string.
static zm_token content_of(const zm_phrase *string) {
    return (zm_token){ZM_TOKEN_NAME, string->token.text + 1, .length = string->token.length - 2};
}

static zm_status read_dtype(const reading *r, const zm_phrase *phrase, int *out) {
    if (phrase->kind == ZM_PHRASE_NONE)
        return ZM_OK;
    const bool is_string = phrase->kind == ZM_PHRASE_STRING;
    const zm_token name = is_string ? content_of(phrase) : phrase->token;
    const bool is_name = name.length > 0 && (is_string || phrase->kind == ZM_PHRASE_DTYPE);
    *out = is_name ? (int)zm_dtype_find(name.text, name.length) : ZM_DTYPE_INVALID;
    if (*out == ZM_DTYPE_INVALID)
        return zm_refuse(r->parser, &phrase->token, ZM_ERROR_SYNTAX,
                         "expected a dtype, such as i64, not '%.*s'", ZM_SPELLING(&name));
    if (is_string && (zm_token_is(&name, "i8") || zm_token_is(&name, "u8")))
        return zm_refuse(
            r->parser, &phrase->token, ZM_ERROR_SYNTAX,
            "\"%c8\" has 8 bytes in NumPy and 8 bits here: write %c64 or %c8, with no quotes",
            name.text[0], name.text[0], name.text[0]);
    return ZM_OK;
}

/// Appends to a list for a message, which is cut if it grows too long.
static void append(char *list, size_t size, const char *quote, const char *separator,
                   const char *word) {
    const size_t length = strlen(list);
    snprintf(list + length, size - length, "%s%s%s%s", length ? separator : "", quote, word, quote);
}

static zm_status read_word(const reading *r, const zm_phrase *phrase, int *out) {
    const char *const *words = r->parameter->words;
    const zm_token given = phrase->kind == ZM_PHRASE_STRING ? content_of(phrase) : (zm_token){0};
    char wanted[128] = "";
    for (*out = 0; words[*out]; ++*out) {
        if (given.length > 0 && zm_token_is(&given, words[*out]))
            return ZM_OK;
        append(wanted, sizeof wanted, "\"", words[*out + 1] ? ", " : " or ", words[*out]);
    }
    return refuse(r, phrase, wanted);
}

static zm_status read_argument(const reading *r, zm_argument *out) {
    const zm_phrase *phrase = out->phrase;
    switch (r->parameter->kind) {
    case ZM_TAKES_VALUE: return read_value(r, phrase, &out->term);
    case ZM_TAKES_VALUE_OR_NONE:
        return phrase->kind == ZM_PHRASE_NONE ? ZM_OK : read_value(r, phrase, &out->term);
    case ZM_TAKES_ARRAY: return read_array(r, phrase, &out->term);
    case ZM_TAKES_ARRAYS:
        return phrase->kind == ZM_PHRASE_TUPLE ? read_list(r, phrase, read_array, &out->terms)
                                               : refuse(r, phrase, "in brackets");
    case ZM_TAKES_INTEGER:
        return phrase->kind == ZM_PHRASE_NONE ? ZM_OK : read_integer(r, phrase, &out->term);
    case ZM_TAKES_INTEGERS: return read_list(r, phrase, read_integer, &out->terms);
    case ZM_TAKES_SHAPE: return read_shape(r, phrase, &out->shape);
    case ZM_TAKES_INTEGER_PAIRS: return read_pairs(r, phrase, read_integer, &out->pairs);
    case ZM_TAKES_VALUE_PAIRS: return read_pairs(r, phrase, read_value, &out->pairs);
    case ZM_TAKES_AXIS: return read_axis(r, phrase, &out->number);
    case ZM_TAKES_AXIS_OR_NONE:
    case ZM_TAKES_AXES: return read_axes(r, phrase, &out->axes);
    case ZM_TAKES_LITERAL:
        return zm_phrase_literal(r->parser, phrase, r->parameter->name, &out->number);
    case ZM_TAKES_FLAG: return read_flag(r, phrase, &out->number);
    case ZM_TAKES_DTYPE: return read_dtype(r, phrase, &out->number);
    case ZM_TAKES_WORD: return read_word(r, phrase, &out->number);
    }
    return ZM_OK;
}

static int count_parameters(const zm_builtin *builtin) {
    int count = 0;
    while (count < ZM_MAX_PARAMETERS && builtin->parameters[count].name)
        count++;
    return count;
}

/// Adds the parameters of the built-in to a message that says how a call does not suit them.
static zm_status with_usage(zm_status status, const zm_builtin *builtin, const zm_token *name) {
    char list[160] = "";
    for (int k = 0; k < count_parameters(builtin); k++) {
        append(list, sizeof list, "", ", ", builtin->parameters[k].name);
        append(list, sizeof list, "", k < builtin->n_required ? "" : "=", "");
    }
    return zm_fail(status, "%s: %.*s takes (%s), at most once each%s%s", zm_last_error(),
                   ZM_SPELLING(name), list, builtin->example ? ", as in " : "",
                   builtin->example ? builtin->example : "");
}

/// The parameter that a keyword names, or -1.
static int find_keyword(const zm_builtin *builtin, const zm_token *keyword) {
    for (int k = 0; k < count_parameters(builtin); k++) {
        const zm_parameter *parameter = &builtin->parameters[k];
        if (zm_token_is(keyword, parameter->name) ||
            (parameter->alias && zm_token_is(keyword, parameter->alias)))
            return k;
    }
    return -1;
}

static zm_status refuse_keyword(zm_parser *parser, const zm_token *keyword) {
    const char *instead = zm_advice_on_keyword(keyword);
    if (instead)
        return zm_refuse(parser, keyword, ZM_ERROR_SYNTAX, "unknown keyword '%.*s' (%s)",
                         ZM_SPELLING(keyword), instead);
    return zm_refuse(parser, keyword, ZM_ERROR_SYNTAX, "unknown keyword '%.*s'",
                     ZM_SPELLING(keyword));
}

/// Sets the phrase of each argument that is given.
static zm_status match(zm_parser *parser, const zm_builtin *builtin, const zm_phrase *phrases,
                       int count, zm_call_arguments *call) {
    for (int k = 0; k < count; k++) {
        const bool has_keyword = phrases[k].label.kind == ZM_TOKEN_NAME;
        const zm_token *start = has_keyword ? &phrases[k].label : &phrases[k].token;
        const int place = has_keyword ? find_keyword(builtin, start) : k;
        if (place < 0)
            return refuse_keyword(parser, start);
        if (!has_keyword && k >= builtin->n_positional)
            return zm_refuse(parser, start, ZM_ERROR_SYNTAX, "too many arguments with no keyword");
        if (call->at[place].phrase)
            return zm_refuse(parser, start, ZM_ERROR_SYNTAX, "'%s' is given twice",
                             builtin->parameters[place].name);
        call->at[place].phrase = &phrases[k];
    }
    for (int k = 0; k < builtin->n_required; k++)
        if (!call->at[k].phrase)
            return zm_refuse(parser, &call->name, ZM_ERROR_ARGUMENT, "'%s' is missing",
                             builtin->parameters[k].name);
    return ZM_OK;
}

/// `max(x, 0)` is an axis to NumPy and a lower bound to Python.
static zm_status check_extremum(zm_parser *parser, const zm_token *name, const zm_phrase *phrases,
                                int count) {
    if (count < 2 || phrases[1].label.kind == ZM_TOKEN_NAME ||
        !(zm_token_is(name, "min") || zm_token_is(name, "max")))
        return ZM_OK;
    return zm_refuse(parser, &phrases[1].token, ZM_ERROR_SYNTAX,
                     "%.*s reduces one value: write %.*simum(a, b) for two, or %.*s(x, axis=0)",
                     ZM_SPELLING(name), ZM_SPELLING(name), ZM_SPELLING(name));
}

zm_status zm_apply_builtin(zm_parser *parser, const zm_builtin *builtin, const zm_token *name,
                           const zm_phrase *phrases, int count, const zm_term **out) {
    zm_call_arguments call = {.name = *name, .over = parser->over};
    ZM_TRY(check_extremum(parser, name, phrases, count));
    const zm_status matched = match(parser, builtin, phrases, count, &call);
    if (matched != ZM_OK)
        return with_usage(matched, builtin, name);
    for (int k = 0; k < count_parameters(builtin); k++) {
        const zm_parameter *parameter = &builtin->parameters[k];
        if (parameter->kind == ZM_TAKES_AXIS_OR_NONE)
            call.at[k].axes = zm_axis(parameter->fallback);
        else if (parameter->fallback != 0)
            call.at[k].number = parameter->fallback;
        if (call.at[k].phrase)
            ZM_TRY(read_argument(&(reading){parser, builtin, parameter}, &call.at[k]));
    }
    *out = builtin->build(parser->graph, &call);
    return ZM_OK;
}
