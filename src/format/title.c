/* Tells a title above the data from a mistyped row. In doubt it is a row, and so an error:
 * a skipped row would give a wrong answer. No parser knows of titles. */
#include "format/title.h"
#include "format/board_header.h"
#include "format/parsers.h"

/* UTF-8 starts shapes and lines with the byte e2, and emoji with f0. */
static bool is_word_character(uint8_t lead) {
    return gr_is_letter((char)lead) || (lead >= 0x80 && lead != 0xe2 && lead != 0xf0);
}

/* A title has a word with three letters that are no cells, and not just one letter repeated; and
 * cells do not outnumber such letters. `next` is the following row, or an empty span. */
static bool is_prose(gr_span line, gr_span next, const gr_byteset *cells) {
    enum { LONGEST_TITLE = 500 };
    size_t native = 0, foreign = 0, in_word = 0, capitals = 0;
    bool has_word = false, varied = false;
    char last = 0;
    for (gr_span rest = line; rest.length && line.length <= LONGEST_TITLE;) {
        gr_span character = gr_take(&rest, gr_character_size(rest));
        uint8_t lead = (uint8_t)character.text[0];
        capitals += lead >= 'A' && lead <= 'Z';
        native += gr_byteset_has(cells, lead);
        if (!is_word_character(lead)) {
            in_word = varied = false;
        } else if (!gr_byteset_has(cells, lead)) {
            varied |= in_word && character.text[character.length - 1] != last;
            last = character.text[character.length - 1];
            in_word += character.length;
            foreign++;
            has_word |= varied && in_word >= 3;
        }
    }
    bool one_word = !gr_span_has(line, " ");
    /* No slip of the hand makes `Maze` of a row. */
    bool capitalised = one_word && capitals == 1 && gr_lower(line.text[0]) != line.text[0] &&
                       foreign >= 3 * native && !gr_byteset_has(cells, (uint8_t)line.text[0]);
    bool like_next =
        gr_count_characters(line) == gr_count_characters(next) && (one_word || native >= foreign);
    bool spaced_row = native >= foreign && gr_census_of(line).words == gr_census_of(next).words;
    return has_word &&
           (capitalised || (foreign * (one_word ? 1 : 2) > native && !like_next && !spaced_row));
}

bool gr_is_words(gr_span line) {
    gr_byteset cells = gr_row_characters(NULL);
    return is_prose(line, gr_span_of(""), &cells);
}

/* A spreadsheet pads a title to the table's width. */
static gr_span unpadded(gr_span line) {
    while (gr_span_ends(line, ",") || gr_span_ends(line, ";") || gr_span_ends(line, "\"\""))
        line.length -= gr_span_ends(line, "\"") ? 2 : 1;
    return line;
}

/* A line with as many fields as the row below is the table's own: a row, or the columns' names. */
static bool is_table_title(gr_span line, gr_span next) {
    const gr_byteset numerals = gr_byteset_of("0123456789");
    gr_row_census title = gr_census_of(unpadded(line));
    gr_row_census row = gr_census_of(next);
    bool has_fields = title.separators && (title.separators == row.separators ||
                                           title.separators + 1 == row.separators);
    if (!is_prose(line, gr_span_of(""), &numerals) || title.starts_with_number ||
        gr_span_has(line, "\" \"") || (has_fields && !gr_span_has(line, ", ")))
        return false;
    /* Names lined up over the columns, with none over the rows' labels. */
    if (!row.separators && title.words + 1 == row.words && line.place.column > next.place.column)
        return false;
    if (has_fields)
        return !title.numbers && title.words > title.separators + 1;
    return !title.numbers || row.separators || title.words != row.words;
}

/* `mode raw` is a mistyped setting, and `Example 1:` is a title although it reads as a key. */
static bool is_ros_title(gr_span line, gr_span next) {
    bool capital = gr_lower(line.text[0]) != line.text[0];
    if (gr_span_starts_with_any(line, "#%-{"))
        return false;
    if (!gr_span_has(line, ":"))
        return !gr_starts_with_ros_key(line) || (capital && gr_census_of(line).words > 2);
    return capital && !gr_starts_with_ros_key(line) &&
           (gr_starts_with_ros_key(next) || gr_span_starts_with_any(next, "#-"));
}

static bool is_title(gr_span line, gr_span next, gridray_format format, const char *legend) {
    gr_byteset native = gr_byteset_of(format == GRIDRAY_FORMAT_BALL ? "0123456789-" : "");
    if (gr_is_board_format(format)) {
        native = gr_row_characters(legend);
        return !gr_is_header_line(line) && !gr_is_mistyped_header(line) &&
               is_prose(line, gr_is_header_line(next) ? gr_span_of("") : next, &native);
    }
    if (format == GRIDRAY_FORMAT_CSV)
        return is_table_title(line, next);
    if (!is_prose(line, next, &native))
        return false;
    if (format == GRIDRAY_FORMAT_ROS)
        return is_ros_title(line, next);
    /* A scenario's rows hold words too, but far more numbers. */
    if (format == GR_FORMAT_SCENARIO)
        return gr_opens_scenario(next) ||
               (!gr_opens_scenario(line) && gr_census_of(line).numbers < 5);
    return gr_format_opened_by(line) != format;
}

gr_lines gr_lines_below_title(gridray_context *context, const gr_text *text, gridray_format format,
                              const char *legend) {
    enum { MOST_LINES_ABOVE_A_TABLE = 8 };
    bool table = format == GRIDRAY_FORMAT_CSV;
    bool (*next_line)(gr_lines *, gr_span *) =
        gr_is_board_format(format) ? gr_next_board_line : gr_next_line;
    gr_lines lines = gr_lines_of(text);
    bool has_title = false;
    for (size_t i = 0; i < (table ? MOST_LINES_ABOVE_A_TABLE : 1); i++) {
        gr_lines after = lines;
        gr_span line;
        gr_span next;
        if (!next_line(&after, &line))
            break;
        gr_lines below = after;
        if (!next_line(&below, &next))
            break;
        /* A comment, and empty fields under a title, are the gap above a table. */
        bool gap = table && (gr_declared_separator(after.untrimmed) || gr_is_table_comment(line) ||
                             (has_title && !unpadded(line).length));
        if (!gap && !is_title(line, next, format, legend))
            break;
        if (!gap)
            gr_note(context, line.place.line, "skipped the title '%s'", gr_excerpt_of(line).text);
        has_title = has_title || !gap;
        lines = after;
    }
    return lines;
}
