/* Users' text, made fit to stand in XML or to be sent to a terminal. */
#ifndef GR_RENDER_SAFE_TEXT_H
#define GR_RENDER_SAFE_TEXT_H

#include "base/buffer.h"

/* Appends the first character of `text`, which is not empty, and returns the rest. Controls and
 * malformed UTF-8 become U+FFFD. */
const char *gr_append_safe_character(gr_buffer *out, const char *text, bool xml);

void gr_append_safe_text(gr_buffer *out, const char *text, bool xml);

#endif
