#ifndef ZM_COMPILE_COMPILE_H
#define ZM_COMPILE_COMPILE_H

#include "expr/text.h"

/// As zm_compile_text, for a text in which some of the inputs are known already.
zm_status zm_compile_with_literals(zm_kernel **out, const zm_text *text, const zm_options *options);

#endif
