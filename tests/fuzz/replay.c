// Stands in for libFuzzer: gives each file on the command line to the target.
#include <sys/stat.h>

#include "fuzz/fuzz.h"

int main(int argc, char **argv) {
    CHECK(argc > 1);
    for (int i = 1; i < argc; i++) {
        fprintf(stderr, "%s\n", argv[i]);
        struct stat facts;
        FILE *stream = fopen(argv[i], "rb");
        CHECK(stream && fstat(fileno(stream), &facts) == 0);
        const size_t size = (size_t)facts.st_size;
        uint8_t *data = malloc(size + 1);
        CHECK(data && fread(data, 1, size, stream) == size);
        LLVMFuzzerTestOneInput(data, size);
        free(data);
        fclose(stream);
    }
    return 0;
}
