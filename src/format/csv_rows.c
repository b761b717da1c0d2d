#include "format/csv_rows.h"
#include "format/table.h"

#include <string.h>

/* NumPy writes its header so. A spreadsheet's #N/A, or a wall drawn as #, is no comment. */
static bool is_comment(gr_span line) {
    return line.length > 2 && line.text[0] == '#' && line.text[1] == ' ' &&
           gr_is_letter(line.text[2]);
}

static bool next_data_line(gr_lines *lines, gr_span *line) {
    while (gr_next_line(lines, line))
        if (!is_comment(*line))
            return true;
    return false;
}

/* As in `wall,wall,wall`, which is an attempt at a row. */
static bool repeats_first_field(gr_span line) {
    size_t length = 0;
    while (length < line.length && !strchr(",;\t ", line.text[length]))
        length++;
    return length && 2 * length < line.length &&
           memcmp(line.text, line.text + length + 1, length) == 0;
}

/* A spreadsheet pads a title to the table's width. */
static gr_span unpadded(gr_span line) {
    while (line.length && (line.text[line.length - 1] == ',' || line.text[line.length - 1] == ';'))
        line.length--;
    return line;
}

static gr_span take_name(gr_span *line) {
    size_t length = 0;
    while (line->length && strchr(",;\t \"", line->text[0]))
        gr_take(line, 1);
    while (length < line->length && !strchr(",;\t \"", line->text[length]))
        length++;
    return gr_take(line, length);
}

/* As `x,y,z` or `"V1","V2"`: too short to be words, but no slip of the hand makes them of a row. */
static bool counts_off_columns(gr_span line) {
    if (gr_census_of(line).numbers)
        return false;
    gr_span first = take_name(&line);
    gr_span second = take_name(&line);
    if (!first.length || second.length != first.length || !gr_is_letter(first.text[0]))
        return false;
    size_t last = first.length - 1;
    return memcmp(first.text, second.text, last) == 0 && second.text[last] == first.text[last] + 1;
}

static bool is_title(gr_span line, gr_span next) {
    if (counts_off_columns(line) && gr_census_of(next).numbers)
        return true;
    const gr_byteset numerals = gr_byteset_of("0123456789");
    if (!gr_is_title(line, gr_span_of(""), &numerals) || repeats_first_field(line))
        return false;
    gr_row_census title = gr_census_of(unpadded(line));
    gr_row_census row = gr_census_of(next);
    if (!title.numbers || title.starts_with_number)
        return !title.numbers;
    /* With a number in it, it must not be shaped like the row below. */
    if (!title.separators)
        return row.separators || title.words != row.words;
    return title.separators != row.separators && title.numbers * 2 <= title.words;
}

static bool has_separating_tab(gr_span line) {
    for (size_t i = 1; i + 1 < line.length; i++)
        if (line.text[i] == '\t' && line.text[i - 1] != ',' && line.text[i + 1] != ',')
            return true;
    return false;
}

static char find_separator(gr_lines lines) {
    bool tabs = false;
    bool commas = false;
    bool outer_tabs = false;
    bool inner_blanks = false;
    for (gr_span line; next_data_line(&lines, &line);) {
        if (memchr(line.text, ';', line.length))
            return ';';
        tabs = tabs || has_separating_tab(line);
        commas = commas || memchr(line.text, ',', line.length);
        outer_tabs = outer_tabs || memchr(lines.untrimmed.text, '\t', lines.untrimmed.length);
        inner_blanks = inner_blanks || memchr(line.text, ' ', line.length);
    }
    if (tabs || (outer_tabs && !commas && !inner_blanks))
        return '\t';
    return commas ? ',' : ' ';
}

gr_csv_rows gr_csv_open(gridray_context *context, const gr_text *text) {
    enum { MOST_TITLES = 8 };
    gr_csv_rows rows = {.lines = gr_lines_of(text)};
    gr_lines after = rows.lines;
    gr_span line;
    /* Empty fields under a title are the gap above the table; under column names they are a row. */
    bool under_title = false;
    for (size_t i = 0; i < MOST_TITLES && next_data_line(&after, &line); i++) {
        gr_lines ahead = after;
        gr_span next;
        if (gr_declared_separator(after.untrimmed)) {
            rows.separator = gr_declared_separator(after.untrimmed);
        } else if (under_title && !unpadded(line).length) {
            gr_note(context, line.place.line, "skipped a row of empty fields");
        } else if (next_data_line(&ahead, &next) && is_title(line, next)) {
            gr_note_title(context, line);
            under_title = gr_census_of(unpadded(line)).separators < gr_census_of(next).separators;
        } else {
            break;
        }
        rows.lines = after;
    }
    if (!rows.separator)
        rows.separator = find_separator(rows.lines);
    return rows;
}

/* A line of nothing but tabs is a row of empty fields, which gr_next_line would pass over. */
static bool take_row_of_tabs(gr_lines *lines, gr_span *row) {
    const char *end = lines->text->data + lines->text->size;
    while (lines->next < end) {
        const char *stop = lines->next;
        while (stop < end && *stop == '\t')
            stop++;
        if (stop < end && *stop != '\r' && *stop != '\n')
            return false;
        *row = (gr_span){lines->next, (size_t)(stop - lines->next), gr_place_below(lines)};
        lines->index++;
        stop += stop < end && *stop == '\r';
        lines->next = stop + (stop < end && *stop == '\n');
        if (row->length)
            return true;
    }
    return false;
}

bool gr_csv_next_row(gr_csv_rows *rows) {
    bool tabs = rows->separator == '\t';
    rows->has_field = true;
    if (tabs && take_row_of_tabs(&rows->lines, &rows->rest))
        return true;
    rows->has_field = next_data_line(&rows->lines, &rows->rest);
    if (tabs)
        rows->rest = rows->lines.untrimmed;
    return rows->has_field;
}

static gr_span without_quotes(gr_span field) {
    if (field.length < 2 || field.text[0] != '"' || field.text[field.length - 1] != '"')
        return field;
    gr_take(&field, 1);
    field.length--;
    return gr_trim(field);
}

bool gr_csv_next_field(gr_csv_rows *rows, gr_span *field) {
    gr_span *rest = &rows->rest;
    if (rows->separator == ' ') {
        bool found = gr_take_word(rest, field);
        *field = without_quotes(*field);
        return found;
    }
    if (!rows->has_field)
        return false;
    size_t length = 0;
    for (bool quoted = false;
         length < rest->length && (quoted || rest->text[length] != rows->separator); length++)
        quoted = quoted != (rest->text[length] == '"');
    *field = without_quotes(gr_trim(gr_take(rest, length)));
    rows->has_field = rest->length > 0;
    gr_take(rest, rows->has_field);
    return true;
}
