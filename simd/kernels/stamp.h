// Turns a table row and its bodies into stages and their table entry.
#ifndef ZM_SIMD_KERNELS_STAMP_H
#define ZM_SIMD_KERNELS_STAMP_H

#include "simd/kernels/stage.h"

/// A body with its types erased and its missing operands ignored.
typedef vuint (*body_fn)(vuint a, vuint b, vuint c, vuint d);

typedef struct operand {
    zm_location location;
    const char *memory;
    vuint scalar;
} operand;

ALWAYS_INLINE operand operand_at(int position, zm_form form, const zm_stage *stage,
                                 const zm_port *ports, size_t i) {
    operand x = {.location = zm_form_location(form, position)};
    if (x.location == ZM_MEMORY)
        x.memory = block_at(&ports[stage->ports[position]], i);
    if (x.location == ZM_SCALAR_PORT)
        x.scalar = v_load_splat(ports[stage->ports[position]].at);
    return x;
}

ALWAYS_INLINE vuint vector_of(operand x, size_t k, vuint held) {
    if (x.location == ZM_MEMORY)
        return v_load(x.memory + k * VECTOR_BYTES);
    return x.location == ZM_REGISTERS ? held : x.scalar;
}

/// What every op's stage does. `body`, `form` and `unrolled` are constants once this is inlined.
ALWAYS_INLINE void compute(body_fn body, zm_form form, bool unrolled, const zm_stage *stage,
                           const zm_port *ports, size_t i, block held) {
    const operand a = operand_at(0, form, stage, ports, i);
    const operand b = operand_at(1, form, stage, ports, i);
    const operand c = operand_at(2, form, stage, ports, i);
    const operand d = operand_at(3, form, stage, ports, i);
    const bool reads_memory = a.location == ZM_MEMORY || b.location == ZM_MEMORY ||
                              c.location == ZM_MEMORY || d.location == ZM_MEMORY;
    if (unrolled) {
        EACH_VECTOR(k) {
            const vuint v = held.v[k];
            held.v[k] = body(vector_of(a, k, v), vector_of(b, k, v), vector_of(c, k, v),
                             vector_of(d, k, v));
            if (reads_memory)
                keep_order();
        }
    } else {
#pragma GCC unroll 1
        for (size_t k = 0; k < ZM_BLOCK_VECTORS; k++) {
            const vuint v = held.v[k];
            held.v[k] = body(vector_of(a, k, v), vector_of(b, k, v), vector_of(c, k, v),
                             vector_of(d, k, v));
        }
    }
    enter(stage + 1, ports, i, held);
}

// clang-format off

// Forms, spelled with r for registers, m for memory, s for a scalar and _ for no operand.
enum { FROM__ = ZM_ABSENT, FROM_r = ZM_REGISTERS, FROM_m = ZM_MEMORY, FROM_s = ZM_SCALAR_PORT };
#define FORM(a, b, c, d) (FROM_##a | FROM_##b << 2 | FROM_##c << 4 | FROM_##d << 6)

// The forms of each arity. The first is enough, since a plan can put any operand in memory; the
// others save it a stage. Those with no r start a chain, and floats alone are common enough for them.
#define BASIC_1(X, f) X(f, r,_,_,_)
#define BASIC_2(X, f) X(f, r,m,_,_)
#define BASIC_3(X, f) X(f, r,m,m,_)
#define BASIC_4(X, f) X(f, r,m,m,m)

#define integer_PLAIN_1(X, f)    BASIC_1(X, f)
#define integer_COMMUTES_2(X, f) BASIC_2(X, f) X(f, r,s,_,_)
#define integer_PLAIN_2(X, f)    integer_COMMUTES_2(X, f) X(f, m,r,_,_) X(f, s,r,_,_)
#define integer_COMMUTES_3(X, f) BASIC_3(X, f) X(f, r,s,s,_) X(f, r,m,s,_) X(f, r,s,m,_)           \
                                 X(f, m,s,r,_)
#define integer_PLAIN_3(X, f)    integer_COMMUTES_3(X, f) X(f, m,r,m,_) X(f, m,r,s,_) X(f, m,m,r,_)

#define BRANCHES(X, f, a, b)     X(f, a,b,r,m) X(f, a,b,m,r) X(f, a,b,r,s) X(f, a,b,s,r)
#define integer_PLAIN_4(X, f)    BASIC_4(X, f) BRANCHES(X, f, m,m) BRANCHES(X, f, m,s) BRANCHES(X, f, s,m)

#define float_PLAIN_1(X, f)      BASIC_1(X, f) X(f, m,_,_,_)
#define float_COMMUTES_2(X, f)   integer_COMMUTES_2(X, f) X(f, m,m,_,_) X(f, m,s,_,_)
#define float_PLAIN_2(X, f)      integer_PLAIN_2(X, f) X(f, m,m,_,_) X(f, m,s,_,_) X(f, s,m,_,_)
#define float_COMMUTES_3(X, f)   integer_COMMUTES_3(X, f) X(f, r,r,m,_) X(f, r,r,s,_)              \
                                 X(f, m,m,r,_) X(f, m,m,m,_) X(f, m,s,m,_) X(f, m,s,s,_)
#define float_PLAIN_3(X, f)      float_COMMUTES_3(X, f) X(f, m,r,m,_) X(f, m,r,s,_)                \
                                 X(f, s,r,m,_) X(f, s,r,s,_) X(f, s,m,r,_)
#define float_PLAIN_4(X, f)      integer_PLAIN_4(X, f)

#if EVERY_FORM
#define FORMS_PLAIN(X, f, kind, arity)      kind##_PLAIN_##arity(X, f)
#define FORMS_COMMUTES(X, f, kind, arity)   kind##_COMMUTES_##arity(X, f)
#define FORMS_POLYNOMIAL(X, f, kind, arity) BASIC_4(X, f) X(f, r,m,s,s) X(f, s,m,s,s)
#else
#define FORMS_PLAIN      FORMS_COSTLY
#define FORMS_COMMUTES   FORMS_COSTLY
#define FORMS_POLYNOMIAL FORMS_COSTLY
#endif
#define FORMS_COSTLY(X, f, kind, arity)     BASIC_##arity(X, f)
#define FORMS_PER_LANE   FORMS_COSTLY
#define FORMS_UNIFORM(X, f, kind, arity)    X(f, r,s,_,_)

// A body in a loop takes its vectors through memory, which costs as much as an exponential.
enum { UNROLL_PLAIN = true, UNROLL_COMMUTES = true, UNROLL_POLYNOMIAL = true, UNROLL_UNIFORM = true,
       UNROLL_COSTLY = EVERY_FORM, UNROLL_PER_LANE = false };

#define ARGUMENTS_1(type) (type)a
#define ARGUMENTS_2(type) (type)a, (type)b
#define ARGUMENTS_3(type) (type)a, (type)b, (type)c
#define ARGUMENTS_4(type) (type)a, (type)b, (type)c, (type)d

#define DEFINE_STAGE(f, a, b, c, d)                                                                \
    static void f##_##a##b##c##d(STAGE_PARAMETERS) {                                               \
        compute(f##_erased, FORM(a, b, c, d), f##_unrolled, stage, ports, i, STAGE_BLOCK);         \
    }
#define LIST_STAGE(f, a, b, c, d) {FORM(a, b, c, d), (zm_stage_fn)f##_##a##b##c##d},

#define DEFINE_BODY(f, type, kind, arity, form)                                                    \
    enum { f##_unrolled = UNROLL_##form };                                                         \
    ALWAYS_INLINE vuint f##_erased(vuint a, vuint b, vuint c, vuint d) {                           \
        (void)b, (void)c, (void)d;                                                                 \
        return (vuint)f(ARGUMENTS_##arity(type));                                                  \
    }                                                                                              \
    FORMS_##form(DEFINE_STAGE, f, kind, arity)                                                     \
    static const zm_variant f##_variants[] = {FORMS_##form(LIST_STAGE, f, kind, arity) {0}};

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
