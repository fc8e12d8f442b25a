#include "support/support.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void assert_status_at(const char *file, int line, const char *call, zm_status got, zm_status wanted,
                      const char *words) {
    const char *message = got == ZM_OK ? "" : zm_last_error();
    cr_assert(got == wanted && strstr(message, words),
              "%s:%d: %s\n  gave   %s \"%s\"\n  wanted %s \"%s\"", file, line, call,
              zm_status_name(got), message, zm_status_name(wanted), words);
}

// Each test is a process of its own, so each has its own folder.
static char scratch[] = P_tmpdir "/zipmap-test-XXXXXX";
static pid_t scratch_owner;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static void remove_scratch_folder(void) {
    if (getpid() == scratch_owner) // not a child that the test forked
        (void)nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

void enter_scratch_folder(void) {
    scratch_owner = getpid();
    cr_assert(mkdtemp(scratch) && chdir(scratch) == 0 && atexit(remove_scratch_folder) == 0,
              "cannot make and enter %s", scratch);
}

const char *source_folder(void) { return SOURCE_FOLDER; }

const char *build_folder(void) { return BUILD_FOLDER; }
