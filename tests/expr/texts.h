// What the suites of the builder, the parser and the compiler share.
//
// `inputs` declares a text's inputs, a tilde making one weak: "x:f32 n:u8 rate:~f64".
#ifndef ZM_TESTS_EXPR_TEXTS_H
#define ZM_TESTS_EXPR_TEXTS_H

#include "support/support.h"

zm_status compile_over(zm_kernel **out, const char *inputs, const char *source,
                       const zm_options *options);

/// Compiles and frees.
zm_status try_text(const char *inputs, const char *source);

/// Ends the test if the text is refused. The caller frees the kernel.
zm_kernel *kernel_of(const char *inputs, const char *source, const zm_options *options);

/// What zm_kernel_explain prints. The caller frees it.
char *explanation_of(const zm_kernel *kernel);

/// The first output's dtype, or ZM_DTYPE_INVALID if the text is refused for its dtypes.
zm_dtype dtype_of(const char *inputs, const char *source);

/// The value of a text that folds to one constant of 32 or 64 bits.
zm_scalar folded_value(const char *source);

/// Ends the test unless the two texts compile to the same operations.
void assert_same_kernel(const char *inputs, const char *source, const char *plain);

/// Ends the test unless the kernel's operations, in order, are `verbs`: "multiply add".
void assert_verbs(const char *inputs, const char *source, const zm_options *options,
                  const char *verbs);

/// `before` and `after`, each `times` times, around `middle`. The caller frees it.
char *repeated(const char *before, const char *middle, const char *after, int times);

#endif
