/* The one reading layer under every text format: it turns a file as people save or paste it into
 * clean lines. A file in UTF-8 is not copied. */
#ifndef GR_FORMAT_TEXT_H
#define GR_FORMAT_TEXT_H

#include "base/buffer.h"
#include "base/byteset.h"

/* A line without its outer blanks, or any part of one. */
typedef struct gr_span {
    const char *text;
    size_t length;
    gr_place place;
} gr_span;

typedef struct gr_text {
    const char *data;
    size_t size;
    char *decoded;              /* owns `data`, if it had to be rewritten */
    GR_LIST(gr_place) origins;  /* where each rewritten line began in the file */
    const char *tilde_fence[2]; /* where its opening and closing lines start, or NULL */
    bool quoted_rows;           /* each line had quotes of its own, as a table of one column may */
} gr_text;

/* Decodes UTF-16 and drops a byte order mark. Close the text whether or not this succeeds. */
bool gr_text_open(gridray_context *context, gr_text *text, const void *data, size_t size);

/* For boards and ball cases: undoes quotes and literal \n, if the text was pasted from a program.
 * `legend` may be NULL; if it gives a meaning to `n` or to a quote, those are cells. */
bool gr_text_unquote(gridray_context *context, gr_text *text, const char *legend);

/* Both steps for the other formats, which have their own uses for quotes and backslashes. */
bool gr_text_open_map(gridray_context *context, gr_text *text, const void *data, size_t size);
void gr_text_close(gr_text *text);

/* Where a place in the text, which may have been rewritten, is in the file. */
gr_place gr_place_in_file(const gr_text *text, gr_place place);
void gr_append_utf8(gr_buffer *out, uint32_t point);

/* A position among the lines. Copy it to look ahead. */
typedef struct gr_lines {
    const gr_text *text;
    const char *next;
    const char *line_feed; /* the next one, remembered so that CR-only files stay linear */
    uint32_t index;
    size_t indent;        /* of the last line, in characters */
    gr_span widest_blank; /* of the lines of blanks just before it */
    gr_span untrimmed;    /* the last line with its blanks, for tables with empty fields */
} gr_lines;

gr_lines gr_lines_of(const gr_text *text);

/* Gives the next line that is neither empty nor a Markdown fence. */
bool gr_next_line(gr_lines *lines, gr_span *line);

/* Where a line would follow the last one read. */
gr_place gr_place_below(const gr_lines *lines);

/* What the rows of a board are made of. `legend` may be NULL. */
gr_byteset gr_row_characters(const char *legend);

/* Is `line` words, and no attempt at a row? `native` is what rows are made of, and `next` the
 * following line, or an empty span. */
bool gr_is_title(gr_span line, gr_span next, const gr_byteset *native);
void gr_note_title(gridray_context *context, gr_span line);

/* Passes over the next line, with a note, if it is a title. */
void gr_skip_title(gridray_context *context, gr_lines *lines, const gr_byteset *native);

/* Spans. Taking from the front of one keeps its place right. */

/* The bytes of the blank that starts the span (a space, tab or no-break space), or 0. */
size_t gr_blank_size(gr_span span);
/* The bytes of the UTF-8 character that starts the span; 1 for a malformed one. */
size_t gr_character_size(gr_span span);
size_t gr_count_characters(gr_span span);
gr_span gr_take(gr_span *span, size_t length);
gr_span gr_trim(gr_span span);
bool gr_take_word(gr_span *span, gr_span *word);
/* Takes what comes before `separator`, trimmed, and drops the separator. */
gr_span gr_take_until(gr_span *span, char separator);
gr_span gr_span_of(const char *text);
bool gr_span_has(gr_span span, const char *part);
bool gr_span_starts(gr_span span, const char *start);
bool gr_span_ends(gr_span span, const char *end);
/* Compares with a lower-case word, in any letter case. */
bool gr_span_is(gr_span span, const char *word);
gr_place gr_span_end(gr_span span);

/* A short form of a span that is safe in a message: valid UTF-8, with no control characters. */
typedef struct gr_excerpt {
    char text[64];
} gr_excerpt;

gr_excerpt gr_excerpt_of(gr_span span);

/* Numbers, whatever the locale. An integer too large to hold becomes INT64_MAX or its negative. */
bool gr_parse_integer(gr_span span, int64_t *value);
bool gr_parse_decimal(gr_span span, char decimal_mark, double *value);

static inline bool gr_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline char gr_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool gr_is_letter(char c) {
    return gr_lower(c) >= 'a' && gr_lower(c) <= 'z';
}

#endif
