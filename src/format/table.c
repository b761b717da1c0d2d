#include "format/table.h"

#include <math.h>

bool gr_check_cells(gridray_context *context, gridray_cells cells) {
    return cells == GRIDRAY_CELLS_WALLS || cells == GRIDRAY_CELLS_COSTS ||
           GR_BAD_INPUT(context, ((gr_place){1, 1}),
                        "a table of numbers needs --cells walls (non-zero blocks) or --cells costs "
                        "(0, empty and inf block)");
}

bool gr_table_load(gridray_context *context, gridray_map *map, gridray_cells cells,
                   gridray_point at, double value, gr_place place) {
    if (cells == GRIDRAY_CELLS_COSTS)
        return gr_map_load_cost(context, map, at, value, place);
    if (value == 0)
        gr_map_load_floor(map, at);
    return true;
}

bool gr_table_parse(gr_span field, char decimal_mark, double *value) {
    static const struct {
        const char *word;
        double value;
    } words[] = {{"inf", INFINITY}, {"+inf", INFINITY}, {"infinity", INFINITY},
                 {"∞", INFINITY},   {"true", 1},        {"false", 0}};
    if (field.length == 1 && gr_is_digit(field.text[0])) {
        *value = field.text[0] - '0';
        return true;
    }
    if (gr_parse_decimal(field, decimal_mark, value))
        return true;
    for (size_t i = 0; i < GR_COUNT(words); i++) {
        if (gr_span_is(field, words[i].word)) {
            *value = words[i].value;
            return true;
        }
    }
    return false;
}

static bool is_separator(char c) {
    return c == ',' || c == ';' || c == '\t';
}

static void count_word(gr_row_census *census, gr_span word) {
    double value = 0;
    int64_t integer = 0;
    /* `1.` is likelier a portal beside an empty cell. */
    bool is_number = word.text[word.length - 1] != '.' && gr_table_parse(word, '.', &value);
    census->starts_with_number = census->starts_with_number || (is_number && !census->words);
    census->has_non_integer =
        census->has_non_integer || (is_number && !gr_parse_integer(word, &integer));
    census->words++;
    census->numbers += is_number;
}

gr_row_census gr_census_of(gr_span line) {
    gr_row_census census = {0};
    size_t start = 0;
    for (size_t i = 0; i <= line.length; i++) {
        if (i < line.length && !is_separator(line.text[i]) && line.text[i] != '"')
            continue;
        census.separators += i < line.length && is_separator(line.text[i]);
        gr_span part = {line.text + start, i - start, line.place};
        for (gr_span word; gr_take_word(&part, &word);)
            count_word(&census, word);
        start = i + 1;
    }
    return census;
}

char gr_declared_separator(gr_span untrimmed) {
    gr_span line = gr_trim(untrimmed);
    if (line.length && line.text[0] == '"')
        gr_take(&line, 1);
    if (line.length < 4 || !gr_span_is(gr_take(&line, 4), "sep="))
        return 0;
    /* A blank separator has been trimmed from the line. */
    return (char)(line.text < untrimmed.text + untrimmed.length ? line.text[0] : 0);
}
