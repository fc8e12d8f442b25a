// Prints the step of a loop in small lanes, in the words of simd/loops/small.h. All its values have
// one type.
#include <inttypes.h>

#include "core/dtype.h"
#include "io/generate_loop.h"

typedef struct printer {
    FILE *out;
    const zm_loop_key *key;
    const zm_small_lanes *lanes;
    int bits;
} printer;

static int bits_of(int dtype) { return 8 * (int)zm_dtype_size((zm_dtype)dtype); }

static void print_extension(const printer *p, int value, int bits, bool is_signed) {
    if (bits == p->bits)
        fprintf(p->out, "v%d[k]", value);
    else if (is_signed)
        fprintf(p->out, "right_shift_i%d(v%d[k] << %d, %d)", p->bits, value, p->bits - bits,
                p->bits - bits);
    else
        fprintf(p->out, "v%d[k] & %#x", value, (1U << bits) - 1);
}

static void print_shift(const printer *p, const zm_loop_term *term, char sign) {
    const int value = term->inputs[0], count = (int)p->key->terms[term->inputs[1]].detail;
    const int extended = zm_extended_bits(p->key, term);
    if (extended)
        print_extension(p, p->key->terms[value].inputs[0], extended, term->lanes == ZM_I32);
    else if (term->detail == ZM_CODE_RIGHT_SHIFT_BY)
        fprintf(p->out, "right_shift_%c%d(v%d[k], %d)", sign, p->bits, value, count);
    else if (count < p->bits)
        fprintf(p->out, "v%d[k] << %d", value, count);
    else
        fprintf(p->out, "splat_u%d(0)", p->bits);
}

static void print_op(const printer *p, const zm_loop_term *term) {
    static const char *const operators[ZM_CODE_END] = {
        [ZM_CODE_ADD] = "+",         [ZM_CODE_SUBTRACT] = "-",    [ZM_CODE_MULTIPLY] = "*",
        [ZM_CODE_NEGATIVE] = "-",    [ZM_CODE_INVERT] = "~",      [ZM_CODE_LOGICAL_NOT] = "~",
        [ZM_CODE_BITWISE_AND] = "&", [ZM_CODE_LOGICAL_AND] = "&", [ZM_CODE_BITWISE_OR] = "|",
        [ZM_CODE_LOGICAL_OR] = "|",  [ZM_CODE_BITWISE_XOR] = "^"};
    const zm_code code = (zm_code)term->detail;
    const char sign = code != ZM_CODE_SELECT && zm_fits_signed_lanes(p->lanes, term) ? 'i' : 'u';
    if (code == ZM_CODE_LEFT_SHIFT_BY || code == ZM_CODE_RIGHT_SHIFT_BY) {
        print_shift(p, term, sign);
    } else if (code == ZM_CODE_FLOOR_DIVIDE_BY || code == ZM_CODE_REMAINDER_BY) {
        fprintf(p->out, "%s_%c%d(v%d[k], %d)", zm_codes[code].name, sign, p->bits, term->inputs[0],
                (int)p->key->terms[term->inputs[1]].detail);
    } else if (!operators[code]) {
        fprintf(p->out, "%s_%c%d(", zm_codes[code].name, sign, p->bits);
        for (int k = 0; k < zm_codes[code].arity; k++)
            fprintf(p->out, "%sv%d[k]", k ? ", " : "", term->inputs[k]);
        fputc(')', p->out);
    } else if (zm_codes[code].arity == 1) {
        fprintf(p->out, "%sv%d[k]", operators[code], term->inputs[0]);
    } else {
        fprintf(p->out, "v%d[k] %s v%d[k]", term->inputs[0], operators[code], term->inputs[1]);
    }
}

static void print_conversion(const printer *p, const zm_loop_term *term) {
    const int value = term->inputs[0];
    const bool is_signed = zm_is_signed((zm_dtype)term->lanes);
    if (term->lanes == ZM_BOOL)
        fprintf(p->out, "v%d[k] != 0", value);
    else if (is_signed || p->key->terms[value].kind == ZM_LISTED_NARROW)
        print_extension(p, value, bits_of(term->lanes), is_signed);
    else
        fprintf(p->out, "v%d[k]", value);
}

static void print_computation(const printer *p, const zm_loop_term *term) {
    switch (term->kind) {
    case ZM_LISTED_LOAD:
        if (bits_of(term->dtype) < p->bits)
            fputs("load_and_widen", p->out);
        else
            fprintf(p->out, "load_u%d", p->bits);
        zm_generate_load_arguments(p->out, term);
        break;
    case ZM_LISTED_SCALAR: fprintf(p->out, "splat_u%d(ports[%d].bits)", p->bits, term->port); break;
    case ZM_LISTED_CONSTANT:
        fprintf(p->out, "splat_u%d(%" PRIu64 ")", p->bits, term->detail);
        break;
    case ZM_LISTED_CONVERT: print_conversion(p, term); break;
    case ZM_LISTED_NARROW:
        fprintf(p->out, "v%d[k]%s", term->inputs[0], term->dtype == ZM_BOOL ? " & 1" : "");
        break;
    default: print_op(p, term); break;
    }
}

static void print_store(const printer *p, const zm_loop_term *term) {
    const bool packs = bits_of(term->dtype) < p->bits;
    const char *unit = packs ? "packed" : p->bits == 8 ? "u8" : "u16";
    const int count = zm_count_inputs(term);
    fprintf(p->out, "    DO(store_%s(ports[%d], %d, (v%s[]){", unit, term->port, count, unit);
    for (int k = 0; k < count; k++)
        fprintf(p->out, packs ? "%spack_bytes(v%d[k])" : "%sv%d[k]", k ? ", " : "",
                term->inputs[k]);
    fputs("}, s, k)", p->out);
}

void zm_generate_small_step(FILE *stream, const zm_loop_key *key, const zm_small_lanes *lanes) {
    const printer p = {stream, key, lanes, lanes->bits};
    for (int t = 0; t < key->n_terms; t++) {
        const zm_loop_term *term = &key->terms[t];
        if (term->kind != ZM_LISTED_STORE) {
            fprintf(stream, "    LET(vu%d, v%d, ", p.bits, t);
            print_computation(&p, term);
        } else {
            print_store(&p, term);
        }
        fputs(");\n", stream);
    }
}
