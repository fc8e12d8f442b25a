// An expression as the oracle sees it: nodes in order, typed by the rules of docs/types.md with
// none of the library's code.
#ifndef ORACLE_FORMULA_H
#define ORACLE_FORMULA_H

#include <zipmap/zipmap.h>

#include "form.h"
#include "reference.h"

enum { MAX_TERMS = 160, MAX_FORMULA_INPUTS = 12, MAX_FORMULA_OUTPUTS = 4 };
enum { MAX_TERM_OPERANDS = 5 }; ///< of a join

typedef enum term_kind {
    TERM_INPUT,
    TERM_LITERAL,
    TERM_CONSTANT,
    TERM_ITERIDX,
    TERM_CAST,
    TERM_EXPAND,
    TERM_MAP,
    TERM_REDUCE,
    TERM_CALL,
    TERM_FORM,
} term_kind;

/// What a reduction was told of its axes.
typedef enum keepdims { KEEPDIMS_UNSAID, KEEPDIMS_TRUE, KEEPDIMS_FALSE } keepdims;

/// What the rules say of a formula, or of a run of it. Later ones outrank earlier ones.
typedef enum verdict {
    VERDICT_VALID,
    VERDICT_BAD_SHAPE, ///< must be refused for its shapes or axes
    VERDICT_BAD_DTYPE, ///< must be refused for its types
    VERDICT_OPEN,      ///< the rules do not say
} verdict;

typedef struct term {
    term_kind kind;
    int n_operands;
    int operands[MAX_TERM_OPERANDS];
    zm_op op;
    zm_reducer reducer;
    keepdims keepdims;
    array_form form;
    zm_axes axes; ///< of a reduction or a form; `axis[0]` of an iteridx
    const zm_function *function;
    int input;

    zm_dtype dtype;
    zm_dtype operand_dtype; ///< what a map converts its operands to
    bool weak;
    bool from_wide_integer; ///< a weak f64 that only another float rounds
    bool is_literal;        ///< or made of literals alone; then `value` is known
    bool is_length;         ///< an integer made of literals and extents, known once shapes are
    bool is_stored;         ///< its elements have been in its dtype, not only in the working one
    cell value;
    wide least, greatest; ///< the integer literals that a weak value chooses between
} term;

typedef struct formula {
    int n_terms, n_inputs, n_outputs;
    term terms[MAX_TERMS];
    int inputs[MAX_FORMULA_INPUTS], outputs[MAX_FORMULA_OUTPUTS];
    verdict verdict;
} formula;

// Each adds a term and returns its index.
int formula_input(formula *f, zm_dtype dtype, bool weak);
int formula_integer(formula *f, wide value);
int formula_real(formula *f, double value);
int formula_constant(formula *f, zm_dtype dtype, cell value);
int formula_iteridx(formula *f, int axis, zm_dtype dtype);
int formula_cast(formula *f, int operand, zm_dtype dtype);
int formula_expand(formula *f, int operand);
int formula_map(formula *f, zm_op op, const int *operands);
int formula_reduce(formula *f, zm_reducer reducer, int operand, zm_axes axes);
int formula_reduce_keeping(formula *f, zm_reducer reducer, int operand, zm_axes axes,
                           keepdims keep);
/// `added` has its operands, form and axes, and the dtype of an arange.
int formula_form(formula *f, term added);
/// The operands must have the dtypes of the function's first overload.
int formula_call(formula *f, const zm_function *function, const int *operands);

void formula_output(formula *f, int index);

/// Sets `needed[i]` for each term that an output depends on.
void formula_mark_needed(const formula *f, bool *needed);

/// Whether an output depends on a form, so that each value has a rank of its own.
bool formula_has_forms(const formula *f);

/// A map's result from one element of each operand.
cell formula_apply(const formula *f, const term *map, const cell *operands, bool fast_math);

#endif
