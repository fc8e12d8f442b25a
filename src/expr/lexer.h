// Cuts a text into tokens. It never fails: what it does not know is a token too.
#ifndef ZM_EXPR_LEXER_H
#define ZM_EXPR_LEXER_H

#include "core/op.h"
#include "expr/site.h"

typedef enum zm_token_kind {
    ZM_TOKEN_END,
    ZM_TOKEN_SEPARATOR, ///< `;`, or a line end outside brackets
    ZM_TOKEN_NAME,
    ZM_TOKEN_NUMBER, ///< anything that starts like one
    ZM_TOKEN_OPERATOR,
    ZM_TOKEN_OPEN,
    ZM_TOKEN_CLOSE,
    ZM_TOKEN_OPEN_SQUARE,
    ZM_TOKEN_CLOSE_SQUARE,
    ZM_TOKEN_COMMA,
    ZM_TOKEN_COLON,
    ZM_TOKEN_DOT,
    ZM_TOKEN_ELLIPSIS,
    ZM_TOKEN_STRING, ///< with its quotes, and no escapes
    ZM_TOKEN_ASSIGN,
    ZM_TOKEN_FOREIGN,
} zm_token_kind;

/// Python's order, from loosest to tightest.
typedef enum zm_precedence {
    ZM_BINDS_NOTHING,
    ZM_BINDS_COMPARISON,
    ZM_BINDS_OR,
    ZM_BINDS_XOR,
    ZM_BINDS_AND,
    ZM_BINDS_SHIFT,
    ZM_BINDS_SUM,
    ZM_BINDS_PRODUCT,
    ZM_BINDS_PREFIX,
    ZM_BINDS_POWER,
} zm_precedence;

typedef struct zm_token {
    zm_token_kind kind;
    const char *text;
    size_t length;
    zm_op op; ///< an operator's meaning between two values, or before one for `~`
    zm_precedence precedence;
    zm_position position; ///< the parser fills it in
} zm_token;

typedef struct zm_lexer {
    const char *next;
    int depth; ///< of brackets
} zm_lexer;

zm_token zm_lex(zm_lexer *lexer);

static inline bool zm_token_is(const zm_token *token, const char *word) {
    return token->kind != ZM_TOKEN_END && zm_spells(token->text, token->length, word);
}

/// Whether a text could use `name` as one.
bool zm_is_name(const char *name);

/// The code point at `text`, and its bytes in `length`; -1 for a byte that is not UTF-8.
int32_t zm_decode_utf8(const char *text, size_t *length);

/// A place in a text. Start from `{text, {1, 1}}`.
typedef struct zm_text_cursor {
    const char *at;
    zm_position position;
} zm_text_cursor;

/// Moves a cursor forward to `at`, and gives its position.
zm_position zm_seek(zm_text_cursor *cursor, const char *at);

/// Whether a number token ends in j, as `2.5j` does.
static inline bool zm_is_imaginary(const zm_token *token) {
    return (token->text[token->length - 1] | 0x20) == 'j';
}

/// The value of a number token, less any j, whatever the locale and the rounding mode.
zm_status zm_number_value(zm_scalar *out, const zm_token *token);

#endif
