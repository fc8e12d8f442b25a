// Templates. The open ones form a chain on the heap, so that includes need no recursion.
#include <zipmap/render.h>

#include <stdlib.h>
#include <string.h>

#include "core/reserved.h"
#include "io/file.h"
#include "io/save.h"
#include "io/scope.h"
#include "io/source.h"

#define SPACES " \t\n"

typedef struct frame {
    struct frame *includer;
    char *path; ///< NULL for a text with no name
    zm_source source;
    zm_scope scope;
    const char *at;
    const char *tag; ///< the start of the piece in hand, to which messages point
    int depth;
} frame;

typedef struct renderer {
    frame *top;
    frame *next; ///< what an include is making ready
    zm_buffer output, value;
    size_t bytes_read, bytes_made;
    int n_includes;
    bool confined;
} renderer;

static void free_frame(frame *f) {
    if (!f)
        return;
    zm_scope_free(&f->scope);
    free(f->source.text.data);
    free(f->path);
    free(f);
}

static void pop(renderer *r) {
    frame *done = r->top;
    r->top = done->includer;
    free_frame(done);
}

static bool take(frame *f, const char *token) {
    const bool found = strncmp(f->at, token, strlen(token)) == 0;
    f->at += found ? strlen(token) : 0;
    return found;
}

static void skip_spaces(frame *f) { f->at += strspn(f->at, SPACES); }

static zm_status emit(renderer *r, zm_buffer *to, const char *text, size_t length) {
    r->bytes_made += length;
    if (r->bytes_made > ZM_MAX_RENDER_BYTES)
        return zm_fail(ZM_ERROR_LIMIT, "the text made is past the limit of 16 MiB");
    return zm_buffer_append(to, text, length);
}

/// Continues after `${`.
static zm_status substitute(renderer *r, zm_buffer *to) {
    frame *f = r->top;
    skip_spaces(f);
    const char *name = f->at, *value = NULL;
    const size_t length = zm_variable_name_length(name);
    f->at += length;
    skip_spaces(f);
    if (length == 0 || !take(f, "}"))
        return zm_fail(ZM_ERROR_SYNTAX,
                       "expected a name and } after ${; for a literal ${, write $${");
    ZM_TRY(zm_scope_look_up(&value, &f->scope, name, length));
    return emit(r, to, value, strlen(value));
}

/// Makes `r->value` of a word or a quoted string, with its variables filled in.
static zm_status read_value(renderer *r) {
    frame *f = r->top;
    r->value.length = 0;
    ZM_TRY(zm_buffer_append(&r->value, "", 0));
    const bool quoted = take(f, "\"");
    if (*f->at == '\'' && !quoted)
        return zm_fail(ZM_ERROR_SYNTAX, "an include takes double quotes, not single ones");
    while (*f->at && !strchr(quoted ? "\"\n" : "\"}" SPACES, *f->at)) {
        if (take(f, "$${")) {
            ZM_TRY(emit(r, &r->value, "${", 2));
        } else if (take(f, "${")) {
            ZM_TRY(substitute(r, &r->value));
        } else {
            f->at += f->at[0] == '\\' && (f->at[1] == '"' || f->at[1] == '\\');
            ZM_TRY(emit(r, &r->value, f->at++, 1));
        }
    }
    return !quoted || take(f, "\"") ? ZM_OK : zm_fail(ZM_ERROR_SYNTAX, "a quote is not closed");
}

static bool leaves_folder(const char *path) {
    for (const char *dots = path; (dots = strstr(dots, "..")); dots++)
        if ((dots == path || dots[-1] == '/') && (dots[2] == '/' || dots[2] == '\0'))
            return true;
    return path[0] == '/';
}

static zm_status read_include_path(renderer *r) {
    ZM_TRY(read_value(r));
    const char *name = r->value.data, *from = r->top->path;
    if (!*name)
        return zm_fail(ZM_ERROR_SYNTAX, "expected a file after include");
    if (r->confined && leaves_folder(name))
        return zm_blame(name, zm_fail(ZM_ERROR_ARGUMENT, "includes are confined to the folder"));
    return zm_path_beside(&r->next->path, from && zm_path_descriptor(from) < 0 ? from : "", name);
}

static zm_status read_include_variables(renderer *r) {
    frame *f = r->top;
    for (skip_spaces(f); !take(f, "}"); skip_spaces(f)) {
        const char *name = f->at;
        const size_t length = zm_variable_name_length(name);
        f->at += length;
        if (length == 0 || !take(f, "="))
            return zm_fail(ZM_ERROR_SYNTAX, "expected name=value or } in the include");
        ZM_TRY(read_value(r));
        ZM_TRY(zm_scope_bind(&r->next->scope, name, length, r->value.data));
    }
    return zm_scope_seal(&r->next->scope);
}

static zm_status load_include(renderer *r) {
    zm_source *source = &r->next->source;
    ZM_TRY(zm_source_read(source, r->next->path));
    for (const frame *f = r->top; f; f = f->includer)
        if (f->source.inode == source->inode && f->source.device == source->device)
            return zm_fail(ZM_ERROR_SYNTAX, "include cycle: it is being rendered already");
    r->bytes_read += source->text.length;
    if (r->bytes_read > ZM_MAX_RENDER_BYTES)
        return zm_fail(ZM_ERROR_LIMIT, "the text read is past the limit of 16 MiB");
    // The line that holds the include has an end of its own.
    if (source->text.length > 0 && source->text.data[source->text.length - 1] == '\n')
        source->text.data[--source->text.length] = '\0';
    return ZM_OK;
}

/// Continues after `${include `.
static zm_status include(renderer *r) {
    if (r->top->depth == ZM_MAX_INCLUDE_DEPTH)
        return zm_fail(ZM_ERROR_LIMIT, "includes nest past the limit of %d", ZM_MAX_INCLUDE_DEPTH);
    if (r->n_includes++ == ZM_MAX_INCLUDES)
        return zm_fail(ZM_ERROR_LIMIT, "includes are past the limit of %d", ZM_MAX_INCLUDES);
    r->next = malloc(sizeof *r->next);
    if (!r->next)
        return zm_out_of_memory();
    *r->next =
        (frame){.includer = r->top, .scope = {.outer = &r->top->scope}, .depth = r->top->depth + 1};
    ZM_TRY(read_include_path(r));
    ZM_TRY(read_include_variables(r));
    ZM_TRY(zm_blame(r->next->path, load_include(r)));
    r->top = r->next;
    r->top->at = r->top->source.text.data;
    r->next = NULL;
    return ZM_OK;
}

/// Takes the word, unless it is the name of a variable.
static bool take_include(frame *f) {
    skip_spaces(f);
    const char *start = f->at;
    if (zm_variable_name_length(start) != strlen("include") || !take(f, "include"))
        return false;
    skip_spaces(f);
    if (*f->at != '}')
        return true;
    f->at = start;
    return false;
}

static zm_status render_piece(renderer *r) {
    frame *f = r->top;
    f->tag = f->at;
    if (take(f, "$${"))
        return emit(r, &r->output, "${", 2);
    if (take(f, "${"))
        return take_include(f) ? include(r) : substitute(r, &r->output);
    f->at += 1 + strcspn(f->at + 1, "$");
    return emit(r, &r->output, f->tag, (size_t)(f->at - f->tag));
}

static const char *name_of(const frame *f) { return f->path ? zm_shortened(f->path) : "template"; }

/// Puts the place before the message, and the includes that led there after it.
static zm_status locate(zm_status status, const frame *f) {
    zm_set_error("%s:%d: %s", name_of(f), zm_source_line(&f->source, f->tag), zm_last_error());
    for (f = f->includer; f; f = f->includer)
        zm_set_error("%s; included from %s:%d", zm_last_error(), name_of(f),
                     zm_source_line(&f->source, f->tag));
    return status;
}

static zm_status bind_given(zm_scope *scope, const char *name, const char *value) {
    ZM_REQUIRE(name);
    if (!*name || zm_variable_name_length(name) != strlen(name))
        return zm_fail(ZM_ERROR_NAME, "'%.64s' is not a name for a variable", name);
    if (!value)
        return zm_fail(ZM_ERROR_ARGUMENT, "the value of '%.64s' is NULL", name);
    return zm_scope_bind(scope, name, strlen(name), value);
}

static zm_status bind_all(zm_scope *scope, const zm_template *source) {
    if (source->n_variables < 0)
        return zm_fail(ZM_ERROR_ARGUMENT, "n_variables is %d", source->n_variables);
    for (int i = 0; i < source->n_variables; i++) {
        ZM_REQUIRE(source->variables);
        const zm_variable *variable = &source->variables[i];
        ZM_TRY(zm_check_reserved(variable->reserved, sizeof variable->reserved, "zm_variable"));
        ZM_TRY(bind_given(scope, variable->name, variable->value));
    }
    if (source->dtype)
        ZM_TRY(bind_given(scope, "dtype", zm_dtype_name(source->dtype)));
    if (source->op)
        ZM_TRY(bind_given(scope, "op", zm_op_name(source->op)));
    return zm_scope_seal(scope);
}

static zm_status open_outermost(frame *f, const zm_template *source) {
    ZM_TRY(bind_all(&f->scope, source));
    if (!source->text && !source->path)
        return zm_fail(ZM_ERROR_ARGUMENT, "the template has neither a text nor a path");
    if (source->path) {
        ZM_TRY(zm_check_path(source->path));
        ZM_TRY(zm_path_beside(&f->path, "", source->path));
    }
    ZM_TRY(zm_blame(name_of(f), source->text ? zm_source_copy(&f->source, source->text)
                                             : zm_source_read(&f->source, source->path)));
    f->at = f->source.text.data;
    return ZM_OK;
}

static zm_status render(renderer *r, const zm_template *source) {
    r->top = calloc(1, sizeof *r->top);
    if (!r->top)
        return zm_out_of_memory();
    ZM_TRY(open_outermost(r->top, source));
    r->bytes_read = r->top->source.text.length;
    ZM_TRY(zm_buffer_append(&r->output, "", 0));
    while (r->top) {
        if (!*r->top->at) {
            pop(r);
            continue;
        }
        const zm_status status = render_piece(r);
        if (status != ZM_OK)
            return locate(status, r->top);
    }
    return ZM_OK;
}

zm_status zm_render(char **out, const zm_template *source) {
    ZM_REQUIRE(out);
    ZM_REQUIRE(source);
    ZM_TRY(zm_check_reserved(source->reserved, sizeof source->reserved, "zm_template"));
    renderer r = {.confined = source->confine_includes};
    const zm_status status = render(&r, source);
    while (r.top)
        pop(&r);
    free_frame(r.next);
    free(r.value.data);
    if (status == ZM_OK)
        *out = r.output.data;
    else
        free(r.output.data);
    return status;
}

zm_status zm_render_to_file(const zm_template *source, const char *path) {
    char *text = NULL;
    ZM_TRY(zm_render(&text, source));
    const zm_status status = zm_save_files(&path, 1, zm_text_writer, text);
    free(text);
    return status;
}
