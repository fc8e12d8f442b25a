#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/files.h"
#include "io/save.h"

TestSuite(save, .init = enter_scratch_folder);

static zm_status save_seven(const char *path) {
    const zm_tensor seven = tensor_of((int32_t[]){7}, ZM_I32, 1);
    return zm_savetxt(&seven, path, NULL);
}

static mode_t mode_of(const char *path) {
    struct stat facts;
    cr_assert(lstat(path, &facts) == 0);
    return facts.st_mode;
}

Test(save, a_full_disk_leaves_every_old_file) {
    static float data[4096];
    const zm_tensor tensors[] = {tensor_of(data, ZM_F32, 1), tensor_of(data, ZM_F32, 4096)};
    write_text("a", "old a");
    write_text("b", "old b");
    struct rlimit before;
    cr_assert(getrlimit(RLIMIT_FSIZE, &before) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    cr_assert(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, before.rlim_max}) == 0);
    assert_refused(zm_npy_save_all(tensors, (const char *[]){"a", "b"}, 2), ZM_ERROR_IO,
                   "b: cannot write: File too large");
    assert_refused(zm_savetxt(&tensors[1], "a", NULL), ZM_ERROR_IO, "File too large");
    assert_refused(zm_npy_save(&tensors[1], "new"), ZM_ERROR_IO, "File too large");
    cr_assert(setrlimit(RLIMIT_FSIZE, &before) == 0);
    assert_text(text_of("a"), "old a");
    assert_text(text_of("b"), "old b");
    cr_assert(count_files() == 2);
}

Test(save, a_bad_path_leaves_every_old_file) {
    const zm_tensor one = tensor_of((float[]){1}, ZM_F32, 1), both[] = {one, one};
    write_text("a", "old");
    cr_assert(symlink("a", "link") == 0 && symlink("loop", "loop") == 0);
    static const struct {
        const char *path;
        zm_status status;
        const char *words;
    } cases[] = {{"missing/b", ZM_ERROR_IO, "missing/b: cannot write: No such file"},
                 {"missing/", ZM_ERROR_IO, "No such file"},
                 {"a/b", ZM_ERROR_IO, "Not a directory"},
                 {".", ZM_ERROR_IO, "Is a directory"},
                 {"loop", ZM_ERROR_IO, "symbolic links"},
                 {"/dev/fd/999", ZM_ERROR_IO, "Bad file descriptor"},
                 {"./link", ZM_ERROR_ARGUMENT, "outputs 1 and 2 are the same file"},
                 {"", ZM_ERROR_ARGUMENT, "path is empty"}};
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_refused(zm_npy_save_all(both, (const char *[]){"a", cases[i].path}, 2),
                       cases[i].status, cases[i].words);
    assert_text(text_of("a"), "old");
    cr_assert(count_files() == 3);
}

/// Writes "new", and puts a folder in the way of the path that `content` names.
static zm_status write_and_obstruct(FILE *stream, const void *content, int index) {
    (void)index;
    if (content)
        (void)mkdir(content, 0700);
    (void)fputs("new", stream);
    return ZM_OK;
}

static void check_all_or_none(void) {
    const char *paths[] = {"a", "added", "obstructed", "b"};
    write_text("a", "old a");
    write_text("b", "old b");
    cr_assert(link("a", "same") == 0);
    for (int count = 3; count <= 4; count++) {
        assert_refused(zm_save_files(paths, count, write_and_obstruct, "obstructed"), ZM_ERROR_IO,
                       "obstructed: cannot replace: Is a directory");
        cr_assert(rmdir("obstructed") == 0 && count_files() == 3);
        assert_text(text_of("a"), "old a");
        assert_text(text_of("b"), "old b");
    }
    write_text("same", "the very same file");
    assert_text(text_of("a"), "the very same file");

    assert_ok(zm_save_files(paths, 4, write_and_obstruct, NULL));
    for (int i = 0; i < 4; i++)
        assert_text(text_of(paths[i]), "new");
    cr_assert(count_files() == 5);
}

Test(save, a_late_failure_brings_back_every_old_file) { check_all_or_none(); }

Test(save, so_it_does_on_nfs) {
    act_as_on_nfs();
    check_all_or_none();
}

static void check_sticky_folder(void) {
    const zm_tensor one = tensor_of((float[]){1}, ZM_F32, 1), all[] = {one, one, one};
    write_text("theirs", "theirs");
    cr_assert(chmod("theirs", 0666) == 0 && chmod(".", 01777) == 0);
    if (geteuid() != 0 || seteuid(65534) != 0)
        cr_skip("it takes root to act as two users");
    write_text("mine", "mine");
    for (int count = 2; count <= 3; count++)
        assert_refused(zm_npy_save_all(all, (const char *[]){"mine", "theirs", "new"}, count),
                       ZM_ERROR_IO, "theirs: cannot replace: Operation not permitted");
    cr_assert(seteuid(0) == 0 && count_files() == 2);
    assert_text(text_of("mine"), "mine");
    assert_text(text_of("theirs"), "theirs");
}

Test(save, a_file_of_another_user_in_a_sticky_folder) { check_sticky_folder(); }

Test(save, the_same_on_nfs) {
    act_as_on_nfs();
    check_sticky_folder();
}

Test(save, more_files_than_descriptors) {
    enum { COUNT = 150 };
    static char names[COUNT][8];
    static zm_tensor tensors[COUNT];
    const char *paths[COUNT];
    for (int i = 0; i < COUNT; i++) {
        snprintf(names[i], sizeof names[i], "%d", i);
        paths[i] = names[i];
        tensors[i] = tensor_of(names[i], ZM_U8, 8);
    }
    cr_assert(setrlimit(RLIMIT_NOFILE, &(struct rlimit){128, 128}) == 0);
    assert_ok(zm_npy_save_all(tensors, paths, COUNT));
    cr_assert(count_files() == COUNT);
    for (int i = 0; i < COUNT; i++)
        assert_text(text_of(names[i]) + 128, names[i]);
}

Test(save, a_closed_descriptor_is_not_taken_for_a_new_file) {
    const zm_tensor one = tensor_of((float[]){1}, ZM_F32, 1), both[] = {one, one};
    const int next = dup(0);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", next);
    close(next);
    assert_refused(zm_npy_save_all(both, (const char *[]){"a", path}, 2), ZM_ERROR_IO,
                   "Bad file descriptor");
    cr_assert(count_files() == 0);
}

Test(save, permissions_are_kept_or_come_from_the_umask) {
    umask(027);
    assert_ok(save_seven("new"));
    cr_assert(mode_of("new") == (S_IFREG | 0640));
    cr_assert(chmod("new", 0604) == 0);
    assert_ok(save_seven("new"));
    cr_assert(mode_of("new") == (S_IFREG | 0604));
}

Test(save, a_read_only_file_is_not_replaced) {
    write_text("a", "old");
    cr_assert(chmod("a", 0444) == 0 && chmod(".", 0777) == 0);
    const uid_t user = geteuid();
    if (user == 0 && seteuid(65534) != 0)
        cr_skip("root may write any file, and cannot act as another user here");
    const zm_status status = save_seven("a");
    cr_assert(seteuid(user) == 0);
    assert_refused(status, ZM_ERROR_IO, "a: cannot write: Permission denied");
    assert_text(text_of("a"), "old");
}

Test(save, links_are_followed_even_to_a_new_file) {
    cr_assert(mkdir("sub", 0700) == 0);
    cr_assert(symlink("sub/hop", "link") == 0 && symlink("real", "sub/hop") == 0);
    for (int round = 0; round < 2; round++) {
        assert_ok(save_seven("link"));
        assert_text(text_of("sub/real"), "7\n");
        cr_assert(S_ISLNK(mode_of("link")) && S_ISLNK(mode_of("sub/hop")));
        write_text("sub/real", "old");
    }
}

Test(save, the_longest_name) {
    char name[NAME_MAX + 1] = "";
    memset(name, 'x', NAME_MAX);
    assert_ok(save_seven(name));
    assert_text(text_of(name), "7\n");
}

Test(save, a_named_pipe_is_written_directly) {
    cr_assert(mkfifo("pipe", 0600) == 0);
    const int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    assert_ok(save_seven("pipe"));
    char text[8] = "";
    cr_assert(read(reader, text, sizeof text - 1) > 0);
    assert_text(text, "7\n");
    cr_assert(S_ISFIFO(mode_of("pipe")));
}

Test(save, a_descriptor_is_written_where_it_stands) {
    const int file = open("log", O_WRONLY | O_CREAT, 0600);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", file);
    cr_assert(symlink(path, "link") == 0 && write(file, "a\n", 2) == 2);
    assert_ok(save_seven(path));
    assert_ok(save_seven("link"));
    cr_assert(write(file, "z\n", 2) == 2);
    assert_text(text_of("log"), "a\n7\n7\nz\n");
}
