/* Allocation for test code, which has no use for going on without memory. */
#ifndef SUPPORT_MEMORY_H
#define SUPPORT_MEMORY_H

#include <stdio.h>

/* `count` zeroed items; never NULL. */
void *must_allocate(int count, size_t item_size);

/* Text that is built with the stdio calls. It must not move between open and close. */
typedef struct text_builder {
    FILE *stream;
    char *text;
    size_t size;
} text_builder;

FILE *text_open(text_builder *builder);
/* The caller frees the text. */
char *text_close(text_builder *builder);

#endif
