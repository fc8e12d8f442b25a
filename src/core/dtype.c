#include <zipmap/dtype.h>

#include <float.h>
#include <string.h>

#include "core/error.h"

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

zm_status zm_dtype_parse(zm_dtype *out, const char *name) {
    static const char known[] =
#define ZM_DTYPE(ID, name, ...) " " name
#include <zipmap/dtypes.def>
        ;
    ZM_REQUIRE(out);
    ZM_REQUIRE(name);
    const char *wanted = strcmp(name, "boolean") == 0 ? "bool" : name;
    for (int dtype = 1; dtype < ZM_DTYPE_END; dtype++) {
        if (strcmp(wanted, traits[dtype].name) == 0 ||
            strcmp(wanted, traits[dtype].numpy_name) == 0) {
            *out = (zm_dtype)dtype;
            return ZM_OK;
        }
    }
    return zm_fail(ZM_ERROR_NAME, "unknown dtype '%.64s'; the dtypes are%s", name, known);
}

zm_scalar zm_scalar_bool(bool value) { return (zm_scalar){ZM_KIND_BOOL, .u = value}; }
zm_scalar zm_scalar_int(int64_t value) { return (zm_scalar){ZM_KIND_SIGNED, .i = value}; }
zm_scalar zm_scalar_uint(uint64_t value) { return (zm_scalar){ZM_KIND_UNSIGNED, .u = value}; }
zm_scalar zm_scalar_float(double value) { return (zm_scalar){ZM_KIND_FLOAT, .f = value}; }
