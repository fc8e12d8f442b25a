// zipmap._core: the library, as the Python package needs it.
#define DEFINES_NUMPY_API
#include "cache.h"
#include "kernel.h"
#include "native.h"

#include <string.h>

static PyObject *exception_for(zm_status status) {
    switch (status) {
    case ZM_ERROR_DTYPE: return PyExc_TypeError;
    case ZM_ERROR_NAME: return PyExc_NameError;
    case ZM_ERROR_SYNTAX: return PyExc_SyntaxError;
    case ZM_ERROR_MEMORY: return PyExc_MemoryError;
    default: return PyExc_ValueError;
    }
}

bool succeeded(zm_status status) {
    if (status != ZM_OK)
        PyErr_Format(exception_for(status), "%s", zm_last_error());
    return status == ZM_OK;
}

const char *c_string(PyObject *string) {
    Py_ssize_t size = 0;
    const char *text = PyUnicode_AsUTF8AndSize(string, &size);
    if (!text || strlen(text) == (size_t)size)
        return text;
    PyErr_SetString(PyExc_ValueError, "a text or a name cannot hold a null character");
    return NULL;
}

static const char evaluate_doc[] =
    "evaluate($module, text, /, *, out=None, threads=0, fast_math=False, **inputs)\n--\n\n"
    "Runs a text such as \"a*x + 1\" as one kernel, on inputs that are given by name.\n\n"
    "An input is a NumPy array, a DLPack tensor or a number. The result is a new array, or `out`\n"
    "if that is given. A text with several outputs gives a tuple, and takes one as `out`.";

static PyMethodDef functions[] = {
    {"evaluate", (PyCFunction)(void (*)(void))core_evaluate, METH_FASTCALL | METH_KEYWORDS,
     evaluate_doc},
    {"dispatch", (PyCFunction)(void (*)(void))core_dispatch, METH_FASTCALL, NULL},
    {"compile", core_compile, METH_VARARGS, NULL},
    {"describe", core_describe, METH_VARARGS, NULL},
    {"print_loops", core_print_loops, METH_VARARGS, NULL},
    {"backend", core_backend, METH_NOARGS, NULL},
    {0},
};

PyMODINIT_FUNC PyInit__core(void);

PyMODINIT_FUNC PyInit__core(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "zipmap._core", .m_size = -1,
                                     .m_methods = functions};
    import_array();
    PyObject *module = match_dtypes() ? PyModule_Create(&definition) : NULL;
    if (module && (!add_kernel_class(module) || !add_text_cache(module) ||
                   PyModule_AddStringConstant(module, "version", zm_version()) < 0))
        Py_CLEAR(module);
    return module;
}
