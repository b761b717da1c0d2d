/* A file as text, and its lines. A file in UTF-8 is not copied. */
#ifndef GR_FORMAT_TEXT_H
#define GR_FORMAT_TEXT_H

#include "base/buffer.h"
#include "base/byteset.h"
#include "base/span.h"

#define GR_START_OF_TEXT ((gr_place){1, 1})

typedef struct gr_text {
    const char *data;
    size_t size;
    char *owned;               /* holds `data`, if it had to be rewritten */
    GR_LIST(gr_place) origins; /* where each rewritten line began in the file */
    const char *fence;         /* where the line that opens a Markdown fence starts, or NULL */
    bool quoted_rows;          /* each line had quotes of its own */
    bool listed_rows;          /* and there were brackets round them all */
} gr_text;

/* Gives UTF-8, from the encoding that a byte order mark names. Close the text in any case. */
bool gr_text_decode(gridray_context *context, gr_text *text, gr_span bytes);

/* Undoes pasting (paste.c). Characters that `legend` defines are left alone; it may be NULL. */
bool gr_text_tidy(gridray_context *context, gr_text *text, const char *legend);
void gr_text_close(gr_text *text);

/* Where a place in the text, which may have been rewritten, is in the file. */
gr_place gr_place_in_file(const gr_text *text, gr_place place);

/* A position among the lines. Copy it to look ahead. */
typedef struct gr_lines {
    const gr_text *text;
    const char *next;
    const char *line_feed; /* the next one, remembered so that CR-only files stay linear */
    uint32_t index;
    size_t indent;       /* of the last line, in characters */
    gr_span untrimmed;   /* the last line with its outer blanks */
    gr_place empty_line; /* the last one met */
} gr_lines;

gr_lines gr_lines_of(const gr_text *text);

/* These give a line without its outer blanks. gr_next_line passes over those with nothing else. */
bool gr_next_any_line(gr_lines *lines, gr_span *line);
bool gr_next_line(gr_lines *lines, gr_span *line);

/* Where a line would follow the last one read. */
gr_place gr_place_below(const gr_lines *lines);

/* Takes a program's `rows =` or `const char *rows[] =`, if the line starts so. */
void gr_take_assignment(gr_span *line);

#endif
