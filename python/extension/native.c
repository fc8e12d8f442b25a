#include "native.h"

#include <dlfcn.h>

#include "io/generate.h"
#include "operands.h"
#include "text.h"

#define KERNEL_NAME "fused"

void *open_loops(const zm_loops **loops, const char *path) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    const zm_loops *(*get_loops)(void) = library ? dlsym(library, KERNEL_NAME "_loops") : NULL;
    if (get_loops) {
        *loops = get_loops();
        return library;
    }
    PyErr_Format(PyExc_OSError, "%s", dlerror()); // NOLINT(concurrency-mt-unsafe): it is per thread
    if (library)
        dlclose(library);
    return NULL;
}

static zm_status print_source(FILE *stream, const void *recipe) {
    return zm_generate_source(stream, recipe);
}

PyObject *core_print_loops(PyObject *module, PyObject *args) {
    (void)module;
    const char *text = NULL;
    PyObject *examples = NULL, *source = NULL;
    int fast_math = 0;
    if (!PyArg_ParseTuple(args, "sO!p", &text, &PyDict_Type, &examples, &fast_math))
        return NULL;
    operands inputs;
    inputs.count = 0;
    if (add_inputs(&inputs, examples)) {
        const zm_recipe recipe = {.name = KERNEL_NAME,
                                  .text = text,
                                  .params = inputs.params,
                                  .inputs = inputs.tensors,
                                  .n_inputs = inputs.count,
                                  .fast_math = fast_math,
                                  .loops_only = true};
        source = printed_text(print_source, &recipe);
    }
    release_operands(&inputs);
    return source;
}

PyObject *core_backend(PyObject *module, PyObject *unused) {
    (void)module;
    (void)unused;
    zm_isa isa = ZM_ISA_AUTO;
    return succeeded(zm_isa_default(&isa)) ? PyUnicode_FromString(zm_isa_name(isa)) : NULL;
}
