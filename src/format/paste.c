/* Undoes what pasting adds to a text: a Markdown fence, or the quotes and escapes of a program. */
#include "format/title.h"

#include <string.h>

enum { LINES_TO_LOOK_AT = 16 };

/* Does a legend, or a header, have an entry such as `n=` for one of `characters`? */
static bool defines_one_of(gr_span definitions, const char *characters) {
    while (gr_span_has(definitions, "=")) {
        gr_span before = gr_take_until(&definitions, '=');
        if (before.length && before.text[before.length - 1] &&
            strchr(characters, before.text[before.length - 1]) &&
            (before.length == 1 || !gr_is_letter(before.text[before.length - 2])))
            return true;
    }
    return false;
}

/* ---- Fences ---- */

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
        else if (named ? !c || !strchr("-+#0123456789", c) : c != ' ')
            return false;
    }
    return named || marks == line.length;
}

/* The text before the run of `mark` that ends it, if that is `fewest` long; else all of it. */
static size_t size_before_ending(const gr_text *text, char mark, size_t fewest) {
    gr_span all = gr_trim((gr_span){text->data, text->size, {0}});
    while (gr_span_ends(all, "\n") || gr_span_ends(all, "\r"))
        all = gr_trim((gr_span){all.text, all.length - 1, {0}});
    size_t count = 0;
    while (count < all.length && all.text[all.length - 1 - count] == mark)
        count++;
    return count >= fewest ? (size_t)(all.text - text->data) + all.length - count : text->size;
}

/* A fence opens before anything makes a cell of its mark. Tildes are common terrain, so theirs must
 * also be closed, and have at most a title above it. */
static void drop_fence(gr_text *text, gr_span legend, const char *mark) {
    bool tildes = *mark == '~';
    gr_lines lines = gr_lines_of(text);
    gr_span line = legend;
    for (size_t i = 0; i < LINES_TO_LOOK_AT && !defines_one_of(line, mark); i++) {
        if ((tildes && i && (i > 1 || !gr_is_words(line))) || !gr_next_line(&lines, &line))
            return;
        if (!is_fence(line, *mark))
            continue;
        size_t size = size_before_ending(text, *mark, 3);
        bool closed = size < text->size && text->data + size > line.text;
        if (closed || !tildes)
            text->fence = line.text;
        if (closed)
            text->size = size;
        return;
    }
}

/* ---- Finding the strings ----
 * A row may end in the mirror `\`, so a backslash cannot tell whether a quote closes a string.
 * What follows the quote does. */

/* What one line holds of one string, with its escapes as they are; or a line with no quotes. */
typedef struct string_part {
    gr_span text;
    size_t indent; /* of its line */
    bool quoted;
    bool opens, closes;
    bool adjoins;         /* no comma parts it from the string before */
    bool raw;             /* its quotes are of a kind that has no `\\` */
    bool has_inner_quote; /* as a row of quoted fields has */
} string_part;

typedef struct string_scan {
    gr_lines lines;
    gr_span rest;                  /* of the current line */
    const struct quote_kind *open; /* NULL between strings */
    bool raw;
    bool in_list;
    bool after_string, after_comma;
} string_scan;

static const struct quote_kind {
    const char *open, *close;
    bool raw;
} quote_kinds[] = {
    {"\"\"\"", "\"\"\"", false}, {"'''", "'''", false}, {"```", "```", true}, {"\"", "\"", false},
    {"'", "'", false},           {"`", "`", false},     {"“", "”", false},    {"‘", "’", false},
};

static const struct quote_kind *opening_quotes(gr_span span) {
    for (size_t i = 0; i < GR_COUNT(quote_kinds); i++)
        if (gr_span_starts(span, quote_kinds[i].open))
            return &quote_kinds[i];
    return NULL;
}

/* Takes any of `marks`, and blanks. True if there was a comma. */
static bool take_marks(gr_span *span, const char *marks) {
    bool comma = false;
    while (gr_blank_size(*span) || gr_span_starts_with_any(*span, marks))
        comma = gr_take(span, gr_character_size(*span)).text[0] == ',' || comma;
    return comma;
}

static const char closing_marks[] = "+,;)]}\\";

/* A quote that nothing could close is an apostrophe in a title, unless the line has escapes. */
static bool may_close(const string_scan *scan, gr_span content, const struct quote_kind *quotes) {
    const gr_text *text = scan->lines.text;
    gr_span onward = {content.text, (size_t)(text->data + text->size - content.text), {0}};
    return gr_span_has(content, "\\n") || gr_span_has(onward, quotes->close);
}

/* Takes the code before a string, and its opening quote if that is on this line. False, with
 * nothing taken, if the line is no code. */
static bool take_opening(string_scan *scan) {
    gr_span rest = scan->rest;
    bool bracket = false;
    if (!scan->after_string && !scan->in_list) {
        gr_take_assignment(&rest);
        bracket = gr_span_starts_with_any(rest, "[({");
        gr_take(&rest, bracket);
    }
    bool comma = take_marks(&rest, scan->after_string ? "+," : "");
    if (scan->after_string && gr_span_starts_with_any(rest, ")]};")) {
        take_marks(&rest, closing_marks);
        if (rest.length)
            return false;
    }
    if (rest.length) {
        bool raw = rest.text[0] == 'r';
        gr_take(&rest, raw);
        const struct quote_kind *quotes = opening_quotes(rest);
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
static bool take_closing(string_scan *scan, gr_span content, gr_span after) {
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

static void take_content(string_scan *scan, string_part *fragment) {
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
    if (fragment->opens && strlen(close) == 3 && !scan->raw && gr_span_is(gr_trim(*content), "\\"))
        content->length = 0;
    scan->rest.length = 0;
}

/* Passes over the code round the strings: `name =`, one pair of brackets, commas and `+`. */
static bool next_fragment(string_scan *scan, string_part *fragment) {
    bool opens = !scan->open;
    do {
        if (scan->rest.length)
            continue;
        /* Inside a string, a line of blanks may be a row. */
        if (!(scan->open ? gr_next_any_line : gr_next_line)(&scan->lines, &scan->rest))
            return false;
        scan->rest = gr_trim_start(scan->lines.untrimmed);
    } while (!scan->open && take_opening(scan) && !scan->open);
    *fragment = (string_part){.text = scan->rest, .indent = scan->lines.indent};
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

/* A table's fields and YAML's keys may be quoted too, and the name of a file may hold `\n`, as in
 * maps\new.pgm. So only a title and headers may be outside the strings, and a line with `\n` must
 * end in one or be the last. */
static bool is_pasted(const gr_text *text) {
    string_scan scan = {.lines = gr_lines_of(text)};
    bool has_strings = false;
    string_part part;
    for (size_t i = 0; i < LINES_TO_LOOK_AT && next_fragment(&scan, &part); i++) {
        gr_span line = gr_trim(part.text);
        gr_lines below = scan.lines;
        gr_span next;
        if (part.has_inner_quote)
            return false;
        has_strings = has_strings || part.quoted;
        if (part.quoted)
            continue;
        bool free_text = gr_span_starts_with_any(line, ";") || gr_span_has(line, ":");
        if (gr_span_has(line, "\\n") && line.text[0] != '{')
            return gr_span_ends(line, "\\n") ||
                   ((i < 2 || !free_text) && !gr_next_line(&below, &next));
        if ((i && !free_text) || gr_span_starts(line, "version") || defines_one_of(line, "n\"'`"))
            return false;
    }
    return has_strings;
}

/* ---- Rewriting them ---- */

typedef struct paste_survey {
    size_t margin; /* the indentation of the lines that no quote opens */
    bool has_line_ends, has_backslash_pair, raw;
    bool has_t_cell;  /* so `\t` is two cells */
    bool quoted_rows; /* each line is one whole string */
    bool in_list;
} paste_survey;

static paste_survey survey_paste(const gr_text *text, gr_span legend) {
    paste_survey survey = {.margin = SIZE_MAX, .has_t_cell = defines_one_of(legend, "t")};
    string_scan scan = {.lines = gr_lines_of(text)};
    size_t first_width = 0; /* of a row beside the quote, in a string that goes on below */
    bool flush = true;
    string_part part;
    for (size_t i = 0; next_fragment(&scan, &part); i++) {
        bool has_line_end = gr_span_has(part.text, "\\n");
        if (!part.opens && part.text.length && (i || has_line_end)) {
            survey.margin = GR_MIN(survey.margin, part.indent);
            flush = flush && part.indent + gr_count_characters(part.text) == first_width;
        }
        if (part.opens && !part.closes)
            first_width = gr_count_characters(part.text);
        survey.has_line_ends |= has_line_end;
        survey.has_backslash_pair |= gr_span_has(part.text, "\\\\");
        survey.raw |= part.raw;
        survey.has_t_cell |= i < LINES_TO_LOOK_AT && defines_one_of(part.text, "t");
    }
    survey.quoted_rows = !survey.has_line_ends && !first_width && survey.margin == SIZE_MAX;
    survey.in_list = scan.in_list;
    /* Blanks that make each row as wide as the first are cells. */
    survey.margin = flush ? 0 : survey.margin;
    return survey;
}

typedef struct unquoted {
    const paste_survey *survey;
    bool doubled;      /* `\\` is one mirror, as in a compiler's string */
    bool contradicted; /* a backslash shows that it is not */
    gr_buffer out;
    gr_text text;
} unquoted;

static void begin_line(unquoted *result, gr_place place) {
    if (result->text.origins.count)
        gr_append_char(&result->out, '\n');
    if (!GR_PUSH(result->out.context, result->text.origins, place))
        result->out.failed = true;
}

/* The character of `u25e4`, as JSON writes a triangle; 0 for anything else, and for ASCII. */
static uint32_t escaped_character(gr_span escape) {
    static const char hex_digits[] = "0123456789abcdef";
    if (escape.length < 5 || escape.text[0] != 'u')
        return 0;
    uint32_t point = 0;
    for (size_t i = 1; i < 5; i++) {
        const char *digit = strchr(hex_digits, gr_lower(escape.text[i]));
        if (!digit || !*digit)
            return 0;
        point = point * 16 + (uint32_t)(digit - hex_digits);
    }
    return point < 0x80 ? 0 : point;
}

/* Takes what a backslash escapes, if it escapes anything. */
static void append_escape(unquoted *result, gr_span *rest) {
    char next = (char)(rest->length ? rest->text[0] : '\0');
    if (next == 'n' || gr_span_starts(*rest, "r\\n")) {
        gr_take(rest, next == 'n' ? 1 : 3);
        begin_line(result, rest->place);
    } else if (escaped_character(*rest)) {
        uint32_t point = escaped_character(gr_take(rest, 5));
        if (point >= 0x800)
            gr_append_char(&result->out, (char)(0xe0 | point >> 12));
        gr_append_char(&result->out, (char)((point >= 0x800 ? 0x80 : 0xc0) | (point >> 6 & 0x3f)));
        gr_append_char(&result->out, (char)(0x80 | (point & 0x3f)));
    } else if (next == 't' && !result->survey->has_t_cell) {
        gr_take(rest, 1);
        gr_append_char(&result->out, '\t');
    } else if (next == '"' || next == '\'' || (next == '\\' && result->doubled)) {
        gr_take(rest, 1);
        gr_append_char(&result->out, next);
        result->contradicted = result->contradicted || (next == '\\' && gr_span_starts(*rest, "n"));
    } else {
        gr_append_char(&result->out, '\\');
        result->contradicted = true;
    }
}

static void append_fragment(unquoted *result, string_part part) {
    gr_span rest = part.text;
    /* Strings with line ends of their own join as they do in a program. */
    if (!part.adjoins || !result->survey->has_line_ends || !result->text.origins.count) {
        size_t indent = part.opens ? 0 : part.indent - GR_MIN(part.indent, result->survey->margin);
        begin_line(result, (gr_place){rest.place.line, rest.place.column - (uint32_t)indent});
        while (indent--)
            gr_append_char(&result->out, ' ');
    } else if (result->out.text.count &&
               result->out.text.items[result->out.text.count - 1] == '\n') {
        result->text.origins.items[result->text.origins.count - 1] = rest.place;
    }
    bool has_escapes = part.quoted || gr_span_has(rest, "\\n");
    while (rest.length) {
        char c = gr_take(&rest, 1).text[0];
        if (c == '\\' && has_escapes)
            append_escape(result, &rest);
        else
            gr_append_char(&result->out, c);
    }
}

static bool unquote(gridray_context *context, const gr_text *text, const paste_survey *survey,
                    bool doubled, unquoted *result) {
    *result = (unquoted){.survey = survey, .doubled = doubled, .out = {.context = context}};
    string_scan scan = {.lines = gr_lines_of(text)};
    for (string_part part; next_fragment(&scan, &part);)
        append_fragment(result, part);
    result->text.size = result->out.text.count;
    result->text.data = result->text.owned = gr_buffer_finish(&result->out);
    result->text.quoted_rows = survey->quoted_rows;
    result->text.listed_rows = survey->in_list;
    return result->text.owned != NULL;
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

bool gr_text_tidy(gridray_context *context, gr_text *text, const char *legend_text) {
    gr_span legend = gr_span_of(legend_text ? legend_text : "");
    /* The end-of-file mark of DOS. */
    text->size = size_before_ending(text, '\x1a', 1);
    drop_fence(text, legend, "`");
    if (!text->fence)
        drop_fence(text, legend, "~");
    if (defines_one_of(legend, "n\"'`") || !is_pasted(text))
        return true;
    paste_survey survey = survey_paste(text, legend);
    unquoted usual = {0};
    unquoted raw = {0};
    bool two_ways = survey.has_backslash_pair && !survey.raw;
    bool ok = unquote(context, text, &survey, !survey.raw, &usual) &&
              (!two_ways || unquote(context, text, &survey, false, &raw));
    /* The compiler's reading wins, unless it is impossible or only the other gives a rectangle. */
    bool is_raw = ok && two_ways &&
                  (usual.contradicted || (!rows_are_even(&usual.text) && rows_are_even(&raw.text)));
    gr_text_close(text);
    gr_text_close(is_raw ? &usual.text : &raw.text);
    *text = is_raw ? raw.text : usual.text;
    return ok;
}
