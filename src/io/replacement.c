#include "io/replacement.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/system.h"
#include "io/file.h"

typedef struct short_name {
    char text[48];
} short_name;

/// The one path that leads to a file with no name.
static short_name path_in_proc(int descriptor) {
    short_name path;
    (void)snprintf(path.text, sizeof path.text, "/proc/self/fd/%d", descriptor);
    return path;
}

static int link_descriptor(int descriptor, const char *path) {
    return linkat(AT_FDCWD, path_in_proc(descriptor).text, AT_FDCWD, path, AT_SYMLINK_FOLLOW);
}

/// Gives an unused hidden name beside `path` to the file of `*descriptor`, or if that is -1, to a
/// new file. mkstemp would ignore the umask, which cannot be read without changing it.
static zm_status take_hidden_name(char **out, const char *path, int *descriptor, mode_t mode) {
    static atomic_uint serial;
    const bool creates = *descriptor < 0;
    for (;;) {
        short_name name;
        char *hidden = NULL;
        (void)snprintf(name.text, sizeof name.text, ".zipmap-%ld-%u.tmp", (long)getpid(),
                       atomic_fetch_add(&serial, 1));
        ZM_TRY(zm_path_beside(&hidden, path, name.text));
        if (creates)
            *descriptor = zm_open(hidden, O_RDWR | O_CREAT | O_EXCL, mode);
        if (creates ? *descriptor >= 0 : link_descriptor(*descriptor, hidden) == 0) {
            *out = hidden;
            return ZM_OK;
        }
        const bool taken = errno == EEXIST;
        const zm_status status = taken ? ZM_OK : zm_fail_errno("cannot make a file in its folder");
        free(hidden);
        ZM_TRY(status);
    }
}

static void close_descriptor(zm_replacement *file) {
    (void)close(file->descriptor);
    file->descriptor = -1;
}

static void forget_hidden_name(zm_replacement *file) {
    free(file->hidden);
    file->hidden = NULL;
}

/// Leaves the descriptor at -1 if the system cannot make such a file, or could not name it later.
static zm_status create_unnamed(zm_replacement *file, mode_t mode) {
    char *folder = NULL;
    ZM_TRY(zm_path_beside(&folder, file->path, "."));
    file->descriptor = zm_open(folder, O_RDWR | O_TMPFILE, mode);
    free(folder);
    if (file->descriptor >= 0 && access(path_in_proc(file->descriptor).text, F_OK) != 0)
        close_descriptor(file);
    return ZM_OK;
}

static zm_status create_named(zm_replacement *file, mode_t mode) {
    const sigset_t mask = zm_signals_block();
    const zm_status status = take_hidden_name(&file->hidden, file->path, &file->descriptor, mode);
    zm_signals_restore(&mask);
    return status;
}

/// Only root can keep another's ownership, and some file systems have no modes: neither is fatal.
static void copy_permissions(int descriptor, const struct stat *old) {
    mode_t mode = old->st_mode & 0777;
    if (fchown(descriptor, old->st_uid, old->st_gid) != 0 &&
        fchown(descriptor, (uid_t)-1, old->st_gid) != 0)
        mode &= (mode_t)~S_IRWXG | (mode & S_IRWXO) << 3; // our group gains nothing over others
    (void)fchmod(descriptor, mode);
}

zm_status zm_replacement_create(zm_replacement *file, const struct stat *old, bool named) {
    const mode_t mode = old ? 0600 : 0666;
    if (!named)
        ZM_TRY(create_unnamed(file, mode));
    if (file->descriptor < 0)
        ZM_TRY(create_named(file, mode));
    if (old)
        copy_permissions(file->descriptor, old);
    return ZM_OK;
}

zm_status zm_replacement_flush(zm_replacement *file) {
    while (fsync(file->descriptor) != 0)
        if (errno != EINTR)
            return zm_fail_errno("cannot write");
    if (file->hidden)
        close_descriptor(file);
    return ZM_OK;
}

/// Swaps two names in one step. Not every C library has renameat2 or its flags.
static bool exchange(const char *a, const char *b) {
    enum { EXCHANGE = 2 };
    return syscall(SYS_renameat2, AT_FDCWD, a, AT_FDCWD, b, EXCHANGE) == 0;
}

/// Does what `exchange` does, with a moment in which the path has no file.
static zm_status exchange_in_two_steps(zm_replacement *file) {
    char *aside = NULL;
    int placeholder = -1;
    ZM_TRY(take_hidden_name(&aside, file->path, &placeholder, 0600));
    (void)close(placeholder);
    const bool moved = rename(file->path, aside) == 0;
    const bool installed = moved && rename(file->hidden, file->path) == 0;
    const zm_status status = installed ? ZM_OK : zm_fail_errno("cannot replace");
    if (!moved)
        (void)unlink(aside);
    zm_replacement_clean(file);
    if (moved) {
        file->hidden = aside;
        file->undo = ZM_UNDO_RESTORE;
    } else {
        free(aside);
    }
    return status;
}

static zm_status install_named(zm_replacement *file, bool keep_old) {
    struct stat old;
    const bool exists = lstat(file->path, &old) == 0;
    // A folder that has appeared meanwhile is left for rename to refuse.
    if (exists && keep_old && !S_ISDIR(old.st_mode)) {
        if (!exchange(file->hidden, file->path))
            return exchange_in_two_steps(file);
        file->undo = ZM_UNDO_RESTORE;
        return ZM_OK;
    }
    if (rename(file->hidden, file->path) != 0)
        return zm_fail_errno("cannot replace");
    forget_hidden_name(file);
    file->undo = exists ? ZM_UNDO_NOTHING : ZM_UNDO_REMOVE;
    return ZM_OK;
}

zm_status zm_replacement_install(zm_replacement *file, bool keep_old) {
    if (file->hidden)
        return install_named(file, keep_old);
    if (link_descriptor(file->descriptor, file->path) == 0) {
        file->undo = ZM_UNDO_REMOVE;
        return ZM_OK;
    }
    // A link cannot replace a file, so the new one needs a name of its own for an instant.
    ZM_TRY(take_hidden_name(&file->hidden, file->path, &file->descriptor, 0));
    // Freeing a large old file is slow. Holding it open puts that off until all names are settled.
    close_descriptor(file);
    file->descriptor = zm_open(file->path, O_PATH, 0);
    return install_named(file, keep_old);
}

void zm_replacement_undo(zm_replacement *file) {
    if (file->undo == ZM_UNDO_REMOVE && unlink(file->path) != 0)
        zm_set_error("%s; the new %s stays", zm_last_error(), zm_shortened(file->path));
    if (file->undo != ZM_UNDO_RESTORE)
        return;
    if (rename(file->hidden, file->path) != 0)
        zm_set_error("%s; the old %s is now %s", zm_last_error(), zm_shortened(file->path),
                     zm_path_name(file->hidden));
    forget_hidden_name(file);
}

void zm_replacement_clean(zm_replacement *file) {
    if (file->hidden)
        (void)unlink(file->hidden);
    forget_hidden_name(file);
}
