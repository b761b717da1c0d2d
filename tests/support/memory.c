#include "support/memory.h"

#include <stdlib.h>

static _Noreturn void out_of_memory(void) {
    fputs("the test ran out of memory\n", stderr);
    abort();
}

void *must_allocate(int count, size_t item_size) {
    void *block = calloc(count > 0 ? (size_t)count : 1, item_size);
    if (!block)
        out_of_memory();
    return block;
}

FILE *text_open(text_builder *builder) {
    builder->stream = open_memstream(&builder->text, &builder->size);
    if (!builder->stream)
        out_of_memory();
    return builder->stream;
}

char *text_close(text_builder *builder) {
    if (fclose(builder->stream) != 0)
        out_of_memory();
    return builder->text;
}
