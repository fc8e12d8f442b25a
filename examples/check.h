// How the examples deal with failure: say why, and stop.
#ifndef EXAMPLES_CHECK_H
#define EXAMPLES_CHECK_H

#include <stdio.h>
#include <stdlib.h>
#include <zipmap/zipmap.h>

static inline void check(zm_status status) {
    if (status != ZM_OK) {
        fprintf(stderr, "zipmap: %s\n", zm_last_error());
        exit(EXIT_FAILURE);
    }
}

#endif
