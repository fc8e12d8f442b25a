// Python's objects as tensors, and tensors as NumPy's arrays. A function that fails has raised an
// exception, and gives false or NULL.
#ifndef ZM_PYTHON_OPERANDS_H
#define ZM_PYTHON_OPERANDS_H

#include "api.h"

/// What a tensor's memory belongs to, where that is not the caller's object.
typedef struct backing {
    PyArrayObject *copy;
    union {
        uint8_t truth;
        int64_t integer;
        uint64_t natural;
        double parts[2];
    } number;
} backing;

/// The inputs or the outputs of one call. Set `count` to 0, and end with release_operands.
typedef struct operands {
    int count;
    zm_tensor tensors[ZM_MAX_INPUTS];
    zm_param params[ZM_MAX_INPUTS];
    backing backings[ZM_MAX_INPUTS];
} operands;

/// Pairs the library's dtypes with NumPy's, once.
bool match_dtypes(void);

/// Whether an object is a NumPy array or scalar whose class gives operators no other meaning.
bool is_plain_array(PyObject *object);

/// Appends an array, a number or a DLPack tensor. The name and the object must outlive the list.
bool add_input(operands *list, const char *name, PyObject *object);

/// Appends each item of a dict.
bool add_inputs(operands *list, PyObject *inputs);

/// Appends a tensor to write into or, for None, a blank one.
bool add_output(operands *list, PyObject *object);

/// Stores the outputs that had to be copied.
bool write_back(operands *list);

void release_operands(operands *list);

/// NumPy's dtype, borrowed.
PyArray_Descr *numpy_dtype(zm_dtype dtype);

/// An array that shares a tensor's storage, or a NumPy scalar if it has no axes.
PyObject *to_numpy(const zm_tensor *tensor);

#endif
