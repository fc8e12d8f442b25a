// What the parts of the parser share. Each part returns at the first error, with `blame` at the
// place in the text that caused it.
#ifndef ZM_EXPR_PARSER_H
#define ZM_EXPR_PARSER_H

#include "core/dtype.h"
#include "expr/lexer.h"
#include "expr/names.h"

typedef struct zm_parser {
    zm_graph *graph;
    zm_names names;
    zm_lexer lexer;
    zm_token token, ahead;
    const char *blame;

    // The stacks of an expression. They are not the C stack, so nesting costs none of that.
    struct zm_pending *pending;
    const zm_term **values;
    int n_pending, n_values;
    int n_brackets, n_prefixes; ///< among the pending, counting `**` as a prefix
    int most_pending, most_values;
} zm_parser;

#define zm_refuse(parser, token, status, ...)                                                      \
    ((parser)->blame = (token)->text, zm_fail(status, __VA_ARGS__))

/// The arguments of "%.*s" for a token, cut to a length that suits a message.
#define ZM_SPELLING(token) ((token)->length < 64 ? (int)(token)->length : 64), (token)->text

static inline void zm_advance(zm_parser *parser) {
    parser->token = parser->ahead;
    parser->ahead = zm_lex(&parser->lexer);
}

/// Moves past the current token if it is of this kind.
static inline bool zm_accept(zm_parser *parser, zm_token_kind kind) {
    if (parser->token.kind != kind)
        return false;
    zm_advance(parser);
    return true;
}

static inline const zm_binding *zm_lookup(const zm_parser *parser, const zm_token *name) {
    return zm_names_find(&parser->names, name->text, name->length);
}

/// The graph's status; a failure is laid to `token`.
static inline zm_status zm_settle(zm_parser *parser, const zm_token *token) {
    parser->blame = token->text;
    return zm_graph_status(parser->graph);
}

/// Parses up to the first token that cannot continue the expression.
zm_status zm_parse_expression(zm_parser *parser, const zm_term **out);

/// Parses a number, or a name that is not called.
zm_status zm_parse_atom(zm_parser *parser, const zm_term **out);

/// Parses `iteridx(...)`.
zm_status zm_parse_iteridx(zm_parser *parser, const zm_term **out);

/// Parses what follows a reducer's first argument, up to the closing bracket.
zm_status zm_parse_axes(zm_parser *parser, zm_reducer reducer, zm_axes *out);

/// Sets the message that the current token is not `wanted`, with the spelling that works if the
/// token is a habit from another language.
void zm_explain_unexpected(zm_parser *parser, const char *wanted);
#define zm_unexpected(parser, wanted) (zm_explain_unexpected(parser, wanted), ZM_ERROR_SYNTAX)

/// Sets the message that the current token, a name, has no meaning. Gives whether the fault is one
/// of syntax, as in `not a` and `np.exp`.
bool zm_explain_unknown(zm_parser *parser);
#define zm_unknown(parser) (zm_explain_unknown(parser) ? ZM_ERROR_SYNTAX : ZM_ERROR_NAME)

#endif
