#ifndef ZM_TESTS_REAL_DTYPES_H
#define ZM_TESTS_REAL_DTYPES_H

#include <zipmap/dtype.h>

/// One past the last dtype whose values a zm_scalar holds. Complex ones have tests of their own.
enum { REAL_DTYPE_END = ZM_F64 + 1 };

#endif
