#include "evaluate.h"

#include <stdlib.h>

#include "form_rules.h"
#include "reduction.h"

typedef struct evaluation {
    const formula *formula;
    const formula_shapes *shapes;
    const zm_tensor *inputs;
    bool fast_math;
    cell *values[MAX_TERMS];
} evaluation;

void *allocate_zeros(int64_t count, size_t size) {
    void *memory = calloc((size_t)count + 1, size);
    if (!memory)
        abort();
    return memory;
}

static void load_input(cell *out, const zm_tensor *input) {
    walk w = walk_tensor(input);
    const int64_t count = element_count(input->rank, input->shape);
    for (int64_t i = 0; i < count; i++)
        out[i] = load_cell((const char *)input->data + walk_next(&w) * bytes_of(input->dtype),
                           input->dtype);
}

static void count_along(cell *out, const extents *space, int axis) {
    walk w = walk_broadcast(space, space);
    const int64_t count = count_of(space);
    for (int64_t i = 0; i < count; i++, walk_next(&w))
        out[i] = integer_cell(w.index[(axis + space->rank) % space->rank]);
}

static void reduce(cell *out, const evaluation *e, int index) {
    const term *t = &e->formula->terms[index];
    const extents *from = &e->shapes->terms[t->operands[0]], *to = &e->shapes->terms[index];
    walk kept = walk_broadcast(from, from), reduced = kept;
    for (int axis = 0; axis < from->rank; axis++)
        (to->reduced_axes >> axis & 1 ? &kept : &reduced)->shape[axis] = 1;
    const int64_t n_results = count_of(to), n_elements = element_count(from->rank, reduced.shape);
    cell *elements = allocate_zeros(n_elements, sizeof *elements);
    for (int64_t i = 0; i < n_results; i++) {
        const int64_t start = walk_next(&kept);
        for (int64_t k = 0; k < n_elements; k++)
            elements[k] = e->values[t->operands[0]][start + walk_next(&reduced)];
        out[i] = reference_reduction(t->reducer, elements, n_elements,
                                     e->formula->terms[t->operands[0]].dtype);
    }
    free(elements);
}

/// The function is the test's own, so the oracle may call it.
static cell call_function(const formula *f, const term *call, const cell *operands) {
    const zm_overload *overload = call->function->overloads;
    uint64_t stored[MAX_OPERANDS] = {0}, result = 0;
    for (int i = 0; i < call->n_operands; i++) {
        const zm_dtype dtype = overload->inputs[i];
        const cell operand = cast_cell(operands[i], f->terms[call->operands[i]].dtype, dtype);
        if (!is_exact(operand, dtype))
            return unknown_cell();
        store_cell(&stored[i], operand, dtype);
    }
    overload->call(&result, (const void *[]){&stored[0], &stored[1], &stored[2]}, 1,
                   call->function->context);
    return load_cell(&result, overload->output);
}

static cell compute_element(const evaluation *e, const term *t, const cell *operands) {
    switch (t->kind) {
    case TERM_CAST:
        return cast_cell(operands[0], e->formula->terms[t->operands[0]].dtype, t->dtype);
    case TERM_EXPAND: return operands[0];
    case TERM_MAP: return formula_apply(e->formula, t, operands, e->fast_math);
    case TERM_CALL: return call_function(e->formula, t, operands);
    default: return t->value;
    }
}

static void compute_elements(cell *out, const evaluation *e, int index) {
    const term *t = &e->formula->terms[index];
    const extents *shape = &e->shapes->terms[index];
    walk walks[MAX_OPERANDS];
    for (int k = 0; k < t->n_operands; k++)
        walks[k] = walk_broadcast(shape, &e->shapes->terms[t->operands[k]]);
    const int64_t count = count_of(shape);
    for (int64_t i = 0; i < count; i++) {
        cell operands[MAX_OPERANDS] = {{0}};
        for (int k = 0; k < t->n_operands; k++)
            operands[k] = e->values[t->operands[k]][walk_next(&walks[k])];
        out[i] = compute_element(e, t, operands);
    }
}

static void compute_form(cell *out, const evaluation *e, int index) {
    application a = apply_form(e->shapes, e->formula, index);
    for (int k = 0; k < a.term->n_operands; k++)
        a.values[k] = e->values[a.term->operands[k]];
    if (form_rules[a.term->form.kind].elements) {
        form_rules[a.term->form.kind].elements(out, &a);
        return;
    }
    walk w = walk_broadcast(a.result, a.result);
    const int64_t count = count_of(a.result);
    for (int64_t i = 0; i < count; i++, walk_next(&w))
        out[i] = form_rules[a.term->form.kind].element(&a, w.index);
}

static cell *compute_term(const evaluation *e, int index) {
    const term *t = &e->formula->terms[index];
    cell *out = allocate_zeros(count_of(&e->shapes->terms[index]), sizeof *out);
    if (t->is_literal)
        out[0] = t->value;
    else if (t->kind == TERM_INPUT)
        load_input(out, &e->inputs[t->input]);
    else if (t->kind == TERM_ITERIDX)
        count_along(out, &e->shapes->space, t->axes.axis[0]);
    else if (t->kind == TERM_REDUCE)
        reduce(out, e, index);
    else if (t->kind == TERM_FORM)
        compute_form(out, e, index);
    else
        compute_elements(out, e, index);
    return out;
}

/// Broadcasts a term to its output's shape; here a 16-bit float is at last rounded.
static cell *compute_output(const evaluation *e, int output) {
    const int index = e->formula->outputs[output];
    const zm_dtype dtype = e->formula->terms[index].dtype;
    const int64_t count = count_of(&e->shapes->outputs[output]);
    walk w = walk_broadcast(&e->shapes->outputs[output], &e->shapes->terms[index]);
    cell *out = allocate_zeros(count, sizeof *out);
    for (int64_t i = 0; i < count; i++)
        out[i] = cast_cell(e->values[index][walk_next(&w)], dtype, dtype);
    return out;
}

void evaluate_formula(cell **outputs, const formula *f, const formula_shapes *shapes,
                      const zm_tensor *inputs, bool fast_math) {
    evaluation e = {.formula = f, .shapes = shapes, .inputs = inputs, .fast_math = fast_math};
    bool needed[MAX_TERMS];
    formula_mark_needed(f, needed);
    for (int i = 0; i < f->n_terms; i++)
        if (needed[i])
            e.values[i] = compute_term(&e, i);
    for (int i = 0; i < f->n_outputs; i++)
        outputs[i] = compute_output(&e, i);
    for (int i = 0; i < f->n_terms; i++)
        free(e.values[i]);
}
