#include "inputs.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "invocation.h"

const char inputs_help[] =
    "An input is NAME[,NAME...]=DTYPE[EXTENT,...][:LAYOUT...]. An extent is a number, n (the\n"
    "size), r (n/1024) or q (the square root of n), and may be divided: n/3. Floats are uniform\n"
    "in [-2, 2), and integers in [-128, 128) or [0, 256). The layouts:\n"
    "  positive   floats are in [0.5, 2), and integers in [1, 100]\n"
    "  below=50   integers are in [0, 50)\n"
    "  order=201  the axes as they lie in memory, outermost first; order=10 is column-major\n"
    "  step=2     the stride of the innermost axis; -1 reverses it\n"
    "  pad=3      unused elements after each innermost row\n"
    "  offset=1   elements between a 64-byte boundary and the data\n";

/// Values repeat with this period, as copying is faster than drawing. It is prime so that no tile
/// or row of a wrong result can stand in for another.
enum { PERIOD = 65521 };

/// Far below where the arithmetic on extents and strides would overflow.
static const double max_elements = 0x1p40;

typedef struct layout {
    zm_tensor view;
    int order[ZM_MAX_RANK];
    int64_t step, pad, offset, below;
    bool positive;
} layout;

typedef struct reader {
    const char *start, *at;
} reader;

uint64_t random_next(uint64_t *state) { // SplitMix64
    uint64_t bits = *state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

static void expect(const reader *text, bool found, const char *what) {
    if (!found)
        quit("expected %s at column %d of the input '%.*s'", what,
             (int)(text->at - text->start) + 1, (int)strcspn(text->start, " "), text->start);
}

static bool take(reader *text, const char *word) {
    bool found = strncmp(text->at, word, strlen(word)) == 0;
    text->at += found ? strlen(word) : 0;
    return found;
}

static void read_word(reader *text, char *word, size_t size, const char *what) {
    size_t length = 0;
    while (isalnum((unsigned char)text->at[length]) || text->at[length] == '_')
        length++;
    expect(text, length > 0 && length < size, what);
    memcpy(word, text->at, length);
    word[length] = '\0';
    text->at += length;
}

static int64_t read_number(reader *text, int64_t least) {
    char *end;
    int64_t number = strtoll(text->at, &end, 10);
    expect(text, end > text->at && number >= least && number <= (int64_t)max_elements,
           least > 0 ? "a number from 1 to 2^40" : "a number of elements");
    text->at = end;
    return number;
}

static int64_t read_extent(reader *text, int64_t n) {
    int64_t extent;
    while (take(text, " ")) {
    }
    if (take(text, "n"))
        extent = n;
    else if (take(text, "r"))
        extent = n / 1024;
    else if (take(text, "q"))
        extent = (int64_t)sqrt((double)n);
    else
        extent = read_number(text, 1);
    if (take(text, "/"))
        extent /= read_number(text, 1);
    return extent > 0 ? extent : 1;
}

static void read_order(reader *text, layout *form) {
    bool seen[ZM_MAX_RANK] = {false};
    for (int i = 0; i < form->view.rank; i++, text->at++) {
        int axis = *text->at - '0';
        expect(text, axis >= 0 && axis < form->view.rank && !seen[axis], "each axis once");
        seen[axis] = true;
        form->order[i] = axis;
    }
}

static void read_modifier(reader *text, layout *form) {
    if (take(text, "positive"))
        form->positive = true;
    else if (take(text, "below="))
        form->below = read_number(text, 1);
    else if (take(text, "order="))
        read_order(text, form);
    else if (take(text, "step="))
        form->step = read_number(text, -(int64_t)max_elements);
    else if (take(text, "pad="))
        form->pad = read_number(text, 0);
    else if (take(text, "offset="))
        form->offset = read_number(text, 0);
    else
        expect(text, false, "positive, below=, order=, step=, pad= or offset=");
    expect(text, form->step != 0, "a step other than 0");
}

static layout read_layout(reader *text, int64_t n) {
    layout form = {.step = 1};
    char dtype[16];
    read_word(text, dtype, sizeof dtype, "a dtype");
    require(zm_dtype_parse(&form.view.dtype, dtype));
    expect(text, take(text, "["), "'['");
    while (!take(text, "]")) {
        expect(text, form.view.rank == 0 || take(text, ","), "',' or ']'");
        expect(text, form.view.rank < ZM_MAX_RANK, "at most 16 axes");
        form.order[form.view.rank] = form.view.rank;
        form.view.shape[form.view.rank++] = read_extent(text, n);
    }
    while (take(text, ":"))
        read_modifier(text, &form);
    expect(text, *text->at == ' ' || *text->at == '\0', "':' or the end");
    return form;
}

static void draw(zm_tensor *memory, int64_t i, const input *range, uint64_t *state) {
    bool positive = range->positive;
    double unit = (double)(random_next(state) >> 11) * 0x1p-53;
    double real = positive ? 0.5 + 1.5 * unit : 4 * unit - 2;
    int lowest = zm_dtype_info(memory->dtype)->kind == ZM_KIND_SIGNED ? -128 : 0;
    int64_t whole = positive ? 1 + (int)(100 * unit) : lowest + (int)(256 * unit);
    if (range->below)
        whole = (int64_t)((double)range->below * unit);
    size_t size = zm_dtype_size(memory->dtype);
    switch (memory->dtype) {
    case ZM_BOOL: ((uint8_t *)memory->data)[i] = unit < 0.5; break;
    case ZM_F16: ((zm_f16 *)memory->data)[i] = zm_f16_from_double(real); break;
    case ZM_BF16: ((zm_bf16 *)memory->data)[i] = zm_bf16_from_double(real); break;
    case ZM_F32: ((float *)memory->data)[i] = (float)real; break;
    case ZM_F64: ((double *)memory->data)[i] = real; break;
    default: memcpy((char *)memory->data + (size_t)i * size, &whole, size); // little-endian
    }
}

zm_tensor real_numbers(const zm_tensor *contiguous) {
    zm_tensor flat = {.data = contiguous->data,
                      .dtype = contiguous->dtype,
                      .rank = 1,
                      .shape = {zm_tensor_count(contiguous)},
                      .strides = {1}};
    if (strstr(zm_dtype_info(flat.dtype)->numpy_name, "complex")) {
        flat.dtype = zm_dtype_size(flat.dtype) == 2 * sizeof(float) ? ZM_F32 : ZM_F64;
        flat.shape[0] *= 2;
    }
    return flat;
}

static void fill(zm_tensor *memory, const input *range, uint64_t seed) {
    int64_t count = memory->shape[0];
    size_t size = zm_dtype_size(memory->dtype);
    for (int64_t i = 0; i < count && i < PERIOD; i++)
        draw(memory, i, range, &seed);
    for (int64_t i = PERIOD; i < count; i += PERIOD)
        memcpy((char *)memory->data + (size_t)i * size, memory->data,
               (size_t)(count - i < PERIOD ? count - i : PERIOD) * size);
}

static void lay_out(inputs *all, int index, const layout *form) {
    input *made = &all->each[index];
    zm_tensor *view = &all->views[index];
    *view = form->view;
    int64_t span = llabs(form->step), first = form->offset;
    for (int i = view->rank - 1; i >= 0; i--) {
        int axis = form->order[i];
        bool innermost = i == view->rank - 1;
        if ((double)span * (double)view->shape[axis] > max_elements)
            quit("the input '%s' has more than 2^40 elements", made->name);
        view->strides[axis] = innermost ? form->step : span;
        if (innermost && form->step < 0)
            first -= form->step * (view->shape[axis] - 1);
        span = span * view->shape[axis] + (innermost ? form->pad : 0);
    }
    made->memory = (zm_tensor){.dtype = view->dtype, .rank = 1, .shape = {span + form->offset}};
    made->first = first;
    made->positive = form->positive;
    made->below = form->below;
}

void inputs_describe(inputs *out, const char *description, int64_t n) {
    out->count = 0;
    for (reader text = {.at = description}; *text.at;) {
        if (take(&text, " "))
            continue;
        text.start = text.at;
        int first = out->count;
        do {
            expect(&text, out->count < ZM_MAX_INPUTS, "at most 64 inputs");
            input *next = &out->each[out->count++];
            read_word(&text, next->name, sizeof next->name, "a name of at most 31 letters");
        } while (take(&text, ","));
        expect(&text, take(&text, "="), "'='");
        layout form = read_layout(&text, n);
        for (int i = first; i < out->count; i++)
            lay_out(out, i, &form);
    }
}

void inputs_create(inputs *out, const char *description, int64_t n) {
    inputs_describe(out, description, n);
    for (int i = 0; i < out->count; i++) {
        input *made = &out->each[i];
        zm_tensor *view = &out->views[i];
        int64_t span = made->memory.shape[0];
        require(zm_tensor_create(&made->memory, view->dtype, 1, &span));
        zm_tensor numbers = real_numbers(&made->memory);
        fill(&numbers, made, (uint64_t)i);
        view->data = (char *)made->memory.data + (size_t)made->first * zm_dtype_size(view->dtype);
    }
}

void inputs_release(inputs *all) {
    for (int i = 0; i < all->count; i++)
        zm_tensor_release(&all->each[i].memory);
    all->count = 0;
}
