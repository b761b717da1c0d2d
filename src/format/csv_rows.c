#include "format/csv_rows.h"
#include "format/parsers.h"

/* Among the rows, `# 0 1` would be one with a wall, and a line of tabs is one of empty fields. */
bool gr_next_csv_row(gr_csv_rows *rows) {
    bool tabs = rows->separator == '\t';
    for (gr_span line; gr_next_any_line(&rows->lines, &line);) {
        rows->rest = tabs ? rows->lines.untrimmed : line;
        rows->has_field = line.length ? !gr_is_table_comment(line) || !gr_is_letter(line.text[2])
                                      : tabs && gr_span_starts(rows->rest, "\t");
        if (rows->has_field)
            return true;
    }
    return false;
}

bool gr_next_csv_field(gr_csv_rows *rows, gr_span *field) {
    gr_span *rest = &rows->rest;
    char separator = rows->separator;
    if (!rows->has_field)
        return false;
    size_t length = separator == GR_EACH_DIGIT;
    for (bool quoted = false; separator != GR_EACH_DIGIT && length < rest->length; length++) {
        char c = rest->text[length];
        if (!quoted &&
            (c == separator ||
             (separator == GR_BLANKS && (c < '!' || c > '~') &&
              gr_blank_size((gr_span){rest->text + length, rest->length - length, {0}}))))
            break;
        quoted ^= c == '"';
    }
    *field = gr_take(rest, length);
    rows->has_field = rest->length > 0;
    if (separator == GR_BLANKS)
        *rest = gr_trim_start(*rest);
    else if (separator != GR_EACH_DIGIT && rows->has_field)
        *rest =
            (gr_span){rest->text + 1, rest->length - 1, {rest->place.line, rest->place.column + 1}};
    if (length != 1 || !gr_is_digit(field->text[0]))
        *field = gr_trim(*field);
    rows->quoted =
        field->length > 1 && field->text[0] == '"' && field->text[field->length - 1] == '"';
    if (rows->quoted) {
        gr_take(field, 1);
        *field = gr_trim((gr_span){field->text, field->length - 1, field->place});
    }
    return true;
}

bool gr_is_blank_csv_row(const gr_csv_rows *rows) {
    return gr_span_is_made_of(rows->rest, ",;\t\" ");
}

static bool has_separating_tab(gr_span line) {
    for (size_t i = 1; i + 1 < line.length; i++)
        if (line.text[i] == '\t' && line.text[i - 1] != ',' && line.text[i + 1] != ',')
            return true;
    return false;
}

/* Rows of digits are taken as one column of numbers only if some have one digit, and some more. */
char gr_find_separator(gr_lines lines) {
    gr_span line;
    /* A `sep=` line was passed over with the titles. */
    for (gr_lines above = gr_lines_of(lines.text);
         gr_next_line(&above, &line) && above.next <= lines.next;)
        if (gr_declared_separator(above.untrimmed))
            return gr_declared_separator(above.untrimmed);
    bool tabs = false, outer_tabs = false, commas = false, blanks = false, bars = false,
         digits = true;
    size_t shortest = SIZE_MAX, longest = 0;
    gr_csv_rows rows = {.lines = lines};
    for (size_t i = 0; i < GR_ROWS_TO_LOOK_AT && gr_next_csv_row(&rows); i++) {
        line = rows.rest;
        if (gr_span_starts(line, "[,1]") || gr_span_has(line, ";"))
            return line.text[0] == '[' ? GR_BLANKS : ';';
        tabs = tabs || has_separating_tab(line);
        outer_tabs |= gr_span_has(rows.lines.untrimmed, "\t");
        commas |= gr_span_has(line, ",");
        blanks |= gr_span_has(line, " ");
        bars |= gr_span_has(line, "|");
        digits = digits && gr_span_is_made_of(line, "0123456789");
        shortest = GR_MIN(shortest, line.length);
        longest = GR_MAX(longest, line.length);
    }
    if (digits && (shortest == longest || shortest > 1))
        return GR_EACH_DIGIT;
    if (tabs || (outer_tabs && !commas && !blanks))
        return '\t';
    if (commas || bars)
        return commas ? ',' : '|';
    return GR_BLANKS;
}
