// One expression, by operator precedence: an operator or an open bracket waits on a stack until
// all its operands are on another.
#include "expr/builtins.h"
#include "expr/fold.h"

typedef enum pending_kind {
    OPERATOR,
    GROUP, ///< becomes a TUPLE at its first comma
    TUPLE,
    SUBSCRIPT, ///< its first operand is what is indexed
    BUILTIN,
    OP,
    CAST,
    FUNCTION,
} pending_kind;

typedef struct zm_pending {
    pending_kind kind;
    zm_token token; ///< the operator, the open bracket, or the name that is called
    int first;      ///< where its operands start
    union {
        zm_op op; ///< an OPERATOR's is invalid for a unary plus
        zm_dtype dtype;
        const zm_builtin *builtin;
        const zm_function *function;
    };
    const zm_term *earlier; ///< what the comparisons before it in a chain come to
    zm_token label;         ///< of the operand that is being parsed
} zm_pending;

static zm_status push_phrase(zm_parser *parser, const zm_phrase *phrase) {
    if (parser->n_phrases == parser->most_phrases) {
        parser->phrases = zm_arena_extend(parser->names.arena, parser->phrases,
                                          (size_t)parser->most_phrases++, sizeof *phrase);
        if (!parser->phrases)
            return zm_out_of_memory();
    }
    parser->phrases[parser->n_phrases++] = *phrase;
    return ZM_OK;
}

/// The count of nesting that `pending` adds to, or NULL if it cannot pile up.
static int *depth_of(zm_parser *parser, const zm_pending *pending) {
    if (pending->kind != OPERATOR)
        return &parser->n_brackets;
    return pending->token.precedence >= ZM_BINDS_PREFIX ? &parser->n_prefixes : NULL;
}

/// How far `pending` may pass the limit on nesting, since an axis, with its sign and brackets, and
/// `iteridx` are not what the limit counts.
static int allowance_of(const zm_parser *parser, const zm_pending *pending) {
    enum { AXIS_DEPTH = 2 };
    if (pending->token.kind == ZM_TOKEN_NAME)
        return zm_token_is(&pending->token, "iteridx");
    for (int k = 1; k <= AXIS_DEPTH && k <= parser->n_pending; k++)
        if (parser->pending[parser->n_pending - k].kind == BUILTIN)
            return AXIS_DEPTH;
    return 0;
}

static zm_status push_pending(zm_parser *parser, const zm_pending *pending) {
    int *depth = depth_of(parser, pending);
    if (depth && ++*depth > ZM_MAX_NESTING &&
        *depth > ZM_MAX_NESTING + allowance_of(parser, pending))
        return zm_refuse(parser, &pending->token, ZM_ERROR_LIMIT,
                         "the text is nested deeper than the limit of %d", ZM_MAX_NESTING);
    if (parser->n_pending == parser->most_pending) {
        parser->pending = zm_arena_extend(parser->names.arena, parser->pending,
                                          (size_t)parser->most_pending++, sizeof *pending);
        if (!parser->pending)
            return zm_out_of_memory();
    }
    parser->pending[parser->n_pending++] = *pending;
    return ZM_OK;
}

static zm_pending *top(const zm_parser *parser) {
    return parser->n_pending > 0 ? &parser->pending[parser->n_pending - 1] : NULL;
}

static bool is_call(const zm_pending *pending) { return pending->token.kind == ZM_TOKEN_NAME; }

static zm_token_kind closer_of(const zm_pending *bracket) {
    return bracket->token.kind == ZM_TOKEN_OPEN_SQUARE ? ZM_TOKEN_CLOSE_SQUARE : ZM_TOKEN_CLOSE;
}

static const zm_term *apply_operator(zm_graph *graph, zm_op op, const zm_term *const *operands,
                                     int count) {
    if (op == ZM_OP_INVALID)
        return operands[0];
    // The sign of an axis or a bound does not count as an operation.
    if (op == ZM_OP_NEGATIVE && zm_term_is_literal(operands[0]) &&
        operands[0]->type.dtype == ZM_I64)
        return zm_fold(graph, op, ZM_I64, operands);
    return zm_term_map(graph, op, operands, count);
}

/// Applies what takes only values, by position.
static zm_status apply_to_values(zm_parser *parser, const zm_pending *pending,
                                 const zm_phrase *phrases, int count, const zm_term **out) {
    // The count is checked here too, so that the message has the name as it was written.
    int arity = pending->kind == OPERATOR ? count : 1;
    if (pending->kind == OP)
        arity = zm_op_info(pending->op)->arity;
    else if (pending->kind == FUNCTION)
        arity = pending->function->n_inputs;
    if (count != arity) {
        const char *quote = pending->kind == FUNCTION ? "'" : "";
        return zm_refuse(parser, &pending->token, ZM_ERROR_ARGUMENT,
                         "%s%.*s%s takes %d operand%s, not %d", quote, ZM_SPELLING(&pending->token),
                         quote, arity, arity == 1 ? "" : "s", count);
    }
    const zm_term *operands[ZM_MAX_INPUTS];
    ZM_TRY(zm_phrase_term(parser, &phrases[0], &operands[0]));
    for (int k = 1; k < count; k++)
        ZM_TRY(zm_phrase_term(parser, &phrases[k], &operands[k]));
    if (pending->kind == CAST)
        *out = zm_term_cast(parser->graph, operands[0], pending->dtype);
    else if (pending->kind == FUNCTION)
        *out = zm_term_call(parser->graph, pending->function, operands, count);
    else
        *out = apply_operator(parser->graph, pending->op, operands, count);
    if (pending->earlier)
        *out = zm_term_map(parser->graph, ZM_OP_LOGICAL_AND,
                           (const zm_term *[]){pending->earlier, *out}, 2);
    return ZM_OK;
}

static zm_status result_of(zm_parser *parser, const zm_pending *pending, zm_phrase *out) {
    const int count = parser->n_phrases - pending->first;
    const zm_phrase *phrases = parser->phrases + pending->first;
    *out = (zm_phrase){ZM_PHRASE_VALUE, .token = pending->token};
    if (count > 0 && phrases[0].token.text < out->token.text)
        out->token = phrases[0].token;
    zm_set_site(parser, &pending->token);
    switch (pending->kind) {
    case GROUP: *out = phrases[0]; return ZM_OK;
    case TUPLE:
        out->kind = ZM_PHRASE_TUPLE;
        out->count = count;
        out->items = zm_graph_keep(parser->graph, phrases, (size_t)count * sizeof *phrases);
        return ZM_OK;
    case SUBSCRIPT: return zm_apply_subscripts(parser, phrases, phrases + 1, count - 1, &out->term);
    case BUILTIN:
        return zm_apply_builtin(parser, pending->builtin, &pending->token, phrases, count,
                                &out->term);
    default: return apply_to_values(parser, pending, phrases, count, &out->term);
    }
}

/// Replaces the top of the pending stack and its operands by their result.
static zm_status apply(zm_parser *parser) {
    const zm_pending *pending = &parser->pending[--parser->n_pending];
    int *depth = depth_of(parser, pending);
    if (depth)
        --*depth;
    zm_phrase result;
    ZM_TRY(result_of(parser, pending, &result));
    ZM_TRY(zm_settle(parser, &pending->token));
    parser->n_phrases = pending->first;
    return push_phrase(parser, &result);
}

/// Applies the waiting operators that bind more tightly than `precedence`.
static zm_status apply_above(zm_parser *parser, zm_precedence precedence) {
    while (top(parser) && top(parser)->kind == OPERATOR &&
           top(parser)->token.precedence > precedence)
        ZM_TRY(apply(parser));
    return ZM_OK;
}

static zm_status open_call(zm_parser *parser) {
    const zm_token *name = &parser->token;
    const zm_binding *binding = zm_lookup(parser, name);
    if (binding && !binding->function)
        return zm_refuse(parser, name, ZM_ERROR_NAME,
                         "'%.*s' is an input or was assigned, so it cannot be called: rename it, "
                         "or write * for a product",
                         ZM_SPELLING(name));
    zm_pending call = {FUNCTION, *name, parser->n_phrases, .function = NULL};
    if (binding) {
        call.function = binding->function;
    } else if ((call.op = zm_op_find(name->text, name->length)) && call.op != ZM_OP_CLIP) {
        call.kind = OP;
    } else if ((call.builtin = zm_builtin_find(name, parser->is_formula))) {
        call.kind = BUILTIN;
    } else if ((call.dtype = zm_dtype_find(name->text, name->length))) {
        call.kind = CAST;
    } else {
        return zm_unknown(parser);
    }
    zm_advance(parser);
    zm_advance(parser);
    return push_pending(parser, &call);
}

static bool is_prefix(const zm_token *token) {
    return token->kind == ZM_TOKEN_OPEN || token->kind == ZM_TOKEN_OPEN_SQUARE ||
           (token->kind == ZM_TOKEN_OPERATOR &&
            (token->precedence == ZM_BINDS_SUM || token->precedence == ZM_BINDS_PREFIX));
}

/// Takes a unary operator, or the bracket of a group or a list.
static zm_status open_prefix(zm_parser *parser) {
    zm_pending prefix = {GROUP, parser->token, parser->n_phrases, .op = ZM_OP_INVALID};
    if (prefix.token.kind == ZM_TOKEN_OPERATOR) {
        prefix.kind = OPERATOR;
        prefix.token.precedence = ZM_BINDS_PREFIX;
        if (prefix.token.op != ZM_OP_ADD)
            prefix.op = prefix.token.op == ZM_OP_SUBTRACT ? ZM_OP_NEGATIVE : prefix.token.op;
    } else if (prefix.token.kind == ZM_TOKEN_OPEN_SQUARE || parser->ahead.kind == ZM_TOKEN_CLOSE) {
        prefix.kind = TUPLE;
    }
    zm_advance(parser);
    return push_pending(parser, &prefix);
}

/// Takes the `keyword=` before an argument, if there is one.
static zm_status parse_keyword(zm_parser *parser, zm_pending *call) {
    const zm_token *token = &parser->token;
    if (token->kind != ZM_TOKEN_NAME || parser->ahead.kind != ZM_TOKEN_ASSIGN)
        return ZM_OK;
    if (call->kind == BUILTIN) {
        call->label = *token;
        zm_advance(parser);
        zm_advance(parser);
    } else if (!zm_lookup(parser, token)) {
        return zm_refuse(parser, token, ZM_ERROR_SYNTAX,
                         "%.*s takes its operands by position, not as '%.*s='",
                         ZM_SPELLING(&call->token), ZM_SPELLING(token));
    }
    return ZM_OK;
}

/// Whether the current token stands where a slice leaves out a bound.
static bool omits_bound(const zm_parser *parser, const zm_pending *bracket) {
    const zm_token_kind kind = parser->token.kind;
    const bool ends_slice = kind == ZM_TOKEN_COMMA || kind == ZM_TOKEN_CLOSE_SQUARE;
    return bracket->kind == SUBSCRIPT &&
           (kind == ZM_TOKEN_COLON || (ends_slice && bracket->label.kind == ZM_TOKEN_COLON));
}

/// Whether the current token closes a bracket that is empty or has a trailing comma.
static bool closes_early(const zm_parser *parser, const zm_pending *bracket) {
    const bool lacks_subscript =
        bracket->kind == SUBSCRIPT && parser->n_phrases == bracket->first + 1;
    return parser->token.kind == closer_of(bracket) && bracket->label.kind == ZM_TOKEN_END &&
           !lacks_subscript;
}

/// Takes prefixes and open brackets, then an atom, unless a bracket closes instead.
static zm_status parse_operand(zm_parser *parser) {
    const zm_token *token = &parser->token;
    for (;;) {
        zm_pending *bracket = top(parser);
        if (bracket && bracket->kind != OPERATOR) {
            if (omits_bound(parser, bracket))
                return push_phrase(parser, &(zm_phrase){ZM_PHRASE_NOTHING, .token = *token});
            if (closes_early(parser, bracket))
                return ZM_OK;
            if (is_call(bracket))
                ZM_TRY(parse_keyword(parser, bracket));
        }
        if (is_prefix(token))
            ZM_TRY(open_prefix(parser));
        else if (token->kind == ZM_TOKEN_NAME && parser->ahead.kind == ZM_TOKEN_OPEN)
            ZM_TRY(open_call(parser));
        else
            break;
    }
    zm_phrase atom;
    ZM_TRY(zm_parse_atom(parser, &atom));
    return push_phrase(parser, &atom);
}

/// Whether a comparison would chain across `&`, `|` or `^`, as in `a < b & c < d`. Python would
/// compare with `b & c`, which is hardly ever meant.
static bool chains_across_logic(const zm_parser *parser) {
    for (int k = parser->n_pending - 1; k > 0 && parser->pending[k].kind == OPERATOR; k--) {
        const zm_pending *before = &parser->pending[k - 1];
        if (before->kind == OPERATOR && before->token.precedence == ZM_BINDS_COMPARISON)
            return parser->pending[k].token.precedence <= ZM_BINDS_AND;
    }
    return false;
}

static zm_status open_infix(zm_parser *parser) {
    const zm_token token = parser->token;
    const bool is_ambiguous =
        token.precedence == ZM_BINDS_COMPARISON && chains_across_logic(parser);
    ZM_TRY(apply_above(parser, token.precedence));
    if (is_ambiguous)
        return zm_refuse(parser, &token, ZM_ERROR_SYNTAX,
                         "& and | bind before comparisons: write (a < b) & (b < c)");
    const zm_pending *before = top(parser);
    zm_pending infix = {OPERATOR, token, .op = token.op};
    if (before && before->kind == OPERATOR && before->token.precedence == token.precedence &&
        token.precedence != ZM_BINDS_POWER) {
        const zm_phrase middle = parser->phrases[parser->n_phrases - 1];
        ZM_TRY(apply(parser));
        if (token.precedence == ZM_BINDS_COMPARISON) { // `a < b < c` is `(a < b) & (b < c)`
            infix.earlier = parser->phrases[parser->n_phrases - 1].term;
            parser->phrases[parser->n_phrases - 1] = middle;
        }
    }
    infix.first = parser->n_phrases - 1;
    zm_advance(parser);
    return push_pending(parser, &infix);
}

static zm_status open_subscript(zm_parser *parser) {
    const zm_pending subscript = {SUBSCRIPT, parser->token, .first = parser->n_phrases - 1};
    zm_advance(parser);
    return push_pending(parser, &subscript);
}

/// Ends an operand of `bracket`. Gives whether a comma or a colon calls for another, and takes it.
static bool continues(zm_parser *parser, zm_pending *bracket) {
    if (bracket->label.kind != ZM_TOKEN_END)
        parser->phrases[parser->n_phrases - 1].label = bracket->label;
    bracket->label = (zm_token){0};
    if (bracket->kind == SUBSCRIPT && parser->token.kind == ZM_TOKEN_COLON)
        bracket->label = parser->token;
    else if (parser->token.kind != ZM_TOKEN_COMMA)
        return false;
    if (bracket->kind == GROUP)
        bracket->kind = TUPLE;
    zm_advance(parser);
    return true;
}

static zm_status close_bracket(zm_parser *parser) {
    const zm_pending *bracket = top(parser);
    const zm_token_kind closer = closer_of(bracket);
    if (parser->token.kind == ZM_TOKEN_END)
        return zm_refuse(parser, &bracket->token, ZM_ERROR_SYNTAX, "'%.*s%s' is never closed",
                         ZM_SPELLING(&bracket->token), is_call(bracket) ? "(" : "");
    if (!zm_accept(parser, closer))
        return zm_unexpected(parser, closer == ZM_TOKEN_CLOSE ? "an operator or ')'"
                                                              : "an operator or ']'");
    return apply(parser);
}

/// Takes attributes and closing brackets, then the token that calls for another operand, if any.
static zm_status parse_operator(zm_parser *parser, bool *finished) {
    const zm_token *token = &parser->token;
    for (;;) {
        while (token->kind == ZM_TOKEN_DOT)
            ZM_TRY(zm_parse_attribute(parser, &parser->phrases[parser->n_phrases - 1]));
        if (token->kind == ZM_TOKEN_OPEN_SQUARE)
            return open_subscript(parser);
        if (token->kind == ZM_TOKEN_OPERATOR && token->precedence != ZM_BINDS_PREFIX)
            return open_infix(parser);
        ZM_TRY(apply_above(parser, ZM_BINDS_NOTHING));
        *finished = parser->n_pending == 0;
        if (*finished || continues(parser, top(parser)))
            return ZM_OK;
        ZM_TRY(close_bracket(parser));
    }
}

zm_status zm_parse_expression(zm_parser *parser, const zm_term **out) {
    // Even a call with no operands needs a stack to point at.
    ZM_TRY(push_phrase(parser, &(zm_phrase){.kind = ZM_PHRASE_NOTHING}));
    for (bool finished = false; !finished;) {
        ZM_TRY(parse_operand(parser));
        ZM_TRY(parse_operator(parser, &finished));
    }
    parser->n_phrases = 0;
    return zm_phrase_term(parser, &parser->phrases[1], out);
}
