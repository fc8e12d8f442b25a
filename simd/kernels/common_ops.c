// The stages of the commonest ops, for back ends that have several banks.
#include "simd/bodies/all.h"
#include "simd/kernels/patterns.h"
#include "simd/kernels/stamp.h"

#if BANKS > 1

// clang-format off

// Each list has the forms that use only the result's bank x, then those that use y and z as well.
// These are all the forms of up to two operands, and of more those that plans ask for most.
#define UNARY_OWN                    float_PLAIN_1
#define UNARY_OTHERS(x, y, z, X, f)  X(f, x, y,_,_,_)

#define SYMMETRIC_OWN(x, X, f)       float_COMMUTES_2(x, X, f) X(f, x, x,x,_,_)
#define SYMMETRIC_OTHERS(x, y, z, X, f)                                                            \
    X(f, x, x,y,_,_) X(f, x, y,m,_,_) X(f, x, y,s,_,_) X(f, x, y,z,_,_)

#define ORDERED_OWN                  float_PLAIN_2
#define ORDERED_OTHERS(x, y, z, X, f)                                                              \
    SYMMETRIC_OTHERS(x, y, z, X, f) X(f, x, y,x,_,_) X(f, x, m,y,_,_) X(f, x, s,y,_,_)

#define BY_SCALAR_OWN(x, X, f)       X(f, x, x,s,_,_) X(f, x, m,s,_,_)
#define BY_SCALAR_OTHERS(x, y, z, X, f) X(f, x, y,s,_,_)

#define PRODUCT_OWN                  float_COMMUTES_3
#define PRODUCT_OTHERS(x, y, z, X, f)                                                              \
    X(f, x, x,y,m,_) X(f, x, x,y,s,_) X(f, x, x,m,y,_) X(f, x, x,s,y,_) X(f, x, x,x,y,_)           \
    X(f, x, y,m,x,_) X(f, x, y,s,x,_) X(f, x, y,y,x,_) X(f, x, y,y,s,_)                            \
    X(f, x, x,y,z,_) X(f, x, y,z,x,_)

#define POWERS_OWN                   float_POLYNOMIAL_4
#define POWERS_OTHERS(x, y, z, X, f) X(f, x, x,y,s,s) X(f, x, s,y,s,s)

#define BY_MASK_OWN                  integer_PLAIN_3
#define BY_MASK_OTHERS(x, y, z, X, f)                                                              \
    X(f, x, x,y,m,_) X(f, x, x,m,y,_) X(f, x, x,y,s,_) X(f, x, x,s,y,_) X(f, x, m,x,y,_)           \
    X(f, x, m,y,x,_) X(f, x, x,y,z,_) X(f, x, y,x,z,_)

#define BY_COMPARISON_OWN            float_PLAIN_4
#define BOTH_BRANCHES(x, y, X, f, p, q) X(f, x, p,q,x,y) X(f, x, p,q,y,x)
#define BY_COMPARISON_OTHERS(x, y, z, X, f)                                                        \
    BOTH_BRANCHES(x, y, X, f, m,m) BOTH_BRANCHES(x, y, X, f, m,s) BOTH_BRANCHES(x, y, X, f, s,m)

#undef DEFINE_BODY
#define DEFINE_BODY(f, type, kind, arity, list)                                                    \
    DEFINE_ERASED(f, type, arity, false)                                                           \
    EACH_BANK(list##_OWN, DEFINE_STAGE, f) EACH_ORDER(list##_OTHERS, DEFINE_STAGE, f)              \
    static const zm_variant f##_variants[] = {                                                     \
        EACH_BANK(list##_OWN, LIST_STAGE, f) EACH_ORDER(list##_OTHERS, LIST_STAGE, f)              \
        {.run = NULL}};

// clang-format on

#define ZM_CODE DEFINE_CODE
#include "simd/kernels/common_ops.def"

zm_stage_table EXPORTED(common) = {
#define ZM_CODE LIST_CODE
#include "simd/kernels/common_ops.def"
};

#else

zm_stage_table EXPORTED(common) = {{NULL}};

#endif
