// tests/numpy has the round trips with NumPy itself.
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/files.h"

#define HEADER(descr, shape) "{'descr': '" descr "', 'fortran_order': False, 'shape': " shape "}"

static const uint8_t data[] = {1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6, 0};

TestSuite(npy, .init = enter_scratch_folder);

static const char *loaded(const char *path) {
    zm_tensor tensor;
    assert_ok(zm_npy_load(&tensor, path));
    const char *text = printed(tensor, NULL);
    zm_tensor_release(&tensor);
    return text;
}

/// A path that reads what a shell command prints.
static const char *piped(FILE **pipe, const char *command) {
    static char path[32];
    *pipe = popen(command, "r");
    cr_assert(*pipe);
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(*pipe));
    return path;
}

Test(npy, headers_of_other_writers) {
    static const char *const cases[][2] = {
        {HEADER("<i2", "(2L, 3L)"), "[[1 2 3]\n [4 5 6]]\n"},
        {"{u'shape':(2,3,),\"fortran_order\":True,\n\t'descr':'<u2',}  \r\n",
         "[[1 3 5]\n [2 4 6]]\n"},
        {HEADER(">i2", "(2,)"), "[256 512]\n"},
        {HEADER("u1", "(3)"), "[1 0 2]\n"},
        {HEADER(">b1", "()"), "True\n"},
        {HEADER("<f8", "(0, 4000000000)"), "[]\n"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_npy("x.npy", 1 + i % 3, cases[i][0], data, sizeof data);
        assert_text(loaded("x.npy"), cases[i][1]);
    }
}

Test(npy, bf16) {
    zm_bf16 value = zm_bf16_from_double(1.5);
    write_npy("x.npy", 1, HEADER("|V2", "()"), &value, sizeof value);
    assert_text(loaded("x.npy"), "1.5\n");
    const zm_tensor tensor = tensor_of(&value, ZM_BF16, 1);
    assert_ok(zm_npy_save(&tensor, "x.npy"));
    cr_assert(strstr(text_of("x.npy") + 10, "'<V2'"));
    assert_text(loaded("x.npy"), "[1.5]\n");
}

Test(npy, bools_are_saved_as_0_or_1) {
    const zm_tensor tensor = tensor_of(((uint8_t[]){128, 4, 0}), ZM_BOOL, 3);
    assert_ok(zm_npy_save(&tensor, "x.npy"));
    cr_assert(memcmp(text_of("x.npy") + 128, "\1\1\0", 3) == 0);
}

Test(npy, bad_headers) {
    static const struct {
        const char *header;
        zm_status status;
        const char *words;
    } cases[] = {
        {HEADER("|O", "(1,)"), ZM_ERROR_FORMAT, "x.npy: an array of pickled"},
        {HEADER("<c32", "(1,)"), ZM_ERROR_FORMAT, "complex numbers of another width ('<c32')"},
        {HEADER("<f16", "()"), ZM_ERROR_FORMAT, "'<f16'"},
        {HEADER("", "()"), ZM_ERROR_FORMAT, "unknown elements"},
        {"{'descr': [('a', '<f4')]}", ZM_ERROR_FORMAT, "structured"},
        {HEADER("<i2", "(7,)"), ZM_ERROR_FORMAT, "i16[7] needs 14 bytes of data, but there are 12"},
        {HEADER("<f8", "(1000000000000000,)"), ZM_ERROR_FORMAT, "truncated"},
        {HEADER("<f8", "(4000000000, 4000000000)"), ZM_ERROR_LIMIT, "overflows"},
        {HEADER("<f8", "(2000000000000000000,)"), ZM_ERROR_LIMIT, "overflows"},
        {HEADER("<f8", "(99999999999999999999,)"), ZM_ERROR_LIMIT, "overflows"},
        {HEADER("|u1", "(1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1)"), ZM_ERROR_LIMIT, "limit of 16"},
        {HEADER("<i2", "(-1,)"), ZM_ERROR_FORMAT, "expected a length at \"-1,)}\""},
        {HEADER("<i2", "(2 3)"), ZM_ERROR_FORMAT, "expected a comma"},
        {HEADER("<i2", "(), 'shape': ()"), ZM_ERROR_FORMAT, "repeated key 'shape'"},
        {HEADER("<i2", "(), 'more': 1"), ZM_ERROR_FORMAT, "unknown key 'more'"},
        {HEADER("<i2", "()") " x", ZM_ERROR_FORMAT, "nothing more"},
        {"{'descr': '<i2', 'shape': ()}", ZM_ERROR_FORMAT, "lacks 'fortran_order'"},
        {"", ZM_ERROR_FORMAT, "expected a dictionary"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_npy("x.npy", 1, cases[i].header, data, sizeof data);
        zm_tensor out = {.rank = 9};
        assert_refused(zm_npy_load(&out, "x.npy"), cases[i].status, cases[i].words);
        assert_refused(zm_npy_describe(&out, "x.npy"), cases[i].status, cases[i].words);
        assert_refused(zm_npy_map(&out, "x.npy", ZM_MAPPING_READ_ONLY), cases[i].status,
                       cases[i].words);
        FILE *pipe = NULL;
        assert_refused(zm_npy_load(&out, piped(&pipe, "cat x.npy")), cases[i].status,
                       i ? cases[i].words : "pickled");
        pclose(pipe);
        cr_assert(out.rank == 9);
    }
}

Test(npy, other_files) {
    zm_tensor out;
    assert_refused(zm_npy_load(&out, "x.npy"), ZM_ERROR_IO, "x.npy: cannot open: No such file");
    assert_refused(zm_npy_load(&out, "."), ZM_ERROR_IO, "Is a directory");
    assert_refused(zm_npy_load(&out, NULL), ZM_ERROR_ARGUMENT, "path is NULL");
    assert_refused(zm_npy_load(NULL, "x.npy"), ZM_ERROR_ARGUMENT, "out is NULL");
    static const char *const cases[][2] = {{"", "x.npy: the file is empty"},
                                           {"1,2,3\n", "not a .npy file"},
                                           {"PK\3\4", ".npz"},
                                           {"\x1f\x8b\x08", "gzip"},
                                           {"\x93NUMPY\4\1", "version 4.1"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_text("x.npy", cases[i][0]);
        assert_refused(zm_npy_load(&out, "x.npy"), ZM_ERROR_FORMAT, cases[i][1]);
    }
}

Test(npy, every_truncation_is_refused) {
    write_npy("x.npy", 2, HEADER("<i2", "(6,)"), data, sizeof data);
    struct stat facts;
    cr_assert(stat("x.npy", &facts) == 0);
    for (off_t size = facts.st_size - 1; size > 0; size--) {
        zm_tensor out;
        cr_assert(truncate("x.npy", size) == 0);
        assert_refused(zm_npy_load(&out, "x.npy"), ZM_ERROR_FORMAT, "x.npy: truncated");
    }
}

Test(npy, header_limit) {
    static char header[ZM_MAX_NPY_HEADER_BYTES + 2];
    sprintf(header, "%-*s", ZM_MAX_NPY_HEADER_BYTES, HEADER("<i2", "()"));
    write_npy("x.npy", 2, header, data, sizeof data);
    assert_text(loaded("x.npy"), "1\n");
    header[ZM_MAX_NPY_HEADER_BYTES] = ' ';
    write_npy("x.npy", 2, header, data, sizeof data);
    zm_tensor out;
    assert_refused(zm_npy_load(&out, "x.npy"), ZM_ERROR_LIMIT, "1 MiB");
}

Test(npy, arrays_follow_each_other_in_a_pipe) {
    write_npy("a.npy", 1, HEADER("<i2", "(6,)"), data, sizeof data);
    write_npy("b.npy", 1, HEADER("<i2", "()"), data + 4, 2);
    FILE *pipe = NULL;
    const char *path = piped(&pipe, "cat a.npy b.npy");
    assert_text(loaded(path), "[1 2 3 4 5 6]\n");
    assert_text(loaded(path), "3\n");
    pclose(pipe);
}

Test(npy, map_and_describe) {
    const zm_tensor tensor = tensor_of(((int32_t[]){1, 2, 3}), ZM_I32, 3);
    assert_ok(zm_npy_save(&tensor, "x.npy"));
    zm_tensor out;
    assert_ok(zm_npy_describe(&out, "x.npy"));
    cr_assert(!out.data && out.dtype == ZM_I32 && out.rank == 1 && out.shape[0] == 3);

    assert_ok(zm_npy_map(&out, "x.npy", ZM_MAPPING_SHARED));
    assert_ok(zm_tensor_set_flat(&out, 1, ZM_SCALAR(7)));
    zm_tensor_release(&out);
    assert_text(loaded("x.npy"), "[1 7 3]\n");

    assert_ok(zm_npy_map(&out, "x.npy", ZM_MAPPING_READ_ONLY));
    cr_assert(out.flags == ZM_TENSOR_READ_ONLY);
    cr_assert(zm_storage_kind(out.storage) == ZM_MEMORY_MAPPED_FILE);
    assert_ok(zm_tensor_flip(&out, &out, zm_all_axes()));
    assert_ok(zm_npy_save(&out, "x.npy"));
    zm_tensor_release(&out);
    assert_text(loaded("x.npy"), "[3 7 1]\n");

    write_npy("x.npy", 1, HEADER(">i2", "(6,)"), data, sizeof data);
    assert_refused(zm_npy_map(&out, "x.npy", ZM_MAPPING_READ_ONLY), ZM_ERROR_FORMAT, "byte order");
    write_npy("x.npy", 1, HEADER("<i2", "(6,)"), data, sizeof data);
    assert_refused(zm_npy_map(&out, "x.npy", ZM_MAPPING_READ_ONLY), ZM_ERROR_FORMAT, "not aligned");
}
