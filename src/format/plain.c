#include "format/plain.h"

/* A wide blank after a colon or a comma becomes a space; elsewhere it may be part of a name. */
static void append_line(gr_buffer *out, gr_span line) {
    size_t start = 0;
    for (size_t i = 1; i < line.length; i++) {
        if ((uint8_t)line.text[i] < 0x80 || (line.text[i - 1] != ':' && line.text[i - 1] != ','))
            continue;
        size_t size = gr_blank_size((gr_span){line.text + i, line.length - i, line.place});
        if (size) {
            gr_append(out, line.text + start, i - start);
            gr_append_char(out, ' ');
            start = i + size;
        }
    }
    gr_append(out, line.text + start, line.length - start);
}

bool gr_plain_copy(gridray_context *context, gr_lines lines, gr_plain *plain) {
    gr_buffer out = {.context = context};
    uint32_t number = 1;
    for (gr_span line; gr_next_line(&lines, &line);) {
        for (; number < lines.index; number++)
            gr_append_char(&out, '\n');
        /* YAML knows these only in the first column. */
        bool marker = gr_span_is(line, "---") || gr_span_is(line, "...") || line.text[0] == '%';
        for (size_t i = 0; !marker && i < lines.indent; i++)
            gr_append_char(&out, ' ');
        append_line(&out, line);
    }
    plain->source = lines.text;
    plain->size = out.text.count;
    plain->text = gr_buffer_finish(&out);
    return plain->text != NULL;
}

gr_place gr_plain_place(const gr_plain *plain, size_t offset) {
    offset = GR_MIN(offset, plain->size);
    uint32_t line = 1;
    size_t start = 0;
    for (size_t i = 0; i < offset; i++) {
        if (plain->text[i] == '\n') {
            line++;
            start = i + 1;
        }
    }
    gr_span before = {plain->text + start, offset - start, {line, 1}};
    return gr_place_in_file(plain->source, gr_span_end(before));
}
