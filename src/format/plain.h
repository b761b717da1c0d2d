/* Text for another library's parser, which knows nothing of fences or no-break spaces. */
#ifndef GR_FORMAT_PLAIN_H
#define GR_FORMAT_PLAIN_H

#include "format/text.h"

typedef struct gr_plain {
    char *text; /* ends in NUL; free it with gridray_free */
    size_t size;
    const gr_text *source;
} gr_plain;

/* Copies the remaining lines, each to the line and column that it has in their text. */
bool gr_plain_copy(gridray_context *context, gr_lines lines, gr_plain *plain);

/* It counts from the start, so it is for errors only. */
gr_place gr_plain_place(const gr_plain *plain, size_t offset);

#endif
