// What the library prints to a stream, as a Python string.
#ifndef ZM_PYTHON_TEXT_H
#define ZM_PYTHON_TEXT_H

#include "api.h"

typedef zm_status (*printer)(FILE *stream, const void *subject);

/// NULL, with an exception, if `print` fails.
PyObject *printed_text(printer print, const void *subject);

#endif
