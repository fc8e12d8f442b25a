// The command on files that it maps: large ones, changing ones, and full disks.
#include <stdlib.h>
#include <unistd.h>

#include "cli/shell.h"

TestSuite(mapping, .init = set_up_shell);

/// Writes large.npy: f32 zeros but for a first element of `count`, so that their mean is 1.
static void write_large(const char *order, int count) {
    char header[128];
    snprintf(header, sizeof header, "%-*s", 118, "");
    header[sprintf(header, "{'descr': '%sf4', 'fortran_order': False, 'shape': (%d,)}", order,
                   count)] = ' ';
    union {
        float value;
        uint32_t bits;
    } first = {(float)count};
    if (*order == '>')
        first.bits = __builtin_bswap32(first.bits);
    write_npy("large.npy", 1, header, &first, sizeof first);
    cr_assert(truncate("large.npy", 128 + 4 * (off_t)count) == 0);
}

static void check_larger_than_memory(int count, const char *kilobytes, const char *wanted) {
    if (SANITIZED)
        cr_skip("a sanitizer cannot start under a limit on data");
    cr_assert(setenv("LIMIT", kilobytes, 1) == 0 && setenv("TMPDIR", ".", 1) == 0);
#define CENTRE "ulimit -d $LIMIT; zipmap eval --threads 2 '(x - mean(x)) * 2' "
#define EXTREMES "zipmap eval --threads 2 'i64(max(y)), min(y)' "
    write_large("<", count);
    mentions(CENTRE "x=large.npy", "-2.");
    prints(CENTRE "x=large.npy -o - | " EXTREMES "y=-", wanted);
    prints(CENTRE "x=large.npy -o large.npy && " EXTREMES "y=large.npy", wanted);
    write_large(">", count);
    prints(CENTRE "x=large.npy -o large.npy && " EXTREMES "y=large.npy", wanted);
    cr_assert_eq(count_files(), 5);
}

Test(mapping, data_larger_than_memory) {
    check_larger_than_memory(1 << 24, "40000", "[33554430]\n[-2.]\n");
}

Test(mapping, temporaries_and_filtered_outputs_larger_than_memory) {
    if (SANITIZED)
        cr_skip("a sanitizer cannot start under a limit on data");
    write_large("<", 1 << 24);
#define LIMITED "ulimit -d 40000; TMPDIR=. zipmap eval --threads 2 x=large.npy -f - "
    prints("echo 'c = cumsum(x); min(c / c[-1])' | (" LIMITED ")", "[1.]\n");
    prints("echo 'x[x == 0]' | (" LIMITED "-o y.npy) && zipmap eval y.size y=y.npy", "16777215\n");
}

Test(slow, a_gigabyte_in_less_memory, .init = set_up_shell) {
    check_larger_than_memory(1 << 28, "300000", "[536870912]\n[-2.]\n");
}

Test(mapping, arrays_follow_each_other_in_a_redirected_file) {
    // The last of them is not aligned.
    prints("cat x.npy n.npy x.npy >all; zipmap eval 'sum(a*b + c)' a=- b=- c=- <all", "[[5.]]\n");
}

Test(mapping, a_mapped_output_has_the_bytes_of_a_written_one) {
    write_npy("b.npy", 1, "{'descr': '|b1', 'fortran_order': False, 'shape': (3,)}", "\x80\4", 3);
    write_npy("e.npy", 1, "{'descr': '<f4', 'fortran_order': False, 'shape': (0, 3)}", "", 0);
    prints("for x in x.npy b.npy e.npy 7; do zipmap eval x x=$x -o y.npy &&"
           " zipmap eval x x=$x -o - | cmp - y.npy || exit; done",
           "");
}

/// The command maps large.npy, and then waits for its second input while `change` runs.
#define WHILE_MAPPED(change)                                                                       \
    "mkfifo p; zipmap eval 'x + k' x=large.npy k=p --threads 2 -o n.npy & "                        \
    "(" change "; zipmap eval 1 -o -) >p; rm p; wait $!"

static void check_changing_input(void) {
    write_large("<", 1 << 20);
    fails(WHILE_MAPPED("truncate -s 4096 large.npy"), 1, "large.npy: cannot read: the file shrank");
    write_large("<", 1 << 20); // within its last page a file gives zeros, and no signal
    fails(WHILE_MAPPED("truncate -s -4 large.npy"), 1, "large.npy: cannot read: the file shrank");
    write_large("<", 1 << 20);
    fails("touch -d 2001-01-01 large.npy; " WHILE_MAPPED("cat x.npy 1<>large.npy"), 1,
          "large.npy: cannot read: the file changed");
    prints("zipmap eval n n=n.npy", "[1 2 3]\n");
    cr_assert_eq(count_files(), 5);
    write_large("<", 1 << 20);
    prints(WHILE_MAPPED("mv x.npy large.npy") " && zipmap eval 'min(n)' n=n.npy", "[1.]\n");
}

Test(mapping, an_input_that_changes) { check_changing_input(); }

Test(mapping, an_input_that_changes_on_nfs) {
    act_as_on_nfs();
    check_changing_input();
}

/// Runs a line with mounts of its own, as root of its own user namespace.
#define WITH_MOUNTS(line) "unshare -Urm sh -c \"" line "\""

static void need_mounts(void) {
    if (system(WITH_MOUNTS("mount -t tmpfs none .") " 2>/dev/null") != 0)
        cr_skip("a process cannot have mounts of its own here");
}

static void check_full_disk(const char *words) {
    need_mounts();
    write_large("<", 1 << 20);
    prints(WITH_MOUNTS("mkdir d; mount -t tmpfs -o size=1m none d; echo old >d/y;"
                       "zipmap eval x+1 x=large.npy --threads 2 -o d/y 2>said;"
                       "echo \\$?; ls -A d; cat d/y"),
           "1\ny\nold\n");
    assert_text(text_of("said"), words);
}

Test(mapping, a_full_disk) {
    check_full_disk("zipmap: d/y: cannot write: No space left on device\n");
}

Test(mapping, a_full_disk_that_cannot_reserve_space) {
    act_as_on_nfs();
    check_full_disk("zipmap: d/y: cannot write: the disk is full, or has failed\n");
}

Test(mapping, an_output_that_is_a_mount_point) {
    need_mounts();
    fails(WITH_MOUNTS("touch m; mount --bind x.npy m; zipmap eval n+1,n+2 n=n.npy -o n.npy -o m"),
          1, "m: cannot replace: Device or resource busy");
    prints("zipmap eval n n=n.npy", "[1 2 3]\n");
    cr_assert_eq(count_files(), 5);
}

Test(mapping, a_system_without_proc) {
    if (SANITIZED)
        cr_skip("a sanitizer reads /proc");
    need_mounts();
    prints(WITH_MOUNTS("mount -t tmpfs none /proc; zipmap eval n+1,n+2 n=n.npy -o n.npy -o m"), "");
    prints("zipmap eval n,m n=n.npy m=m", "[2 3 4]\n[3 4 5]\n");
    cr_assert_eq(count_files(), 5);
}
