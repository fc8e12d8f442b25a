// A line on the terminal that says how far the command is, once it has run for a second.
#ifndef ZM_CLI_PROGRESS_H
#define ZM_CLI_PROGRESS_H

#include <stdbool.h>

#define PROGRESS_UNKNOWN (-1.0)

/// Starts the clock, if the standard error is a terminal. Otherwise the calls below do nothing.
void progress_start(void);

bool progress_is_watched(void);

/// Says what is being done, and what fraction of it is. Any thread may call it.
void progress_report(const char *activity, double fraction);

/// Takes the line away until the next report.
void progress_pause(void);

/// Wipes the line, which may come back. A signal's handler may call it.
void progress_erase(void);

#endif
