// The functions of a text that take keywords. Each is a row of a table: its parameters, and what
// makes its terms from the arguments once they are checked.
#ifndef ZM_EXPR_BUILTINS_H
#define ZM_EXPR_BUILTINS_H

#include "expr/forms.h"
#include "expr/parser.h"

/// What a parameter takes, and the field of zm_argument that gets it. Where a list is taken, it may
/// be a tuple, and but for ARRAYS a single item.
typedef enum zm_parameter_kind {
    ZM_TAKES_VALUE,         ///< `term`
    ZM_TAKES_VALUE_OR_NONE, ///< `term`
    ZM_TAKES_ARRAY,         ///< `term`: a value, or a list of them to stack
    ZM_TAKES_ARRAYS,        ///< `terms`: a list of those
    ZM_TAKES_INTEGER,       ///< `term`: one that follows from shapes alone, or None
    ZM_TAKES_INTEGERS,      ///< `terms`: a list of those
    ZM_TAKES_SHAPE,         ///< `shape`: such a list, or `x.shape`
    ZM_TAKES_INTEGER_PAIRS, ///< `pairs`: an integer, a pair, or a pair for each axis
    ZM_TAKES_VALUE_PAIRS,   ///< `pairs`: the same with any values
    ZM_TAKES_AXIS,          ///< `number`
    ZM_TAKES_AXIS_OR_NONE,  ///< `axes`: one, or none for None
    ZM_TAKES_AXES,          ///< `axes`: a list, or none for None
    ZM_TAKES_LITERAL,       ///< `number`: a small integer
    ZM_TAKES_FLAG,          ///< `number`: True or False
    ZM_TAKES_DTYPE,         ///< `number`: by its name, bare or quoted, or None for the default
    ZM_TAKES_WORD,          ///< `number`: the place of a string among the parameter's `words`
} zm_parameter_kind;

typedef struct zm_parameter {
    const char *name;
    zm_parameter_kind kind;
    int fallback;             ///< the default of a `number` or of an AXIS_OR_NONE; else it is empty
    const char *alias;        ///< another keyword for it
    const char *const *words; ///< up to a NULL
} zm_parameter;

typedef struct zm_argument {
    const zm_phrase *phrase; ///< NULL if it was left out
    union {
        zm_term_pairs pairs;
        const zm_term *term;
        zm_terms terms;
        zm_term_shape shape;
        zm_axes axes;
        int number;
    };
} zm_argument;

enum { ZM_MAX_PARAMETERS = 5 };

typedef struct zm_call_arguments {
    zm_token name;
    const zm_reduced_axes *over;       ///< of the formula that makes the call, if one does
    zm_argument at[ZM_MAX_PARAMETERS]; ///< by parameter
} zm_call_arguments;

typedef struct zm_builtin {
    const char *name;
    const char *example; ///< a call that works, for messages
    const zm_term *(*build)(zm_graph *graph, const zm_call_arguments *call);
    int n_required,
        n_positional; ///< how many of the first parameters are needed, and need no keyword
    zm_parameter parameters[ZM_MAX_PARAMETERS];
} zm_builtin;

/// The scans, groups and filters, up to a row with no name.
extern const zm_builtin zm_sweep_builtins[];

/// NULL if `name` is none's. Formulas have a few built-ins of their own.
const zm_builtin *zm_builtin_find(const zm_token *name, bool in_formula);
const zm_builtin *zm_numeric_builtin_find(const zm_token *name, bool in_formula);

/// The same among those that make complex numbers or take them apart.
const zm_builtin *zm_complex_builtin_find(const zm_token *name);

/// Matches `phrases` with the parameters of a built-in that is called as `name`, and applies it.
zm_status zm_apply_builtin(zm_parser *parser, const zm_builtin *builtin, const zm_token *name,
                           const zm_phrase *phrases, int count, const zm_term **out);

#endif
