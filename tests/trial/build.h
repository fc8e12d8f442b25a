// A formula through the library's builder.
#ifndef TRIAL_BUILD_H
#define TRIAL_BUILD_H

#include "oracle/formula.h"

zm_status compile_built(zm_kernel **out, const formula *f, const zm_options *options);

#endif
