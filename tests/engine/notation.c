#include "notation.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "trial/run.h"

static const char *const input_names[] = {"a", "b", "c", "d", "e", "f"};

/// Reads numbers separated by commas, and returns how many there were.
static int read_list(int64_t *out, const char *text) {
    int count = 0;
    for (char *end = NULL; *text && *text != ']'; text = end + (*end == ','))
        out[count++] = strtoll(text, &end, 10);
    return count;
}

/// Stores the listed values, and returns how many there were.
static int64_t read_values(const zm_tensor *tensor, const char *text) {
    int64_t count = 0;
    for (char *end = NULL; *text; text = end, count++) {
        const long double value = strtold(text, &end);
        store_cell((char *)tensor->data + count * bytes_of(tensor->dtype),
                   is_real(tensor->dtype) ? real_cell(round_real((double)value, tensor->dtype))
                                          : integer_cell((wide)value),
                   tensor->dtype);
    }
    return count;
}

zm_tensor tensor_of(const char *notation) {
    static zm_tensor kept[256];
    static int n_kept;
    char name[8] = "";
    const size_t name_length = strcspn(notation, "[");
    cr_assert(name_length < sizeof name && n_kept < COUNT_OF(kept));
    memcpy(name, notation, name_length);
    zm_dtype dtype = ZM_DTYPE_INVALID;
    int64_t shape[ZM_MAX_RANK] = {0};
    zm_tensor *tensor = &kept[n_kept++];
    assert_ok(zm_dtype_parse(&dtype, name));
    assert_ok(zm_tensor_create(tensor, dtype, read_list(shape, notation + name_length + 1), shape));

    char *bytes = tensor->data;
    const size_t size = (size_t)(zm_tensor_count(tensor) * bytes_of(dtype));
    size_t filled = (size_t)(read_values(tensor, strchr(notation, ']') + 1) * bytes_of(dtype));
    if (filled == 0 && size > 0)
        memset(bytes, 0, filled = size);
    for (; filled < size; filled *= 2)
        memcpy(bytes + filled, bytes, filled < size - filled ? filled : size - filled);
    return *tensor;
}

zm_tensor view_of(zm_tensor tensor, int64_t offset, const char *shape, const char *strides) {
    zm_tensor view = {.data = (char *)tensor.data + offset * bytes_of(tensor.dtype),
                      .dtype = tensor.dtype};
    view.rank = read_list(view.shape, shape);
    cr_assert_eq(read_list(view.strides, strides), view.rank);
    return view;
}

const char *notation_of(const zm_tensor *tensor) {
    static char text[4096];
    FILE *stream = fmemopen(text, sizeof text - 1, "w");
    cr_assert_not_null(stream);
    fprintf(stream, "%s[", zm_dtype_name(tensor->dtype));
    for (int axis = 0; axis < tensor->rank; axis++)
        fprintf(stream, axis == 0 ? "%lld" : ",%lld", (long long)tensor->shape[axis]);
    fputc(']', stream);
    walk w = walk_tensor(tensor);
    for (int64_t left = zm_tensor_count(tensor); left > 0; left--) {
        const char *element = (char *)tensor->data + walk_next(&w) * bytes_of(tensor->dtype);
        const cell_text value = format_cell(load_cell(element, tensor->dtype), tensor->dtype);
        fprintf(stream, " %s", strcmp(value.text, "-nan") == 0 ? "nan" : value.text);
    }
    fclose(stream);
    return text;
}

zm_kernel *kernel_of(const char *text, const zm_tensor *inputs, int n_inputs,
                     const zm_options *options) {
    zm_param params[COUNT_OF(input_names)] = {{0}};
    for (int i = 0; i < n_inputs; i++)
        params[i] = (zm_param){.name = input_names[i], .dtype = inputs[i].dtype};
    zm_kernel *kernel = NULL;
    assert_ok(zm_compile_text(&kernel, text, params, n_inputs, options));
    return kernel;
}

zm_status run_text(const char *text, const zm_tensor *inputs, int n_inputs, zm_tensor *outputs,
                   int n_outputs, const zm_options *options) {
    zm_named named[COUNT_OF(input_names)] = {{0}};
    for (int i = 0; i < n_inputs; i++)
        named[i] = (zm_named){.name = input_names[i], .tensor = inputs[i]};
    return zm_eval(text, named, n_inputs, outputs, n_outputs, options);
}

bool next_options(zm_options *options) {
    options->threads = options->threads == 1 ? 3 : 1;
    if (options->threads == 1)
        options->isa++;
    while (options->isa < (zm_isa)ZM_ISA_END && !zm_isa_available(options->isa))
        options->isa++;
    set_thresholds((setting){.split_finely = options->threads > 1});
    return options->isa < (zm_isa)ZM_ISA_END;
}

void assert_gives(const char *text, const zm_tensor *inputs, int n_inputs, const char *notation) {
    for (zm_options options = {0}; next_options(&options);) {
        zm_tensor out = {0};
        const zm_status status = run_text(text, inputs, n_inputs, &out, 1, &options);
        const char *got = status == ZM_OK ? notation_of(&out) : zm_last_error();
        cr_assert_str_eq(got, notation, "%s on %s with %d threads gives %s, not %s", text,
                         zm_isa_name(options.isa), options.threads, got, notation);
        zm_tensor_release(&out);
    }
}

void assert_text_refused(const char *text, const zm_tensor *inputs, int n_inputs, zm_status status,
                         const char *words) {
    zm_tensor out = {0};
    assert_status_at(__FILE__, __LINE__, text, run_text(text, inputs, n_inputs, &out, 1, NULL),
                     status, words);
    cr_assert(!out.data && !out.storage && !out.dtype, "%s set its output", text);
}

int64_t peak_mebibytes(void) {
    struct rusage usage;
    cr_assert_eq(getrusage(RUSAGE_SELF, &usage), 0);
    return usage.ru_maxrss / 1024;
}
