#include "cli/shell.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

void set_up_shell(void) {
    enter_scratch_folder();
    char *path = NULL;
    cr_assert(asprintf(&path, "%s:%s", build_folder(), getenv("PATH")) > 0);
    cr_assert(setenv("PATH", path, 1) == 0);
    free(path);
    const zm_tensor x = tensor_of(((float[]){1, -2, 3, 4, 5, -6.5f}), ZM_F32, 2, 3);
    const zm_tensor n = tensor_of(((uint8_t[]){1, 2, 3}), ZM_U8, 3);
    assert_ok(zm_npy_save_all((zm_tensor[]){x, n}, (const char *[]){"x.npy", "n.npy"}, 2));
}

const char *run(const char *line, int code) {
    char *script = NULL;
    cr_assert(asprintf(&script, "(%s) </dev/null >out 2>err", line) > 0);
    const int status = system(script);
    free(script);
    cr_assert(WIFEXITED(status) && WEXITSTATUS(status) == code, "%s\nended with %d: %s", line,
              WEXITSTATUS(status), text_of("err"));
    return text_of("out");
}

void prints(const char *line, const char *wanted) { assert_text(run(line, 0), wanted); }

void mentions(const char *line, const char *words) {
    const char *text = run(line, 0);
    cr_assert(strstr(text, words), "%s\nprinted %s", line, text);
}

void fails(const char *line, int code, const char *words) {
    assert_text(run(line, code), "");
    cr_assert(strstr(text_of("err"), words), "%s\nsaid %s", line, text_of("err"));
}
