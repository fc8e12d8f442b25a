// Turns a table row and its bodies into stages and their table entry.
#ifndef ZM_SIMD_KERNELS_STAMP_H
#define ZM_SIMD_KERNELS_STAMP_H

#include "simd/kernels/stage.h"

/// A body with its types erased and its missing operands ignored.
typedef vuint (*body_fn)(vuint a, vuint b, vuint c, vuint d);

/// A body in a loop takes its vectors through memory, which costs as much as an exponential. Such a
/// stage has its first operand in bank a, and the others in memory.
ALWAYS_INLINE void compute_in_loop(body_fn body, int arity, const zm_stage *stage, size_t offset,
                                   block held) {
#pragma GCC unroll 1
    for (size_t k = 0; k < ZM_BLOCK_VECTORS; k++) {
        vuint x[ZM_STAGE_OPERANDS] = {held.v[k]};
#pragma GCC unroll 4
        for (int i = 1; i < arity; i++)
            x[i] = v_load(block_at(&stage->ports[i], offset, LANE_BYTES) + k * VECTOR_BYTES);
        held.v[k] = body(x[0], x[1], x[2], x[3]);
    }
    enter(stage + 1, offset, held);
}

// clang-format off

// A form is spelled with its result's bank and then its operands: a bank, m for memory, s for a
// scalar or _ for none. For each letter, OPEN readies operand i and VECTOR gives its vector k.
enum { AT__ = ZM_ABSENT, AT_m = ZM_MEMORY, AT_s = ZM_SCALAR_PORT,
       AT_a = ZM_BANK + BANK_a, AT_b = ZM_BANK + BANK_b, AT_c = ZM_BANK + BANK_c };

#define OPEN__(i)
#define OPEN_a(i)
#define OPEN_b(i)
#define OPEN_c(i)
#define OPEN_m(i) const char *const memory##i = block_at(&stage->ports[i], offset, LANE_BYTES);
#define OPEN_s(i) const vuint scalar##i = v_load_splat(stage->ports[i].at);

#define VECTOR__(i, k) a##k
#define VECTOR_a(i, k) a##k
#define VECTOR_b(i, k) b##k
#define VECTOR_c(i, k) c##k
#define VECTOR_m(i, k) v_load(memory##i + (size_t)(k) * VECTOR_BYTES)
#define VECTOR_s(i, k) scalar##i

#define BIT_OF(letter) (1 << AT_##letter)

#define COMPUTE(k, f, to, p, q, r, t)                                                              \
    to##k = f##_erased(VECTOR_##p(0, k), VECTOR_##q(1, k), VECTOR_##r(2, k), VECTOR_##t(3, k));    \
    if (reads_memory)                                                                              \
        keep_order();

#define DEFINE_STAGE(f, to, p, q, r, t)                                                            \
    static void f##_##to##_##p##q##r##t(STAGE_PARAMETERS) {                                        \
        enum { reads_memory = (BIT_OF(p) | BIT_OF(q) | BIT_OF(r) | BIT_OF(t)) & BIT_OF(m) };       \
        OPEN_##p(0) OPEN_##q(1) OPEN_##r(2) OPEN_##t(3)                                            \
        EACH_REGISTER(COMPUTE, f, to, p, q, r, t)                                                  \
        enter(stage + 1, offset, BLOCK_IN(a));                                                     \
    }

#define DEFINE_LOOP(f, to, p, q, r, t)                                                             \
    static void f##_##to##_##p##q##r##t(STAGE_PARAMETERS) {                                        \
        compute_in_loop(f##_erased, f##_arity, stage, offset, BLOCK_IN(a));                        \
    }

#define LIST_STAGE(f, to, p, q, r, t)                                                              \
    {{AT_##to, {AT_##p, AT_##q, AT_##r, AT_##t}, f##_loses_banks},                                 \
     (zm_stage_fn)f##_##to##_##p##q##r##t},

// The forms of each arity that use one bank, x. The first is enough, since a plan can put any
// operand in memory; the others save it a stage. Those with no operand in x start a chain, and
// floats alone are common enough for them.
#define BASIC_1(x, X, f) X(f, x, x,_,_,_)
#define BASIC_2(x, X, f) X(f, x, x,m,_,_)
#define BASIC_3(x, X, f) X(f, x, x,m,m,_)
#define BASIC_4(x, X, f) X(f, x, x,m,m,m)

#define integer_PLAIN_1(x, X, f)    BASIC_1(x, X, f)
#define integer_COMMUTES_2(x, X, f) BASIC_2(x, X, f) X(f, x, x,s,_,_)
#define integer_PLAIN_2(x, X, f)    integer_COMMUTES_2(x, X, f) X(f, x, m,x,_,_) X(f, x, s,x,_,_)
#define integer_COMMUTES_3(x, X, f) BASIC_3(x, X, f) X(f, x, x,s,s,_) X(f, x, x,m,s,_)             \
                                    X(f, x, x,s,m,_) X(f, x, m,s,x,_)
#define integer_PLAIN_3(x, X, f)    integer_COMMUTES_3(x, X, f) X(f, x, m,x,m,_)                   \
                                    X(f, x, m,x,s,_) X(f, x, m,m,x,_)

#define BRANCHES(x, X, f, p, q)     X(f, x, p,q,x,m) X(f, x, p,q,m,x)                              \
                                    X(f, x, p,q,x,s) X(f, x, p,q,s,x)
#define integer_PLAIN_4(x, X, f)    BASIC_4(x, X, f) BRANCHES(x, X, f, m,m)                        \
                                    BRANCHES(x, X, f, m,s) BRANCHES(x, X, f, s,m)

#define float_PLAIN_1(x, X, f)      BASIC_1(x, X, f) X(f, x, m,_,_,_)
#define float_COMMUTES_2(x, X, f)   integer_COMMUTES_2(x, X, f) X(f, x, m,m,_,_) X(f, x, m,s,_,_)
#define float_PLAIN_2(x, X, f)      integer_PLAIN_2(x, X, f) X(f, x, m,m,_,_) X(f, x, m,s,_,_)     \
                                    X(f, x, s,m,_,_)
#define float_COMMUTES_3(x, X, f)   integer_COMMUTES_3(x, X, f) X(f, x, x,x,m,_) X(f, x, x,x,s,_)  \
                                    X(f, x, m,m,x,_) X(f, x, m,m,m,_) X(f, x, m,s,m,_)             \
                                    X(f, x, m,s,s,_) X(f, x, m,m,s,_)
#define float_PLAIN_3(x, X, f)      float_COMMUTES_3(x, X, f) X(f, x, m,x,m,_) X(f, x, m,x,s,_)    \
                                    X(f, x, s,x,m,_) X(f, x, s,x,s,_) X(f, x, s,m,x,_)
#define float_PLAIN_4(x, X, f)      integer_PLAIN_4(x, X, f)
#define float_POLYNOMIAL_4(x, X, f) BASIC_4(x, X, f) X(f, x, x,m,s,s) X(f, x, s,m,s,s)
#define float_SERIES_3(x, X, f)     BASIC_3(x, X, f) X(f, x, m,m,m,_)
#define float_SERIES_4(x, X, f)     BASIC_4(x, X, f) X(f, x, m,m,m,m)

// For each value of the `form` column: its forms, their definition, and whether they lose banks.
#if EVERY_FORM
#define FORMS_PLAIN(X, f, kind, arity)      kind##_PLAIN_##arity(a, X, f)
#define FORMS_COMMUTES(X, f, kind, arity)   kind##_COMMUTES_##arity(a, X, f)
#define FORMS_POLYNOMIAL(X, f, kind, arity) kind##_POLYNOMIAL_##arity(a, X, f)
#define FORMS_SERIES(X, f, kind, arity)     kind##_SERIES_##arity(a, X, f)
#define STAGE_COSTLY     DEFINE_STAGE
#else
#define FORMS_PLAIN      FORMS_COSTLY
#define FORMS_COMMUTES   FORMS_COSTLY
#define FORMS_POLYNOMIAL FORMS_COSTLY
#define FORMS_SERIES     FORMS_COSTLY
#define STAGE_COSTLY     DEFINE_LOOP
#endif
#define FORMS_COSTLY(X, f, kind, arity)     BASIC_##arity(a, X, f)
#define FORMS_PER_LANE   FORMS_COSTLY
#define FORMS_UNIFORM(X, f, kind, arity)    X(f, a, a,s,_,_)

#define STAGE_PLAIN      DEFINE_STAGE
#define STAGE_COMMUTES   DEFINE_STAGE
#define STAGE_POLYNOMIAL DEFINE_STAGE
#define STAGE_SERIES     DEFINE_STAGE
#define STAGE_UNIFORM    DEFINE_STAGE
#define STAGE_PER_LANE   DEFINE_LOOP

enum { LOSES_PLAIN = false, LOSES_COMMUTES = false, LOSES_POLYNOMIAL = false, LOSES_SERIES = false,
       LOSES_UNIFORM = true, LOSES_COSTLY = true, LOSES_PER_LANE = true };

#define ARGUMENTS_1(type) (type)a
#define ARGUMENTS_2(type) (type)a, (type)b
#define ARGUMENTS_3(type) (type)a, (type)b, (type)c
#define ARGUMENTS_4(type) (type)a, (type)b, (type)c, (type)d

#define DEFINE_ERASED(f, type, arity, loses_banks)                                                 \
    enum { f##_arity = (arity), f##_loses_banks = (loses_banks) };                                 \
    ALWAYS_INLINE vuint f##_erased(vuint a, vuint b, vuint c, vuint d) {                           \
        (void)b, (void)c, (void)d;                                                                 \
        return (vuint)f(ARGUMENTS_##arity(type));                                                  \
    }

#define DEFINE_BODY(f, type, kind, arity, form)                                                    \
    DEFINE_ERASED(f, type, arity, LOSES_##form)                                                    \
    FORMS_##form(STAGE_##form, f, kind, arity)                                                     \
    static const zm_variant f##_variants[] = {                                                     \
        FORMS_##form(LIST_STAGE, f, kind, arity) {.run = NULL}};

// For each value of the `bodies` column, the stages and their row of a zm_stage_table.
#define DEFINE_F(name, arity, form)  DEFINE_BODY(name##_float, vfloat, float, arity, form)
#define DEFINE_I(name, arity, form)  DEFINE_BODY(name##_integer, vuint, integer, arity, form)
#define DEFINE_SU(name, arity, form) DEFINE_BODY(name##_int, vint, integer, arity, form)           \
                                     DEFINE_BODY(name##_uint, vuint, integer, arity, form)
#define DEFINE_FS(name, arity, form) DEFINE_F(name, arity, form)                                   \
                                     DEFINE_BODY(name##_int, vint, integer, arity, form)
#define DEFINE_FI(...)    DEFINE_F(__VA_ARGS__) DEFINE_I(__VA_ARGS__)
#define DEFINE_FSU(...)   DEFINE_F(__VA_ARGS__) DEFINE_SU(__VA_ARGS__)

#define ENTRY_F(name)     name##_float_variants
#define ENTRY_I(name)     NULL, name##_integer_variants, name##_integer_variants
#define ENTRY_SU(name)    NULL, name##_int_variants, name##_uint_variants
#define ENTRY_FS(name)    ENTRY_F(name), name##_int_variants
#define ENTRY_FI(name)    ENTRY_F(name), name##_integer_variants, name##_integer_variants
#define ENTRY_FSU(name)   ENTRY_F(name), name##_int_variants, name##_uint_variants

#if LANE_BITS == 32
#define DEFINE_FAST(name, arity, form)                                                             \
    DEFINE_BODY(name##_float, vfloat, float, arity, form)                                          \
    DEFINE_BODY(name##_fast, vfloat, float, arity, form)
#define ENTRY_FAST(name)  ENTRY_F(name), NULL, NULL, name##_fast_variants
#define DEFINE_F32        DEFINE_F
#define ENTRY_F32         ENTRY_F
#define DEFINE_FSU64(...)
#define ENTRY_FSU64(name) NULL
#else
#define DEFINE_FAST       DEFINE_F
#define ENTRY_FAST        ENTRY_F
#define DEFINE_F32(...)
#define ENTRY_F32(name)   NULL
#define DEFINE_FSU64      DEFINE_FSU
#define ENTRY_FSU64       ENTRY_FSU
#endif

#define DEFINE_CODE(ID, name, arity, bodies, form) DEFINE_##bodies(name, arity, form)
#define LIST_CODE(ID, name, arity, bodies, form)   [ZM_CODE_##ID] = {ENTRY_##bodies(name)},
#define DEFINE_OP(ID, name, arity, c, rule, bodies, form) DEFINE_##bodies(name, arity, form)
#define LIST_OP(ID, name, arity, c, rule, bodies, form)   [ZM_CODE_##ID] = {ENTRY_##bodies(name)},

// clang-format on

#endif
