#include "io/scope.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <zipmap/op.h>

#include "core/error.h"

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_"

static const char *const dtype_traits[] = {"type",   "size",     "bits",    "is_float",
                                           "lowest", "smallest", "largest", NULL};
static const char *const op_traits[] = {"operator", "arity", "expression", NULL};

typedef struct key {
    const char *name;
    size_t length;
} key;

static key key_of(const char *name) { return (key){name, strlen(name)}; }

static int compare_bindings(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static int compare_key(const void *wanted, const void *element) {
    const key *k = wanted;
    const char *binding = *(char *const *)element;
    const int order = strncmp(k->name, binding, k->length);
    return order != 0 ? order : -(binding[k->length] != '\0');
}

static void sort(zm_scope *scope) {
    if (scope->count > 0)
        qsort(scope->bindings, scope->count, sizeof *scope->bindings, compare_bindings);
}

static const char *find_here(const zm_scope *scope, key k) {
    if (scope->count == 0)
        return NULL;
    char **found = bsearch(&k, scope->bindings, scope->count, sizeof *found, compare_key);
    return found ? *found + k.length + 1 : NULL;
}

static const char *find(const zm_scope *scope, key k) {
    const char *value = NULL;
    for (; scope && !value; scope = scope->outer)
        value = find_here(scope, k);
    return value;
}

size_t zm_variable_name_length(const char *text) {
    return *text && strchr(LETTERS, *text) ? strspn(text, LETTERS "0123456789") : 0;
}

zm_status zm_scope_bind(zm_scope *scope, const char *name, size_t length, const char *value) {
    if (scope->count == scope->capacity) {
        const size_t capacity = 2 * scope->capacity + 16;
        char **bindings = realloc(scope->bindings, capacity * sizeof *bindings);
        if (!bindings)
            return zm_out_of_memory();
        scope->bindings = bindings;
        scope->capacity = capacity;
    }
    const size_t value_bytes = strlen(value) + 1;
    char *binding = malloc(length + 1 + value_bytes);
    if (!binding)
        return zm_out_of_memory();
    memcpy(binding, name, length);
    binding[length] = '\0';
    memcpy(binding + length + 1, value, value_bytes);
    scope->bindings[scope->count++] = binding;
    return ZM_OK;
}

static zm_status bind_traits(zm_scope *scope, const char *const *names, const char *const *values) {
    zm_scope sorted = *scope;
    for (; *names; names++, values++) {
        sorted.bindings = scope->bindings; // binding may move them
        if (!find_here(&sorted, key_of(*names)))
            ZM_TRY(zm_scope_bind(scope, *names, strlen(*names), *values));
    }
    sort(scope);
    return ZM_OK;
}

static zm_status bind_dtype(zm_scope *scope, const char *name) {
    zm_dtype dtype = ZM_DTYPE_INVALID;
    ZM_TRY(zm_dtype_parse(&dtype, name));
    const zm_dtype_traits *traits = zm_dtype_info(dtype);
    char size[24], bits[24];
    (void)snprintf(size, sizeof size, "%zu", traits->size);
    (void)snprintf(bits, sizeof bits, "%zu", traits->size * 8);
    return bind_traits(scope, dtype_traits,
                       (const char *[]){traits->c_type, size, bits, traits->is_float ? "1" : "0",
                                        traits->lowest_text, traits->smallest_text,
                                        traits->largest_text});
}

/// The op applied to operands called a, b and c, as C writes it.
static void spell_expression(char *out, size_t size, const zm_op_traits *op) {
    if (zm_variable_name_length(op->c_spelling))
        (void)snprintf(out, size, "%s(%.*s)", op->c_spelling, 3 * op->arity - 2, "a, b, c");
    else if (op->arity == 1)
        (void)snprintf(out, size, "(%sa)", op->c_spelling);
    else if (op->arity == 2)
        (void)snprintf(out, size, "(a %s b)", op->c_spelling);
    else
        (void)snprintf(out, size, "(a ? b : c)");
}

static zm_status bind_op(zm_scope *scope, const char *name) {
    zm_op op = ZM_OP_INVALID;
    ZM_TRY(zm_op_parse(&op, name));
    const char *dtype_name = find(scope, key_of("dtype"));
    zm_dtype dtype = ZM_DTYPE_INVALID;
    if (dtype_name && zm_dtype_parse(&dtype, dtype_name) == ZM_OK && !zm_op_accepts(op, dtype))
        return zm_fail(ZM_ERROR_DTYPE, "%s does not take %s", name, dtype_name);
    const zm_op_traits *traits = zm_op_info(op);
    char arity[12], expression[64];
    (void)snprintf(arity, sizeof arity, "%d", traits->arity);
    spell_expression(expression, sizeof expression, traits);
    return bind_traits(scope, op_traits, (const char *[]){traits->c_spelling, arity, expression});
}

zm_status zm_scope_seal(zm_scope *scope) {
    sort(scope);
    for (size_t i = 1; i < scope->count; i++)
        if (strcmp(scope->bindings[i - 1], scope->bindings[i]) == 0)
            return zm_fail(ZM_ERROR_NAME, "the variable '%.64s' is given twice",
                           scope->bindings[i]);
    const char *dtype = find_here(scope, key_of("dtype")), *op = find_here(scope, key_of("op"));
    if (dtype)
        ZM_TRY(bind_dtype(scope, dtype));
    return op ? bind_op(scope, op) : ZM_OK;
}

static bool is_among(key k, const char *const *names) {
    for (; *names; names++)
        if (compare_key(&k, names) == 0)
            return true;
    return false;
}

zm_status zm_scope_look_up(const char **out, const zm_scope *scope, const char *name,
                           size_t length) {
    const key k = {name, length};
    *out = find(scope, k);
    if (*out)
        return ZM_OK;
    const char *hint = "";
    if (is_among(k, dtype_traits))
        hint = ": it needs a dtype, such as dtype=f32";
    if (is_among(k, op_traits))
        hint = ": it needs an op, such as op=add";
    return zm_fail(ZM_ERROR_NAME, "unknown variable '%.*s'%s", length < 64 ? (int)length : 64, name,
                   hint);
}

void zm_scope_free(zm_scope *scope) {
    for (size_t i = 0; i < scope->count; i++)
        free(scope->bindings[i]);
    free(scope->bindings);
}
