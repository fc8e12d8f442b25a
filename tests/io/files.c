#include "io/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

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

/// Makes a system call fail with `error` whenever one of its arguments has any of `bits`.
static void refuse_call(uint32_t call, size_t argument, uint32_t bits, uint32_t error) {
    struct sock_filter code[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ, call, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS,
                 (uint32_t)(offsetof(struct seccomp_data, args) + argument * sizeof(uint64_t))),
        BPF_JUMP(BPF_JMP | BPF_JSET, bits, 0, 1),
        BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | error),
        BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW),
    };
    const struct sock_fprog program = {COUNT_OF(code), code};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0)
        cr_skip("system calls cannot be filtered here");
}

void act_as_on_nfs(void) {
    refuse_call(SYS_openat, 2, O_TMPFILE & ~O_DIRECTORY, EOPNOTSUPP);
    refuse_call(SYS_renameat2, 4, UINT32_MAX, EINVAL);
    refuse_call(SYS_fallocate, 3, UINT32_MAX, EOPNOTSUPP);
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
