/* Reads a board that was pasted as a string of some programming language. */
#include "base/buffer.h"
#include "format/text.h"

#include <string.h>

static bool is_quote(char c) {
    return c == '"' || c == '\'' || c == '`';
}

static bool gives_meaning_to_escapes(gr_span definitions) {
    for (size_t i = 0; i < definitions.length; i++) {
        char c = definitions.text[i];
        gr_span rest =
            gr_trim((gr_span){definitions.text + i + 1, definitions.length - i - 1, {0}});
        if ((c == 'n' || is_quote(c)) && rest.length && rest.text[0] == '=')
            return true;
    }
    return false;
}

static bool looks_pasted(const gr_text *text) {
    enum { LINES_TO_LOOK_AT = 16 };
    gr_lines lines = gr_lines_of(text);
    gr_span line;
    for (size_t i = 0; i < LINES_TO_LOOK_AT && gr_next_line(&lines, &line); i++) {
        gr_lines ahead = lines;
        gr_span next;
        bool free_text = line.text[0] == ';' || gr_span_has(line, ":");
        if (is_quote(line.text[0]) ||
            (gr_span_has(line, "\\n") &&
             (!free_text || !gr_next_line(&ahead, &next) || gr_span_has(next, "\\n"))))
            return true;
        if (gives_meaning_to_escapes(line))
            return false;
    }
    return false;
}

/* Drops the quotes round a line, and what joins it to the next. `open` is the quote that is still
 * open. False if the line is no part of a string. */
static bool strip_quotes(gr_span *line, char *open) {
    gr_span rest = *line;
    if (!*open) {
        while (rest.length && (rest.text[0] == '+' || rest.text[0] == ' '))
            gr_take(&rest, 1);
        if (rest.length && is_quote(rest.text[0])) {
            *open = rest.text[0];
            bool triple = rest.length >= 3 && rest.text[1] == *open && rest.text[2] == *open;
            gr_take(&rest, triple ? 3 : 1);
            *line = rest;
        }
    }
    bool in_string = *open || gr_span_has(*line, "\\n");
    size_t end = line->length;
    while (end && line->text[end - 1] && strchr("+,;)\\ ", line->text[end - 1]))
        end--;
    if (*open && end && line->text[end - 1] == *open) {
        while (end && line->text[end - 1] == *open)
            end--;
        line->length = end;
        *open = 0;
    } else if (line->length >= 3 && memcmp(line->text + line->length - 3, "\\n\\", 3) == 0) {
        line->length--;
    }
    return in_string;
}

typedef struct unquoted {
    gr_buffer out;
    gr_text text;
    bool doubled; /* a mirror is written `\\`, as a compiler wants it */
    bool possible;
} unquoted;

static void begin_line(unquoted *result, gr_place place) {
    if (result->text.origins.count)
        gr_append_char(&result->out, '\n');
    if (!GR_PUSH(result->out.context, result->text.origins, place))
        result->out.failed = true;
}

static void append_unescaped(unquoted *result, gr_span line) {
    while (line.length) {
        char c = gr_take(&line, 1).text[0];
        char next = (char)(c == '\\' && line.length ? line.text[0] : '\0');
        bool crlf = next == 'r' && line.length >= 3 && memcmp(line.text, "r\\n", 3) == 0;
        if (next == 'n' || crlf) {
            gr_take(&line, crlf ? 3 : 1);
            begin_line(result, line.place);
        } else if (next == 't' || is_quote(next) || (next == '\\' && result->doubled)) {
            gr_take(&line, 1);
            gr_append_char(&result->out, (char)(next == 't' ? '\t' : next));
            if (next == '\\' && line.length && line.text[0] == 'n')
                result->possible = false;
        } else {
            gr_append_char(&result->out, c);
            if (c == '\\' && result->doubled)
                result->possible = false;
        }
    }
}

static bool unquote_as(gridray_context *context, const gr_text *text, bool doubled,
                       unquoted *result) {
    *result = (unquoted){.out = {.context = context}, .doubled = doubled, .possible = true};
    gr_lines lines = gr_lines_of(text);
    char open = 0;
    for (gr_span line; gr_next_line(&lines, &line);) {
        const char *unstripped = line.text;
        bool in_string = strip_quotes(&line, &open);
        size_t indent = line.text == unstripped ? lines.indent : 0;
        begin_line(result, (gr_place){line.place.line, line.place.column - (uint32_t)indent});
        while (indent--)
            gr_append_char(&result->out, ' ');
        if (in_string)
            append_unescaped(result, line);
        else
            gr_append(&result->out, line.text, line.length);
    }
    result->text.size = result->out.text.count;
    result->text.data = result->text.decoded = gr_buffer_finish(&result->out);
    return result->text.decoded != NULL;
}

static bool rows_are_even(const gr_text *text) {
    gr_lines lines = gr_lines_of(text);
    size_t width = 0;
    for (gr_span line; gr_next_line(&lines, &line);) {
        if (line.text[0] == ';' || gr_span_has(line, ":"))
            continue;
        if (width && gr_count_characters(line) != width)
            return false;
        width = gr_count_characters(line);
    }
    return true;
}

bool gr_text_unquote(gridray_context *context, gr_text *text, const char *legend) {
    if (legend && gr_span_has(gr_span_of(legend), "~"))
        text->tilde_fenced = false;
    if ((legend && gives_meaning_to_escapes(gr_span_of(legend))) || !looks_pasted(text))
        return true;
    /* `\\` is one mirror in a compiler's string and two in a raw one. The compiler's reading wins,
     * unless it is impossible or only the other gives a rectangle. */
    unquoted doubled = {0};
    unquoted raw = {0};
    bool ok = unquote_as(context, text, true, &doubled) && unquote_as(context, text, false, &raw);
    if (ok) {
        bool use_doubled =
            doubled.possible && (rows_are_even(&doubled.text) || !rows_are_even(&raw.text));
        gr_text *chosen = use_doubled ? &doubled.text : &raw.text;
        gr_text_close(text);
        *text = *chosen;
        *chosen = (gr_text){0};
    }
    gr_text_close(&doubled.text);
    gr_text_close(&raw.text);
    return ok;
}
