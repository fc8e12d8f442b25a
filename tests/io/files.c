#include "io/files.h"

#include <dirent.h>
#include <string.h>

void write_bytes(const char *path, const void *bytes, size_t size) {
    FILE *stream = fopen(path, "wb");
    cr_assert(stream && fwrite(bytes, 1, size, stream) == size && fclose(stream) == 0, "%s", path);
}

void write_text(const char *path, const char *text) { write_bytes(path, text, strlen(text)); }

void write_npy(const char *path, int major, const char *dictionary, const void *data, size_t size) {
    FILE *stream = fopen(path, "wb");
    cr_assert(stream);
    fprintf(stream, "\x93NUMPY%c%c", major, 0);
    for (int byte = 0; byte < (major == 1 ? 2 : 4); byte++)
        fputc((int)(strlen(dictionary) >> 8 * byte & 0xFF), stream);
    fputs(dictionary, stream);
    cr_assert(fwrite(data, 1, size, stream) == size && fclose(stream) == 0);
}

const char *text_of(const char *path) {
    static char text[1 << 15];
    FILE *stream = fopen(path, "rb");
    cr_assert(stream, "cannot open %s", path);
    text[fread(text, 1, sizeof text - 1, stream)] = '\0';
    fclose(stream);
    return text;
}

int count_files(void) {
    DIR *folder = opendir(".");
    cr_assert(folder);
    int count = -2; // for . and ..
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

zm_tensor wrap_or_fail(void *data, zm_dtype dtype, int rank, const int64_t *shape) {
    zm_tensor tensor;
    assert_ok(zm_tensor_wrap(&tensor, data, dtype, rank, shape, NULL));
    return tensor;
}

const char *printed(zm_tensor tensor, const zm_print_options *options) {
    static char text[1 << 12];
    FILE *stream = fmemopen(text, sizeof text, "w");
    assert_ok(zm_tensor_print(&tensor, stream, options));
    fclose(stream);
    return text;
}

void assert_text_at(const char *file, int line, const char *got, const char *wanted) {
    cr_assert(strcmp(got, wanted) == 0, "%s:%d: got\n%s\nwanted\n%s", file, line, got, wanted);
}
