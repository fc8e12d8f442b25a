// One template gives kernels in C, which must agree with the engine, and in OpenCL.
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "io/files.h"

TestSuite(rendered_kernels, .init = enter_scratch_folder);

enum { COUNT = 100 };

static const struct {
    zm_op op;
    zm_dtype dtype;
} cases[] = {
    {ZM_OP_ADD, ZM_F32},      {ZM_OP_ADD, ZM_U8},          {ZM_OP_MULTIPLY, ZM_I64},
    {ZM_OP_DIVIDE, ZM_F64},   {ZM_OP_LESS_EQUAL, ZM_F32},  {ZM_OP_LESS_EQUAL, ZM_U32},
    {ZM_OP_NEGATIVE, ZM_I16}, {ZM_OP_BITWISE_XOR, ZM_I32}, {ZM_OP_SELECT, ZM_I8},
    {ZM_OP_FMA, ZM_F32},      {ZM_OP_MAXIMUM, ZM_F64},     {ZM_OP_SQRT, ZM_F64},
};

/// Writes a kernel for each case into one file.
static void render_all(const char *language, const char *file) {
    char *path = NULL;
    cr_assert(asprintf(&path, "%s/tests/io/templates/map.in", source_folder()) > 0);
    FILE *stream = fopen(file, "w");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char *text = NULL;
        assert_ok(zm_render(&text, &(zm_template){.path = path,
                                                  .op = cases[i].op,
                                                  .dtype = cases[i].dtype,
                                                  .variables = &(zm_variable){.name = "language",
                                                                              .value = language},
                                                  .n_variables = 1}));
        fputs(text, stream);
        free(text);
    }
    cr_assert(fclose(stream) == 0);
    free(path);
}

static zm_value apply_case(zm_graph *graph, const zm_value *inputs, void *user) {
    const int i = *(const int *)user;
    const zm_value value = zm_map(graph, cases[i].op, inputs, zm_op_info(cases[i].op)->arity);
    return zm_cast(graph, value, cases[i].dtype);
}

static void compare_with_engine(void *library, int i) {
    const zm_dtype dtype = cases[i].dtype;
    char name[64];
    snprintf(name, sizeof name, "%s_%s", zm_op_name(cases[i].op), zm_dtype_name(dtype));
    void (*kernel)(void *, const void *, const void *, const void *, long) = NULL;
    *(void **)&kernel = dlsym(library, name);
    cr_assert(kernel, "%s", name);

    zm_tensor inputs[3], wanted = {0};
    for (int k = 0; k < 3; k++)
        assert_ok(zm_tensor_create_filled(&inputs[k], dtype, 1, &(int64_t){COUNT},
                                          zm_fill_uniform(ZM_SCALAR(0), ZM_SCALAR(20), (uint64_t)k),
                                          NULL));
    assert_ok(
        zm_zipmapreduce(apply_case, &i, inputs, 3, ZM_REDUCE_NONE, zm_all_axes(), &wanted, NULL));
    uint64_t got[COUNT];
    kernel(got, inputs[0].data, inputs[1].data, inputs[2].data, COUNT);
    cr_assert(memcmp(got, wanted.data, COUNT * zm_dtype_size(dtype)) == 0, "%s", name);
    for (int k = 0; k < 3; k++)
        zm_tensor_release(&inputs[k]);
    zm_tensor_release(&wanted);
}

Test(rendered_kernels, in_c_agree_with_the_engine) {
    render_all("c", "kernels.c");
    cr_assert(system("cc -std=c11 -Wall -Werror -shared -fPIC kernels.c -o kernels.so -lm") == 0);
    void *library = dlopen("./kernels.so", RTLD_NOW);
    cr_assert(library, "%s", dlerror());
    for (int i = 0; i < COUNT_OF(cases); i++)
        compare_with_engine(library, i);
    dlclose(library);
}

Test(rendered_kernels, in_opencl_compile) {
    render_all("opencl", "kernels.cl");
    cr_assert(strstr(text_of("kernels.cl"), "KERNEL void add_f32(GLOBAL float *out"));
    if (system("command -v clang >/dev/null") != 0)
        cr_skip("compiling OpenCL needs Clang");
    cr_assert(system("clang -cl-std=CL2.0 -Werror -fsyntax-only kernels.cl") == 0);
}
