// Any template is refused or rendered, and alike when saved as Windows does. It can include only
// what is in includes/.
#include "fuzz/fuzz.h"

static char *render(const char *text) {
    static const zm_variable variables[] = {{.name = "name", .value = "kernel"},
                                            {.name = "raw", .value = "${name} \" }"}};
    const zm_template source = {.text = text,
                                .path = INCLUDES "/input",
                                .dtype = ZM_F32,
                                .op = ZM_OP_ADD,
                                .variables = variables,
                                .n_variables = 2,
                                .confine_includes = true};
    char *result = NULL;
    const bool rendered = accepted(zm_render(&result, &source));
    CHECK(rendered == (result != NULL));
    return result;
}

static char *as_windows_saves(const char *text) {
    char *saved = malloc(2 * strlen(text) + 4);
    char *end = stpcpy(saved, "\xEF\xBB\xBF");
    for (; *text; *end++ = *text++)
        if (*text == '\n')
            *end++ = '\r';
    *end = '\0';
    return saved;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size), *result = render(text);
    if (!strpbrk(text, "\r\xEF") && size < ZM_MAX_TEXT_BYTES / 4) {
        char *saved = as_windows_saves(text), *again = render(saved);
        CHECK(result ? again && strcmp(result, again) == 0 : !again);
        free(again);
        free(saved);
    }
    free(result);
    free(text);
    return 0;
}
