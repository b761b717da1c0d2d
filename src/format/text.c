/* Encodings and lines. */
#include "format/text.h"
#include "base/buffer.h"

#include <string.h>

static void append_utf8(gr_buffer *out, uint32_t point) {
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
        append_utf8(&out, high ? 0x10000 + ((high & 0x3ff) << 10) + (unit & 0x3ff) : unit);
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
    return text->size >= strlen(start) && memcmp(text->data, start, strlen(start)) == 0;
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
    gr_place place = lines->index < lines->text->origins.count
                         ? lines->text->origins.items[lines->index]
                         : (gr_place){lines->index + 1, 1};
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

static bool drop_ending(gr_text *text, const char *ending) {
    size_t end = text->size;
    while (end && text->data[end - 1] && strchr(" \t\r\n", text->data[end - 1]))
        end--;
    size_t length = strlen(ending);
    if (end < length || memcmp(text->data + end - length, ending, length) != 0)
        return false;
    text->size = end - length;
    return true;
}

/* Drops what DOS, chat programs and word processors put round a whole text. */
static void unwrap(gr_text *text) {
    drop_ending(text, "\x1a");
    if (text_starts_with(text, "“") && drop_ending(text, "”")) {
        text->data += strlen("“");
        text->size -= strlen("“");
    }
    if (!text_starts_with(text, "```"))
        return;
    gr_lines lines = gr_lines_of(text);
    /* The closing fence may be on the last row's line. */
    if (is_fence(gr_trim(take_raw_line(&lines)), '`') && drop_ending(text, "```"))
        while (text->size && text->data[text->size - 1] == '`')
            text->size--;
}

/* A row of tildes may be terrain, so it is a fence only before the headers that could say so. */
static bool has_tilde_fence(const gr_text *text) {
    gr_lines lines = gr_lines_of(text);
    gr_span line;
    return gr_next_line(&lines, &line) && is_fence(line, '~');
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
    text->tilde_fenced = has_tilde_fence(text);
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

static bool only_blanks_follow(gr_lines lines) {
    while (lines.next < lines.text->data + lines.text->size)
        if (gr_trim(take_raw_line(&lines)).length)
            return false;
    return true;
}

bool gr_next_line(gr_lines *lines, gr_span *line) {
    while (lines->next < lines->text->data + lines->text->size) {
        gr_span raw = take_raw_line(lines);
        gr_span trimmed = gr_trim(raw);
        if (!trimmed.length)
            continue;
        bool first = !lines->untrimmed.text;
        lines->untrimmed = raw;
        if (is_fence(trimmed, '`') || (lines->text->tilde_fenced && is_fence(trimmed, '~') &&
                                       (first || only_blanks_follow(*lines))))
            continue;
        lines->indent = trimmed.place.column - raw.place.column;
        *line = trimmed;
        return true;
    }
    return false;
}
