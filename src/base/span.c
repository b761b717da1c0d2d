#include "base/span.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Besides ASCII's: the no-break, figure, narrow no-break and zero-width no-break spaces. */
static const char *const wide_blanks[] = {"\xc2\xa0", "\xe2\x80\x87", "\xe2\x80\xaf",
                                          "\xef\xbb\xbf"};

static bool is_ascii_blank(char c) {
    return c == ' ' || c == '\t' || c == '\f' || c == '\v';
}

size_t gr_blank_size(gr_span span) {
    if (!span.length || (uint8_t)span.text[0] < 0x80)
        return span.length && is_ascii_blank(span.text[0]);
    for (size_t i = 0; i < GR_COUNT(wide_blanks); i++) {
        size_t size = strlen(wide_blanks[i]);
        if (size <= span.length && memcmp(span.text, wide_blanks[i], size) == 0)
            return size;
    }
    return 0;
}

static bool is_continuation(char c) {
    return ((uint8_t)c & 0xc0) == 0x80;
}

size_t gr_character_size(gr_span span) {
    uint8_t lead = (uint8_t)span.text[0];
    if (lead < 0xc2 || lead > 0xf4)
        return 1;
    size_t size = 2U + (lead >= 0xe0) + (lead >= 0xf0);
    if (size > span.length)
        return 1;
    for (size_t i = 1; i < size; i++)
        if (!is_continuation(span.text[i]))
            return 1;
    uint8_t second = (uint8_t)span.text[1];
    bool overlong = (lead == 0xe0 && second < 0xa0) || (lead == 0xf0 && second < 0x90);
    bool not_unicode = (lead == 0xed && second > 0x9f) || (lead == 0xf4 && second > 0x8f);
    return overlong || not_unicode ? 1 : size;
}

size_t gr_count_characters(gr_span span) {
    size_t count = 0;
    for (size_t i = 0; i < span.length; i++)
        count += !is_continuation(span.text[i]);
    return count;
}

gr_span gr_take(gr_span *span, size_t length) {
    gr_span front = {span->text, length, span->place};
    span->text += length;
    span->length -= length;
    span->place.column += (uint32_t)gr_count_characters(front);
    return front;
}

gr_span gr_trim_start(gr_span span) {
    for (size_t size = gr_blank_size(span); size; size = gr_blank_size(span))
        span = (gr_span){
            span.text + size, span.length - size, {span.place.line, span.place.column + 1}};
    return span;
}

gr_span gr_trim(gr_span span) {
    span = gr_trim_start(span);
    while (span.length) {
        size_t size = 1;
        while (size < GR_MIN(span.length, 3) && is_continuation(span.text[span.length - size]))
            size++;
        if (gr_blank_size((gr_span){span.text + span.length - size, size, span.place}) != size)
            break;
        span.length -= size;
    }
    return span;
}

bool gr_take_word(gr_span *span, gr_span *word) {
    *span = gr_trim_start(*span);
    size_t length = 0;
    while (length < span->length &&
           !gr_blank_size((gr_span){span->text + length, span->length - length, span->place}))
        length++;
    *word = gr_take(span, length);
    return length > 0;
}

gr_span gr_take_until(gr_span *span, char separator) {
    const char *found = span->length ? memchr(span->text, separator, span->length) : NULL;
    gr_span front = gr_take(span, found ? (size_t)(found - span->text) : span->length);
    if (found)
        gr_take(span, 1);
    return gr_trim(front);
}

gr_span gr_take_letters(gr_span *span) {
    size_t length = 0;
    while (length < span->length && gr_is_letter(span->text[length]))
        length++;
    return gr_take(span, length);
}

gr_span gr_span_of(const char *text) {
    return (gr_span){text, strlen(text), GR_NOWHERE};
}

bool gr_span_has(gr_span span, const char *part) {
    size_t size = strlen(part);
    for (size_t i = 0; i + size <= span.length; i++) {
        const char *found = memchr(span.text + i, part[0], span.length - size + 1 - i);
        if (!found || memcmp(found, part, size) == 0)
            return found != NULL;
        i = (size_t)(found - span.text);
    }
    return false;
}

bool gr_span_starts(gr_span span, const char *start) {
    return span.length >= strlen(start) && memcmp(span.text, start, strlen(start)) == 0;
}

bool gr_span_starts_with_any(gr_span span, const char *characters) {
    return span.length && span.text[0] && strchr(characters, span.text[0]);
}

bool gr_span_is_made_of(gr_span span, const char *characters) {
    for (; gr_span_starts_with_any(span, characters); span.length--)
        span.text++;
    return !span.length;
}

bool gr_span_ends(gr_span span, const char *end) {
    size_t size = strlen(end);
    return span.length >= size && memcmp(span.text + span.length - size, end, size) == 0;
}

bool gr_span_is(gr_span span, const char *word) {
    if (span.length != strlen(word))
        return false;
    for (size_t i = 0; i < span.length; i++)
        if (gr_lower(span.text[i]) != word[i])
            return false;
    return true;
}

int gr_span_among(gr_span span, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (gr_span_is(span, words[i]))
            return (int)i;
    return -1;
}

gr_place gr_span_end(gr_span span) {
    gr_take(&span, span.length);
    return span.place;
}

gr_excerpt gr_excerpt_of(gr_span span) {
    gr_excerpt excerpt = {{0}};
    const size_t longest = sizeof excerpt.text - sizeof "\\x00...";
    size_t length = 0;
    while (span.length && length < longest) {
        gr_span character = gr_take(&span, gr_character_size(span));
        uint8_t lead = (uint8_t)character.text[0];
        bool control = character.length == 1 ? lead < ' ' || lead > '~'
                                             : lead == 0xc2 && (uint8_t)character.text[1] < 0xa0;
        if (control) {
            length += (size_t)snprintf(excerpt.text + length, sizeof "\\x00", "\\x%02x", lead);
        } else {
            memcpy(excerpt.text + length, character.text, character.length);
            length += character.length;
        }
    }
    if (span.length)
        memcpy(excerpt.text + length, "...", sizeof "...");
    return excerpt;
}

static bool take_sign(gr_span *span) {
    if (!span->length || (span->text[0] != '-' && span->text[0] != '+'))
        return false;
    span->length--;
    return *span->text++ == '-';
}

bool gr_parse_integer(gr_span span, int64_t *value) {
    bool negative = take_sign(&span);
    int64_t magnitude = 0;
    for (size_t i = 0; i < span.length; i++) {
        if (!gr_is_digit(span.text[i]))
            return false;
        magnitude = magnitude >= INT64_MAX / 10 ? INT64_MAX : magnitude * 10 + (span.text[i] - '0');
    }
    *value = negative ? -magnitude : magnitude;
    return span.length > 0;
}

/* strtod rounds correctly but takes its decimal mark from the locale, so it gets the digits alone
 * and an exponent. */
bool gr_parse_decimal(gr_span span, char decimal_mark, double *value) {
    enum { MOST_DIGITS = 40, HUGE_EXPONENT = 100000 };
    char plain[MOST_DIGITS + 32] = "0";
    size_t digits = 1;
    int64_t exponent = 0;
    bool negative = take_sign(&span);
    bool in_fraction = false;
    size_t i = 0;
    for (; i < span.length && gr_lower(span.text[i]) != 'e'; i++) {
        char c = span.text[i];
        if (c == decimal_mark && !in_fraction) {
            in_fraction = true;
            continue;
        }
        if (!gr_is_digit(c))
            return false;
        if (digits == MOST_DIGITS)
            exponent++;
        else if (digits > 1 || c != '0')
            plain[digits++] = c;
        exponent -= in_fraction;
    }
    int64_t written = 0;
    if (i == (size_t)in_fraction ||
        (i < span.length &&
         !gr_parse_integer((gr_span){span.text + i + 1, span.length - i - 1, span.place},
                           &written)))
        return false;
    exponent += GR_MAX(-HUGE_EXPONENT, GR_MIN(written, HUGE_EXPONENT));
    /* Both are exact in a double, so one division rounds correctly (Clinger's fast path). */
    if (digits <= 16 && exponent <= 0 && exponent >= -22) {
        int64_t whole = 0;
        double scale = negative ? -1 : 1;
        gr_parse_integer((gr_span){plain, digits, span.place}, &whole);
        for (; exponent < 0; exponent++)
            scale *= 10;
        *value = (double)whole / scale;
        return true;
    }
    if (exponent)
        snprintf(plain + digits, sizeof plain - digits, "e%lld", (long long)exponent);
    *value = negative ? -strtod(plain, NULL) : strtod(plain, NULL);
    return true;
}

bool gr_parse_size(gr_span span, int64_t *width, int64_t *height) {
    gr_span first = gr_take_until(&span, gr_span_has(span, "X") ? 'X' : 'x');
    return gr_parse_integer(first, width) && gr_parse_integer(gr_trim(span), height) &&
           GR_MIN(*width, *height) >= 0 && GR_MAX(*width, *height) <= INT32_MAX;
}
