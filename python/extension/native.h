// Compiled loops: printing their C, and loading what _native.py has built from it.
#ifndef ZM_PYTHON_NATIVE_H
#define ZM_PYTHON_NATIVE_H

#include "api.h"

/// A handle for dlclose, which `loops` must not outlive; or NULL, with an OSError.
void *open_loops(const zm_loops **loops, const char *path);

/// The module's functions of these names, which _core.pyi describes.
PyObject *core_print_loops(PyObject *module, PyObject *args);
PyObject *core_backend(PyObject *module, PyObject *unused);

#endif
