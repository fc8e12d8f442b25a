// Floats in decimal, whatever the locale. Call these between zm_decimal_enter and _leave.
#ifndef ZM_IO_DECIMAL_H
#define ZM_IO_DECIMAL_H

#include <fenv.h>

#include <zipmap/print.h>

/// Sets the default floating-point modes. Unlike zm_fpenv_enter, this reaches printf and strtod.
static inline fenv_t zm_decimal_enter(void) {
    fenv_t caller;
    (void)fegetenv(&caller);
    (void)fesetenv(FE_DFL_ENV);
    return caller;
}

static inline void zm_decimal_leave(const fenv_t *caller) { (void)fesetenv(caller); }

/// The magnitude `digits` * 10^`exponent`, with no trailing zero in `digits`; 0 is `{0, 0}`.
typedef struct zm_decimal {
    uint64_t digits;
    int exponent;
} zm_decimal;

/// The text of one number, or of a part of one.
typedef struct zm_number_text {
    char text[ZM_MAX_PRINT_PRECISION + 32];
} zm_number_text;

/// The decimal digits that f16, f32 or f64 always keeps: 3, 6 or 15.
int zm_decimal_precision(zm_dtype dtype);

/// The fewest digits that read back as the magnitude of `value`, a finite f16, f32 or f64.
zm_decimal zm_decimal_shortest(double value, zm_dtype dtype);

/// The same magnitude in `count` significant digits, at most 17, which read back if any do.
zm_decimal zm_decimal_significant(double value, zm_dtype dtype, int count);

/// The magnitude rounded to `places` after the point, which must leave at most 17 digits.
zm_decimal zm_decimal_rounded(double value, int places);

/// The power of ten of the first digit.
int zm_decimal_order(zm_decimal decimal);

/// "-12.5", "3." or, if `places` asks for at least that many, "3.00".
zm_number_text zm_format_positional(bool negative, zm_decimal decimal, int places);

/// "-1.25e+01", with at least `places` after the point and `exponent_digits` in the exponent.
zm_number_text zm_format_scientific(bool negative, zm_decimal decimal, int places,
                                    int exponent_digits);

/// A value as NumPy shows a scalar of `dtype`: "True", "7", "7.0", "1e-07", "nan".
zm_number_text zm_format_scalar(zm_scalar value, zm_dtype dtype);

/// Writes "(1-2.5j)", with the digits of the dtype `parts`. If `brief`, a real part of +0 is left
/// out, as NumPy does: "2j".
void zm_write_complex(FILE *stream, zm_scalar real, zm_scalar imag, zm_dtype parts, bool brief);

#endif
