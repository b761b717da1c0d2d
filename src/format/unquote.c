/* Reads text that was pasted as a string, or a list of strings, of some programming language. */
#include "format/literals.h"

#include <string.h>

/* ---- Was it pasted? ---- */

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

static const char escape_characters[] = "n\"'`";

enum { LINES_TO_LOOK_AT = 16 };

/* No cell is a quote or an `n`, so one sign is enough, outside the free text of headers. */
static bool is_pasted_board(const gr_text *text) {
    gr_quoted scan = gr_quoted_of(text);
    gr_fragment line;
    for (size_t i = 0; i < LINES_TO_LOOK_AT && gr_next_fragment(&scan, &line); i++) {
        if (line.quoted)
            return true;
        gr_lines ahead = scan.lines;
        gr_span next;
        bool free_text = line.text.text[0] == ';' || gr_span_has(line.text, ":");
        if (gr_span_has(line.text, "\\n") &&
            (!free_text || !gr_next_line(&ahead, &next) || gr_span_has(next, "\\n")))
            return true;
        if (defines_one_of(line.text, escape_characters))
            return false;
    }
    return false;
}

/* A table's fields and YAML's keys may be quoted too, so nothing may be outside the strings. */
static bool is_all_strings(gr_quoted scan) {
    const gr_byteset numerals = gr_byteset_of("0123456789.eE+-");
    bool only_numbers = true;
    for (gr_fragment part; gr_next_fragment(&scan, &part);) {
        if (!part.quoted || part.has_inner_quote)
            return false;
        only_numbers = only_numbers && part.closes &&
                       gr_byteset_span(&numerals, (const uint8_t *)part.text.text,
                                       part.text.length) == part.text.length;
    }
    return !only_numbers;
}

/* A file's name may hold `\n`, as in maps\new.pgm, so each line but the last must end in one. */
static bool is_all_escaped_lines(gr_quoted scan) {
    gr_fragment line;
    if (!gr_next_fragment(&scan, &line) || line.quoted || line.text.text[0] == '{' ||
        !gr_span_has(line.text, "\\n"))
        return false;
    for (gr_fragment next; gr_next_fragment(&scan, &next); line = next)
        if (!gr_span_ends(line.text, "\\n"))
            return false;
    return true;
}

static bool is_pasted_map(const gr_text *text) {
    gr_quoted scan = gr_quoted_of(text);
    gr_quoted below = scan;
    gr_fragment first;
    if (!gr_next_fragment(&below, &first))
        return false;
    if (!first.quoted && !gr_span_has(first.text, "\\n") &&
        !gr_span_starts(first.text, "version") &&
        gr_is_title(first.text, gr_span_of(""), &(gr_byteset){0}))
        scan = below;
    return is_all_strings(scan) || is_all_escaped_lines(scan);
}

/* ---- Rewriting it ---- */

typedef struct paste_survey {
    size_t margin; /* the indentation of the lines that no quote opens */
    bool has_line_ends;
    bool raw;
    bool has_t_cell;       /* so `\t` is two cells */
    gr_fragment first_row; /* of a string that goes on below, if it is beside the quote */
} paste_survey;

static paste_survey survey_paste(const gr_text *text) {
    paste_survey survey = {.margin = SIZE_MAX};
    gr_quoted scan = gr_quoted_of(text);
    gr_fragment part;
    for (size_t i = 0; gr_next_fragment(&scan, &part); i++) {
        bool has_line_end = gr_span_has(part.text, "\\n");
        bool may_be_title = i == 0 && !has_line_end;
        if (!part.opens && part.text.length && !may_be_title)
            survey.margin = GR_MIN(survey.margin, part.indent);
        if (part.opens && !part.closes && part.text.length)
            survey.first_row = part;
        survey.has_line_ends = survey.has_line_ends || has_line_end;
        survey.raw = survey.raw || part.raw;
        survey.has_t_cell =
            survey.has_t_cell || (i < LINES_TO_LOOK_AT && defines_one_of(part.text, "t"));
    }
    return survey;
}

/* `\\` is one mirror in a compiler's string, and two in a raw one. */
typedef enum backslashes { SINGLE_BACKSLASHES, DOUBLED_BACKSLASHES } backslashes;

typedef struct unquoted {
    const paste_survey *survey;
    backslashes reading;
    bool contradicted; /* a backslash shows that mirrors are not doubled */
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
        gr_append_utf8(&result->out, escaped_character(gr_take(rest, 5)));
    } else if (next == 't' && !result->survey->has_t_cell) {
        gr_take(rest, 1);
        gr_append_char(&result->out, '\t');
    } else if (next == '"' || next == '\'' ||
               (next == '\\' && result->reading != SINGLE_BACKSLASHES)) {
        gr_take(rest, 1);
        gr_append_char(&result->out, next);
        result->contradicted = result->contradicted || (next == '\\' && gr_span_starts(*rest, "n"));
    } else {
        gr_append_char(&result->out, '\\');
        result->contradicted = true;
    }
}

static void append_fragment(unquoted *result, gr_fragment part) {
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

static bool unquote_as(gridray_context *context, const gr_text *text, const paste_survey *survey,
                       backslashes reading, unquoted *result) {
    *result = (unquoted){.survey = survey, .reading = reading, .out = {.context = context}};
    gr_quoted scan = gr_quoted_of(text);
    for (gr_fragment part; gr_next_fragment(&scan, &part);)
        append_fragment(result, part);
    result->text.size = result->out.text.count;
    result->text.data = result->text.decoded = gr_buffer_finish(&result->out);
    result->text.quoted_rows = !survey->has_line_ends && !survey->first_row.opens &&
                               survey->margin == SIZE_MAX && !scan.in_list;
    return result->text.decoded != NULL;
}

static void replace_text(gr_text *text, gr_text *other) {
    gr_text_close(text);
    *text = *other;
    *other = (gr_text){0};
}

bool gr_text_open_map(gridray_context *context, gr_text *text, const void *data, size_t size) {
    if (!gr_text_open(context, text, data, size))
        return false;
    if (!is_pasted_map(text))
        return true;
    paste_survey survey = survey_paste(text);
    unquoted result;
    bool ok = unquote_as(context, text, &survey,
                         survey.raw ? SINGLE_BACKSLASHES : DOUBLED_BACKSLASHES, &result);
    replace_text(text, &result.text);
    return ok;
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

/* Later rows line up with the first, or with its line. Any other blanks might have been cells. */
static void note_odd_margin(gridray_context *context, const paste_survey *survey) {
    const gr_fragment *first = &survey->first_row;
    if (first->opens && survey->margin != SIZE_MAX && survey->margin > first->indent &&
        survey->margin != first->text.place.column - 1)
        gr_note(context, first->text.place.line + 1,
                "took the %zu blanks before this row and the rest as indentation", survey->margin);
}

bool gr_text_unquote(gridray_context *context, gr_text *text, const char *legend) {
    gr_span definitions = gr_span_of(legend ? legend : "");
    if (defines_one_of(definitions, "~"))
        text->tilde_fence[0] = text->tilde_fence[1] = NULL;
    if (defines_one_of(definitions, escape_characters) || !is_pasted_board(text))
        return true;
    paste_survey survey = survey_paste(text);
    survey.has_t_cell = survey.has_t_cell || defines_one_of(definitions, "t");
    note_odd_margin(context, &survey);
    unquoted doubled = {0};
    unquoted raw = {0};
    bool ok = unquote_as(context, text, &survey, DOUBLED_BACKSLASHES, &doubled) &&
              unquote_as(context, text, &survey, SINGLE_BACKSLASHES, &raw);
    /* The compiler's reading wins, unless it is impossible or only the other gives a rectangle. */
    if (ok && !survey.raw && !doubled.contradicted &&
        (rows_are_even(&doubled.text) || !rows_are_even(&raw.text)))
        replace_text(text, &doubled.text);
    else if (ok)
        replace_text(text, &raw.text);
    gr_text_close(&doubled.text);
    gr_text_close(&raw.text);
    return ok;
}
