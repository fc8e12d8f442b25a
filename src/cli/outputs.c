#include "cli/outputs.h"

#include <string.h>
#include <strings.h>

#include "cli/mapping.h"
#include "cli/progress.h"
#include "cli/signals.h"
#include "core/error.h"
#include "io/npy.h"
#include "io/savetxt.h"

zm_status save_begin(zm_save **out, const char *const *paths, int count) {
    ZM_TRY(zm_save_begin(out, paths, count));
    signals_guard(*out);
    return ZM_OK;
}

void save_end(zm_save *save) {
    const sigset_t mask = zm_signals_block();
    signals_guard(NULL);
    zm_save_free(save);
    zm_signals_restore(&mask);
}

static bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

static void warn_of_misleading_name(const char *path) {
    static const char *const others[] = {".npz", ".zip", ".gz", ".txt", ".tsv",        ".json",
                                         ".mat", ".h5",  ".pt", ".pkl", ".safetensors"};
    for (size_t k = 0; k < sizeof others / sizeof *others; k++)
        if (has_extension(path, others[k]))
            complain("warning: %s is saved in the .npy format, not as %s; end its name in .npy, or "
                     "in .csv for text",
                     path, others[k]);
}

/// Lays a .npy output over its new file. Where that cannot be mapped, it is written as a pipe is.
static zm_status map_output(outputs *out, int index, int file) {
    zm_tensor *tensor = &out->tensors[index];
    const zm_npy_header_bytes header = zm_npy_header_format(tensor, false);
    const size_t size = zm_tensor_span_bytes(tensor);
    ZM_TRY(reserve_space(file, header.size + size));
    out->in_file[index] = size > 0 && map_tensor(tensor, file, header.size, ZM_MAPPING_SHARED,
                                                 out->paths[index]) == ZM_OK;
    if (out->in_file[index])
        memcpy(zm_storage_data(tensor->storage), header.bytes, header.size);
    return ZM_OK;
}

/// The run allocates `x[mask]` itself.
static bool is_described(const outputs *out, int index) {
    return out->tensors[index].dtype != ZM_DTYPE_INVALID;
}

/// Makes the new file before the run, so that no time is spent on a result that cannot be saved.
static zm_status open_output(outputs *out, int index) {
    const char *path = out->paths[index];
    int file = -1;
    if (zm_save_is_direct(out->save, index))
        return ZM_OK;
    ZM_TRY(zm_save_open(&file, out->save, index));
    if (has_extension(path, ".csv") || !is_described(out, index))
        return ZM_OK;
    return zm_blame(path, map_output(out, index, file));
}

zm_status outputs_allocate(outputs *out, const char *const *paths) {
    out->paths = paths;
    for (int index = 0; paths && index < out->count; index++)
        warn_of_misleading_name(paths[index]);
    if (paths)
        ZM_TRY(save_begin(&out->save, paths, out->count));
    for (int index = 0; index < out->count; index++) {
        if (paths)
            ZM_TRY(open_output(out, index));
        if (!out->in_file[index] && is_described(out, index))
            ZM_TRY(allocate_tensor(&out->tensors[index]));
    }
    return ZM_OK;
}

/// A bool that is copied from an input may be any byte, but NumPy expects 0 or 1.
static void normalise_bools(const zm_tensor *tensor) {
    uint8_t *bytes = tensor->data;
    for (int64_t i = 0, count = zm_tensor_count(tensor); i < count; i++)
        bytes[i] = bytes[i] != 0;
}

static zm_status write_output(FILE *stream, const void *content, int index) {
    const outputs *out = content;
    const zm_tensor *tensor = &out->tensors[index];
    if (zm_save_is_direct(out->save, index))
        progress_pause(); // the reader may be using the terminal
    else
        progress_report("saving", PROGRESS_UNKNOWN);

    if (has_extension(out->paths[index], ".csv"))
        zm_write_table(stream, tensor, ",", ZM_SAVETXT_AUTO);
    else if (!out->in_file[index])
        return zm_npy_writer(stream, out->tensors, index);
    else if (tensor->dtype == ZM_BOOL)
        normalise_bools(tensor);
    return ZM_OK;
}

zm_status outputs_save(const outputs *out) {
    (void)signal(SIGPIPE, SIG_IGN); // a reader that has gone is a failure like any other
    const zm_status status = zm_save_finish(out->save, write_output, out);
    progress_pause();
    return status;
}

void outputs_free(outputs *out) {
    for (int index = 0; index < out->count; index++)
        zm_tensor_release(&out->tensors[index]);
    save_end(out->save);
}
