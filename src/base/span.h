/* Parts of a text that know their place in it, and the numbers that they spell. Nothing here
 * depends on the locale. */
#ifndef GR_BASE_SPAN_H
#define GR_BASE_SPAN_H

#include "base/context.h"

/* Taking from the front of a span keeps its place right. */
typedef struct gr_span {
    const char *text;
    size_t length;
    gr_place place;
} gr_span;

/* The bytes of the blank that starts the span (a space, tab or no-break space), or 0. */
size_t gr_blank_size(gr_span span);
/* The bytes of the UTF-8 character that starts the span; 1 for a malformed one. */
size_t gr_character_size(gr_span span);
size_t gr_count_characters(gr_span span);
gr_span gr_take(gr_span *span, size_t length);
gr_span gr_trim_start(gr_span span);
gr_span gr_trim(gr_span span);
bool gr_take_word(gr_span *span, gr_span *word);
/* Takes what comes before `separator`, trimmed, and drops the separator. */
gr_span gr_take_until(gr_span *span, char separator);
gr_span gr_take_letters(gr_span *span);
gr_span gr_span_of(const char *text);
bool gr_span_has(gr_span span, const char *part);
bool gr_span_starts(gr_span span, const char *start);
bool gr_span_starts_with_any(gr_span span, const char *characters);
bool gr_span_is_made_of(gr_span span, const char *characters);
bool gr_span_ends(gr_span span, const char *end);
/* Compares with a lower-case word, in any letter case. */
bool gr_span_is(gr_span span, const char *word);
/* The index of the span among lower-case words; -1 if it is none of them. */
int gr_span_among(gr_span span, const char *const *words, size_t count);
#define GR_AMONG(span, words) gr_span_among(span, words, GR_COUNT(words))
gr_place gr_span_end(gr_span span);

/* A short form of a span that is safe in a message: valid UTF-8, with no control characters. */
typedef struct gr_excerpt {
    char text[64];
} gr_excerpt;

gr_excerpt gr_excerpt_of(gr_span span);

/* An integer too large to hold becomes INT64_MAX or its negative. */
bool gr_parse_integer(gr_span span, int64_t *value);
/* WIDTHxHEIGHT, each from 0 to INT32_MAX. */
bool gr_parse_size(gr_span span, int64_t *width, int64_t *height);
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
