/* A row may end in the mirror `\`, so a backslash cannot tell whether a quote closes a string.
 * What follows the quote does. */
#include "format/literals.h"

#include <string.h>

static const struct gr_quotes {
    const char *open, *close;
    bool raw;
} quote_kinds[] = {
    {"\"\"\"", "\"\"\"", false}, {"'''", "'''", false}, {"```", "```", true}, {"\"", "\"", false},
    {"'", "'", false},           {"`", "`", false},     {"“", "”", false},    {"‘", "’", false},
};

static const struct gr_quotes *opening_quotes(gr_span span) {
    for (size_t i = 0; i < GR_COUNT(quote_kinds); i++)
        if (gr_span_starts(span, quote_kinds[i].open))
            return &quote_kinds[i];
    return NULL;
}

static bool starts_with_one_of(gr_span span, const char *marks) {
    return span.length && span.text[0] && strchr(marks, span.text[0]);
}

/* Takes any of `marks`, and blanks. True if there was a comma. */
static bool take_marks(gr_span *span, const char *marks) {
    bool comma = false;
    while (gr_blank_size(*span) || starts_with_one_of(*span, marks))
        comma = gr_take(span, gr_character_size(*span)).text[0] == ',' || comma;
    return comma;
}

static const char closing_marks[] = "+,;)]}\\";

/* As `rows = ` or `const char *rows[] = `. */
static void take_assignment(gr_span *line) {
    gr_span rest = *line;
    if (!gr_is_letter(rest.text[0]))
        return;
    while (rest.length && (gr_is_letter(rest.text[0]) || gr_is_digit(rest.text[0]) ||
                           starts_with_one_of(rest, " _*[]")))
        gr_take(&rest, 1);
    if (!gr_span_starts(rest, "="))
        return;
    gr_take(&rest, 1);
    *line = gr_trim(rest);
}

/* A quote that nothing could close is an apostrophe in a title, unless the line has escapes. */
static bool may_close(const gr_quoted *scan, gr_span content, const struct gr_quotes *quotes) {
    const gr_text *text = scan->lines.text;
    gr_span onward = {content.text, (size_t)(text->data + text->size - content.text), {0}};
    return gr_span_has(content, "\\n") || gr_span_has(onward, quotes->close);
}

/* Takes the code before a string, and its opening quote if that is on this line. False, with
 * nothing taken, if the line is no code. */
static bool take_opening(gr_quoted *scan) {
    gr_span rest = scan->rest;
    bool bracket = false;
    if (!scan->after_string && !scan->in_list) {
        take_assignment(&rest);
        bracket = starts_with_one_of(rest, "[({");
        gr_take(&rest, bracket);
    }
    bool comma = take_marks(&rest, scan->after_string ? "+," : "");
    if (scan->after_string && starts_with_one_of(rest, ")]};")) {
        take_marks(&rest, closing_marks);
        if (rest.length)
            return false;
    }
    if (rest.length) {
        bool raw = rest.text[0] == 'r';
        gr_take(&rest, raw);
        const struct gr_quotes *quotes = opening_quotes(rest);
        if (!quotes)
            return false;
        gr_take(&rest, strlen(quotes->open));
        if (!scan->after_string && !may_close(scan, rest, quotes))
            return false;
        scan->open = quotes;
        scan->raw = raw || quotes->raw;
    }
    scan->rest = rest;
    scan->in_list = scan->in_list || bracket;
    scan->after_comma = scan->after_comma || comma;
    return true;
}

/* Does a quote between `content` and `after` close the string? Several strings on a line are rows
 * only in a list or with line ends of their own: `"S","."` may as well be two cells. */
static bool take_closing(gr_quoted *scan, gr_span content, gr_span after) {
    size_t length = after.length;
    bool comma = take_marks(&after, "+,");
    bool next_row = after.length < length && opening_quotes(after) &&
                    ((scan->in_list && comma) || gr_span_ends(content, "\\n"));
    if (!next_row) {
        take_marks(&after, closing_marks);
        if (after.length)
            return false;
    }
    scan->rest = after;
    scan->open = NULL;
    scan->after_string = true;
    scan->after_comma = comma;
    return true;
}

static void take_content(gr_quoted *scan, gr_fragment *fragment) {
    const char *close = scan->open->close;
    gr_span *content = &fragment->text;
    *content = scan->rest;
    content->length = 0;
    for (gr_span rest = scan->rest; rest.length; content->length++, gr_take(&rest, 1)) {
        if (rest.text[0] != close[0] || !gr_span_starts(rest, close))
            continue;
        gr_span after = rest;
        gr_take(&after, strlen(close));
        fragment->closes = take_closing(scan, *content, after);
        if (fragment->closes)
            return;
        fragment->has_inner_quote = fragment->has_inner_quote || !gr_span_ends(*content, "\\");
    }
    /* Python's `"""\` */
    if (fragment->opens && strlen(close) == 3 && !scan->raw && gr_span_is(*content, "\\"))
        content->length = 0;
    scan->rest.length = 0;
}

bool gr_next_fragment(gr_quoted *scan, gr_fragment *fragment) {
    bool opens = !scan->open;
    do {
        if (!scan->rest.length && !gr_next_line(&scan->lines, &scan->rest))
            return false;
    } while (!scan->open && take_opening(scan) && !scan->open);
    *fragment = (gr_fragment){.text = scan->rest, .indent = scan->lines.indent};
    if (scan->open) {
        fragment->quoted = true;
        fragment->opens = opens;
        fragment->adjoins = opens && scan->after_string && !scan->after_comma;
        fragment->raw = scan->raw;
        take_content(scan, fragment);
    } else {
        scan->rest.length = 0;
        scan->after_string = false;
    }
    /* A backslash that continues the line. */
    fragment->text.length -= !fragment->closes && gr_span_ends(fragment->text, "\\n\\");
    return true;
}
