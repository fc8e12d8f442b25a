// One expression, by operator precedence: an operator or an open bracket waits on a stack until
// all its operands are on another.
#include "expr/parser.h"

typedef enum pending_kind { OPERATOR, GROUP, OP, CAST, REDUCER, FUNCTION } pending_kind;

typedef struct zm_pending {
    pending_kind kind;
    zm_token token;  ///< the operator, the bracket of a group, or the name that is called
    int first_value; ///< where its operands start
    union {
        zm_op op; ///< an OPERATOR's is invalid for a unary plus
        zm_dtype dtype;
        zm_reducer reducer;
        const zm_function *function;
    };
} zm_pending;

static zm_status push_value(zm_parser *parser, const zm_term *term) {
    if (parser->n_values == parser->most_values) {
        parser->values = zm_arena_extend(parser->names.arena, parser->values,
                                         (size_t)parser->most_values++, sizeof(zm_term *));
        if (!parser->values)
            return zm_out_of_memory();
    }
    parser->values[parser->n_values++] = term;
    return ZM_OK;
}

/// The count of nesting that `pending` adds to, or NULL if it cannot pile up.
static int *depth_of(zm_parser *parser, const zm_pending *pending) {
    if (pending->kind != OPERATOR)
        return &parser->n_brackets;
    return pending->token.precedence >= ZM_BINDS_PREFIX ? &parser->n_prefixes : NULL;
}

static zm_status push_pending(zm_parser *parser, const zm_pending *pending) {
    int *depth = depth_of(parser, pending);
    if (depth && ++*depth > ZM_MAX_NESTING)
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

static const zm_pending *top(const zm_parser *parser) {
    return parser->n_pending > 0 ? &parser->pending[parser->n_pending - 1] : NULL;
}

static const zm_term *result_of(zm_graph *graph, const zm_pending *pending,
                                const zm_term *const *operands, int count, const zm_axes *axes) {
    // An op is checked here too, so that the message has the name as it was written.
    const int arity = pending->kind == OP ? zm_op_info(pending->op)->arity : 1;
    if (count != arity && pending->kind != OPERATOR && pending->kind != FUNCTION)
        return zm_graph_fail(graph, ZM_ERROR_ARGUMENT, "%.*s takes %d operand%s, not %d",
                             ZM_SPELLING(&pending->token), arity, arity == 1 ? "" : "s", count);
    switch (pending->kind) {
    case OPERATOR:
    case OP: return pending->op ? zm_term_map(graph, pending->op, operands, count) : operands[0];
    case CAST: return zm_term_cast(graph, operands[0], pending->dtype);
    case REDUCER: return zm_term_reduce(graph, pending->reducer, operands[0], axes);
    case FUNCTION: return zm_term_call(graph, pending->function, operands, count);
    case GROUP: break;
    }
    return operands[0];
}

/// Replaces the top of the pending stack and its operands by their result.
static zm_status apply(zm_parser *parser, const zm_axes *axes) {
    const zm_pending *pending = &parser->pending[--parser->n_pending];
    int *depth = depth_of(parser, pending);
    if (depth)
        --*depth;
    const int count = parser->n_values - pending->first_value;
    const zm_term *const *operands = parser->values + pending->first_value;
    const zm_term *result = result_of(parser->graph, pending, operands, count, axes);
    ZM_TRY(zm_settle(parser, &pending->token));
    parser->n_values = pending->first_value;
    return push_value(parser, result);
}

/// Applies the waiting operators that bind more tightly than `precedence`.
static zm_status apply_above(zm_parser *parser, zm_precedence precedence) {
    while (top(parser) && top(parser)->kind == OPERATOR &&
           top(parser)->token.precedence > precedence)
        ZM_TRY(apply(parser, NULL));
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
    zm_pending call = {FUNCTION, *name, parser->n_values, .function = NULL};
    if (binding) {
        call.function = binding->function;
    } else if ((call.op = zm_op_find(name->text, name->length))) {
        call.kind = OP;
    } else if ((call.reducer = zm_reducer_find(name->text, name->length))) {
        call.kind = REDUCER;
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
    return token->kind == ZM_TOKEN_OPERATOR &&
           (token->precedence == ZM_BINDS_SUM || token->precedence == ZM_BINDS_PREFIX);
}

/// Takes a unary operator or the bracket of a group.
static zm_status open_prefix(zm_parser *parser) {
    zm_pending prefix = {GROUP, parser->token, parser->n_values, .op = ZM_OP_INVALID};
    if (prefix.token.kind == ZM_TOKEN_OPERATOR) {
        prefix.kind = OPERATOR;
        prefix.token.precedence = ZM_BINDS_PREFIX;
        if (prefix.token.op != ZM_OP_ADD)
            prefix.op = prefix.token.op == ZM_OP_SUBTRACT ? ZM_OP_NEGATIVE : prefix.token.op;
    }
    zm_advance(parser);
    return push_pending(parser, &prefix);
}

/// Whether the innermost thing that waits is a call, so that an argument or its `)` comes next.
static bool awaits_argument(const zm_parser *parser) {
    return top(parser) && top(parser)->kind != OPERATOR && top(parser)->kind != GROUP;
}

/// Takes prefixes and open brackets, then a value, unless the `)` of a call comes instead.
static zm_status parse_operand(zm_parser *parser) {
    const zm_token *token = &parser->token;
    const zm_term *term = NULL;
    while (!term) {
        const bool is_name = token->kind == ZM_TOKEN_NAME;
        const bool is_call = is_name && parser->ahead.kind == ZM_TOKEN_OPEN;
        if (token->kind == ZM_TOKEN_CLOSE && awaits_argument(parser))
            return ZM_OK;
        if (is_name && parser->ahead.kind == ZM_TOKEN_ASSIGN && awaits_argument(parser) &&
            !zm_lookup(parser, token))
            return zm_refuse(parser, token, ZM_ERROR_SYNTAX,
                             "%.*s takes its operands by position, not as '%.*s='",
                             ZM_SPELLING(&top(parser)->token), ZM_SPELLING(token));
        if (token->kind == ZM_TOKEN_OPEN || is_prefix(token))
            ZM_TRY(open_prefix(parser));
        else if (is_call && zm_token_is(token, "iteridx") && !zm_lookup(parser, token))
            ZM_TRY(zm_parse_iteridx(parser, &term));
        else if (is_call)
            ZM_TRY(open_call(parser));
        else
            ZM_TRY(zm_parse_atom(parser, &term));
    }
    return push_value(parser, term);
}

static zm_status open_infix(zm_parser *parser) {
    const zm_token token = parser->token;
    ZM_TRY(apply_above(parser, token.precedence));
    const zm_pending *before = top(parser);
    if (before && before->kind == OPERATOR && before->token.precedence == token.precedence) {
        if (token.precedence == ZM_BINDS_COMPARISON)
            return zm_refuse(parser, &token, ZM_ERROR_SYNTAX,
                             "comparisons do not chain, and & and | bind before them: write "
                             "(a < b) & (b < c)");
        if (token.precedence != ZM_BINDS_POWER)
            ZM_TRY(apply(parser, NULL));
    }
    zm_advance(parser);
    return push_pending(parser,
                        &(zm_pending){OPERATOR, token, parser->n_values - 1, .op = token.op});
}

static zm_status close_bracket(zm_parser *parser) {
    const zm_pending *bracket = top(parser);
    zm_axes axes = {0};
    if (parser->token.kind == ZM_TOKEN_END)
        return zm_refuse(parser, &bracket->token, ZM_ERROR_SYNTAX, "'%.*s%s' is never closed",
                         ZM_SPELLING(&bracket->token), bracket->kind == GROUP ? "" : "(");
    if (bracket->kind == REDUCER)
        ZM_TRY(zm_parse_axes(parser, bracket->reducer, &axes));
    if (!zm_accept(parser, ZM_TOKEN_CLOSE))
        return zm_unexpected(parser, "an operator or ')'");
    return apply(parser, &axes);
}

/// Takes closing brackets, then the operator or comma that calls for another operand, if any.
static zm_status parse_operator(zm_parser *parser, bool *finished) {
    for (;;) {
        const zm_token *token = &parser->token;
        if (token->kind == ZM_TOKEN_OPERATOR && token->precedence != ZM_BINDS_PREFIX)
            return open_infix(parser);
        ZM_TRY(apply_above(parser, ZM_BINDS_NOTHING));
        *finished = parser->n_pending == 0;
        if (*finished)
            return ZM_OK;
        const pending_kind bracket = top(parser)->kind;
        if (bracket != GROUP && bracket != REDUCER && zm_accept(parser, ZM_TOKEN_COMMA))
            return ZM_OK;
        ZM_TRY(close_bracket(parser));
    }
}

zm_status zm_parse_expression(zm_parser *parser, const zm_term **out) {
    ZM_TRY(
        push_value(parser, NULL)); // so that even a call with no operands has a stack to point at
    for (bool finished = false; !finished;) {
        ZM_TRY(parse_operand(parser));
        ZM_TRY(parse_operator(parser, &finished));
    }
    *out = parser->values[1];
    parser->n_values = 0;
    return ZM_OK;
}
