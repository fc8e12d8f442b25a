#include "io/save.h"

#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/file.h"

enum { MAX_LINKS = 40 };

typedef struct target {
    char *path;      ///< with symbolic links followed
    char *temporary; ///< while it exists
    bool direct;     ///< a device, pipe or descriptor, which must never be replaced
    bool exists;
    struct stat old, folder;
} target;

typedef struct batch {
    target *targets;
    const char *const *paths;
    zm_writer writer;
    const void *content;
} batch;

/// A link in /proc stands for an open file, and its text need not be a path to that file.
static bool is_descriptor(const char *path) {
    return zm_path_descriptor(path) >= 0 ||
           (strncmp(path, "/proc/", 6) == 0 && strncmp(zm_path_name(path) - 4, "/fd/", 4) == 0);
}

/// Unlike realpath, this also follows a link to a file that is yet to be made.
static zm_status follow_links(char **path) {
    for (int hop = 0; hop < MAX_LINKS; hop++) {
        char link[PATH_MAX];
        const ssize_t length = is_descriptor(*path) ? -1 : readlink(*path, link, sizeof link - 1);
        if (length < 0)
            return ZM_OK;
        link[length] = '\0';
        char *next = NULL;
        ZM_TRY(zm_path_beside(&next, *path, link));
        free(*path);
        *path = next;
    }
    errno = ELOOP;
    return zm_fail_errno("cannot write");
}

static zm_status inspect_folder(target *file) {
    char *folder = NULL;
    ZM_TRY(zm_path_beside(&folder, file->path, "."));
    const zm_status status = stat(folder, &file->folder) ? zm_fail_errno("cannot write") : ZM_OK;
    free(folder);
    return status;
}

static bool same_name(const target *a, const target *b) {
    return a->folder.st_dev == b->folder.st_dev && a->folder.st_ino == b->folder.st_ino &&
           strcmp(zm_path_name(a->path), zm_path_name(b->path)) == 0;
}

static zm_status locate(const batch *files, int index) {
    target *file = &files->targets[index];
    ZM_TRY(zm_path_beside(&file->path, "", files->paths[index]));
    file->exists = stat(file->path, &file->old) == 0;
    if (file->exists && S_ISDIR(file->old.st_mode)) {
        errno = EISDIR;
        return zm_fail_errno("cannot write");
    }
    if (!file->exists && errno != ENOENT)
        return zm_fail_errno("cannot write");
    file->direct = file->exists && !S_ISREG(file->old.st_mode);
    if (!file->direct)
        ZM_TRY(follow_links(&file->path));
    file->direct |= is_descriptor(file->path);
    if (file->direct)
        return ZM_OK;
    // A rename would get past the permissions of the old file.
    if (file->exists && faccessat(AT_FDCWD, file->path, W_OK, AT_EACCESS) != 0)
        return zm_fail_errno("cannot write");
    ZM_TRY(inspect_folder(file));
    for (int other = 0; other < index; other++)
        if (!files->targets[other].direct && same_name(file, &files->targets[other]))
            return zm_fail(ZM_ERROR_ARGUMENT, "outputs %d and %d are the same file", other + 1,
                           index + 1);
    return ZM_OK;
}

/// mkstemp would ignore the umask, which cannot be read without changing it for every thread.
static zm_status create_temporary(int *descriptor, target *file) {
    static atomic_uint serial;
    for (;;) {
        char name[48], *path = NULL;
        (void)snprintf(name, sizeof name, ".zipmap-%ld-%u.tmp", (long)getpid(),
                       atomic_fetch_add(&serial, 1));
        ZM_TRY(zm_path_beside(&path, file->path, name));
        *descriptor =
            open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, file->exists ? 0600 : 0666);
        if (*descriptor >= 0) {
            file->temporary = path;
            return ZM_OK;
        }
        const bool taken = errno == EEXIST;
        const zm_status status = taken ? ZM_OK : zm_fail_errno("cannot make a file in its folder");
        free(path);
        ZM_TRY(status);
    }
}

/// Only root can keep another's ownership, and some file systems have no modes: neither is fatal.
static void copy_permissions(int descriptor, const struct stat *old) {
    mode_t mode = old->st_mode & 0777;
    if (fchown(descriptor, old->st_uid, old->st_gid) != 0 &&
        fchown(descriptor, (uid_t)-1, old->st_gid) != 0)
        mode &= (mode_t)~S_IRWXG | (mode & S_IRWXO) << 3; // our group gains nothing over others
    (void)fchmod(descriptor, mode);
}

static zm_status write_and_close(FILE *stream, const batch *files, int index) {
    zm_status status = files->writer(stream, files->content, index);
    if (status == ZM_OK)
        status = zm_stream_flush(stream);
    // Without this a crash could leave the new name on an empty file.
    if (status == ZM_OK && !files->targets[index].direct && fsync(fileno(stream)) != 0)
        status = zm_fail_errno("cannot write");
    if (fclose(stream) != 0 && status == ZM_OK)
        status = zm_fail_errno("cannot write");
    return status;
}

static zm_status write_temporary(const batch *files, int index) {
    target *file = &files->targets[index];
    if (file->direct)
        return ZM_OK;
    int descriptor = -1;
    ZM_TRY(create_temporary(&descriptor, file));
    if (file->exists)
        copy_permissions(descriptor, &file->old);
    FILE *stream = NULL;
    ZM_TRY(zm_stream_adopt(&stream, descriptor, "wb"));
    return write_and_close(stream, files, index);
}

static zm_status write_direct(const batch *files, int index) {
    const target *file = &files->targets[index];
    if (!file->direct)
        return ZM_OK;
    FILE *stream = NULL;
    ZM_TRY(zm_stream_open(&stream, file->path, O_WRONLY | O_APPEND));
    return write_and_close(stream, files, index);
}

static zm_status replace(const batch *files, int index) {
    target *file = &files->targets[index];
    if (file->temporary && rename(file->temporary, file->path) != 0)
        return zm_fail_errno("cannot replace");
    free(file->temporary);
    file->temporary = NULL;
    return ZM_OK;
}

static zm_status run_steps(const batch *files, int count) {
    // What cannot be undone comes last.
    static zm_status (*const steps[])(const batch *, int) = {locate, write_temporary, write_direct,
                                                             replace};
    for (size_t step = 0; step < sizeof steps / sizeof *steps; step++)
        for (int index = 0; index < count; index++)
            ZM_TRY(zm_blame(files->paths[index], steps[step](files, index)));
    return ZM_OK;
}

zm_status zm_save_files(const char *const *paths, int count, zm_writer writer,
                        const void *content) {
    if (count <= 0)
        return ZM_OK;
    for (int index = 0; index < count; index++)
        ZM_TRY(zm_check_path(paths[index]));
    target *targets = calloc((size_t)count, sizeof *targets);
    if (!targets)
        return zm_out_of_memory();
    const zm_status status = run_steps(&(batch){targets, paths, writer, content}, count);
    for (int index = 0; index < count; index++) {
        if (targets[index].temporary)
            (void)unlink(targets[index].temporary);
        free(targets[index].temporary);
        free(targets[index].path);
    }
    free(targets);
    return status;
}
