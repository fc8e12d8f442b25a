#include "io/save.h"

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/file.h"
#include "io/replacement.h"

enum {
    MAX_LINKS = 40,
    MAX_UNNAMED = 64, ///< a file with no name takes one of the host's descriptors until the end
};

typedef struct target {
    zm_replacement replacement; ///< its path has symbolic links followed
    bool direct;                ///< a device, pipe or descriptor, which must never be replaced
    bool exists;
    struct stat old, folder;
} target;

struct zm_save {
    const char *const *paths;
    int count;
    target targets[];
};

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
    ZM_TRY(zm_path_beside(&folder, file->replacement.path, "."));
    const zm_status status = stat(folder, &file->folder) ? zm_fail_errno("cannot write") : ZM_OK;
    free(folder);
    return status;
}

static bool same_name(const target *a, const target *b) {
    return a->folder.st_dev == b->folder.st_dev && a->folder.st_ino == b->folder.st_ino &&
           strcmp(zm_path_name(a->replacement.path), zm_path_name(b->replacement.path)) == 0;
}

static zm_status locate(zm_save *save, int index) {
    target *file = &save->targets[index];
    ZM_TRY(zm_path_beside(&file->replacement.path, "", save->paths[index]));
    file->exists = stat(file->replacement.path, &file->old) == 0;
    if (file->exists && S_ISDIR(file->old.st_mode)) {
        errno = EISDIR;
        return zm_fail_errno("cannot write");
    }
    if (!file->exists && errno != ENOENT)
        return zm_fail_errno("cannot write");
    file->direct = file->exists && !S_ISREG(file->old.st_mode);
    if (!file->direct)
        ZM_TRY(follow_links(&file->replacement.path));
    file->direct |= is_descriptor(file->replacement.path);
    // A number that is free now could soon be the descriptor of one of the new files.
    const int descriptor = zm_path_descriptor(file->replacement.path);
    if (descriptor >= 0 && fcntl(descriptor, F_GETFD) < 0)
        return zm_fail_errno("cannot open");
    if (file->direct)
        return ZM_OK;
    // A rename would get past the permissions of the old file.
    if (file->exists && faccessat(AT_FDCWD, file->replacement.path, W_OK, AT_EACCESS) != 0)
        return zm_fail_errno("cannot write");
    ZM_TRY(inspect_folder(file));
    for (int other = 0; other < index; other++)
        if (!save->targets[other].direct && same_name(file, &save->targets[other]))
            return zm_fail(ZM_ERROR_ARGUMENT, "outputs %d and %d are the same file", other + 1,
                           index + 1);
    return ZM_OK;
}

zm_status zm_save_begin(zm_save **out, const char *const *paths, int count) {
    for (int index = 0; index < count; index++)
        ZM_TRY(zm_check_path(paths[index]));
    zm_save *save = malloc(sizeof *save + (size_t)count * sizeof(target));
    if (!save)
        return zm_out_of_memory();
    *save = (zm_save){.paths = paths};
    zm_status status = ZM_OK;
    for (int index = 0; index < count && status == ZM_OK; index++) {
        save->targets[save->count++] = (target){.replacement.descriptor = -1};
        status = zm_blame(paths[index], locate(save, index));
    }
    if (status == ZM_OK)
        *out = save;
    else
        zm_save_free(save);
    return status;
}

bool zm_save_is_direct(const zm_save *save, int index) { return save->targets[index].direct; }

zm_status zm_save_open(int *descriptor, zm_save *save, int index) {
    target *file = &save->targets[index];
    const struct stat *old = file->exists ? &file->old : NULL;
    if (file->replacement.descriptor < 0)
        ZM_TRY(zm_blame(save->paths[index],
                        zm_replacement_create(&file->replacement, old, index >= MAX_UNNAMED)));
    *descriptor = file->replacement.descriptor;
    return ZM_OK;
}

static zm_status write_new(zm_save *save, int index, zm_writer writer, const void *content) {
    int descriptor = -1;
    ZM_TRY(zm_save_open(&descriptor, save, index));
    ZM_TRY(
        zm_blame(save->paths[index], zm_write_to_descriptor(descriptor, writer, content, index)));
    return zm_blame(save->paths[index], zm_replacement_flush(&save->targets[index].replacement));
}

static zm_status write_direct(zm_save *save, int index, zm_writer writer, const void *content) {
    const int descriptor = zm_path_open(save->targets[index].replacement.path, O_WRONLY | O_APPEND);
    if (descriptor < 0)
        return zm_blame(save->paths[index], zm_fail_errno("cannot open"));
    zm_status status = zm_write_to_descriptor(descriptor, writer, content, index);
    if (close(descriptor) != 0 && errno != EINTR && status == ZM_OK)
        status = zm_fail_errno("cannot write");
    return zm_blame(save->paths[index], status);
}

static zm_status replace_all(zm_save *save) {
    zm_status status = ZM_OK;
    for (int index = 0; index < save->count && status == ZM_OK; index++) {
        const bool more_follow = index < save->count - 1;
        if (!save->targets[index].direct)
            status =
                zm_blame(save->paths[index],
                         zm_replacement_install(&save->targets[index].replacement, more_follow));
    }
    for (int index = save->count - 1; index >= 0; index--) {
        if (status != ZM_OK)
            zm_replacement_undo(&save->targets[index].replacement);
        zm_replacement_clean(&save->targets[index].replacement);
    }
    return status;
}

zm_status zm_save_finish(zm_save *save, zm_writer writer, const void *content) {
    for (int index = 0; index < save->count; index++)
        if (!save->targets[index].direct)
            ZM_TRY(write_new(save, index, writer, content));
    // What a pipe has taken cannot be taken back, so it waits until the files are written.
    for (int index = 0; index < save->count; index++)
        if (save->targets[index].direct)
            ZM_TRY(write_direct(save, index, writer, content));
    // A signal that ends the process must not come between one file and the next.
    const sigset_t mask = zm_signals_block();
    const zm_status status = replace_all(save);
    zm_signals_restore(&mask);
    return status;
}

void zm_save_abandon(const zm_save *save) {
    for (int index = 0; index < save->count; index++)
        if (save->targets[index].replacement.hidden)
            (void)unlink(save->targets[index].replacement.hidden);
}

void zm_save_free(zm_save *save) {
    for (int index = 0; save && index < save->count; index++) {
        zm_replacement *file = &save->targets[index].replacement;
        zm_replacement_clean(file);
        if (file->descriptor >= 0)
            (void)close(file->descriptor);
        free(file->path);
    }
    free(save);
}

zm_status zm_text_writer(FILE *stream, const void *text, int index) {
    (void)index;
    (void)fputs(text, stream);
    return ZM_OK;
}

zm_status zm_save_files(const char *const *paths, int count, zm_writer writer,
                        const void *content) {
    zm_save *save = NULL;
    ZM_TRY(zm_save_begin(&save, paths, count));
    const zm_status status = zm_save_finish(save, writer, content);
    zm_save_free(save);
    return status;
}
