// <ctype.h> is avoided throughout, since it follows the locale.
#include "expr/lexer.h"

enum { NO_BREAK_SPACE = 0xA0, BYTE_ORDER_MARK = 0xFEFF };

typedef struct symbol {
    char spelling[4];
    zm_token_kind kind;
    zm_op op;
    zm_precedence precedence;
} symbol;

// A spelling comes before any that is its prefix.
static const symbol symbols[] = {
    {"(", .kind = ZM_TOKEN_OPEN},
    {")", .kind = ZM_TOKEN_CLOSE},
    {",", .kind = ZM_TOKEN_COMMA},
    {"+", ZM_TOKEN_OPERATOR, ZM_OP_ADD, ZM_BINDS_SUM},
    {"-", ZM_TOKEN_OPERATOR, ZM_OP_SUBTRACT, ZM_BINDS_SUM},
    {"**", ZM_TOKEN_OPERATOR, ZM_OP_POW, ZM_BINDS_POWER},
    {"*", ZM_TOKEN_OPERATOR, ZM_OP_MULTIPLY, ZM_BINDS_PRODUCT},
    {"//", ZM_TOKEN_OPERATOR, ZM_OP_FLOOR_DIVIDE, ZM_BINDS_PRODUCT},
    {"/", ZM_TOKEN_OPERATOR, ZM_OP_DIVIDE, ZM_BINDS_PRODUCT},
    {"%", ZM_TOKEN_OPERATOR, ZM_OP_REMAINDER, ZM_BINDS_PRODUCT},
    {"<<", ZM_TOKEN_OPERATOR, ZM_OP_LEFT_SHIFT, ZM_BINDS_SHIFT},
    {">>", ZM_TOKEN_OPERATOR, ZM_OP_RIGHT_SHIFT, ZM_BINDS_SHIFT},
    {"<=", ZM_TOKEN_OPERATOR, ZM_OP_LESS_EQUAL, ZM_BINDS_COMPARISON},
    {">=", ZM_TOKEN_OPERATOR, ZM_OP_GREATER_EQUAL, ZM_BINDS_COMPARISON},
    {"==", ZM_TOKEN_OPERATOR, ZM_OP_EQUAL, ZM_BINDS_COMPARISON},
    {"!=", ZM_TOKEN_OPERATOR, ZM_OP_NOT_EQUAL, ZM_BINDS_COMPARISON},
    {"<", ZM_TOKEN_OPERATOR, ZM_OP_LESS, ZM_BINDS_COMPARISON},
    {">", ZM_TOKEN_OPERATOR, ZM_OP_GREATER, ZM_BINDS_COMPARISON},
    {"&&", .kind = ZM_TOKEN_FOREIGN},
    {"||", .kind = ZM_TOKEN_FOREIGN},
    {"&", ZM_TOKEN_OPERATOR, ZM_OP_BITWISE_AND, ZM_BINDS_AND},
    {"^", ZM_TOKEN_OPERATOR, ZM_OP_BITWISE_XOR, ZM_BINDS_XOR},
    {"|", ZM_TOKEN_OPERATOR, ZM_OP_BITWISE_OR, ZM_BINDS_OR},
    {"~", ZM_TOKEN_OPERATOR, ZM_OP_INVERT, ZM_BINDS_PREFIX},
    {"=", .kind = ZM_TOKEN_ASSIGN},
    {"[", .kind = ZM_TOKEN_OPEN_SQUARE},
    {"]", .kind = ZM_TOKEN_CLOSE_SQUARE},
    {":", .kind = ZM_TOKEN_COLON},
    {"...", .kind = ZM_TOKEN_ELLIPSIS},
    {".", .kind = ZM_TOKEN_DOT},
    {";", .kind = ZM_TOKEN_SEPARATOR},
    {"\n", .kind = ZM_TOKEN_SEPARATOR},
    {"\r", .kind = ZM_TOKEN_SEPARATOR},
};

int32_t zm_decode_utf8(const char *text, size_t *length) {
    const unsigned char *bytes = (const unsigned char *)text;
    *length = 1;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4)
        return -1;
    const int more = 1 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    int32_t point = bytes[0] & (0x3F >> more);
    for (int k = 1; k <= more; k++) {
        if ((bytes[k] & 0xC0) != 0x80)
            return -1;
        point = point << 6 | (bytes[k] & 0x3F);
    }
    *length += (size_t)more;
    return point;
}

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Bytes in the letter at `text`, or 0. Beyond ASCII these are the blocks of the world's scripts,
/// which leaves out the look-alikes of operators that come with text pasted from a paper.
static size_t letter_length(const char *text) {
    size_t length = 0;
    const int32_t point = zm_decode_utf8(text, &length);
    const bool is_letter = point == '_' || ((point | 0x20) >= 'a' && (point | 0x20) <= 'z') ||
                           point == 0xB5 ||
                           (point >= 0xC0 && point < 0x2000 && point != 0xD7 && point != 0xF7) ||
                           (point >= 0x3040 && point < 0xD800);
    return is_letter ? length : 0;
}

/// Bytes in the line end at `text`, or 0.
static size_t line_end_length(const char *text) {
    if (text[0] == '\r')
        return text[1] == '\n' ? 2 : 1;
    return text[0] == '\n';
}

/// Bytes at `text` that mean nothing, or 0.
static size_t blank_length(const char *text, bool in_brackets) {
    switch (text[0]) {
    case ' ':
    case '\t':
    case '\f': return 1;
    case '#': return strcspn(text, "\r\n");
    case '\r':
    case '\n': return in_brackets;
    case '\\': {
        const size_t before_end = 1 + strspn(text + 1, " \t");
        const size_t line_end = line_end_length(text + before_end);
        return line_end ? before_end + line_end : 0;
    }
    default: break;
    }
    size_t length = 0;
    const int32_t point = zm_decode_utf8(text, &length);
    return point == NO_BREAK_SPACE || point == BYTE_ORDER_MARK ? length : 0;
}

static size_t name_length(const char *text) {
    size_t length = 0;
    for (size_t step = letter_length(text); step > 0;) {
        length += step;
        step = is_digit(text[length]) ? 1 : letter_length(text + length);
    }
    return length;
}

/// Takes in whatever clings to the number, so that `2x` and `1.0f` are refused whole.
static size_t number_length(const char *text) {
    const bool is_hexadecimal = text[0] == '0' && (text[1] | 0x20) == 'x';
    size_t length = 1;
    for (;;) {
        const char c = text[length];
        const bool is_exponent_sign =
            (c == '+' || c == '-') && (text[length - 1] | 0x20) == 'e' && !is_hexadecimal;
        const size_t step =
            is_digit(c) || c == '.' || is_exponent_sign ? 1 : letter_length(text + length);
        if (step == 0)
            return length;
        length += step;
    }
}

/// Bytes in the string at `text`, or 0 if none starts there and ends on the same line.
static size_t string_length(const char *text) {
    if (text[0] != '"' && text[0] != '\'')
        return 0;
    const size_t end = 1 + strcspn(text + 1, (const char[]){text[0], '\r', '\n', '\0'});
    return text[end] == text[0] ? end + 1 : 0;
}

static zm_token token_at(const char *text) {
    zm_token token = {ZM_TOKEN_END, .text = text};
    if (text[0] == '\0')
        return token;
    if (is_digit(text[0]) || (text[0] == '.' && is_digit(text[1])))
        return (zm_token){ZM_TOKEN_NUMBER, text, .length = number_length(text)};
    token.length = name_length(text);
    if (token.length > 0) {
        token.kind = ZM_TOKEN_NAME;
        return token;
    }
    for (size_t k = 0; k < sizeof symbols / sizeof *symbols; k++) {
        const symbol *known = &symbols[k];
        if (text[0] != known->spelling[0])
            continue;
        const size_t length = strlen(known->spelling);
        if (strncmp(text, known->spelling, length) == 0)
            return (zm_token){known->kind, text, length, known->op,
                              .precedence = known->precedence};
    }
    token.length = string_length(text);
    if (token.length > 0) {
        token.kind = ZM_TOKEN_STRING;
        return token;
    }
    token.kind = ZM_TOKEN_FOREIGN;
    zm_decode_utf8(text, &token.length);
    return token;
}

zm_token zm_lex(zm_lexer *lexer) {
    for (size_t blank = 1; blank > 0; lexer->next += blank)
        blank = blank_length(lexer->next, lexer->depth > 0);
    const zm_token token = token_at(lexer->next);
    lexer->next += token.length;
    lexer->depth += (token.kind == ZM_TOKEN_OPEN || token.kind == ZM_TOKEN_OPEN_SQUARE) -
                    (token.kind == ZM_TOKEN_CLOSE || token.kind == ZM_TOKEN_CLOSE_SQUARE);
    return token;
}

bool zm_is_name(const char *name) { return name[0] != '\0' && name[name_length(name)] == '\0'; }

zm_position zm_seek(zm_text_cursor *cursor, const char *at) {
    while (cursor->at < at) {
        size_t length = line_end_length(cursor->at);
        if (length > 0)
            cursor->position = (zm_position){cursor->position.line + 1, 1};
        else if (zm_decode_utf8(cursor->at, &length) != BYTE_ORDER_MARK)
            cursor->position.column++;
        cursor->at += length;
    }
    return cursor->position;
}
