// The two ways into a kernel from Python. Each finds the kernel that an earlier call compiled, and
// is in C so that a call on a few elements costs little more than NumPy's.
#ifndef ZM_PYTHON_CACHE_H
#define ZM_PYTHON_CACHE_H

#include "api.h"

/// Creates the cache of `evaluate`, and adds it to the module.
bool add_text_cache(PyObject *module);

/// The module's functions of these names, which _core.pyi describes.
PyObject *core_evaluate(PyObject *module, PyObject *const *args, Py_ssize_t count, PyObject *names);
PyObject *core_dispatch(PyObject *module, PyObject *const *args, Py_ssize_t count);

#endif
