/* Encodings and lines. */
#include "format/text.h"

#include <string.h>

void gr_append_utf8(gr_buffer *out, uint32_t point) {
    static const uint8_t leads[] = {0x00, 0xc0, 0xe0, 0xf0};
    unsigned extra = (unsigned)((point >= 0x80) + (point >= 0x800) + (point >= 0x10000));
    gr_append_char(out, (char)(leads[extra] | point >> (6 * extra)));
    while (extra--)
        gr_append_char(out, (char)(0x80 | ((point >> (6 * extra)) & 0x3f)));
}

static bool decode_utf16(gridray_context *context, gr_text *text, bool big_endian) {
    const uint8_t *bytes = (const uint8_t *)text->data;
    gr_buffer out = {.context = context};
    gr_place place = {1, 1};
    uint32_t high = 0;
    size_t i = 0;
    for (; i + 1 < text->size; i += 2) {
        uint32_t unit = (uint32_t)bytes[i + !big_endian] << 8 | bytes[i + big_endian];
        if ((unit >> 10 == 0x37) != (high != 0))
            break;
        if (unit >> 10 == 0x36) {
            high = unit;
            continue;
        }
        gr_append_utf8(&out, high ? 0x10000 + ((high & 0x3ff) << 10) + (unit & 0x3ff) : unit);
        high = 0;
        place = unit == '\n' ? (gr_place){place.line + 1, 1}
                             : (gr_place){place.line, place.column + (unit != 0xfeff)};
    }
    bool whole = i == text->size && !high;
    text->size = out.text.count;
    text->data = text->decoded = gr_buffer_finish(&out);
    return text->decoded &&
           (whole || GR_BAD_INPUT(context, place, "the UTF-16 text is damaged or cut short here"));
}

static bool text_starts_with(const gr_text *text, const char *start) {
    return gr_span_starts((gr_span){text->data, text->size, {0}}, start);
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

/* The marks may be followed by the name of a language, but not by what could be a row. */
static bool is_fence(gr_span line, char mark) {
    size_t marks = 0;
    while (marks < line.length && line.text[marks] == mark)
        marks++;
    if (marks < 3)
        return false;
    bool named = false;
    for (size_t i = marks; i < line.length; i++) {
        char c = line.text[i];
        if (gr_is_letter(c))
            named = named || !strchr("SGXPsgxv", c);
        else if (c != ' ' && !(named && c && strchr("-+#0123456789", c)))
            return false;
    }
    return named || marks == line.length;
}

/* The text without the blanks and line ends that it ends in. */
static gr_span up_to_last_character(const gr_text *text) {
    gr_span all = gr_trim((gr_span){text->data, text->size, {0}});
    while (gr_span_ends(all, "\n") || gr_span_ends(all, "\r")) {
        all.length--;
        all = gr_trim(all);
    }
    return all;
}

static gr_span last_line(const gr_text *text) {
    gr_span all = up_to_last_character(text);
    size_t start = all.length;
    while (start && all.text[start - 1] != '\n' && all.text[start - 1] != '\r')
        start--;
    gr_take(&all, start);
    return gr_trim(all);
}

/* Drops the run of `mark` that ends the text, if it has at least `fewest`. */
static void drop_ending(gr_text *text, char mark, size_t fewest) {
    gr_span all = up_to_last_character(text);
    size_t count = 0;
    while (count < all.length && all.text[all.length - 1 - count] == mark)
        count++;
    if (count >= fewest)
        text->size = (size_t)(all.text - text->data) + all.length - count;
}

/* Drops the end-of-file mark of DOS, and a closing fence that is on the last row's line. */
static void unwrap(gr_text *text) {
    drop_ending(text, '\x1a', 1);
    gr_lines lines = gr_lines_of(text);
    /* The first line may be a title. */
    for (int seen = 0; seen < 2 && lines.next < text->data + text->size;) {
        gr_span line = gr_trim(take_raw_line(&lines));
        if (is_fence(line, '`')) {
            drop_ending(text, '`', 3);
            return;
        }
        seen += line.length > 0;
    }
}

/* A row of tildes may be terrain, so a fence must open before the headers that could say so, and
 * close on the last line. */
static void find_tilde_fence(gr_text *text) {
    gr_lines lines = gr_lines_of(text);
    gr_span line;
    if (!gr_next_line(&lines, &line))
        return;
    gr_byteset cells = gr_row_characters(NULL);
    if (!gr_span_has(line, "~") && gr_is_title(line, gr_span_of(""), &cells))
        gr_next_line(&lines, &line);
    gr_span closing = is_fence(line, '~') ? last_line(text) : line;
    if (line.text != closing.text && is_fence(closing, '~')) {
        text->tilde_fence[0] = line.text;
        text->tilde_fence[1] = closing.text;
    }
}

bool gr_text_open(gridray_context *context, gr_text *text, const void *data, size_t size) {
    *text = (gr_text){.data = size ? data : "", .size = size};
    if (!text->data)
        return GR_BAD_ARGUMENT(context, "the text is NULL");
    /* Without a byte order mark, UTF-16 shows by the zero half of its first character. */
    bool half_zero = size >= 2 && !text->data[0] != !text->data[1];
    if (half_zero || text_starts_with(text, "\xff\xfe") || text_starts_with(text, "\xfe\xff"))
        if (!decode_utf16(context, text, !text->data[0] || text_starts_with(text, "\xfe\xff")))
            return false;
    if (text_starts_with(text, "\xef\xbb\xbf")) {
        text->data += 3;
        text->size -= 3;
    }
    unwrap(text);
    find_tilde_fence(text);
    return true;
}

void gr_text_close(gr_text *text) {
    gridray_free(text->decoded);
    gridray_free(text->origins.items);
    *text = (gr_text){0};
}

gr_lines gr_lines_of(const gr_text *text) {
    return (gr_lines){.text = text, .next = text->data, .line_feed = text->data};
}

bool gr_next_line(gr_lines *lines, gr_span *line) {
    const gr_text *text = lines->text;
    lines->widest_blank.length = 0;
    while (lines->next < text->data + text->size) {
        gr_span raw = take_raw_line(lines);
        gr_span trimmed = gr_trim(raw);
        if (!trimmed.length && raw.length > lines->widest_blank.length)
            lines->widest_blank = raw;
        if (!trimmed.length || is_fence(trimmed, '`') || trimmed.text == text->tilde_fence[0] ||
            trimmed.text == text->tilde_fence[1])
            continue;
        lines->untrimmed = raw;
        lines->indent = trimmed.place.column - raw.place.column;
        *line = trimmed;
        return true;
    }
    return false;
}
