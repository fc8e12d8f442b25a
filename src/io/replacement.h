// A new file that takes the place of an old one, in a step that can be undone. A message gives the
// cause alone.
//
// The new file has no name until then, so it vanishes with the process however that ends. Where
// the file system cannot do that, as with NFS, it has a hidden name from the start.
#ifndef ZM_IO_REPLACEMENT_H
#define ZM_IO_REPLACEMENT_H

#include <sys/stat.h>

#include <zipmap/base.h>

typedef enum zm_undo {
    ZM_UNDO_NOTHING,
    ZM_UNDO_REMOVE,  ///< the new file is at the path, where there was none
    ZM_UNDO_RESTORE, ///< the old file has the hidden name
} zm_undo;

/// Starts as `{path, -1}`.
typedef struct zm_replacement {
    char *path;
    int descriptor; ///< of the new file, for reading and writing, until it is flushed
    char *hidden;   ///< a name to remove at the end, or NULL
    zm_undo undo;
} zm_replacement;

/// Makes the new file, with the permissions of `old` unless that is NULL. A `named` one gives its
/// descriptor back as soon as it is flushed.
zm_status zm_replacement_create(zm_replacement *file, const struct stat *old, bool named);

/// Puts what was written on the disk. Without this a crash could leave the path on an empty file.
zm_status zm_replacement_flush(zm_replacement *file);

// Signals must be blocked from the first of these three calls to the last.

/// Puts the new file at the path. Undoing it can bring the old file back only with `keep_old`.
zm_status zm_replacement_install(zm_replacement *file, bool keep_old);

/// Undoes whatever part of that was done. If it cannot, it adds to the thread's message.
void zm_replacement_undo(zm_replacement *file);

/// Removes the file with the hidden name, if there is one.
void zm_replacement_clean(zm_replacement *file);

#endif
