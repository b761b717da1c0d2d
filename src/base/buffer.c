#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Room for `count` more bytes and a NUL, or NULL. */
static char *buffer_room(gr_buffer *buffer, size_t count) {
    GR_ASSERT(buffer->text.count <= buffer->text.capacity);
    buffer->failed = buffer->failed ||
                     !GR_RESERVE(buffer->context, buffer->text, buffer->text.count + count + 1);
    return buffer->failed ? NULL : buffer->text.items + buffer->text.count;
}

void gr_append(gr_buffer *buffer, const void *bytes, size_t count) {
    char *room = buffer_room(buffer, count);
    if (room && count) {
        memcpy(room, bytes, count);
        buffer->text.count += count;
    }
}

void gr_append_text(gr_buffer *buffer, const char *text) {
    gr_append(buffer, text, strlen(text));
}

void gr_append_format(gr_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t count = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *room = buffer_room(buffer, count);
    if (!room)
        return;
    va_start(arguments, format);
    vsnprintf(room, count + 1, format, arguments);
    va_end(arguments);
    buffer->text.count += count;
}

char *gr_buffer_finish(gr_buffer *buffer) {
    char *end = buffer_room(buffer, 0);
    if (!end) {
        gridray_free(buffer->text.items);
        return NULL;
    }
    *end = '\0';
    return buffer->text.items;
}

char *gr_copy_text(gridray_context *context, const char *text, size_t count) {
    gr_buffer buffer = {.context = context};
    gr_append(&buffer, text, count);
    return gr_buffer_finish(&buffer);
}
