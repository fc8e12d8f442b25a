// The interfaces of Python and NumPy. Include this first.
#ifndef ZM_PYTHON_API_H
#define ZM_PYTHON_API_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

// NumPy 1.24, the oldest that works, has the interface of 1.23.
#define NPY_TARGET_VERSION NPY_1_23_API_VERSION
#define NPY_NO_DEPRECATED_API NPY_1_23_API_VERSION

// NumPy's functions are reached through one table, which module.c defines and fills.
#define PY_ARRAY_UNIQUE_SYMBOL zipmap_numpy_api
#ifndef DEFINES_NUMPY_API
#define NO_IMPORT_ARRAY
#endif
#include <numpy/arrayobject.h>

#include <zipmap/zipmap.h>

// The table holds functions as object pointers, which POSIX allows and ISO C does not.
#pragma GCC diagnostic ignored "-Wpedantic"

/// Whether a status is ZM_OK. If not, it raises the matching exception with the library's message.
bool succeeded(zm_status status);

/// The UTF-8 of a string, which owns it; or NULL, with an exception.
const char *c_string(PyObject *string);

#endif
