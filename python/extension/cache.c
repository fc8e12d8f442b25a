#include "cache.h"

#include <string.h>

#include "kernel.h"

enum { KEPT_KERNELS = 128 }; // in each cache

static PyObject *text_cache;

bool add_text_cache(PyObject *module) {
    text_cache = PyDict_New();
    return PyModule_AddObjectRef(module, "text_cache", text_cache) == 0 &&
           PyModule_AddIntMacro(module, KEPT_KERNELS) == 0;
}

/// Adds an entry to a cache, in place of the oldest if it is full. An entry of NULL is passed on.
static PyObject *keep(PyObject *cache, PyObject *key, PyObject *entry) {
    Py_ssize_t at = 0;
    PyObject *oldest = NULL;
    if (entry && PyDict_Size(cache) >= KEPT_KERNELS && PyDict_Next(cache, &at, &oldest, NULL)) {
        Py_INCREF(oldest);
        if (PyDict_DelItem(cache, oldest) < 0)
            Py_CLEAR(entry);
        Py_DECREF(oldest);
    }
    if (entry && PyDict_SetItem(cache, key, entry) < 0)
        Py_CLEAR(entry);
    return entry;
}

static PyObject *kernel_for_text(PyObject *text, PyObject *names, const operands *inputs,
                                 const zm_options *options) {
    int32_t types[2 + ZM_MAX_INPUTS];
    types[0] = options->threads;
    types[1] = options->fast_math;
    for (int k = 0; k < inputs->count; k++) {
        const int32_t dtype = (int32_t)inputs->params[k].dtype;
        types[2 + k] = inputs->params[k].flags & ZM_PARAM_WEAK ? -dtype : dtype;
    }
    PyObject *bytes =
        PyBytes_FromStringAndSize((char *)types, (2 + inputs->count) * (Py_ssize_t)sizeof *types);
    PyObject *key = bytes ? PyTuple_Pack(3, text, names ? names : Py_None, bytes) : NULL;
    PyObject *kernel = key ? Py_XNewRef(PyDict_GetItemWithError(text_cache, key)) : NULL;
    if (!kernel && !PyErr_Occurred()) {
        const char *source = c_string(text);
        kernel = keep(text_cache, key, source ? compile_kernel(source, inputs, options) : NULL);
    }
    Py_XDECREF(key);
    Py_XDECREF(bytes);
    return kernel;
}

static bool take_keyword(operands *inputs, zm_options *options, PyObject **out, const char *name,
                         PyObject *value) {
    if (strcmp(name, "out") == 0) {
        *out = value;
        return true;
    }
    if (strcmp(name, "threads") == 0)
        return PyArg_Parse(value, "i", &options->threads);
    if (strcmp(name, "fast_math") == 0) {
        const int truth = PyObject_IsTrue(value);
        options->fast_math = truth > 0;
        return truth >= 0;
    }
    return add_input(inputs, name, value);
}

PyObject *core_evaluate(PyObject *module, PyObject *const *args, Py_ssize_t count,
                        PyObject *names) {
    (void)module;
    if (count != 1 || !PyUnicode_Check(args[0]))
        return PyErr_Format(PyExc_TypeError, "evaluate takes a text, and then its inputs by name, "
                                             "as in evaluate(\"2*x\", x=x)");
    zm_options options = {0};
    PyObject *out = Py_None;
    operands inputs;
    inputs.count = 0;
    bool taken = true;
    for (Py_ssize_t k = 0, end = names ? PyTuple_Size(names) : 0; taken && k < end; k++) {
        const char *name = c_string(PyTuple_GetItem(names, k));
        taken = name && take_keyword(&inputs, &options, &out, name, args[1 + k]);
    }
    PyObject *kernel = taken ? kernel_for_text(args[0], names, &inputs, &options) : NULL;
    PyObject *results = kernel ? run_kernel(kernel, &inputs, out) : NULL;
    Py_XDECREF(kernel);
    release_operands(&inputs);
    return results;
}

/// The arguments of a fused function: the inputs of its kernel, and what else picks that kernel.
typedef struct call {
    operands inputs;
    PyObject *fixed;  ///< nested tuples of the other arguments, and of keywords; or None
    bool is_indirect; ///< some argument is a container, or an array of another library
} call;

static bool add_fixed(call *c, PyObject *object) {
    // With its type, since 1 == True; and with its place among the inputs.
    PyObject *fixed = Py_BuildValue("NOOi", c->fixed, Py_TYPE(object), object, c->inputs.count);
    c->fixed = fixed;
    return fixed;
}

static bool add_argument(call *c, PyObject *object) {
    if (PyFloat_CheckExact(object) || is_plain_array(object) || PyComplex_CheckExact(object))
        return add_input(&c->inputs, "an argument", object);
    if (PyLong_Check(object) || PyUnicode_Check(object) || object == Py_None)
        return add_fixed(c, object);
    c->is_indirect = true;
    return true;
}

static bool add_arguments(call *c, PyObject *args, PyObject *keywords) {
    for (Py_ssize_t k = 0, end = PyTuple_Size(args); k < end; k++)
        if (!add_argument(c, PyTuple_GetItem(args, k)))
            return false;
    PyObject *name = NULL, *value = NULL;
    for (Py_ssize_t at = 0; PyDict_Next(keywords, &at, &name, &value);) {
        c->fixed = Py_BuildValue("NOi", c->fixed, name, c->inputs.count);
        if (!c->fixed || !add_argument(c, value))
            return false;
    }
    return true;
}

static PyObject *key_of(const call *c) {
    int64_t words[ZM_MAX_INPUTS * (2 + 2 * ZM_MAX_RANK)], *end = words;
    for (int k = 0; k < c->inputs.count; k++) {
        const zm_tensor *input = &c->inputs.tensors[k];
        *end++ = input->dtype;
        *end++ = c->inputs.params[k].flags & ZM_PARAM_WEAK ? -1 : input->rank;
        for (int axis = 0; axis < input->rank; axis++) {
            *end++ = input->shape[axis];
            *end++ = input->strides[axis];
        }
    }
    PyObject *layouts = PyBytes_FromStringAndSize((char *)words, (char *)end - (char *)words);
    return c->fixed == Py_None ? layouts : Py_BuildValue("NO", layouts, c->fixed);
}

static PyObject *call_directly(call *c, PyObject *cache, PyObject *args, PyObject *keywords) {
    PyObject *key = key_of(c), *results = NULL;
    PyObject *entry = key ? Py_XNewRef(PyDict_GetItemWithError(cache, key)) : NULL;
    if (!entry && !PyErr_Occurred())
        entry = keep(cache, key, PyObject_CallMethod(cache, "prepare", "OO", args, keywords));
    if (entry)
        results = is_kernel(entry) ? run_kernel(entry, &c->inputs, Py_None)
                                   : PyObject_Call(entry, args, keywords);
    Py_XDECREF(entry);
    Py_XDECREF(key);
    return results;
}

PyObject *core_dispatch(PyObject *module, PyObject *const *args, Py_ssize_t count) {
    (void)module;
    if (count != 3 || !PyDict_Check(args[0]) || !PyTuple_Check(args[1]) || !PyDict_Check(args[2]))
        return PyErr_Format(PyExc_TypeError, "dispatch takes a cache, a tuple and a dict");
    call c;
    c.inputs.count = 0;
    c.fixed = Py_NewRef(Py_None);
    c.is_indirect = false;
    PyObject *results = NULL;
    if (add_arguments(&c, args[1], args[2]))
        results = c.is_indirect ? PyObject_CallMethod(args[0], "indirect", "OO", args[1], args[2])
                                : call_directly(&c, args[0], args[1], args[2]);
    Py_XDECREF(c.fixed);
    release_operands(&c.inputs);
    return results;
}
