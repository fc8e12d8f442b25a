/// Element types, their traits, and single values.
#ifndef ZIPMAP_DTYPE_H
#define ZIPMAP_DTYPE_H

#include "base.h"

typedef uint16_t zm_f16;  ///< the bits of an IEEE binary16
typedef uint16_t zm_bf16; ///< the upper half of a float

/// ZM_BOOL, ZM_I8 to ZM_I64, ZM_U8 to ZM_U64, ZM_F16, ZM_BF16, ZM_F32, ZM_F64, ZM_C64 and ZM_C128.
typedef enum zm_dtype {
    ZM_DTYPE_INVALID = 0,
#define ZM_DTYPE(ID, ...) ZM_##ID,
#include "dtypes.def"
} zm_dtype;

enum {
    /// One past the last dtype of this version: `for (int d = 1; d < ZM_DTYPE_END; d++)`.
    ZM_DTYPE_END = 1
#define ZM_DTYPE(...) +1 // NOLINT(bugprone-macro-parentheses): a term of a sum
#include "dtypes.def"
};

typedef enum zm_kind {
    ZM_KIND_BOOL = 1,
    ZM_KIND_SIGNED,
    ZM_KIND_UNSIGNED,
    ZM_KIND_FLOAT,
    ZM_KIND_COMPLEX, ///< of a dtype, and never of a zm_scalar
} zm_kind;

/// One real value, held exactly. `kind` says in which member; a bool is 0 or 1 in `u`.
typedef struct zm_scalar {
    zm_kind kind;
    union {
        int64_t i;
        uint64_t u;
        double f;
    };
} zm_scalar;

ZM_API zm_scalar zm_scalar_bool(bool value);
ZM_API zm_scalar zm_scalar_int(int64_t value);
ZM_API zm_scalar zm_scalar_uint(uint64_t value);
ZM_API zm_scalar zm_scalar_float(double value);

/// The nearest double.
ZM_API double zm_scalar_to_double(zm_scalar value);

/// The scalar for any C number, by its C type: `ZM_SCALAR(1)` is an integer, `ZM_SCALAR(1.0)` not.
#ifdef __cplusplus
inline zm_scalar zm_scalar_of(bool x) { return zm_scalar_bool(x); }
inline zm_scalar zm_scalar_of(int x) { return zm_scalar_int(x); }
inline zm_scalar zm_scalar_of(long x) { return zm_scalar_int(x); }
inline zm_scalar zm_scalar_of(long long x) { return zm_scalar_int(x); }
inline zm_scalar zm_scalar_of(unsigned x) { return zm_scalar_uint(x); }
inline zm_scalar zm_scalar_of(unsigned long x) { return zm_scalar_uint(x); }
inline zm_scalar zm_scalar_of(unsigned long long x) { return zm_scalar_uint(x); }
inline zm_scalar zm_scalar_of(double x) { return zm_scalar_float(x); }
#define ZM_SCALAR(x) zm_scalar_of(x)
#else
// clang-format off
#define ZM_SCALAR(x)                                                                               \
    _Generic((x), bool: zm_scalar_bool,                                                            \
             unsigned: zm_scalar_uint, unsigned long: zm_scalar_uint,                              \
             unsigned long long: zm_scalar_uint,                                                   \
             float: zm_scalar_float, double: zm_scalar_float, long double: zm_scalar_float,        \
             default: zm_scalar_int)(x)
// clang-format on
#endif

/// Facts about a dtype. The library owns these; later versions may add fields at the end. A complex
/// dtype is not a float, and has the limits of its parts.
typedef struct zm_dtype_traits {
    const char *name;       ///< "f32"
    const char *numpy_name; ///< "float32"
    const char *c_type;     ///< "float"
    size_t size;            ///< bytes in an element
    zm_kind kind;
    bool is_float;
    zm_scalar lowest, smallest, largest; ///< finite; `smallest` is the least positive normal value
    const char *lowest_text, *smallest_text, *largest_text; ///< the same as C text: "-FLT_MAX"
} zm_dtype_traits;

/// NULL if `dtype` is not one.
ZM_API const zm_dtype_traits *zm_dtype_info(zm_dtype dtype);

/// Looks up "f32", "bf16", "u8", "bool" and so on, or NumPy's name. Fails with ZM_ERROR_NAME.
ZM_API zm_status zm_dtype_parse(zm_dtype *out, const char *name);

/// "invalid" if `dtype` is not one.
ZM_API const char *zm_dtype_name(zm_dtype dtype);

/// Bytes in an element; 0 if `dtype` is not one.
ZM_API size_t zm_dtype_size(zm_dtype dtype);

/// Conversions of one 16-bit float. Narrowing rounds once, to nearest even.
ZM_API float zm_f16_to_float(zm_f16 bits);
ZM_API float zm_bf16_to_float(zm_bf16 bits);
ZM_API zm_f16 zm_f16_from_double(double value);
ZM_API zm_bf16 zm_bf16_from_double(double value);

#endif
