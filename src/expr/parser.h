// What the parts of the parser share. Each part returns at the first error, with `blame` at the
// place in the text that caused it.
#ifndef ZM_EXPR_PARSER_H
#define ZM_EXPR_PARSER_H

#include "core/dtype.h"
#include "expr/lexer.h"
#include "expr/names.h"
#include "expr/text.h"

typedef enum zm_phrase_kind {
    ZM_PHRASE_VALUE,
    ZM_PHRASE_NOTHING, ///< beside the colon of a slice
    ZM_PHRASE_NONE,    ///< `None` or `newaxis`
    ZM_PHRASE_ELLIPSIS,
    ZM_PHRASE_STRING,
    ZM_PHRASE_DTYPE,
    ZM_PHRASE_SHAPE, ///< `term.shape`
    ZM_PHRASE_TUPLE, ///< or a list
} zm_phrase_kind;

/// What a part of an expression stands for. Any but a value can only be an argument or a subscript.
typedef struct zm_phrase {
    zm_phrase_kind kind;
    zm_token token; ///< its first
    zm_token label; ///< the keyword or the colon before it, if there is one
    const zm_term *term;
    int count;
    const struct zm_phrase *items; ///< of a tuple
} zm_phrase;

typedef struct zm_parser {
    zm_graph *graph;
    zm_names names;
    zm_lexer lexer;
    zm_text_cursor cursor;
    zm_token token, ahead;
    const char *blame;
    bool is_formula;             ///< and not the user's text
    const zm_reduced_axes *over; ///< by the reductions of a formula

    // The stacks of an expression. They are not the C stack, so nesting costs none of that.
    struct zm_pending *pending;
    zm_phrase *phrases;
    int n_pending, n_phrases;
    int n_brackets, n_prefixes; ///< among the pending, counting `**` as a prefix
    int most_pending, most_phrases;
} zm_parser;

#define zm_refuse(parser, token, status, ...)                                                      \
    ((parser)->blame = (token)->text, zm_fail(status, __VA_ARGS__))

/// The arguments of "%.*s" for a token, cut to a length that suits a message.
#define ZM_SPELLING(token) ((token)->length < 64 ? (int)(token)->length : 64), (token)->text

static inline void zm_advance(zm_parser *parser) {
    parser->token = parser->ahead;
    parser->ahead = zm_lex(&parser->lexer);
    parser->ahead.position = zm_seek(&parser->cursor, parser->ahead.text);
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

/// Makes `token` the site of the terms that are added next.
static inline void zm_set_site(zm_parser *parser, const zm_token *token) {
    if (!parser->is_formula)
        parser->graph->site = zm_site_of(token->position, token->text, token->length);
}

/// Parses a whole text.
zm_status zm_parse_statements(zm_parser *parser, zm_outputs *out);

/// Parses up to the first token that cannot continue the expression.
zm_status zm_parse_expression(zm_parser *parser, const zm_term **out);

/// Parses a number, a string, `...`, or a name that is not called.
zm_status zm_parse_atom(zm_parser *parser, zm_phrase *out);

/// Whether a name means something in any text: a function, a dtype or a constant.
bool zm_is_built_in(const zm_token *name);

/// The term of a phrase, which is refused unless it is a value.
zm_status zm_phrase_term(zm_parser *parser, const zm_phrase *phrase, const zm_term **out);

/// The same for a small integer literal. `role` is "an axis", say.
zm_status zm_phrase_literal(zm_parser *parser, const zm_phrase *phrase, const char *role, int *out);

/// Parses `.T` or the like, and applies it to `phrase`.
zm_status zm_parse_attribute(zm_parser *parser, zm_phrase *phrase);

/// `subject[...]`, where `parts` are what stands between its commas and colons.
zm_status zm_apply_subscripts(zm_parser *parser, const zm_phrase *subject, const zm_phrase *parts,
                              int count, const zm_term **out);

/// Sets the message that `phrase` is no value. Gives whether the fault is one of syntax.
bool zm_explain_misplaced(zm_parser *parser, const zm_phrase *phrase);
#define zm_misplaced(parser, phrase)                                                               \
    (zm_explain_misplaced(parser, phrase) ? ZM_ERROR_SYNTAX : ZM_ERROR_NAME)

/// Sets the message that `name` is a function, where a value should be.
void zm_explain_uncalled(zm_parser *parser, const zm_token *name);
#define zm_uncalled(parser, name) (zm_explain_uncalled(parser, name), ZM_ERROR_NAME)

/// What to write for one of NumPy's keywords that a function lacks, or NULL.
const char *zm_advice_on_keyword(const zm_token *keyword);

/// Sets the message that the current token is no attribute.
void zm_explain_attribute(zm_parser *parser);

/// Sets the message that the current token is not `wanted`, with the spelling that works if the
/// token is a habit from another language.
void zm_explain_unexpected(zm_parser *parser, const char *wanted);
#define zm_unexpected(parser, wanted) (zm_explain_unexpected(parser, wanted), ZM_ERROR_SYNTAX)

/// Sets the message that the current token, a name, has no meaning. Gives whether the fault is one
/// of syntax, as in `not a` and `np.exp`.
bool zm_explain_unknown(zm_parser *parser);
#define zm_unknown(parser) (zm_explain_unknown(parser) ? ZM_ERROR_SYNTAX : ZM_ERROR_NAME)

#endif
