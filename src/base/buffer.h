/* Text or bytes being written. A failure sticks, so a writer checks once, at the end. */
#ifndef GR_BASE_BUFFER_H
#define GR_BASE_BUFFER_H

#include "base/memory.h"

typedef struct gr_buffer {
    gridray_context *context;
    GR_LIST(char) text;
    bool failed;
} gr_buffer;

void gr_append(gr_buffer *buffer, const void *bytes, size_t count);
void gr_append_text(gr_buffer *buffer, const char *text);
void gr_append_format(gr_buffer *buffer, const char *format, ...) GR_PRINTF(2, 3);

static inline void gr_append_char(gr_buffer *buffer, char c) {
    buffer->failed = buffer->failed || !GR_PUSH(buffer->context, buffer->text, c);
}

/* Hands over the text with a NUL after it, or returns NULL if memory ran out on the way. */
char *gr_buffer_finish(gr_buffer *buffer);

/* A copy of `count` bytes with a NUL after them. */
char *gr_copy_text(gridray_context *context, const char *text, size_t count);

#endif
