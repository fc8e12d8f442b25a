#include "io/generate_loop.h"

#include <inttypes.h>

#include "core/dtype.h"
#include "plan/cost.h"

enum { LONGEST_CONSTANT_ROW = 128 };

typedef struct printer {
    FILE *out;
    const zm_loop_term *terms, *end;
    const char *name; ///< that ends the name of each of its functions
    bool fast_math;
    zm_small_lanes small;
    bool is_mask[ZM_MAX_LOOP_TERMS]; ///< whether a term's value is a `vmask`
} printer;

/// What ends the name of an op's body, for each value of the `bodies` column of its table.
typedef struct body_names {
    bool has_fast;  ///< for f32 under fast_math
    bool is_signed; ///< it has a body for each sign, rather than one for integers
} body_names;

#define BODIES_F                                                                                   \
    { false, false }
#define BODIES_F32 BODIES_F
#define BODIES_I BODIES_F
#define BODIES_FI BODIES_F
#define BODIES_FAST                                                                                \
    { true, false }
#define BODIES_SU                                                                                  \
    { false, true }
#define BODIES_FS BODIES_SU
#define BODIES_FSU BODIES_SU
#define BODIES_FSU64 BODIES_SU
#define BODIES_F64 BODIES_F

static const body_names bodies_of[ZM_CODE_END] = {
#define ZM_OP(ID, name, arity, c, rule, bodies, ...) [ZM_CODE_##ID] = BODIES_##bodies,
#include <zipmap/ops.def>
#define ZM_CODE(ID, name, arity, bodies, ...) [ZM_CODE_##ID] = BODIES_##bodies,
#include "simd/codes.def"
};

static int size_of(int dtype) { return (int)zm_dtype_size((zm_dtype)dtype); }
static bool is_wide(int dtype) { return size_of(dtype) == sizeof(uint64_t); }
static const char *prefix_of(int dtype) { return is_wide(dtype) ? "wide_" : ""; }
static int unsigned_like(int dtype) { return (int)zm_integer_dtype((size_t)size_of(dtype), false); }

static const char *kind_of(int dtype) {
    if (zm_is_float((zm_dtype)dtype))
        return "float";
    return zm_is_signed((zm_dtype)dtype) ? "int" : "uint";
}

/// What ends the name of a dtype's load, store and splat.
static const char *unit_of(int dtype) {
    return size_of(dtype) == 1 ? "bytes" : size_of(dtype) == 2 ? "halves" : "lanes";
}

static void print_type(const printer *p, int dtype) {
    fprintf(p->out, "%sv%s", prefix_of(dtype),
            size_of(dtype) < 4 ? unit_of(dtype) : kind_of(dtype));
}

/// Prints the vector `index` of a term's value, as one of `dtype`.
static void print_value(const printer *p, int term, int dtype, const char *index) {
    if ((p->terms[term].dtype != dtype || p->is_mask[term]) && size_of(dtype) >= 4) {
        fputc('(', p->out);
        print_type(p, dtype);
        fputc(')', p->out);
    }
    if (p->is_mask[term])
        fprintf(p->out, "%slanes_of_mask(v%d[%s])", prefix_of(dtype), term, index);
    else
        fprintf(p->out, "v%d[%s]", term, index);
}

static bool is_comparison(uint64_t code) { return code >= ZM_CODE_LESS && code <= ZM_CODE_GREATER; }

/// The operator of C that does an op on masks, or NULL.
static const char *operator_on_masks(uint64_t code) {
    switch (code) {
    case ZM_CODE_BITWISE_AND:
    case ZM_CODE_LOGICAL_AND: return "&";
    case ZM_CODE_BITWISE_OR:
    case ZM_CODE_LOGICAL_OR: return "|";
    case ZM_CODE_BITWISE_XOR:
    case ZM_CODE_LOGICAL_XOR: return "^";
    case ZM_CODE_INVERT:
    case ZM_CODE_LOGICAL_NOT: return "~";
    default: return NULL;
    }
}

static bool gives_mask(const printer *p, const zm_loop_term *term) {
    if (term->kind != ZM_LISTED_OP)
        return false;
    return is_comparison(term->detail) ||
           (operator_on_masks(term->detail) && p->is_mask[term->inputs[0]] &&
            (term->inputs[1] < 0 || p->is_mask[term->inputs[1]]));
}

/// Prints the operands from `first` on, as vectors of `dtype`, and ends the call.
static void print_arguments(const printer *p, const zm_loop_term *term, int first, int dtype) {
    for (int k = first; k < zm_codes[term->detail].arity; k++) {
        fputs(k ? ", " : "", p->out);
        print_value(p, term->inputs[k], dtype, "k");
    }
    fputc(')', p->out);
}

static void print_mask(const printer *p, const zm_loop_term *term) {
    if (is_comparison(term->detail)) {
        fprintf(p->out, "%smask_%s_%s(", prefix_of(term->lanes), zm_codes[term->detail].name,
                kind_of(term->lanes));
        print_arguments(p, term, 0, term->lanes);
    } else if (term->inputs[1] < 0) {
        fprintf(p->out, "~v%d[k]", term->inputs[0]);
    } else {
        fprintf(p->out, "v%d[k] %s v%d[k]", term->inputs[0], operator_on_masks(term->detail),
                term->inputs[1]);
    }
}

static void print_op(const printer *p, const zm_loop_term *term) {
    const zm_code code = (zm_code)term->detail;
    // A selection moves bits, whatever they mean.
    const bool is_float = zm_is_float((zm_dtype)term->lanes) && code != ZM_CODE_SELECT;
    const bool takes_bits = !is_float && !bodies_of[code].is_signed;
    const char *body = takes_bits ? "integer" : kind_of(term->lanes);
    if (p->fast_math && bodies_of[code].has_fast && term->lanes == ZM_F32)
        body = "fast";
    const bool is_masked = code == ZM_CODE_SELECT && p->is_mask[term->inputs[0]];
    if (is_masked)
        fprintf(p->out, "%sselect_by_mask(v%d[k]", prefix_of(term->lanes), term->inputs[0]);
    else
        fprintf(p->out, "%s%s_%s(", prefix_of(term->lanes), zm_codes[code].name, body);
    print_arguments(p, term, is_masked, takes_bits ? unsigned_like(term->lanes) : term->lanes);
}

static void print_conversion(const printer *p, const zm_loop_term *term) {
    if (is_wide(term->lanes)) {
        const bool rounds = term->lanes == ZM_F64;
        fputs(rounds ? "narrow_f32(" : "narrow_u32(", p->out);
        print_value(p, term->inputs[0], rounds ? ZM_F64 : ZM_U64, "2 * k");
        fputs(", ", p->out);
        print_value(p, term->inputs[0], rounds ? ZM_F64 : ZM_U64, "2 * k + 1");
    } else {
        fprintf(p->out, "widen_%s(", zm_dtype_name((zm_dtype)term->lanes));
        print_value(p, term->inputs[0], term->lanes, is_wide(term->dtype) ? "k / 2" : "k");
        fputs(is_wide(term->dtype) ? ", k % 2" : "", p->out);
    }
    fputc(')', p->out);
}

void zm_generate_load_arguments(FILE *stream, const zm_loop_term *load) {
    const zm_spacing spacing = zm_spacing_of(load);
    fprintf(stream, "(ports[%d], ", load->port);
    if (spacing.last)
        fprintf(stream, "field_of(%d, %d, %d)", spacing.stride, spacing.field, spacing.last);
    else
        fprintf(stream, "every(%d)", spacing.stride);
    fputs(", s, k)", stream);
}

static void print_computation(const printer *p, const zm_loop_term *term) {
    const char *prefix = prefix_of(term->dtype), *unit = unit_of(term->dtype);
    switch (term->kind) {
    case ZM_LISTED_LOAD:
        fprintf(p->out, "%sload_%s", prefix, unit);
        zm_generate_load_arguments(p->out, term);
        break;
    case ZM_LISTED_POSITION: fprintf(p->out, "%spositions(s, k)", prefix); break;
    case ZM_LISTED_CONSTANT:
        fprintf(p->out, "%ssplat_lanes(0x%" PRIx64 ")", prefix, term->detail);
        break;
    case ZM_LISTED_OP: (gives_mask(p, term) ? print_mask : print_op)(p, term); break;
    case ZM_LISTED_CONVERT: print_conversion(p, term); break;
    case ZM_LISTED_NARROW:
        fprintf(p->out, "narrow_%s(", zm_dtype_name((zm_dtype)term->dtype));
        print_value(p, term->inputs[0], ZM_U32, "k");
        fputc(')', p->out);
        break;
    default: fprintf(p->out, "%ssplat_%s(ports[%d].bits)", prefix, unit, term->port); break;
    }
}

static void print_reducer(const printer *p, const zm_loop_term *term) {
    // The masks of ANY and ALL are the largest and the smallest unsigned values.
    const zm_reducer reducer = (zm_reducer)term->detail;
    if (reducer == ZM_REDUCE_ANY || reducer == ZM_REDUCE_ALL)
        fprintf(p->out, "%s%s_of_uint()", prefix_of(term->dtype),
                reducer == ZM_REDUCE_ANY ? "max" : "min");
    else
        fprintf(p->out, "%s%s_of_%s()", prefix_of(term->dtype), zm_reducer_name(reducer),
                kind_of(term->dtype));
}

static void print_store(const printer *p, const zm_loop_term *term) {
    const int count = zm_count_inputs(term), dtype = unsigned_like(term->dtype);
    fprintf(p->out, "%sstore_%s(ports[%d], %d, (", prefix_of(dtype), unit_of(dtype), term->port,
            count);
    print_type(p, dtype);
    for (int k = 0; k < count; k++) {
        fputs(k ? ", " : "[]){", p->out);
        print_value(p, term->inputs[k], dtype, "k");
    }
    fputs("}, s, k)", p->out);
}

static void print_reduction(const printer *p, const zm_loop_term *term) {
    const bool along = term->kind == ZM_LISTED_ROWS;
    fprintf(p->out, "%sreduce_%s(", prefix_of(term->dtype), along ? "along" : "down");
    print_reducer(p, term);
    fprintf(p->out, along ? ", reductions[%d], " : ", ports[%d], ", term->port);
    print_value(p, term->inputs[0], unsigned_like(term->dtype), "k");
    fputs(", s, k)", p->out);
}

static void print_statement(const printer *p, const zm_loop_term *term) {
    fprintf(p->out, "    %s", is_wide(term->dtype) ? "WIDE_" : "");
    if (term->kind >= ZM_LISTED_STORE) {
        fputs("DO(", p->out);
        (term->kind == ZM_LISTED_STORE ? print_store : print_reduction)(p, term);
    } else {
        fputs("LET(", p->out);
        if (gives_mask(p, term))
            fprintf(p->out, "%svmask", prefix_of(term->dtype));
        else
            print_type(p, term->dtype);
        fprintf(p->out, ", v%d, ", (int)(term - p->terms));
        print_computation(p, term);
    }
    fputs(");", p->out);
    if (term->kind == ZM_LISTED_CONSTANT && zm_is_float((zm_dtype)term->dtype))
        fprintf(p->out, " // %g",
                is_wide(term->dtype) ? (zm_lane){.u64 = term->detail}.f64
                                     : (double)(zm_lane){.u32 = (uint32_t)term->detail}.f32);
    fputc('\n', p->out);
}

static void print_statements(const printer *p) {
    int unsettled = 0; // the cost of the ops since the last SETTLE
    for (const zm_loop_term *term = p->terms; term < p->end; term++) {
        print_statement(p, term);
        if (term->kind != ZM_LISTED_OP)
            continue;
        unsettled += zm_cost_of_code((zm_code)term->detail);
        if (unsettled >= ZM_COSTLY && !gives_mask(p, term)) {
            fprintf(p->out, "    %sDO(SETTLE(v%d[k]));\n", is_wide(term->dtype) ? "WIDE_" : "",
                    (int)(term - p->terms));
            unsettled = 0;
        }
    }
}

static void print_port(const printer *p, const zm_loop_term *term) {
    static const char *const openers[] = {[ZM_LISTED_SCALAR] = "scalar",
                                          [ZM_LISTED_COUNTER] = "counter",
                                          [ZM_LISTED_STORE] = "output"};
    if (term->kind == ZM_LISTED_LOAD && zm_spacing_of(term).field > 0)
        return;
    if (term->kind == ZM_LISTED_LOAD || term->kind == ZM_LISTED_COLUMNS)
        fprintf(p->out, "        [%d] = elements(tile[%d], r),\n", term->port, term->port);
    else if (term->kind <= ZM_LISTED_STORE && openers[term->kind])
        fprintf(p->out, "        [%d] = %s(tile[%d], %d, r),\n", term->port, openers[term->kind],
                term->port, size_of(term->dtype) * (int)zm_max64(zm_count_inputs(term), 1));
}

/// Prints the array `name`, which points to the variable `each_PORT` of each reduction along rows.
static void print_pointers(const printer *p, const char *name, const char *each) {
    fprintf(p->out, "    void *const %s[] = {", name);
    for (const zm_loop_term *term = p->terms; term < p->end; term++)
        if (term->kind == ZM_LISTED_ROWS)
            fprintf(p->out, "[%d] = &%s_%d, ", term->port, each, term->port);
    fputs("NULL};\n", p->out);
}

static void print_row(const printer *p) {
    fprintf(p->out,
            "\nALWAYS_INLINE void row_%s(const zm_loop_port *tile, void *const *batches, row r) {\n"
            "    const port ports[] = {\n",
            p->name);
    for (const zm_loop_term *term = p->terms; term < p->end; term++)
        print_port(p, term);
    fputs("    };\n", p->out);
    for (const zm_loop_term *term = p->terms; term < p->end; term++) {
        if (term->kind == ZM_LISTED_ROWS) {
            fprintf(p->out, "    %spartials partials_%d = %sstart_row(", prefix_of(term->dtype),
                    term->port, prefix_of(term->dtype));
            print_reducer(p, term);
            fputs(", r);\n", p->out);
        }
    }
    print_pointers(p, "reductions", "partials");
    fprintf(p->out, "    run_steps(step_%s, ports, reductions, r);\n", p->name);
    for (const zm_loop_term *term = p->terms; term < p->end; term++) {
        if (term->kind == ZM_LISTED_ROWS) {
            fprintf(p->out, "    %send_row(", prefix_of(term->dtype));
            print_reducer(p, term);
            fprintf(p->out, ", partials_%d, batches[%d], tile[%d].at, r);\n", term->port,
                    term->port, term->port);
        }
    }
    fputs("}\n", p->out);
}

static bool varies(const zm_loop_term *term) {
    return term->kind == ZM_LISTED_LOAD || term->kind == ZM_LISTED_POSITION ||
           (term->kind >= ZM_LISTED_OP && term->kind < ZM_LISTED_STORE);
}

/// The most vectors that hold values at one time, for each vector of 32-bit lanes in a step.
static int most_live(const printer *p) {
    const int count = (int)(p->end - p->terms);
    int16_t last_use[ZM_MAX_LOOP_TERMS] = {0};
    for (int t = 0; t < count; t++)
        for (int k = 0; k < ZM_TERM_INPUTS && p->terms[t].inputs[k] >= 0; k++)
            last_use[p->terms[t].inputs[k]] = (int16_t)t;
    int most = 0;
    for (int t = 0; t < count; t++) {
        int live = 0;
        for (int v = 0; v <= t; v++)
            if (varies(&p->terms[v]) && last_use[v] > t)
                live += 1 + is_wide(p->terms[v].dtype);
        most = live > most ? live : most;
    }
    return most;
}

static void print_traits(const printer *p, const zm_loop *loop) {
    const zm_loop_term *leading = NULL;
    bool reduces_rows = false;
    int cost = 0;
    for (const zm_loop_term *term = p->terms; term < p->end; term++) {
        if (term->kind == ZM_LISTED_STORE &&
            (!leading || size_of(term->dtype) < size_of(leading->dtype)))
            leading = term;
        reduces_rows |= term->kind == ZM_LISTED_ROWS;
        if (term->kind == ZM_LISTED_CONVERT && p->small.bits)
            continue; // its load has done it
        const int own = term->kind == ZM_LISTED_OP ? zm_cost_of_code((zm_code)term->detail)
                                                   : term->kind >= ZM_LISTED_CONVERT;
        cost += own << is_wide(term->dtype);
    }
    fprintf(p->out, "    const loop_traits traits = {.lane_bits = %d, .cost = %d, .most_live = %d",
            p->small.bits ? p->small.bits : 32, cost, most_live(p));
    if (leading)
        fprintf(p->out, ", .leading = {.port = %d, .size = %d, .fields = %d}", leading->port,
                size_of(leading->dtype), zm_count_inputs(leading));
    if (loop->in_slabs)
        fputs(", .in_slabs = true", p->out);
    if (reduces_rows)
        fputs(", .reduces_rows = true", p->out);
    if (loop->length > 0 && loop->length <= LONGEST_CONSTANT_ROW)
        fprintf(p->out, ", .usual_length = %d", (int)loop->length);
    fputs("};\n", p->out);
}

static void print_tile(const printer *p, const zm_loop *loop) {
    fprintf(
        p->out,
        "\nstatic void loop_%s(const zm_loop_tile *tile, const zm_loop_port *restrict ports) {\n",
        p->name);
    print_traits(p, loop);
    for (const zm_loop_term *term = p->terms; term < p->end; term++) {
        if (term->kind == ZM_LISTED_ROWS)
            fprintf(p->out, "    %sbatch batch_%d;\n", prefix_of(term->dtype), term->port);
        if (term->kind == ZM_LISTED_COLUMNS) {
            fprintf(p->out, "    %sstart_columns(", prefix_of(term->dtype));
            print_reducer(p, term);
            fprintf(p->out, ", ports[%d].at, tile->length);\n", term->port);
        }
    }
    print_pointers(p, "batches", "batch");
    fprintf(p->out, "    run_tile(row_%s, ports, batches, traits, tile);\n}\n", p->name);
}

void zm_generate_loop(FILE *stream, const zm_loop *loop, const char *name, bool fast_math) {
    printer p = {stream, loop->key.terms, loop->key.terms + loop->key.n_terms, name,
                 .fast_math = fast_math};
    zm_find_small_lanes(&p.small, &loop->key);
    for (int t = 0; t < loop->key.n_terms; t++)
        p.is_mask[t] = gives_mask(&p, &p.terms[t]);
    fprintf(stream,
            "\nALWAYS_INLINE void step_%s(const port *ports, void *const *reductions, step s) {\n",
            name);
    if (p.small.bits)
        zm_generate_small_step(stream, &loop->key, &p.small);
    else
        print_statements(&p);
    fputs("}\n", stream);
    print_row(&p);
    print_tile(&p, loop);
}
