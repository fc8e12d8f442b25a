// Inputs that similar libraries got wrong, with the right results written out, at every length.
#include <float.h>
#include <math.h>
#include <string.h>

#include "vectors.h"

typedef struct known_fault {
    const char *text;
    zm_dtype dtypes[2]; ///< of x and y; y has x's if none is given
    double values[2];
    zm_dtype result_dtype;
    double result;
    double tolerance; ///< relative; with 0 the sign of a zero counts too
    uint64_t x_bits;  ///< if not 0, x is these bytes
} known_fault;

// clang-format off
static const known_fault known_faults[] = {
    // SLEEF overflows at these edges, or gives NaN.
    {"sinh(x)",       {ZM_F32}, {-89},              ZM_F32, -2.2448e38,  3e-5, 0},
    {"cosh(x)",       {ZM_F32}, {89},               ZM_F32, 2.2448e38,   3e-5, 0},
    {"log1p(x)",      {ZM_F32}, {2e38},             ZM_F32, 88.1914,     2e-6, 0},
    {"asinh(x)",      {ZM_F32}, {-1e30},            ZM_F32, -69.7707,    2e-6, 0},
    {"acosh(x)",      {ZM_F32}, {1e30},             ZM_F32, 69.7707,     2e-6, 0},
    {"sinh(x)",       {ZM_F64}, {710},              ZM_F64, 1.1170e308,  5e-5, 0},
    {"cosh(x)",       {ZM_F64}, {710},              ZM_F64, 1.1170e308,  5e-5, 0},
    {"asinh(x)",      {ZM_F64}, {1e200},            ZM_F64, 461.210,     2e-6, 0},
    {"acosh(x)",      {ZM_F64}, {1e200},            ZM_F64, 461.210,     2e-6, 0},
    {"log1p(x)",      {ZM_F64}, {1e308},            ZM_F64, 709.196,     2e-6, 0},
    {"exp(x)",        {ZM_F64}, {709.782712},       ZM_F64, 1.79769e308, 3e-6, 0},
    {"x ** y",        {ZM_F64}, {DBL_MAX, 1},       ZM_F64, DBL_MAX,     0, 0},
    {"x ** 1",        {ZM_F64}, {DBL_MAX},          ZM_F64, DBL_MAX,     0, 0},
    {"fmod(x, y)",    {ZM_F32}, {0x1p127, 0x1p-10}, ZM_F32, 0,           0, 0},
    {"fmod(x, y)",    {ZM_F64}, {1, 5e-324},        ZM_F64, 0,           0, 0},

    {"x % y",         {ZM_F32}, {2.5, INFINITY},    ZM_F32, 2.5,         0, 0},
    {"x % y",         {ZM_F32}, {0x1p40, 3},        ZM_F32, 1,           0, 0},
    {"minimum(x, y)", {ZM_F32}, {0.0, -0.0},        ZM_F32, -0.0,        0, 0},
    {"minimum(x, y)", {ZM_F32}, {-0.0, 0.0},        ZM_F32, -0.0,        0, 0},
    {"maximum(x, y)", {ZM_F32}, {NAN, 7},           ZM_F32, NAN,         0, 0},
    {"maximum(x, y)", {ZM_F32}, {7, NAN},           ZM_F32, NAN,         0, 0},
    {"x ** y",        {ZM_F32}, {-0.0, 0.5},        ZM_F32, 0.0,         0, 0},
    {"x ** y",        {ZM_F32}, {-INFINITY, 0.5},   ZM_F32, INFINITY,    0, 0},
    {"x ** 0.5",      {ZM_F32}, {-0.0},             ZM_F32, 0.0,         0, 0},
    {"x ** 0.5",      {ZM_F32}, {-INFINITY},        ZM_F32, INFINITY,    0, 0},
    {"sigmoid(x)",    {ZM_F32}, {NAN},              ZM_F32, NAN,         0, 0},
    {"sigmoid(x)",    {ZM_F32}, {200},              ZM_F32, 1,           0, 0},
    {"sigmoid(x)",    {ZM_F32}, {-200},             ZM_F32, 0,           0, 0},
    {"sigmoid(x)",    {ZM_F32}, {-90},              ZM_F32, 8.194e-40,   1e-4, 0},
    {"x*x - y",       {ZM_F32}, {4097, 16785408},   ZM_F32, 0,           0, 0},
    {"fma(x, x, -y)", {ZM_F32}, {4097, 16785408},   ZM_F32, 1,           0, 0},

    {"f32(f16(x))",   {ZM_F32}, {2049},             ZM_F32, 2048,        0, 0},
    {"bf16(x)",       {ZM_F32}, {0},                ZM_BF16, NAN,        0, 0x7F800002},
    {"u32(x)",        {ZM_F64}, {-3},               ZM_U32, 0,           0, 0},
    {"u32(x)",        {ZM_F64}, {NAN},              ZM_U32, 0,           0, 0},
    {"u32(x)",        {ZM_F64}, {1e20},             ZM_U32, 4294967295,  0, 0},

    {"x % y",         {ZM_I32}, {-7, 3},            ZM_I32, 2,           0, 0},
    {"x // y",        {ZM_I32}, {INT32_MIN, -1},    ZM_I32, INT32_MIN,   0, 0},
    {"x % y",         {ZM_I32}, {INT32_MIN, -1},    ZM_I32, 0,           0, 0},
    {"x % y",         {ZM_I32}, {9, 0},             ZM_I32, 0,           0, 0},
    {"x >> y",        {ZM_U8},  {200, 32},          ZM_U8,  0,           0, 0},
    {"x >> 32",       {ZM_U8},  {200},              ZM_U8,  0,           0, 0},
    {"x >> y",        {ZM_I32}, {-8, 40},           ZM_I32, -1,          0, 0},
    {"x >> 40",       {ZM_I32}, {-8},               ZM_I32, -1,          0, 0},

    {"x < 260",       {ZM_U8},          {7},                  ZM_BOOL, 1, 0, 0},
    {"x > y",         {ZM_U32, ZM_I32}, {3000000000, 0},      ZM_BOOL, 1, 0, 0},
    {"x > y",         {ZM_I32, ZM_F32}, {16777217, 16777216}, ZM_BOOL, 1, 0, 0},
    {"x == y",        {ZM_BOOL},        {0, 0},               ZM_BOOL, 1, 0, 0},
    {"x == y",        {ZM_BOOL},        {4, 1},               ZM_BOOL, 1, 0, 0},
    {"x == y",        {ZM_BOOL},        {128, 2},             ZM_BOOL, 1, 0, 0},
    {"x == 0.1",      {ZM_F16},         {0.1},                ZM_BOOL, 1, 0, 0},

    {"-3**2",         {ZM_F32}, {0},                ZM_I64, -9,          0, 0},
    {"(-3)**2",       {ZM_F32}, {0},                ZM_I64, 9,           0, 0},
    {"2.5e-1 + 1.e1", {ZM_F32}, {0},                ZM_F64, 10.25,       0, 0},
};
// clang-format on

static bool is_right(const known_fault *fault, double got) {
    if (fault->tolerance > 0)
        return fabs(got / fault->result - 1) <= fault->tolerance;
    return cell_admits(real_cell(fault->result), real_cell(got), ZM_F64);
}

static zm_named repeated_input(const known_fault *fault, int which, uint64_t *room) {
    const zm_dtype dtype = fault->dtypes[which] ? fault->dtypes[which] : fault->dtypes[0];
    const double value = fault->values[which];
    uint64_t bits = which == 0 ? fault->x_bits : 0;
    if (bits == 0)
        store_cell(&bits,
                   is_real(dtype) ? real_cell(round_real(value, dtype)) : integer_cell((wide)value),
                   dtype);
    for (int i = 0; i < MAX_SWEPT_LENGTH; i++)
        memcpy((char *)room + i * bytes_of(dtype), &bits, (size_t)bytes_of(dtype));
    zm_named input = {.name = which == 0 ? "x" : "y"};
    input.tensor = row_major_tensor(dtype, 1, &(int64_t){MAX_SWEPT_LENGTH});
    input.tensor.data = room;
    return input;
}

static bool check_length(tally *sum, const known_fault *fault, zm_named *inputs, int64_t length,
                         zm_isa isa) {
    uint64_t room[MAX_SWEPT_LENGTH];
    zm_tensor out = row_major_tensor(fault->result_dtype, 1, &length);
    out.data = memset(room, BUFFER_FILLER, sizeof room);
    inputs[0].tensor.shape[0] = inputs[1].tensor.shape[0] = length;
    sum->runs++;
    if (zm_eval(fault->text, inputs, 2, &out, 1, &(zm_options){.isa = isa}) != ZM_OK) {
        tally_failure(sum, "%s on %s: %s", fault->text, zm_isa_name(isa), zm_last_error());
        return false;
    }
    for (int64_t i = 0; i < length; i++, sum->exact++) {
        const cell element = load_cell((char *)room + i * bytes_of(out.dtype), out.dtype);
        const double got = cast_cell(element, out.dtype, ZM_F64).low;
        if (is_right(fault, got))
            continue;
        tally_failure(sum, "%s on %s, %s x = %g, y = %g: element %d of %d is %.9g, not %.9g",
                      fault->text, zm_isa_name(isa), zm_dtype_name(fault->dtypes[0]),
                      fault->values[0], fault->values[1], (int)i, (int)length, got, fault->result);
        return false;
    }
    return true;
}

void check_known_faults(tally *sum, bool quick) {
    for (int row = 0; row < LENGTH_OF(known_faults); row++, sum->trials++) {
        const known_fault *fault = &known_faults[row];
        uint64_t x[MAX_SWEPT_LENGTH], y[MAX_SWEPT_LENGTH];
        zm_named inputs[] = {repeated_input(fault, 0, x), repeated_input(fault, 1, y)};
        for (zm_isa isa = ZM_ISA_PORTABLE; isa < (zm_isa)ZM_ISA_END; isa++)
            for (int length = 1; zm_isa_available(isa) && length <= MAX_SWEPT_LENGTH;
                 length += quick ? 3 : 1)
                if (!check_length(sum, fault, inputs, length, isa))
                    break;
    }
}
