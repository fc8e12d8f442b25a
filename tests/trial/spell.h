// A formula in the library's two languages.
#ifndef TRIAL_SPELL_H
#define TRIAL_SPELL_H

#include "oracle/formula.h"

/// The formula as text, whose inputs are a, b, c and so on. The caller frees it.
char *spell_formula(const formula *f);

/// Compiles the text of spell_formula.
zm_status compile_spelling(zm_kernel **out, const formula *f, const char *text,
                           const zm_options *options);

/// Compiles the formula through the builder.
zm_status compile_built(zm_kernel **out, const formula *f, const zm_options *options);

#endif
