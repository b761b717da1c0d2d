#ifndef GR_FORMAT_TITLE_H
#define GR_FORMAT_TITLE_H

#include <gridray/read.h>

#include "format/text.h"

/* Is the line words, and no attempt at a row of a board? */
bool gr_is_words(gr_span line);

/* The lines that the parser of `format` gets. Each title that is passed over gets a note. */
gr_lines gr_lines_below_title(gridray_context *context, const gr_text *text, gridray_format format,
                              const char *legend);

#endif
