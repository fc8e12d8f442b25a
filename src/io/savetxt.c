#include <zipmap/print.h>

#include <math.h>
#include <string.h>

#include <zipmap/access.h>

#include "core/reserved.h"
#include "io/decimal.h"
#include "io/save.h"
#include "tensor/check.h"

typedef struct table {
    const zm_tensor *tensor;
    const char *delimiter;
    bool floats;
} table;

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

static zm_status write_table(FILE *stream, const void *content, int index) {
    (void)index;
    const table *t = content;
    const int64_t columns = t->tensor->rank < 2 ? 1 : t->tensor->shape[t->tensor->rank - 1];
    const fenv_t caller = zm_decimal_enter();
    for (zm_iterator at = zm_tensor_begin(t->tensor); at.element && !ferror(stream);
         zm_iterator_next(&at)) {
        write_value(stream, zm_iterator_get(&at), t->floats);
        (void)fputs((at.flat + 1) % columns ? t->delimiter : "\n", stream);
    }
    zm_decimal_leave(&caller);
    return ZM_OK;
}

zm_status zm_savetxt(const zm_tensor *tensor, const char *path, const zm_savetxt_options *options) {
    ZM_TRY(zm_check_tensor(tensor));
    const zm_savetxt_options given = options ? *options : (zm_savetxt_options){0};
    ZM_TRY(zm_check_reserved(given.reserved, sizeof given.reserved, "zm_savetxt_options"));
    if ((unsigned)given.format > ZM_SAVETXT_INTEGERS)
        return zm_fail(ZM_ERROR_ARGUMENT, "%d is not a zm_savetxt_format", (int)given.format);
    const char *delimiter = given.delimiter ? given.delimiter : " ";
    if (!*delimiter || strpbrk(delimiter, "0123456789+-."))
        return zm_fail(ZM_ERROR_ARGUMENT, "the delimiter \"%.16s\" would not keep numbers apart",
                       delimiter);
    const bool floats = given.format == ZM_SAVETXT_AUTO ? zm_dtype_info(tensor->dtype)->is_float
                                                        : given.format == ZM_SAVETXT_FLOATS;
    return zm_save_files(&path, 1, write_table, &(table){tensor, delimiter, floats});
}
