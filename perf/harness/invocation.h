/// What one invocation was asked for, and its progress and error messages.
#ifndef PERF_INVOCATION_H
#define PERF_INVOCATION_H

#include <regex.h>

#include <zipmap/zipmap.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

enum { MAX_SIZES = 8 };

typedef struct settings {
    int threads;
    zm_isa isa;
    int sizes[MAX_SIZES], n_sizes; ///< as powers of two
    int rounds;                    ///< the least number of samples behind a time
    double seconds;                ///< spent on each race, once it has had its rounds
    unsigned groups, peers;        ///< a bit for each group and C peer that takes part
    bool smoke;                    ///< only show that everything runs and is right
    bool filtered;
    regex_t filter;
} settings;

/// Set once, from the command line.
extern settings invocation;

/// Whether the filter lets `name` through.
bool selected(const char *name);

/// Says what is under way, on a terminal's last line. The empty text clears it.
void progress(const char *text);

/// Reports a wrong result or a refused call. The run goes on, and ends with status 1.
void complain(const char *subject, const char *cause);
int complaint_count(void);

/// Ends the program with status 2.
_Noreturn void quit(const char *format, ...) __attribute__((format(printf, 1, 2)));

/// Quits if a call that no user's input reaches has failed.
void require(zm_status status);

#endif
