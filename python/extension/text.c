#include "text.h"

#include <stdlib.h>

PyObject *printed_text(printer print, const void *subject) {
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    if (!stream)
        return PyErr_NoMemory();
    const zm_status status = print(stream, subject);
    const bool lost_some = ferror(stream);
    PyObject *text = NULL;
    if (fclose(stream) != 0 || lost_some)
        PyErr_NoMemory();
    else if (succeeded(status))
        text = PyUnicode_FromStringAndSize(bytes, (Py_ssize_t)size);
    free(bytes);
    return text;
}
