#include <stdio.h>

const char *layers_fault(void);

int main(void) {
    const char *fault = layers_fault();
    puts(fault ? fault : "the same bits");
    return fault != NULL;
}
