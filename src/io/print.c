// The brackets, line breaks and summaries of NumPy's print.
#include <zipmap/print.h>

#include "core/element.h"
#include "core/reserved.h"
#include "core/system.h"
#include "io/column.h"
#include "tensor/check.h"
#include "tensor/layout.h"

/// A position among the elements that are shown.
typedef struct walk {
    const zm_tensor *tensor;
    int64_t edge; ///< how many are shown at each end of an axis; 0 for all
    int64_t index[ZM_MAX_RANK];
    int moved;    ///< the outermost axis that the last step moved along
    bool skipped; ///< whether it passed over elements
} walk;

static bool step(walk *at) {
    for (int axis = at->tensor->rank - 1; axis >= 0; axis--) {
        const int64_t length = at->tensor->shape[axis];
        if (++at->index[axis] < length) {
            at->moved = axis;
            at->skipped = at->index[axis] == at->edge && length > 2 * at->edge;
            if (at->skipped)
                at->index[axis] = length - at->edge;
            return true;
        }
        at->index[axis] = 0;
    }
    return false;
}

static zm_scalar value_at(const walk *at, zm_complex_part part) {
    int64_t offset = 0;
    for (int axis = 0; axis < at->tensor->rank; axis++)
        offset += at->index[axis] * at->tensor->strides[axis];
    return zm_part_load(zm_element_at(at->tensor, offset), at->tensor->dtype, part);
}

static void show_each(zm_column *column, void (*show)(zm_column *, zm_scalar), walk at) {
    do
        show(column, value_at(&at, column->is_imaginary ? ZM_IMAGINARY_PART : ZM_REAL_PART));
    while (step(&at));
}

/// A line of the innermost axis. Its spaces are held back, since a wrapped line ends in none.
typedef struct line {
    FILE *stream;
    int64_t indent, limit;
    int64_t length, spaces;
} line;

static void repeat(FILE *stream, char character, int64_t count) {
    for (; count > 0; count--)
        (void)putc(character, stream);
}

/// Starts a new line unless `width` more characters fit this one.
static void make_room(line *row, int width) {
    if (row->length + width > row->limit && row->length > row->indent) {
        (void)putc('\n', row->stream);
        row->length = row->spaces = row->indent;
    }
}

static void put_cell(line *row, const zm_cell *cell, int width) {
    repeat(row->stream, ' ', row->spaces + cell->before);
    (void)fputs(cell->number.text, row->stream);
    row->length += width;
    row->spaces = cell->after;
}

static void put_separator(line *row) { row->length++, row->spaces++; }

static void open_brackets(line *row, int count) {
    repeat(row->stream, ' ', row->indent - count);
    repeat(row->stream, '[', count);
    row->length = row->indent;
    row->spaces = 0;
}

static void close_brackets(const line *row, int count) {
    repeat(row->stream, ' ', row->spaces);
    repeat(row->stream, ']', count);
}

/// What stands between the element before `at` and the one at it.
static void put_gap(line *row, const walk *at) {
    const int brackets = at->tensor->rank - 1 - at->moved;
    if (brackets == 0) {
        put_separator(row);
        if (at->skipped) {
            make_room(row, 3);
            put_cell(row, &(zm_cell){.number = {"..."}}, 3);
            put_separator(row);
        }
        return;
    }
    close_brackets(row, brackets);
    repeat(row->stream, '\n', brackets);
    if (at->skipped) {
        (void)fprintf(row->stream, "%*s...", at->moved + 1, "");
        repeat(row->stream, '\n', brackets);
    }
    open_brackets(row, brackets);
}

static void put_tensor(FILE *stream, const zm_tensor *tensor, const zm_print_options *options) {
    const int64_t count = zm_tensor_count(tensor);
    walk at = {.tensor = tensor, .edge = count > options->threshold ? options->edge_items : 0};
    const int n_parts = zm_is_complex(tensor->dtype) ? 2 : 1;
    zm_column columns[2];
    columns[0] = columns[1] =
        zm_column_start(zm_part_dtype(tensor->dtype), options->precision, options->suppress_small);
    columns[1].is_imaginary = true;
    if (count > 0 && tensor->rank == 0 && n_parts == 2) {
        zm_write_complex(stream, value_at(&at, ZM_REAL_PART), value_at(&at, ZM_IMAGINARY_PART),
                         columns->dtype, true);
        return;
    }
    if (count == 0 || tensor->rank == 0) {
        (void)fputs(count ? zm_format_scalar(value_at(&at, ZM_REAL_PART), columns->dtype).text
                          : "[]",
                    stream);
        return;
    }
    int width = 0;
    for (zm_column *column = columns; column < columns + n_parts; column++) {
        show_each(column, zm_column_observe, at);
        show_each(column, zm_column_measure, at);
        width += zm_column_width(column);
    }

    line row = {stream, .indent = tensor->rank, .limit = options->line_width - tensor->rank};
    open_brackets(&row, tensor->rank);
    for (;;) {
        make_room(&row, width);
        for (int part = 0; part < n_parts; part++) {
            const zm_cell cell =
                zm_column_format(&columns[part], value_at(&at, (zm_complex_part)part));
            put_cell(&row, &cell, zm_column_width(&columns[part]));
        }
        if (!step(&at) || ferror(stream))
            break;
        put_gap(&row, &at);
    }
    close_brackets(&row, tensor->rank);
}

static zm_status fill_defaults(zm_print_options *options) {
    ZM_TRY(zm_check_reserved(options->reserved, sizeof options->reserved, "zm_print_options"));
    if (options->precision > ZM_MAX_PRINT_PRECISION)
        return zm_fail(ZM_ERROR_LIMIT, "precision %d is past the limit of %d", options->precision,
                       ZM_MAX_PRINT_PRECISION);
    if (options->precision < ZM_PRINT_NO_DECIMALS || options->line_width < 0 ||
        options->threshold < 0 || options->edge_items < 0)
        return zm_fail(ZM_ERROR_ARGUMENT, "a print option is negative");
    options->precision = options->precision ? options->precision : 8;
    options->precision = options->precision == ZM_PRINT_NO_DECIMALS ? 0 : options->precision;
    options->line_width = options->line_width ? options->line_width : 75;
    options->threshold = options->threshold ? options->threshold : 1000;
    options->edge_items = options->edge_items ? options->edge_items : 3;
    return ZM_OK;
}

typedef struct printout {
    const zm_tensor *tensor;
    const zm_print_options *options;
} printout;

static zm_status write_printout(FILE *stream, const void *content, int index) {
    (void)index;
    const printout *p = content;
    const fenv_t caller = zm_decimal_enter();
    put_tensor(stream, p->tensor, p->options);
    (void)putc('\n', stream);
    zm_decimal_leave(&caller);
    return ZM_OK;
}

zm_status zm_tensor_print(const zm_tensor *tensor, FILE *stream, const zm_print_options *options) {
    ZM_TRY(zm_check_tensor(tensor));
    ZM_REQUIRE(stream);
    zm_print_options filled = options ? *options : (zm_print_options){0};
    ZM_TRY(fill_defaults(&filled));
    return zm_write_to_stream(stream, write_printout, &(printout){tensor, &filled});
}
