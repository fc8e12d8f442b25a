// Python's forms of a number.
#include <fenv.h>
#include <locale.h>
#include <stdlib.h>

#include "core/error.h"
#include "expr/lexer.h"

static unsigned digit_value(char c) {
    if (c >= '0' && c <= '9')
        return (unsigned)(c - '0');
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (unsigned)((c | 0x20) - 'a') + 10 : 16;
}

/// The end of the digits at `text`, any two of which may have one `_` between them.
static const char *skip_digits(const char *text, unsigned base) {
    while (digit_value(text[0]) < base)
        text += text[1] == '_' && digit_value(text[2]) < base ? 2 : 1;
    return text;
}

static zm_status refuse(const zm_token *token, zm_status status, const char *reason) {
    return zm_fail(status, "'%.*s' %s", token->length < 64 ? (int)token->length : 64, token->text,
                   reason);
}

/// Refuses a token that stops being a number at `rest`.
static zm_status refuse_rest(const zm_token *token, const char *rest) {
    const char *reason = "is not a number";
    const char letter = (char)(*rest | 0x20);
    const size_t length = (size_t)(token->text + token->length - rest);
    if (length > 0 && length <= 3 && strspn(rest, "fFlLuU") >= length)
        reason = "is not a number: write it with no suffix, or cast it, as in f32(1.0)";
    else if (length == 1 && letter == 'i')
        reason =
            "is not a number: an imaginary one ends in j, and a product needs its *, as in 2*x";
    else if (length > 0 && letter >= 'a' && letter <= 'z')
        reason = "is not a number: a product needs its *, as in 2*x";
    return refuse(token, ZM_ERROR_SYNTAX, reason);
}

static zm_status read_integer(zm_scalar *out, const zm_token *token, const char *digits,
                              unsigned base) {
    const char *end = skip_digits(digits, base);
    if (end == digits || end != token->text + token->length)
        return refuse_rest(token, end);
    uint64_t value = 0;
    for (const char *digit = digits; digit < end; digit++)
        if (*digit != '_' && (__builtin_mul_overflow(value, base, &value) ||
                              __builtin_add_overflow(value, digit_value(*digit), &value)))
            return refuse(token, ZM_ERROR_DTYPE,
                          "does not fit 64 bits: write it as a float, such as 1e20");
    if (base == 10 && digits[0] == '0' && value != 0)
        return refuse(token, ZM_ERROR_SYNTAX,
                      "has a leading zero: leave it out, or start an octal number with 0o");
    *out = zm_scalar_uint(value);
    return ZM_OK;
}

/// strtod obeys the locale and the rounding mode, which on x86 is the x87 unit's.
static double nearest_double(const char *digits, locale_t c_locale) {
    if (fegetround() == FE_TONEAREST)
        return strtod_l(digits, NULL, c_locale);
    fenv_t caller;
    fegetenv(&caller);
    fesetround(FE_TONEAREST);
    const double value = strtod_l(digits, NULL, c_locale);
    fesetenv(&caller);
    return value;
}

static zm_status read_float(zm_scalar *out, const zm_token *token) {
    char *digits = malloc(token->length + 1);
    locale_t c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    const bool allocated = digits && c_locale;
    if (allocated) {
        size_t length = 0;
        for (size_t k = 0; k < token->length; k++)
            if (token->text[k] != '_')
                digits[length++] = token->text[k];
        digits[length] = '\0';
        *out = zm_scalar_float(nearest_double(digits, c_locale));
    }
    if (c_locale)
        freelocale(c_locale);
    free(digits);
    return allocated ? ZM_OK : zm_out_of_memory();
}

static unsigned base_of(const char *text) {
    switch (text[0] == '0' ? text[1] | 0x20 : 0) {
    case 'x': return 16;
    case 'o': return 8;
    case 'b': return 2;
    default: return 10;
    }
}

zm_status zm_number_value(zm_scalar *out, const zm_token *token) {
    const char *text = token->text;
    const unsigned base = base_of(text);
    if (base != 10)
        return read_integer(out, token, text + (text[2] == '_' ? 3 : 2), base);

    const char *whole_end = skip_digits(text, 10);
    const char *end = *whole_end == '.' ? skip_digits(whole_end + 1, 10) : whole_end;
    if ((*end | 0x20) == 'e') {
        const char *exponent = end + (end[1] == '+' || end[1] == '-' ? 2 : 1);
        if (digit_value(*exponent) < 10)
            end = skip_digits(exponent, 10);
    }
    if (zm_is_imaginary(token) && end + 1 == text + token->length)
        return read_float(out, token); // which stops at the j
    if (end == whole_end)
        return read_integer(out, token, text, 10);
    return end == text + token->length ? read_float(out, token) : refuse_rest(token, end);
}
