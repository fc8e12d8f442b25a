// Saving several files, all or none. A message names the path that failed.
#ifndef ZM_IO_SAVE_H
#define ZM_IO_SAVE_H

#include "core/system.h"

/// A save that is under way. No old file changes before zm_save_finish.
typedef struct zm_save zm_save;

/// Checks that the paths, which it borrows, can be written. The caller frees the save.
zm_status zm_save_begin(zm_save **out, const char *const *paths, int count);

/// Whether a path is a device, pipe or descriptor, which is written directly and not replaced.
bool zm_save_is_direct(const zm_save *save, int index);

/// Gives the new file for a path that is not direct, for a caller that fills it through a mapping.
/// The save keeps the descriptor.
zm_status zm_save_open(int *descriptor, zm_save *save, int index);

/// Runs `writer` for each new file and then for each direct path. If all goes well, it puts every
/// new file in its place; otherwise none.
zm_status zm_save_finish(zm_save *save, zm_writer writer, const void *content);

/// Removes what a process that ends now would leave behind. A signal's handler may call it, on
/// the thread that saves, at any time before zm_save_free.
void zm_save_abandon(const zm_save *save);

/// NULL is fine.
void zm_save_free(zm_save *save);

/// The zm_writer of one string.
zm_status zm_text_writer(FILE *stream, const void *text, int index);

/// Begins, finishes and frees a save.
zm_status zm_save_files(const char *const *paths, int count, zm_writer writer, const void *content);

#endif
