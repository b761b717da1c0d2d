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

#ifdef _WIN32

#include <process.h>

/* Windows has no streams in memory. With `D`, the file goes when it is closed. */
FILE *text_open(text_builder *builder) {
    char name[64];
    snprintf(name, sizeof name, "text-%d-%p", _getpid(), (void *)builder);
    builder->stream = fopen(name, "w+bTD");
    if (!builder->stream)
        out_of_memory();
    return builder->stream;
}

char *text_close(text_builder *builder) {
    builder->size = (size_t)ftell(builder->stream);
    builder->text = must_allocate((int)builder->size + 1, 1);
    rewind(builder->stream);
    if (fread(builder->text, 1, builder->size, builder->stream) != builder->size)
        out_of_memory();
    fclose(builder->stream);
    return builder->text;
}

#else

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

#endif
