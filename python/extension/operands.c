#include "operands.h"

_Static_assert(sizeof(npy_intp) == sizeof(int64_t), "NumPy's shapes serve as the library's");

static PyArray_Descr *numpy_dtypes[ZM_DTYPE_END];
static zm_dtype library_dtypes[NPY_HALF + 1]; // by NumPy's type number

bool match_dtypes(void) {
    for (int dtype = 1; dtype < ZM_DTYPE_END; dtype++) {
        if (dtype == ZM_BF16)
            continue;
        PyObject *name = PyUnicode_FromString(zm_dtype_info((zm_dtype)dtype)->numpy_name);
        const bool found = name && PyArray_DescrConverter(name, &numpy_dtypes[dtype]);
        Py_XDECREF(name);
        if (!found)
            return false;
        for (int number = 0; number <= NPY_HALF; number++)
            if (PyArray_EquivTypenums(number, numpy_dtypes[dtype]->type_num))
                library_dtypes[number] = (zm_dtype)dtype;
    }
    return true;
}

bool is_plain_array(PyObject *object) {
    if (PyArray_CheckExact(object))
        return true;
    // Masked arrays, matrices and quantities all claim a priority over plain arrays.
    if (PyArray_Check(object))
        return PyArray_GetPriority(object, NPY_PRIORITY) <= NPY_PRIORITY;
    return PyArray_IsScalar(object, Number) || PyArray_IsScalar(object, Bool);
}

static bool is_addressable(PyArrayObject *array, npy_intp size) {
    npy_intp strides = 0;
    for (int axis = 0; axis < PyArray_NDIM(array); axis++)
        strides |= PyArray_DIM(array, axis) > 1 ? PyArray_STRIDE(array, axis) : 0;
    return PyArray_ISALIGNED(array) && PyArray_ISNOTSWAPPED(array) && !(strides & (size - 1));
}

static bool view_array(zm_tensor *out, backing *owner, const char *name, PyArrayObject *array,
                       bool is_output) {
    const int type = PyArray_TYPE(array), rank = PyArray_NDIM(array);
    const zm_dtype dtype = type >= 0 && type <= NPY_HALF ? library_dtypes[type] : ZM_DTYPE_INVALID;
    if (dtype == ZM_DTYPE_INVALID) {
        PyErr_Format(PyExc_TypeError, "%s has the dtype %S, which zipmap lacks", name,
                     PyArray_DESCR(array));
        return false;
    }
    if (rank > ZM_MAX_RANK) {
        PyErr_Format(PyExc_ValueError, "%s has %d axes, past the limit of %d", name, rank,
                     ZM_MAX_RANK);
        return false;
    }
    const npy_intp size = (npy_intp)zm_dtype_size(dtype);
    if (!is_addressable(array, size)) {
        Py_INCREF((PyObject *)numpy_dtypes[dtype]);
        PyArrayObject *copy = (PyArrayObject *)PyArray_FromArray(
            array, numpy_dtypes[dtype],
            NPY_ARRAY_ENSURECOPY | (is_output ? NPY_ARRAY_WRITEBACKIFCOPY : 0));
        Py_XDECREF((PyObject *)owner->copy);
        owner->copy = array = copy;
        if (!copy)
            return false;
    }
    // The run checks the tensor, so zm_tensor_wrap would only do that twice.
    out->data = PyArray_DATA(array);
    out->dtype = dtype;
    out->rank = rank;
    out->flags = is_output && PyArray_ISWRITEABLE(array) ? 0 : ZM_TENSOR_READ_ONLY;
    for (int axis = 0; axis < rank; axis++) {
        out->shape[axis] = PyArray_DIM(array, axis);
        out->strides[axis] = PyArray_STRIDE(array, axis) / size;
    }
    return true;
}

static bool view_number(zm_tensor *out, backing *owner, const char *name, PyObject *number) {
    out->data = &owner->number;
    if (PyFloat_Check(number)) {
        out->dtype = ZM_F64;
        owner->number.parts[0] = PyFloat_AsDouble(number);
    } else if (PyComplex_Check(number)) {
        out->dtype = library_dtypes[NPY_CDOUBLE];
        owner->number.parts[0] = PyComplex_RealAsDouble(number);
        owner->number.parts[1] = PyComplex_ImagAsDouble(number);
    } else if (PyBool_Check(number)) {
        out->dtype = ZM_BOOL;
        owner->number.truth = number == Py_True;
    } else {
        int overflow = 0;
        owner->number.integer = PyLong_AsLongLongAndOverflow(number, &overflow);
        if (overflow)
            owner->number.natural = PyLong_AsUnsignedLongLong(number);
        out->dtype = overflow ? ZM_U64 : ZM_I64;
        if (overflow && PyErr_Occurred()) {
            PyErr_Format(PyExc_OverflowError, "%s does not fit in 64 bits", name);
            return false;
        }
    }
    return true;
}

static PyObject *export_dlpack(PyObject *object) {
    PyObject *method = PyObject_GetAttrString(object, "__dlpack__");
    PyObject *none = method ? PyTuple_New(0) : NULL;
    PyObject *keywords = none ? Py_BuildValue("{s(ii)}", "max_version", 1, 0) : NULL;
    PyObject *capsule = keywords ? PyObject_Call(method, none, keywords) : NULL;
    if (keywords && !capsule && PyErr_ExceptionMatches(PyExc_TypeError)) { // before DLPack 1
        PyErr_Clear();
        capsule = PyObject_CallNoArgs(method);
    }
    Py_XDECREF(keywords);
    Py_XDECREF(none);
    Py_XDECREF(method);
    return capsule;
}

static bool view_dlpack(zm_tensor *out, PyObject *object) {
    PyObject *capsule = export_dlpack(object);
    if (!capsule)
        return false;
    const bool versioned = PyCapsule_IsValid(capsule, "dltensor_versioned");
    void *managed = PyCapsule_GetPointer(capsule, versioned ? "dltensor_versioned" : "dltensor");
    const bool taken =
        managed && succeeded(versioned ? zm_tensor_from_dlpack_versioned(out, managed)
                                       : zm_tensor_from_dlpack(out, managed));
    if (taken) // this name tells the capsule not to call the deleter
        PyCapsule_SetName(capsule, versioned ? "used_dltensor_versioned" : "used_dltensor");
    Py_DECREF(capsule);
    return taken;
}

static bool add(operands *list, const char *name, PyObject *object, bool is_output) {
    if (list->count == ZM_MAX_INPUTS) {
        PyErr_Format(PyExc_ValueError, "there are more inputs than the limit of %d", ZM_MAX_INPUTS);
        return false;
    }
    zm_tensor *tensor = &list->tensors[list->count];
    zm_param *param = &list->params[list->count];
    backing *owner = &list->backings[list->count++];
    *tensor = (zm_tensor){0};
    *param = (zm_param){.name = name};
    owner->copy = NULL;

    bool viewed = false;
    const bool is_array = PyArray_Check(object);
    if (is_output && object == Py_None) {
        viewed = true;
    } else if (is_array && is_plain_array(object)) {
        viewed = view_array(tensor, owner, name, (PyArrayObject *)object, is_output);
    } else if (!is_output && !PyFloat_CheckExact(object) && is_plain_array(object)) {
        owner->copy = (PyArrayObject *)PyArray_FromScalar(object, NULL);
        viewed = owner->copy && view_array(tensor, owner, name, owner->copy, false);
    } else if (!is_output &&
               (PyFloat_Check(object) || PyLong_Check(object) || PyComplex_Check(object))) {
        param->flags = ZM_PARAM_WEAK;
        viewed = view_number(tensor, owner, name, object);
    } else if (!is_array && PyObject_HasAttrString(object, "__dlpack__")) {
        viewed = view_dlpack(tensor, object);
    } else {
        PyErr_Format(PyExc_TypeError, "%s must be a plain NumPy array%s or a DLPack tensor, not %R",
                     name, is_output ? "" : ", a number", Py_TYPE(object));
    }
    param->dtype = tensor->dtype;
    return viewed;
}

bool add_input(operands *list, const char *name, PyObject *object) {
    return add(list, name, object, false);
}

bool add_inputs(operands *list, PyObject *inputs) {
    PyObject *key = NULL, *value = NULL;
    for (Py_ssize_t at = 0; PyDict_Next(inputs, &at, &key, &value);) {
        const char *name = c_string(key);
        if (!name || !add_input(list, name, value))
            return false;
    }
    return true;
}

bool add_output(operands *list, PyObject *object) { return add(list, "out", object, true); }

bool write_back(operands *list) {
    for (int k = 0; k < list->count; k++)
        if (list->backings[k].copy && PyArray_ResolveWritebackIfCopy(list->backings[k].copy) < 0)
            return false;
    return true;
}

void release_operands(operands *list) {
    // A DLPack deleter may run Python, which must not find an exception pending.
    PyObject *type = NULL, *value = NULL, *traceback = NULL;
    PyErr_Fetch(&type, &value, &traceback);
    for (int k = 0; k < list->count; k++) {
        if (list->tensors[k].storage)
            zm_tensor_release(&list->tensors[k]);
        PyArray_DiscardWritebackIfCopy(list->backings[k].copy);
        Py_XDECREF((PyObject *)list->backings[k].copy);
    }
    PyErr_Restore(type, value, traceback);
}

PyArray_Descr *numpy_dtype(zm_dtype dtype) {
    if (!numpy_dtypes[dtype])
        PyErr_Format(PyExc_TypeError,
                     "NumPy has no %s: cast the result with f32(), or give a DLPack tensor as out",
                     zm_dtype_name(dtype));
    return numpy_dtypes[dtype];
}

static void release_storage(PyObject *capsule) {
    zm_storage_release(PyCapsule_GetPointer(capsule, NULL));
}

PyObject *to_numpy(const zm_tensor *tensor) {
    PyArray_Descr *dtype = numpy_dtype(tensor->dtype);
    if (!dtype)
        return NULL;
    if (tensor->rank == 0)
        return PyArray_Scalar(tensor->data, dtype, NULL);
    Py_INCREF((PyObject *)dtype);
    PyObject *array =
        PyArray_NewFromDescr(&PyArray_Type, dtype, tensor->rank, (const npy_intp *)tensor->shape,
                             NULL, tensor->data, tensor->data ? NPY_ARRAY_WRITEABLE : 0, NULL);
    if (!array || !tensor->storage)
        return array;
    PyObject *owner = PyCapsule_New(tensor->storage, NULL, release_storage);
    if (owner)
        zm_storage_retain(tensor->storage);
    if (!owner || PyArray_SetBaseObject((PyArrayObject *)array, owner) < 0)
        Py_CLEAR(array);
    return array;
}
