// What the user wrote to get a term or a node, for errors that are found only later.
#ifndef ZM_EXPR_SITE_H
#define ZM_EXPR_SITE_H

#include "core/error.h"

/// Both count from 1, and a column counts characters.
typedef struct zm_position {
    int line, column;
} zm_position;

typedef struct zm_site {
    zm_position position; ///< zeros for a call of the builder
    char name[24];        ///< "mean", even for the sum that is a part of it
} zm_site;

/// A site whose name is the `length` bytes at `name`, or as many whole characters as fit.
zm_site zm_site_of(zm_position position, const char *name, size_t length);

/// Puts a site before this thread's message: "line 1, column 5: roll: ...".
void zm_locate_error(const zm_site *site);

#define zm_fail_at(site, status, ...) (zm_set_error(__VA_ARGS__), zm_locate_error(site), (status))

#endif
