// A first program: gives each column of a table mean 0 and deviation 1, and finds the row that
// lies furthest from the others.
#include "check.h"

int main(void) {
    float table[5][3] = {
        {170, 65, 30}, {182, 80, 41}, {165, 58, 25}, {175, 120, 67}, {178, 74, 36},
    };
    zm_named x = {.name = "x"};
    check(zm_tensor_wrap(&x.tensor, table, ZM_F32, 2, (int64_t[]){5, 3}, NULL));

    zm_tensor results[2] = {0}; // {0} asks for new memory
    check(zm_eval("d = x - mean(x, axis=0)\n"
                  "z = d * rsqrt(mean(d*d, axis=0))\n"
                  "z, argmax(sum(z*z, axis=1), axis=0)",
                  &x, 1, results, 2, NULL));

    puts("standard scores:");
    check(zm_tensor_print(&results[0], stdout, &(zm_print_options){.precision = 2}));
    printf("the most unusual row is %d\n", (int)*(const int64_t *)results[1].data);

    zm_tensor_release(&results[0]);
    zm_tensor_release(&results[1]);
    return 0;
}
