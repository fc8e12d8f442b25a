#include "io/savetxt.h"

#include <math.h>
#include <string.h>

#include <zipmap/access.h>

#include "core/element.h"
#include "core/reserved.h"
#include "io/decimal.h"
#include "io/save.h"
#include "tensor/check.h"

static void write_value(FILE *stream, zm_scalar value, bool floats) {
    if (value.kind == ZM_KIND_BOOL)
        value.kind = ZM_KIND_UNSIGNED;
    if (value.kind == ZM_KIND_FLOAT && isfinite(value.f) && !floats) {
        (void)fprintf(stream, "%.0f", trunc(value.f) + 0.0); // adding 0 makes -0 into 0
        return;
    }
    // The digits of the f64 that holds a narrower float are exact for a reader of any width.
    (void)fputs(zm_format_scalar(value, ZM_F64).text, stream);
    if (floats && value.kind != ZM_KIND_FLOAT)
        (void)fputs(".0", stream);
}

void zm_write_table(FILE *stream, const zm_tensor *tensor, const char *delimiter,
                    zm_savetxt_format format) {
    const bool floats = format == ZM_SAVETXT_AUTO ? zm_dtype_info(tensor->dtype)->is_float
                                                  : format == ZM_SAVETXT_FLOATS;
    const int64_t columns = tensor->rank < 2 ? 1 : tensor->shape[tensor->rank - 1];
    const fenv_t caller = zm_decimal_enter();
    for (zm_iterator at = zm_tensor_begin(tensor); at.element && !ferror(stream);
         zm_iterator_next(&at)) {
        if (zm_is_complex(tensor->dtype))
            zm_write_complex(stream, zm_part_load(at.element, tensor->dtype, ZM_REAL_PART),
                             zm_part_load(at.element, tensor->dtype, ZM_IMAGINARY_PART), ZM_F64,
                             false);
        else
            write_value(stream, zm_iterator_get(&at), floats);
        (void)fputs((at.flat + 1) % columns ? delimiter : "\n", stream);
    }
    zm_decimal_leave(&caller);
}

typedef struct table {
    const zm_tensor *tensor;
    const char *delimiter;
    zm_savetxt_format format;
} table;

static zm_status write_table(FILE *stream, const void *content, int index) {
    (void)index;
    const table *t = content;
    zm_write_table(stream, t->tensor, t->delimiter, t->format);
    return ZM_OK;
}

zm_status zm_savetxt(const zm_tensor *tensor, const char *path, const zm_savetxt_options *options) {
    ZM_TRY(zm_check_tensor(tensor));
    const zm_savetxt_options given = options ? *options : (zm_savetxt_options){0};
    ZM_TRY(zm_check_reserved(given.reserved, sizeof given.reserved, "zm_savetxt_options"));
    if ((unsigned)given.format > ZM_SAVETXT_INTEGERS)
        return zm_fail(ZM_ERROR_ARGUMENT, "%d is not a zm_savetxt_format", (int)given.format);
    const bool is_complex = zm_is_complex(tensor->dtype);
    if (is_complex && given.format == ZM_SAVETXT_INTEGERS)
        return zm_fail(ZM_ERROR_DTYPE, "complex numbers cannot be saved as integers");
    const char *delimiter = given.delimiter ? given.delimiter : " ";
    if (!*delimiter || strpbrk(delimiter, is_complex ? "0123456789+-.j()" : "0123456789+-."))
        return zm_fail(ZM_ERROR_ARGUMENT, "the delimiter \"%.16s\" would not keep numbers apart",
                       delimiter);
    return zm_save_files(&path, 1, write_table, &(table){tensor, delimiter, given.format});
}
