// A short notation for the engine's tests: "f32[2,3] 1 2 3 4 5 6" is a tensor.
#ifndef ENGINE_NOTATION_H
#define ENGINE_NOTATION_H

#include "support/support.h"

/// A row-major tensor that lives until the test ends. Too few values repeat; with none it is 0.
zm_tensor tensor_of(const char *notation);

/// Another view of a tensor's memory, starting `offset` elements on. `strides` is like "4,-1".
zm_tensor view_of(zm_tensor tensor, int64_t offset, const char *shape, const char *strides);

/// The notation of a tensor, valid until the next call.
const char *notation_of(const zm_tensor *tensor);

#define assert_tensor(tensor, notation) cr_assert_str_eq(notation_of(&(tensor)), notation)

/// Expands to a list of tensors and its length.
#define TENSORS(...) (zm_tensor[]){__VA_ARGS__}, COUNT_OF(((zm_tensor[]){__VA_ARGS__}))

/// Compiles a text whose inputs are a, b, c and so on. The caller frees the kernel.
zm_kernel *kernel_of(const char *text, const zm_tensor *inputs, int n_inputs,
                     const zm_options *options);

/// Compiles and runs such a text.
zm_status run_text(const char *text, const zm_tensor *inputs, int n_inputs, zm_tensor *outputs,
                   int n_outputs, const zm_options *options);

/// Steps through every back end, on one thread and then on three that share even the least work:
/// `for (zm_options options = {0}; next_options(&options);)`.
bool next_options(zm_options *options);

/// Ends the test unless the text gives this tensor under each of those options.
void assert_gives(const char *text, const zm_tensor *inputs, int n_inputs, const char *notation);

/// Ends the test unless the text is refused so, with its one output left `{0}`.
void assert_text_refused(const char *text, const zm_tensor *inputs, int n_inputs, zm_status status,
                         const char *words);

/// The most memory that this process has had resident, in MiB.
int64_t peak_mebibytes(void);

#endif
