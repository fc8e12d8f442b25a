// A formula as text.
#ifndef TRIAL_SPELL_H
#define TRIAL_SPELL_H

#include <stdio.h>

#include "oracle/formula.h"

extern const char *const input_names[MAX_FORMULA_INPUTS];

/// The formula as text, whose inputs are a, b, c and so on. The caller frees it.
char *spell_formula(const formula *f);

void spell_params(zm_param *params, const formula *f);

/// Compiles the text of spell_formula.
zm_status compile_spelling(zm_kernel **out, const formula *f, const char *text,
                           const zm_options *options);

// What spell.c and spell_forms.c share.
void print_operand(FILE *stream, const formula *f, int index);
void print_operands(FILE *stream, const formula *f, const int *operands, int count);
/// Prints nothing for no axes.
void print_axes(FILE *stream, const char *keyword, zm_axes axes);
void print_form(FILE *stream, const formula *f, const term *t);

#endif
