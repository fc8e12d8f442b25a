#include "kernel.h"

#include <dlfcn.h>

#include "native.h"
#include "text.h"

typedef struct kernel_object {
    PyObject ob_base;
    zm_kernel *kernel;
    PyObject *constants; ///< a tuple of the last inputs, which every run shares; or NULL
    void *library;       ///< the handle of its compiled loops; or NULL
} kernel_object;

static PyTypeObject *kernel_class;

bool is_kernel(PyObject *object) { return Py_IS_TYPE(object, kernel_class); }

PyObject *compile_kernel(const char *text, const operands *inputs, const zm_options *options) {
    kernel_object *self = (kernel_object *)PyType_GenericAlloc(kernel_class, 0);
    if (self &&
        !succeeded(zm_compile_text(&self->kernel, text, inputs->params, inputs->count, options)))
        Py_CLEAR(self);
    return (PyObject *)self;
}

static void free_kernel(PyObject *object) {
    kernel_object *self = (kernel_object *)object;
    zm_kernel_free(self->kernel);
    if (self->library)
        dlclose(self->library);
    Py_XDECREF(self->constants);
    PyObject_Free(self);
    Py_DECREF((PyObject *)kernel_class);
}

static bool add_each(operands *inputs, PyObject *tuple) {
    for (Py_ssize_t k = 0; tuple && k < PyTuple_Size(tuple); k++)
        if (!add_input(inputs, "an array", PyTuple_GetItem(tuple, k)))
            return false;
    return true;
}

static PyObject *given_output(PyObject *out, int k) {
    return PyTuple_Check(out) ? PyTuple_GetItem(out, k) : out;
}

static bool add_outputs(operands *outputs, const zm_kernel *kernel, PyObject *out) {
    const int count = zm_kernel_output_count(kernel);
    const Py_ssize_t given = PyTuple_Check(out) ? PyTuple_Size(out) : 1;
    if (out != Py_None && given != count) {
        PyErr_Format(PyExc_ValueError, "the text has %d outputs, but out has %zd", count, given);
        return false;
    }
    for (int k = 0; k < count; k++) {
        PyObject *given_k = given_output(out, k);
        if (!add_output(outputs, given_k) ||
            (given_k == Py_None && !numpy_dtype(zm_kernel_output_dtype(kernel, k))))
            return false;
    }
    return true;
}

static PyObject *result_at(const operands *outputs, PyObject *out, int k) {
    PyObject *given = given_output(out, k);
    return given == Py_None ? to_numpy(&outputs->tensors[k]) : Py_NewRef(given);
}

static PyObject *results_of(const operands *outputs, PyObject *out) {
    if (outputs->count == 1)
        return result_at(outputs, out, 0);
    PyObject *results = PyTuple_New(outputs->count);
    for (int k = 0; results && k < outputs->count; k++) {
        PyObject *result = result_at(outputs, out, k);
        if (!result || PyTuple_SetItem(results, k, result) < 0)
            Py_CLEAR(results);
    }
    return results;
}

PyObject *run_kernel(PyObject *object, operands *inputs, PyObject *out) {
    const kernel_object *self = (kernel_object *)object;
    PyObject *results = NULL;
    operands outputs;
    outputs.count = 0;
    if (add_each(inputs, self->constants) && add_outputs(&outputs, self->kernel, out)) {
        PyThreadState *thread = PyEval_SaveThread();
        const zm_status status =
            zm_run(self->kernel, inputs->tensors, inputs->count, outputs.tensors, outputs.count);
        PyEval_RestoreThread(thread);
        if (succeeded(status) && write_back(&outputs))
            results = results_of(&outputs, out);
    }
    release_operands(&outputs);
    return results;
}

static PyObject *call_kernel(PyObject *self, PyObject *args, PyObject *keywords) {
    (void)keywords;
    operands inputs;
    inputs.count = 0;
    PyObject *results = add_each(&inputs, args) ? run_kernel(self, &inputs, Py_None) : NULL;
    release_operands(&inputs);
    return results;
}

static zm_status print_plan(FILE *stream, const void *plan) {
    return zm_plan_explain(plan, stream);
}

static PyObject *explain_kernel(PyObject *object, PyObject *args) {
    const kernel_object *self = (kernel_object *)object;
    PyObject *text = NULL;
    zm_plan *plan = NULL;
    operands inputs;
    inputs.count = 0;
    if (add_each(&inputs, args) && add_each(&inputs, self->constants) &&
        succeeded(zm_plan_create(&plan, self->kernel, inputs.tensors, inputs.count, NULL,
                                 zm_kernel_output_count(self->kernel), 0)))
        text = printed_text(print_plan, plan);
    zm_plan_free(plan);
    release_operands(&inputs);
    return text;
}

bool add_kernel_class(PyObject *module) {
    static PyMethodDef methods[] = {{"explain", explain_kernel, METH_VARARGS, NULL}, {0}};
    static PyType_Slot slots[] = {
        {Py_tp_dealloc, free_kernel}, {Py_tp_call, call_kernel}, {Py_tp_methods, methods}, {0}};
    static PyType_Spec spec = {.name = "zipmap._core.Kernel",
                               .basicsize = sizeof(kernel_object),
                               .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION,
                               .slots = slots};
    kernel_class = (PyTypeObject *)PyType_FromSpec(&spec);
    return kernel_class && PyModule_AddType(module, kernel_class) == 0;
}

PyObject *core_compile(PyObject *module, PyObject *args) {
    (void)module;
    const char *text = NULL;
    PyObject *examples = NULL, *constants = NULL, *path = NULL, *kernel = NULL;
    int threads = 0, fast_math = 0;
    if (!PyArg_ParseTuple(args, "sO!O!ip|S", &text, &PyDict_Type, &examples, &PyTuple_Type,
                          &constants, &threads, &fast_math, &path))
        return NULL;
    zm_options options = {.threads = threads, .fast_math = fast_math};
    void *library = path ? open_loops(&options.loops, PyBytes_AsString(path)) : NULL;
    if (path && !library)
        return NULL;
    operands inputs;
    inputs.count = 0;
    if (add_inputs(&inputs, examples))
        kernel = compile_kernel(text, &inputs, &options);
    if (kernel) {
        ((kernel_object *)kernel)->constants = Py_NewRef(constants);
        ((kernel_object *)kernel)->library = library;
    } else if (library) {
        dlclose(library);
    }
    release_operands(&inputs);
    return kernel;
}

static PyObject *description_of(const zm_tensor *result) {
    if (result->dtype == ZM_DTYPE_INVALID)
        return PyErr_Format(PyExc_ValueError, "the shape of x[mask] depends on values, so it is "
                                              "not known before a run: write where(mask, x, 0)");
    return Py_BuildValue("ON", numpy_dtype(result->dtype),
                         PyArray_IntTupleFromIntp(result->rank, (const npy_intp *)result->shape));
}

PyObject *core_describe(PyObject *module, PyObject *args) {
    (void)module;
    const char *text = NULL;
    PyObject *examples = NULL, *description = NULL;
    if (!PyArg_ParseTuple(args, "sO!", &text, &PyDict_Type, &examples))
        return NULL;
    operands inputs;
    inputs.count = 0;
    zm_kernel *kernel = NULL;
    zm_tensor result;
    if (add_inputs(&inputs, examples) &&
        succeeded(zm_compile_text(&kernel, text, inputs.params, inputs.count, NULL)) &&
        succeeded(zm_kernel_describe_outputs(kernel, inputs.tensors, inputs.count, &result, 1)))
        description = description_of(&result);
    zm_kernel_free(kernel);
    release_operands(&inputs);
    return description;
}
