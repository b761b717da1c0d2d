#include "render/safe_text.h"

/* The bytes of the printable character that starts `text`, or 0. */
static size_t printable_size(const uint8_t *text) {
    static const uint32_t least[] = {0, 0, 0xa0, 0x800, 0x10000};
    if (text[0] < 0xc0 || text[0] >= 0xf8)
        return text[0] >= ' ' && text[0] <= '~';
    size_t size = 2U + (text[0] >= 0xe0) + (text[0] >= 0xf0);
    uint32_t code = text[0] & 0x7fU >> size;
    for (size_t i = 1; i < size; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3fU);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    bool allowed = code >= least[size] && code <= 0x10ffff && code != 0xfffe && code != 0xffff;
    /* These end a line, or reverse the text that follows. */
    bool layout = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return allowed && !surrogate && !layout ? size : 0;
}

const char *gr_append_safe_character(gr_buffer *out, const char *text, bool xml) {
    size_t size = printable_size((const uint8_t *)text);
    if (!size)
        gr_append_text(out, *text == '\t' ? " " : "\xef\xbf\xbd");
    else if (xml && (*text == '<' || *text == '>' || *text == '&'))
        gr_append_format(out, "&#%d;", *text);
    else
        gr_append(out, text, size);
    return text + GR_MAX(size, 1);
}

void gr_append_safe_text(gr_buffer *out, const char *text, bool xml) {
    while (*text)
        text = gr_append_safe_character(out, text, xml);
}
