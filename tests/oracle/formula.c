#include "formula.h"

#include <stdlib.h>
#include <string.h>

#include "form_rules.h"
#include "typing.h"

static void judge(formula *f, verdict found) {
    if (found > f->verdict)
        f->verdict = found;
}

static int append(formula *f, term added) {
    if (f->n_terms == MAX_TERMS)
        abort();
    added.is_stored |=
        added.kind == TERM_INPUT || added.kind == TERM_CAST || added.kind == TERM_CONSTANT;
    f->terms[f->n_terms] = added;
    return f->n_terms++;
}

/// A weak value is an i64 or an f64 until it meets another.
static zm_dtype weak_dtype(zm_dtype dtype) { return is_real(dtype) ? ZM_F64 : ZM_I64; }

int formula_input(formula *f, zm_dtype dtype, bool weak) {
    const int index = append(f, (term){.kind = TERM_INPUT,
                                       .input = f->n_inputs,
                                       .operand_dtype = dtype,
                                       .dtype = weak ? weak_dtype(dtype) : dtype,
                                       .weak = weak});
    f->inputs[f->n_inputs++] = index;
    return index;
}

int formula_integer(formula *f, wide value) {
    return append(f, (term){.kind = TERM_LITERAL,
                            .dtype = integer_fits(value, ZM_I64) ? ZM_I64 : ZM_U64,
                            .weak = true,
                            .is_literal = true,
                            .is_length = integer_fits(value, ZM_I64),
                            .value = integer_cell(value),
                            .least = value,
                            .greatest = value});
}

int formula_real(formula *f, double value) {
    return append(f, (term){.kind = TERM_LITERAL,
                            .dtype = ZM_F64,
                            .weak = true,
                            .is_literal = true,
                            .value = real_cell(value)});
}

int formula_constant(formula *f, zm_dtype dtype, cell value) {
    return append(f, (term){.kind = TERM_CONSTANT, .dtype = dtype, .value = value});
}

int formula_iteridx(formula *f, int axis, zm_dtype dtype) {
    const bool is_integer = !is_real(dtype) && dtype != ZM_BOOL;
    judge(f, is_integer ? VERDICT_VALID : VERDICT_BAD_DTYPE);
    return append(f, (term){.kind = TERM_ITERIDX, .dtype = dtype, .axes = {1, {axis}}});
}

static term unary(term_kind kind, int operand, zm_dtype dtype) {
    return (term){.kind = kind, .n_operands = 1, .operands = {operand}, .dtype = dtype};
}

int formula_cast(formula *f, int operand, zm_dtype dtype) {
    return append(f, unary(TERM_CAST, operand, dtype));
}

int formula_expand(formula *f, int operand) {
    judge(f, f->terms[operand].weak ? VERDICT_OPEN : VERDICT_VALID);
    return append(f, unary(TERM_EXPAND, operand, f->terms[operand].dtype));
}

int formula_reduce_keeping(formula *f, zm_reducer reducer, int operand, zm_axes axes,
                           keepdims keep) {
    term added = unary(TERM_REDUCE, operand, reduced_dtype(reducer, f->terms[operand].dtype));
    added.reducer = reducer;
    added.axes = axes;
    added.keepdims = keep;
    return append(f, added);
}

int formula_reduce(formula *f, zm_reducer reducer, int operand, zm_axes axes) {
    return formula_reduce_keeping(f, reducer, operand, axes, KEEPDIMS_UNSAID);
}

int formula_form(formula *f, term added) {
    const term *operands[MAX_TERM_OPERANDS] = {0};
    for (int i = 0; i < added.n_operands; i++)
        operands[i] = &f->terms[added.operands[i]];
    added.kind = TERM_FORM;
    judge(f, form_rules[added.form.kind].type(&added, operands));
    return append(f, added);
}

int formula_call(formula *f, const zm_function *function, const int *operands) {
    term added = {.kind = TERM_CALL,
                  .n_operands = function->n_inputs,
                  .function = function,
                  .dtype = function->overloads[0].output};
    memcpy(added.operands, operands, (size_t)added.n_operands * sizeof *operands);
    return append(f, added);
}

/// Gives a map of literals its value. No integer wraps here.
static verdict fold_literals(const formula *f, term *map) {
    cell operands[MAX_OPERANDS] = {{0}};
    for (int i = 0; i < map->n_operands; i++)
        operands[i] = f->terms[map->operands[i]].value;
    if (map->op == ZM_OP_POW && !is_real(map->dtype) && operands[1].integer < 0)
        map->dtype = map->operand_dtype = ZM_F64;
    map->value = formula_apply(f, map, operands, false);
    if (map->dtype != ZM_I64)
        return VERDICT_VALID;
    map->least = map->greatest = map->value.integer;
    if (map->op == ZM_OP_SELECT)
        return VERDICT_VALID;
    if (map->op == ZM_OP_LEFT_SHIFT && operands[1].integer >= 64)
        return VERDICT_OPEN;
    const wide exact = reference_integer(map->op, operands, ZM_I64);
    if (exact == map->value.integer)
        return VERDICT_VALID;
    return integer_fits(exact, ZM_U64) ? VERDICT_OPEN : VERDICT_BAD_DTYPE;
}

int formula_map(formula *f, zm_op op, const int *operands) {
    term map = {.kind = TERM_MAP, .op = op, .n_operands = op_rows[op].arity, .is_literal = true};
    const term *terms[MAX_OPERANDS] = {0};
    for (int i = 0; i < map.n_operands; i++) {
        map.operands[i] = operands[i];
        terms[i] = &f->terms[operands[i]];
        map.is_literal &= terms[i]->is_literal;
    }
    judge(f, type_map(&map, terms));
    map.is_length = map.dtype == ZM_I64;
    for (int i = 0; i < map.n_operands; i++)
        map.is_length &= terms[i]->is_length;
    if (map.is_literal && f->verdict == VERDICT_VALID)
        judge(f, fold_literals(f, &map));
    return append(f, map);
}

void formula_output(formula *f, int index) {
    const term *output = &f->terms[index];
    judge(f, output->weak && output->dtype == ZM_U64 ? VERDICT_OPEN : VERDICT_VALID);
    f->outputs[f->n_outputs++] = index;
}

void formula_mark_needed(const formula *f, bool *needed) {
    memset(needed, 0, MAX_TERMS * sizeof *needed);
    for (int i = 0; i < f->n_outputs; i++)
        needed[f->outputs[i]] = true;
    for (int i = f->n_terms - 1; i >= 0; i--) {
        const term *t = &f->terms[i];
        for (int k = 0; needed[i] && k < t->n_operands; k++)
            needed[t->operands[k]] = true;
        for (int k = 0; needed[i] && k < t->form.n_arguments; k++)
            if (t->form.arguments[k].kind == ARGUMENT_TERM)
                needed[t->form.arguments[k].value] = true;
    }
}

bool formula_has_forms(const formula *f) {
    bool needed[MAX_TERMS], found = false;
    formula_mark_needed(f, needed);
    for (int i = 0; i < f->n_terms; i++)
        found |=
            needed[i] && (f->terms[i].kind == TERM_FORM || f->terms[i].keepdims == KEEPDIMS_FALSE);
    return found;
}

/// One element of a map's operand, as the op takes it.
static cell convert_operand(const formula *f, const term *map, int position, cell value) {
    const term *operand = &f->terms[map->operands[position]];
    const zm_dtype dtype = map->operand_dtype;
    if (map->op == ZM_OP_SELECT && position == 0)
        return cast_cell(cast_cell(value, operand->dtype, ZM_BOOL), ZM_BOOL, dtype);
    if (is_idle_bound(map, position, operand))
        return value;
    if (op_rows[map->op].rule != TYPING_COMPARE)
        return cast_cell(value, operand->dtype, dtype);
    if (!is_real(dtype))
        return value;
    const term *other = &f->terms[map->operands[1 - position]];
    if (operand->weak && is_stored_half(other)) {
        const cell rounded = cast_cell(value, operand->dtype, other->dtype);
        if (!is_unknown(rounded) && rounded.low - rounded.high == 0)
            return rounded;
    }
    return cast_cell(value, operand->dtype, dtype);
}

cell formula_apply(const formula *f, const term *map, const cell *operands, bool fast_math) {
    cell converted[MAX_OPERANDS] = {{0}};
    for (int i = 0; i < map->n_operands; i++)
        converted[i] = convert_operand(f, map, i, operands[i]);
    // Doubt about the branch not taken does not matter.
    if (map->op == ZM_OP_SELECT && !is_unknown(converted[0]))
        converted[converted[0].integer != 0 ? 2 : 1] = integer_cell(0);
    for (int i = 0; i < map->n_operands; i++)
        if (is_unknown(converted[i]))
            return unknown_cell();
    if (!is_real(map->operand_dtype))
        return integer_cell(
            wrap_integer(reference_integer(map->op, converted, map->operand_dtype), map->dtype));
    const cell result = reference_real(map->op, converted, map->operand_dtype, fast_math);
    return map->dtype == ZM_BOOL ? cast_cell(result, ZM_F64, ZM_BOOL) : result;
}
