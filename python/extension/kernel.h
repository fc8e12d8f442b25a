// Kernels as Python objects. A function that gives NULL has raised an exception.
#ifndef ZM_PYTHON_KERNEL_H
#define ZM_PYTHON_KERNEL_H

#include "operands.h"

/// Creates the class, and adds it to the module.
bool add_kernel_class(PyObject *module);

bool is_kernel(PyObject *object);

PyObject *compile_kernel(const char *text, const operands *inputs, const zm_options *options);

/// Runs a kernel without the GIL, after appending its constants to `inputs`. `out` is None, a
/// tensor, or a tuple with one of those for each output. Several results come as a tuple.
PyObject *run_kernel(PyObject *object, operands *inputs, PyObject *out);

/// The module's functions of these names, which _core.pyi describes.
PyObject *core_compile(PyObject *module, PyObject *args);
PyObject *core_describe(PyObject *module, PyObject *args);

#endif
