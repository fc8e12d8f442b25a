// Reads .npy arrays from the standard input, and does one thing with each, for compare.py:
//
//     print PRECISION WIDTH THRESHOLD EDGE SUPPRESS    prints it, and then a form feed
//     savetxt FORMAT                                   writes it as text, and then a form feed
//     copy                                             writes it as .npy
//     flip                                             the same, with every axis reversed
#include <stdlib.h>
#include <string.h>

#include <zipmap/zipmap.h>

static int number(const char *text) { return (int)strtol(text, NULL, 10); }

static zm_status write_text(const zm_tensor *tensor, char **words) {
    if (strcmp(words[0], "savetxt") == 0)
        return zm_savetxt(tensor, "/dev/stdout",
                          &(zm_savetxt_options){.format = (zm_savetxt_format)number(words[1])});
    const zm_print_options options = {.precision = number(words[1]),
                                      .line_width = number(words[2]),
                                      .threshold = number(words[3]),
                                      .edge_items = number(words[4]),
                                      .suppress_small = number(words[5])};
    return zm_tensor_print(tensor, stdout, &options);
}

static bool filter(zm_tensor *tensor, char **words) {
    if (zm_npy_read(tensor, stdin) != ZM_OK)
        return false;
    if (words[1])
        return write_text(tensor, words) == ZM_OK && putchar('\f') != EOF && fflush(stdout) == 0;
    if (strcmp(words[0], "flip") == 0 && zm_tensor_flip(tensor, tensor, zm_all_axes()) != ZM_OK)
        return false;
    return zm_npy_write(tensor, stdout) == ZM_OK;
}

int main(int argc, char **argv) {
    while (argc > 1 && ungetc(getchar(), stdin) != EOF) {
        zm_tensor tensor = {0};
        const bool done = filter(&tensor, argv + 1);
        zm_tensor_release(&tensor);
        if (!done) {
            fprintf(stderr, "%s\n", zm_last_error());
            return 1;
        }
    }
    return 0;
}
