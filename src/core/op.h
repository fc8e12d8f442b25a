// What the table of ops says beyond the public traits, and look-ups that set no error.
#ifndef ZM_CORE_OP_H
#define ZM_CORE_OP_H

#include <string.h>

#include <zipmap/op.h>

/// How an op's operands are typed; ops.def explains each.
typedef enum zm_rule {
    ZM_RULE_ARITHMETIC,
    ZM_RULE_NUMERIC,
    ZM_RULE_QUOTIENT,
    ZM_RULE_ROUNDING,
    ZM_RULE_BITWISE,
    ZM_RULE_SHIFT,
    ZM_RULE_FLOAT,
    ZM_RULE_TEST,
    ZM_RULE_COMPARE,
    ZM_RULE_LOGIC,
    ZM_RULE_SELECT,
    ZM_RULE_COUNT,
    ZM_RULE_STEP,
} zm_rule;

/// These three need a valid op.
zm_rule zm_op_rule(zm_op op);

/// Whether the low bits of an integer result depend on the operands' low bits alone.
bool zm_op_is_modular(zm_op op);

/// Whether the op is approximated, so that the portable back end may give other bits.
bool zm_op_is_math(zm_op op);

/// ZM_OP_INVALID or ZM_REDUCE_NONE if the `length` bytes at `name` name none.
zm_op zm_op_find(const char *name, size_t length);
zm_reducer zm_reducer_find(const char *name, size_t length);

/// Whether the `length` bytes at `text`, at least one, are `word`.
static inline bool zm_spells(const char *text, size_t length, const char *word) {
    return text[0] == word[0] && strncmp(text, word, length) == 0 && word[length] == '\0';
}

#endif
