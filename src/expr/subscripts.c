// What may follow a value: subscripts in square brackets, and attributes.
#include "expr/complex.h"
#include "expr/parser.h"
#include "expr/sweeps.h"

zm_status zm_parse_attribute(zm_parser *parser, zm_phrase *phrase) {
    const zm_term *term = NULL;
    ZM_TRY(zm_phrase_term(parser, phrase, &term));
    const zm_position dot = parser->token.position;
    zm_advance(parser);
    const zm_token name = parser->token;
    if (name.kind != ZM_TOKEN_NAME)
        return zm_unexpected(parser, "T, shape, size, real or imag");
    const bool is_called = parser->ahead.kind == ZM_TOKEN_OPEN;
    if (!is_called && zm_token_is(&name, "T")) {
        parser->graph->site = (zm_site){dot, ".T"};
        phrase->term = zm_term_transpose(parser->graph, term, zm_all_axes());
    } else if (!is_called && zm_token_is(&name, "size")) {
        parser->graph->site = (zm_site){dot, ".size"};
        phrase->term = zm_term_size(parser->graph, term);
    } else if (!is_called && zm_token_is(&name, "shape")) {
        phrase->kind = ZM_PHRASE_SHAPE;
    } else if (!is_called && (zm_token_is(&name, "real") || zm_token_is(&name, "imag"))) {
        zm_set_site(parser, &name);
        phrase->term = zm_term_part(parser->graph, term,
                                    zm_token_is(&name, "real") ? ZM_REAL_PART : ZM_IMAGINARY_PART);
    } else {
        zm_explain_attribute(parser);
        return ZM_ERROR_SYNTAX;
    }
    zm_advance(parser);
    return zm_settle(parser, &name);
}

/// `subject.shape[k]`.
static zm_status apply_to_shape(zm_parser *parser, const zm_phrase *subject, const zm_phrase *parts,
                                int count, const zm_term **out) {
    int axis = 0;
    if (count != 1)
        return zm_refuse(parser, &parts[0].token, ZM_ERROR_SYNTAX,
                         "a shape gives one length at a time: write (x.shape[0], x.shape[1])");
    ZM_TRY(zm_phrase_literal(parser, &parts[0], "an axis", &axis));
    parser->graph->site = (zm_site){parser->graph->site.position, ".shape"};
    *out = zm_term_length(parser->graph, subject->term, axis);
    return zm_settle(parser, &parts[0].token);
}

static zm_status read_slice(zm_parser *parser, const zm_phrase *parts, int count,
                            zm_term_subscript *out) {
    if (count > 3)
        return zm_refuse(parser, &parts[3].label, ZM_ERROR_SYNTAX,
                         "a slice has at most two colons, as in start:stop:step");
    for (int k = 0; k < count; k++) {
        if (parts[k].kind == ZM_PHRASE_NOTHING || parts[k].kind == ZM_PHRASE_NONE)
            continue;
        ZM_TRY(zm_phrase_term(parser, &parts[k], &out->parts[k]));
        out->parts[k] = zm_term_integer(parser->graph, out->parts[k], k < 2 ? "a bound" : "a step");
        ZM_TRY(zm_settle(parser, &parts[k].token));
    }
    return ZM_OK;
}

static bool is_list(const zm_phrase *phrase) {
    return phrase->kind == ZM_PHRASE_TUPLE && phrase->token.kind == ZM_TOKEN_OPEN_SQUARE;
}

/// A value, or a list of them to stack.
static zm_status read_array(zm_parser *parser, const zm_phrase *phrase, const zm_term **out) {
    if (!is_list(phrase))
        return zm_phrase_term(parser, phrase, out);
    if (phrase->count > ZM_MAX_INPUTS)
        return zm_refuse(parser, &phrase->token, ZM_ERROR_LIMIT,
                         "a list of %d is longer than the limit of %d", phrase->count,
                         ZM_MAX_INPUTS);
    const zm_term *items[ZM_MAX_INPUTS];
    for (int k = 0; k < phrase->count; k++)
        ZM_TRY(zm_phrase_term(parser, &phrase->items[k], &items[k]));
    *out = zm_term_join(parser->graph, ZM_FORM_STACK, (zm_terms){phrase->count, items}, 0);
    return zm_settle(parser, &phrase->token);
}

/// A subscript with no colon.
static zm_status read_single(zm_parser *parser, const zm_phrase *part, zm_term_subscript *out) {
    switch (part->kind) {
    case ZM_PHRASE_NONE: out->kind = ZM_SUBSCRIPT_NEW_AXIS; return ZM_OK;
    case ZM_PHRASE_ELLIPSIS: out->kind = ZM_SUBSCRIPT_ELLIPSIS; return ZM_OK;
    default: break;
    }
    if (part->kind == ZM_PHRASE_TUPLE && !is_list(part))
        return zm_refuse(parser, &part->token, ZM_ERROR_SYNTAX,
                         "there is no indexing by a tuple: write x[0, 2] for one element, or "
                         "x[[0, 2]] for several");
    out->kind = ZM_SUBSCRIPT_AT;
    ZM_TRY(read_array(parser, part, &out->parts[0]));
    out->parts[0] = zm_term_position(parser->graph, out->parts[0]);
    return zm_settle(parser, &part->token);
}

zm_status zm_apply_subscripts(zm_parser *parser, const zm_phrase *subject, const zm_phrase *parts,
                              int count, const zm_term **out) {
    if (subject->kind == ZM_PHRASE_SHAPE)
        return apply_to_shape(parser, subject, parts, count, out);
    const zm_term *x = NULL;
    parser->graph->site = (zm_site){parser->graph->site.position, "indexing"};
    ZM_TRY(read_array(parser, subject, &x));
    if (count == 1 && parts->kind == ZM_PHRASE_VALUE && parts->term->type.dtype == ZM_BOOL &&
        !parts->term->follows_from_shapes) {
        *out = zm_term_masked(parser->graph, x, parts->term);
        return ZM_OK;
    }
    zm_term_subscript subscripts[ZM_MAX_SUBSCRIPTS] = {0};
    int n_subscripts = 0;
    for (int first = 0, end = 0; first < count; first = end) {
        if (n_subscripts == ZM_MAX_SUBSCRIPTS)
            return zm_refuse(parser, &parts[first].token, ZM_ERROR_LIMIT,
                             "an index has more axes than the limit on rank, %d", ZM_MAX_RANK);
        zm_term_subscript *subscript = &subscripts[n_subscripts++];
        do
            end++;
        while (end < count && parts[end].label.kind == ZM_TOKEN_COLON);
        ZM_TRY(end - first > 1 ? read_slice(parser, &parts[first], end - first, subscript)
                               : read_single(parser, &parts[first], subscript));
    }
    *out = zm_term_subscripted(parser->graph, x, subscripts, n_subscripts);
    return ZM_OK;
}
