#include "core/dtype.h"

#include <float.h>
#include <string.h>

#include "core/error.h"
#include "core/op.h"

// clang-format off
#define RANGE(KIND, member, low, small, high)                                                      \
    {ZM_KIND_##KIND, .member = (low)}, {ZM_KIND_##KIND, .member = (small)},                        \
    {ZM_KIND_##KIND, .member = (high)}, #low, #small, #high

#define RANGE_BOOL RANGE(BOOL,     u, 0,            1,        1)
#define RANGE_I8   RANGE(SIGNED,   i, INT8_MIN,     1,        INT8_MAX)
#define RANGE_I16  RANGE(SIGNED,   i, INT16_MIN,    1,        INT16_MAX)
#define RANGE_I32  RANGE(SIGNED,   i, INT32_MIN,    1,        INT32_MAX)
#define RANGE_I64  RANGE(SIGNED,   i, INT64_MIN,    1,        INT64_MAX)
#define RANGE_U8   RANGE(UNSIGNED, u, 0,            1,        UINT8_MAX)
#define RANGE_U16  RANGE(UNSIGNED, u, 0,            1,        UINT16_MAX)
#define RANGE_U32  RANGE(UNSIGNED, u, 0,            1,        UINT32_MAX)
#define RANGE_U64  RANGE(UNSIGNED, u, 0,            1,        UINT64_MAX)
#define RANGE_F16  RANGE(FLOAT,    f, -65504.0F,    0x1p-14F, 65504.0F)
#define RANGE_BF16 RANGE(FLOAT,    f, -0x1.FEp127F, FLT_MIN,  0x1.FEp127F)
#define RANGE_F32  RANGE(FLOAT,    f, -FLT_MAX,     FLT_MIN,  FLT_MAX)
#define RANGE_F64  RANGE(FLOAT,    f, -DBL_MAX,     DBL_MIN,  DBL_MAX)
#define RANGE_C64  RANGE_F32
#define RANGE_C128 RANGE_F64

static const zm_dtype_traits traits[ZM_DTYPE_END] = {
#define ZM_DTYPE(ID, name, numpy_name, type, KIND, LANES)                                          \
    [ZM_##ID] = {name, numpy_name, #type, sizeof(type), ZM_KIND_##KIND,                            \
                 ZM_KIND_##KIND == ZM_KIND_FLOAT, RANGE_##ID},
#include <zipmap/dtypes.def>
};
// clang-format on

static bool is_dtype(zm_dtype dtype) { return (int)dtype > 0 && (int)dtype < ZM_DTYPE_END; }

const zm_dtype_traits *zm_dtype_info(zm_dtype dtype) {
    return is_dtype(dtype) ? &traits[dtype] : NULL;
}

const char *zm_dtype_name(zm_dtype dtype) {
    return is_dtype(dtype) ? traits[dtype].name : "invalid";
}

size_t zm_dtype_size(zm_dtype dtype) { return is_dtype(dtype) ? traits[dtype].size : 0; }

zm_dtype zm_integer_dtype(size_t size, bool is_signed) {
    switch (size) {
    case 1: return is_signed ? ZM_I8 : ZM_U8;
    case 2: return is_signed ? ZM_I16 : ZM_U16;
    case 4: return is_signed ? ZM_I32 : ZM_U32;
    case 8: return is_signed ? ZM_I64 : ZM_U64;
    default: return ZM_DTYPE_INVALID;
    }
}

zm_dtype zm_lanes_of(zm_dtype dtype) {
    static const zm_dtype lanes[ZM_DTYPE_END] = {
#define ZM_DTYPE(ID, name, numpy_name, type, kind, LANES) [ZM_##ID] = ZM_##LANES,
#include <zipmap/dtypes.def>
    };
    return lanes[dtype];
}

zm_dtype zm_dtype_find(const char *name, size_t length) {
    for (int dtype = 1; dtype < ZM_DTYPE_END; dtype++)
        if (zm_spells(name, length, traits[dtype].name) ||
            zm_spells(name, length, traits[dtype].numpy_name))
            return (zm_dtype)dtype;
    return zm_spells(name, length, "boolean") ? ZM_BOOL : ZM_DTYPE_INVALID;
}

zm_status zm_dtype_parse(zm_dtype *out, const char *name) {
    static const char known[] =
#define ZM_DTYPE(ID, name, ...) " " name
#include <zipmap/dtypes.def>
        ;
    ZM_REQUIRE(out);
    ZM_REQUIRE(name);
    const zm_dtype dtype = zm_dtype_find(name, strlen(name));
    if (dtype == ZM_DTYPE_INVALID)
        return zm_fail(ZM_ERROR_NAME, "unknown dtype '%.64s'; the dtypes are%s", name, known);
    *out = dtype;
    return ZM_OK;
}

zm_scalar zm_scalar_bool(bool value) { return (zm_scalar){ZM_KIND_BOOL, .u = value}; }
zm_scalar zm_scalar_int(int64_t value) { return (zm_scalar){ZM_KIND_SIGNED, .i = value}; }
zm_scalar zm_scalar_uint(uint64_t value) { return (zm_scalar){ZM_KIND_UNSIGNED, .u = value}; }
zm_scalar zm_scalar_float(double value) { return (zm_scalar){ZM_KIND_FLOAT, .f = value}; }
