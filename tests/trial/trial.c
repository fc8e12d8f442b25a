#include "trial.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "oracle/evaluate.h"
#include "spell.h"

trial *trial_create(void) { return allocate_zeros(1, sizeof(trial)); }

void trial_free(trial *t) {
    for (int i = 0; i < t->n_buffers; i++)
        free(t->buffers[i].bytes);
    free(t);
}

zm_tensor row_major_tensor(zm_dtype dtype, int rank, const int64_t *shape) {
    zm_tensor out = {.dtype = dtype, .rank = rank};
    for (int axis = 0; axis < rank; axis++) {
        out.shape[axis] = shape[axis];
        out.strides[axis] = element_count(rank - axis - 1, shape + axis + 1);
    }
    return out;
}

reach reach_of(const zm_tensor *tensor) {
    reach out = {0, bytes_of(tensor->dtype)};
    for (int axis = 0; axis < tensor->rank; axis++) {
        const int64_t span =
            (tensor->shape[axis] - 1) * tensor->strides[axis] * bytes_of(tensor->dtype);
        *(span < 0 ? &out.first : &out.end) += span;
    }
    return element_count(tensor->rank, tensor->shape) == 0 ? (reach){0, 0} : out;
}

int trial_house(trial *t, zm_tensor *tensor, int64_t spare) {
    const reach bytes = reach_of(tensor);
    buffer *home = &t->buffers[t->n_buffers];
    home->size = BUFFER_MARGIN + (bytes.end - bytes.first) + spare + BUFFER_MARGIN;
    home->alignment = bytes_of(tensor->dtype);
    home->bytes = memset(allocate_zeros(home->size, 1), BUFFER_FILLER, (size_t)home->size);
    tensor->data = home->bytes + BUFFER_MARGIN - bytes.first;
    return t->n_buffers++;
}

int trial_input(trial *t, zm_tensor layout, bool weak, int64_t spare) {
    const int input = t->formula.n_inputs;
    t->inputs[input] = layout;
    t->input_homes[input] = trial_house(t, &t->inputs[input], spare);
    return formula_input(&t->formula, layout.dtype, weak);
}

int trial_vector(trial *t, zm_dtype dtype, int64_t length) {
    return trial_input(t, row_major_tensor(dtype, length >= 0, &length), false, 0);
}

void *trial_element(const trial *t, int input_term, int64_t position) {
    const zm_tensor *input = &t->inputs[t->formula.terms[input_term].input];
    return (char *)input->data + position * bytes_of(input->dtype);
}

void trial_shape_outputs(trial *t) {
    t->verdict = shape_formula(&t->shapes, &t->formula, t->inputs);
    for (int i = 0; i < t->formula.n_outputs; i++) {
        const extents *shape = &t->shapes.outputs[i];
        t->outputs[i] =
            row_major_tensor(t->formula.terms[t->formula.outputs[i]].dtype, shape->rank, shape->at);
        t->left_to_library[i] = t->verdict != VERDICT_VALID;
    }
}

void trial_finish(trial *t, int output) {
    formula_output(&t->formula, output);
    trial_shape_outputs(t);
    t->output_homes[0] = trial_house(t, &t->outputs[0], 0);
}

bool trial_uses_math(const trial *t) {
    bool needed[MAX_TERMS], found = false;
    formula_mark_needed(&t->formula, needed);
    for (int i = 0; i < t->formula.n_terms; i++) {
        const term *map = &t->formula.terms[i];
        found |= needed[i] && op_rows[map->op].is_math && is_real(map->dtype);
    }
    return found;
}

static void print_list(FILE *stream, const char *label, const int64_t *list, int count) {
    fprintf(stream, "%s[", label);
    for (int i = 0; i < count; i++)
        fprintf(stream, i == 0 ? "%" PRId64 : ", %" PRId64, list[i]);
    fputc(']', stream);
}

static void print_tensor(FILE *stream, const trial *t, const zm_tensor *tensor, int home) {
    print_list(stream, zm_dtype_name(tensor->dtype), tensor->shape, tensor->rank);
    print_list(stream, " strides ", tensor->strides, tensor->rank);
    fprintf(stream, " at byte %td of buffer %d\n",
            (unsigned char *)tensor->data - t->buffers[home].bytes, home);
}

char *trial_spelling(const trial *t) {
    return t->text ? strdup(t->text) : spell_formula(&t->formula);
}

void trial_print(const trial *t, FILE *stream) {
    char *text = trial_spelling(t);
    fprintf(stream, "  %s\n  through %s%s\n", text, t->from_text ? "text" : "the builder",
            t->fast_math ? ", with fast_math" : "");
    free(text);
    for (int i = 0; i < t->formula.n_inputs; i++) {
        fprintf(stream, "  %c: %s", 'a' + i,
                t->formula.terms[t->formula.inputs[i]].weak ? "weak " : "");
        print_tensor(stream, t, &t->inputs[i], t->input_homes[i]);
    }
    for (int i = 0; i < t->formula.n_outputs && t->verdict == VERDICT_VALID; i++) {
        fprintf(stream, "  output %d: %s", i, t->left_to_library[i] ? "{0} for " : "");
        print_tensor(stream, t, &t->outputs[i], t->output_homes[i]);
    }
}
