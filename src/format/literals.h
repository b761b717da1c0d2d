/* Splits text that may have been pasted from a program into what is inside its quotes. */
#ifndef GR_FORMAT_LITERALS_H
#define GR_FORMAT_LITERALS_H

#include "format/text.h"

/* What one line holds of one string, with its escapes as they are; or a line with no quotes. */
typedef struct gr_fragment {
    gr_span text;
    size_t indent; /* of its line */
    bool quoted;
    bool opens, closes;
    bool adjoins;         /* no comma parts it from the string before */
    bool raw;             /* its quotes are of a kind that has no `\\` */
    bool has_inner_quote; /* as a row of quoted fields has */
} gr_fragment;

typedef struct gr_quoted {
    gr_lines lines;
    gr_span rest;                 /* of the current line */
    const struct gr_quotes *open; /* NULL between strings */
    bool raw;
    bool in_list;
    bool after_string, after_comma;
} gr_quoted;

static inline gr_quoted gr_quoted_of(const gr_text *text) {
    return (gr_quoted){.lines = gr_lines_of(text)};
}

/* Passes over the code round the strings: `name =`, one pair of brackets, commas and `+`. */
bool gr_next_fragment(gr_quoted *scan, gr_fragment *fragment);

#endif
