/* Bytes become text, and text becomes lines. */
#include "format/text.h"

#include <string.h>

/* On Linux iconv is in the C library. JavaScript decodes for the WebAssembly build. */
#if defined(GRIDRAY_WITH_ICONV) || defined(__linux__)
#include <iconv.h>

/* Returns the size of the result; 0 if this system cannot convert, SIZE_MAX for damaged text. */
static size_t convert(const char *encoding, gr_span from, char *to, size_t room) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return 0;
    size_t left = room;
    size_t result = iconv(converter, (char **)&from.text, &from.length, &to, &left);
    iconv_close(converter);
    return result == SIZE_MAX ? SIZE_MAX : room - left;
}
#else
static size_t convert(const char *encoding, gr_span from, char *to, size_t room) {
    (void)encoding, (void)from, (void)to, (void)room;
    return 0;
}
#endif

static const char *marked_encoding(gr_span bytes) {
    if (bytes.length >= 4 && memcmp(bytes.text, "\xff\xfe\0\0", 4) == 0)
        return "UTF-32LE";
    if (bytes.length >= 4 && memcmp(bytes.text, "\0\0\xfe\xff", 4) == 0)
        return "UTF-32BE";
    if (gr_span_starts(bytes, "\xff\xfe"))
        return "UTF-16LE";
    return gr_span_starts(bytes, "\xfe\xff") ? "UTF-16BE" : NULL;
}

bool gr_text_decode(gridray_context *context, gr_text *text, gr_span bytes) {
    enum { BYTES_TO_LOOK_AT = 256 };
    const char *encoding = marked_encoding(bytes);
    if (encoding) {
        /* Two bytes never become more than three. */
        text->owned = gr_alloc(context, bytes.length / 2, 3);
        if (!text->owned)
            return false;
        bytes = (gr_span){
            text->owned, convert(encoding, bytes, text->owned, bytes.length / 2 * 3), {0}};
        if (!bytes.length)
            return GR_FAIL(context, GRIDRAY_ERROR_UNSUPPORTED, GR_NOWHERE,
                           "this system has no iconv for %s; save the file as UTF-8", encoding);
        if (bytes.length == SIZE_MAX)
            return GR_BAD_INPUT(context, GR_START_OF_TEXT, "the %s text is damaged or cut short",
                                encoding);
    }
    gr_take(&bytes, gr_span_starts(bytes, "\xef\xbb\xbf") ? 3 : 0);
    text->data = bytes.text;
    text->size = bytes.length;
    return !memchr(bytes.text, '\0', GR_MIN(bytes.length, BYTES_TO_LOOK_AT)) ||
           GR_BAD_INPUT(context, GR_START_OF_TEXT,
                        "this has NUL bytes, so it is binary data, or UTF-16 without a byte order "
                        "mark; save text as UTF-8");
}

void gr_text_close(gr_text *text) {
    gridray_free(text->owned);
    gridray_free(text->origins.items);
    *text = (gr_text){0};
}

gr_place gr_place_in_file(const gr_text *text, gr_place place) {
    if (!text->origins.count)
        return place;
    gr_place origin = text->origins.items[GR_MIN(place.line, text->origins.count) - 1];
    return (gr_place){origin.line, origin.column + place.column - 1};
}

gr_place gr_place_below(const gr_lines *lines) {
    return gr_place_in_file(lines->text, (gr_place){lines->index + 1, 1});
}

static gr_span take_raw_line(gr_lines *lines) {
    const char *start = lines->next;
    const char *end = lines->text->data + lines->text->size;
    if (lines->line_feed <= start) {
        const char *found = memchr(start, '\n', (size_t)(end - start));
        lines->line_feed = found ? found : end;
    }
    const char *stop = memchr(start, '\r', (size_t)(lines->line_feed - start));
    if (!stop)
        stop = lines->line_feed;
    const char *last = stop < end && stop + 1 == lines->line_feed ? lines->line_feed : stop;
    lines->next = last < end ? last + 1 : end;
    gr_place place = gr_place_below(lines);
    lines->index++;
    return (gr_span){start, (size_t)(stop - start), place};
}

gr_lines gr_lines_of(const gr_text *text) {
    return (gr_lines){.text = text, .next = text->data, .line_feed = text->data};
}

bool gr_next_any_line(gr_lines *lines, gr_span *line) {
    while (lines->next < lines->text->data + lines->text->size) {
        lines->untrimmed = take_raw_line(lines);
        *line = gr_trim(lines->untrimmed);
        lines->indent = line->place.column - lines->untrimmed.place.column;
        if (!lines->untrimmed.length)
            lines->empty_line = line->place;
        if (!line->length || line->text != lines->text->fence)
            return true;
    }
    return false;
}

bool gr_next_line(gr_lines *lines, gr_span *line) {
    for (gr_span next; gr_next_any_line(lines, &next);) {
        if (next.length) {
            *line = next;
            return true;
        }
    }
    return false;
}

void gr_take_assignment(gr_span *line) {
    gr_span rest = *line;
    if (!gr_take_letters(&rest).length)
        return;
    while (rest.length &&
           (gr_is_letter(rest.text[0]) || gr_span_starts_with_any(rest, "0123456789 _*[]")))
        gr_take(&rest, 1);
    if (gr_span_starts(rest, "=")) {
        gr_take(&rest, 1);
        *line = gr_trim_start(rest);
    }
}
