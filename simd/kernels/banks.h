// The banks of registers in which blocks pass from stage to stage. They are called a, b and c, and
// the vectors of a are a0 to a7.
//
// Bank a is the vector arguments of a stage. AVX-512 has 16 registers more, which no calling
// convention passes. Where the build reserves them, GCC's global register variables make them two
// more banks. A library may overwrite those, so a build that adds calls to plain stages goes
// without.
#ifndef ZM_SIMD_KERNELS_BANKS_H
#define ZM_SIMD_KERNELS_BANKS_H

#include "simd/vector.h"

// clang-format off
#if defined(RESERVES_BANKS) && defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__) &&          \
    !defined(__SANITIZE_THREAD__)

#define BANKS 3

__extension__ register vuint b0 __asm__("zmm16"), b1 __asm__("zmm17"), b2 __asm__("zmm18"),
    b3 __asm__("zmm19"), b4 __asm__("zmm20"), b5 __asm__("zmm21"), b6 __asm__("zmm22"),
    b7 __asm__("zmm23");
__extension__ register vuint c0 __asm__("zmm24"), c1 __asm__("zmm25"), c2 __asm__("zmm26"),
    c3 __asm__("zmm27"), c4 __asm__("zmm28"), c5 __asm__("zmm29"), c6 __asm__("zmm30"),
    c7 __asm__("zmm31");

// These give X each bank, or each order of all three.
#define EACH_BANK(X, ...)  X(a, __VA_ARGS__) X(b, __VA_ARGS__) X(c, __VA_ARGS__)
#define EACH_ORDER(X, ...) X(a, b, c, __VA_ARGS__) X(a, c, b, __VA_ARGS__) X(b, a, c, __VA_ARGS__) \
                           X(b, c, a, __VA_ARGS__) X(c, a, b, __VA_ARGS__) X(c, b, a, __VA_ARGS__)

#else

#define BANKS 1
#define EACH_BANK(X, ...) X(a, __VA_ARGS__)
#define EACH_ORDER(X, ...)

#endif

enum { BANK_a, BANK_b, BANK_c };

// Registers cannot be indexed, so this gives X the number of each vector of a bank.
#define EACH_REGISTER(X, ...)                                                                      \
    X(0, __VA_ARGS__) X(1, __VA_ARGS__) X(2, __VA_ARGS__) X(3, __VA_ARGS__)                        \
    X(4, __VA_ARGS__) X(5, __VA_ARGS__) X(6, __VA_ARGS__) X(7, __VA_ARGS__)
// clang-format on

#endif
