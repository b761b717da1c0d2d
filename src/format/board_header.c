/* The table of a board's headers, and those of them that state its rules. */
#include "format/board_header.h"
#include "board/stock.h"

#include <stdio.h>
#include <string.h>

static bool read_name(gridray_context *context, gridray_board *board, gr_span value) {
    gr_buffer name = {.context = context};
    while (value.length) {
        gr_span character = gr_take(&value, gr_character_size(value));
        uint8_t lead = (uint8_t)character.text[0];
        /* A stray byte is most likely Latin-1. Control characters would break XML and terminals. */
        if (character.length == 1 && lead >= 0xa0)
            gr_append(&name, (uint8_t[]){(uint8_t)(0xc0 | lead >> 6), lead & 0xbf}, 2);
        else if (character.length == 1 && (lead < ' ' || lead > '~'))
            gr_append_char(&name, ' ');
        else
            gr_append(&name, character.text, character.length);
    }
    char *text = gr_buffer_finish(&name);
    if (!text)
        return false;
    /* What became a blank at either end would be lost when the board is written and read. */
    gr_span trimmed = gr_trim(gr_span_of(text));
    board->name = memmove(text, trimmed.text, trimmed.length);
    text[trimmed.length] = '\0';
    return true;
}

static bool read_count(gridray_context *context, gr_span word, const char *what, int64_t *count) {
    if (!gr_parse_integer(word, count) || *count < 0)
        return GR_BAD_INPUT(context, word.place, "expected a number of %s, not '%s'", what,
                            gr_excerpt_of(word).text);
    return *count <= GRIDRAY_MAX_CELLS ||
           GR_FAIL(context, GRIDRAY_ERROR_TOO_LARGE, word.place,
                   "%s %s are too many: the limit is %d", gr_excerpt_of(word).text, what,
                   GRIDRAY_MAX_CELLS);
}

static bool read_targets(gridray_context *context, gridray_board *board, gr_span value) {
    return read_count(context, value, "targets", &board->rules.targets);
}

static bool read_rules(gridray_context *context, gridray_board *board, gr_span value) {
    while (value.length) {
        gr_span part = gr_take_until(&value, ',');
        for (gr_span word; gr_take_word(&part, &word);) {
            if (gr_span_is(word, "all-used"))
                board->rules.all_used = true;
            else if (gr_span_is(word, "no-leaks"))
                board->rules.no_leaks = true;
            else
                return GR_BAD_INPUT(context, word.place,
                                    "unknown rule '%s'; the rules are all-used and no-leaks",
                                    gr_excerpt_of(word).text);
        }
    }
    return true;
}

static bool add_stock(gridray_context *context, gr_rules *rules, gr_piece piece, int64_t count,
                      gr_place place) {
    size_t i = 0;
    while (i < rules->stock_kinds && memcmp(&rules->stock[i].piece, &piece, sizeof piece) != 0)
        i++;
    if (i < rules->stock_kinds && (count == GRIDRAY_UNLIMITED || gr_is_unlimited(&rules->stock[i])))
        return GR_BAD_INPUT(context, place, "`place` lists this piece twice, and once with `any`");
    if (i == GR_MAX_STOCK ||
        (count != GRIDRAY_UNLIMITED && count + rules->stock[i].count > GRIDRAY_MAX_CELLS))
        return GR_FAIL(context, GRIDRAY_ERROR_TOO_LARGE, place,
                       "`place` lists at most %d different pieces, and %d of each", GR_MAX_STOCK,
                       GRIDRAY_MAX_CELLS);
    rules->stock[i] = (gr_stock){piece, rules->stock[i].count + (uint32_t)count};
    rules->stock_kinds = GR_MAX(rules->stock_kinds, i + 1);
    return true;
}

static bool read_place(gridray_context *context, gridray_board *board, gr_span value) {
    while (value.length) {
        gr_span entry = gr_take_until(&value, ',');
        gr_span number;
        int64_t count = GRIDRAY_UNLIMITED;
        gr_cell cell;
        gr_take_word(&entry, &number);
        if (!gr_span_is(number, "any") && !read_count(context, number, "pieces", &count))
            return false;
        entry = gr_trim(entry);
        if (!gr_lookup_word(&board->palette, entry, &cell))
            return GR_BAD_INPUT(context, entry.place,
                                "unknown piece '%s'; write a list such as '3 ?, 1 T?!'",
                                gr_excerpt_of(entry).text);
        const gr_kind *kind = gr_palette_kind(&board->palette, cell.piece.kind);
        if (kind->floor && cell.piece.kind != GR_TARGET)
            return GR_BAD_INPUT(context, entry.place, "'%s' (%s) is not a piece that can be placed",
                                cell.spelling.text, kind->name);
        if (count && !add_stock(context, &board->rules, cell.piece, count, entry.place))
            return false;
    }
    return true;
}

/* In the order that they are applied, so that a header may use what any other defines. A new header
 * is a row here, and a line in gr_write_headers. */
static const struct header_key {
    const char *name;
    bool (*read)(gridray_context *context, gridray_board *board, gr_span value);
    bool defines_cells;
    bool only_once;
    bool may_be_title; /* as "Layout: the cellar" is */
} header_keys[] = {
    {"piece", gr_read_piece, true, false, false},
    {"terrain", gr_read_terrain, true, false, false},
    {"legend", gr_read_legend, true, false, false},
    {"name", read_name, false, true, false},
    {"rules", read_rules, false, false, false},
    {"targets", read_targets, false, true, false},
    {"place", read_place, false, false, false},
    {"layout", gr_read_layout, false, true, true},
    {"wrap", gr_read_wrap, false, true, true},
    {"link", gr_read_link, false, false, true},
    {"forbid", gr_read_forbid, false, false, true},
    {"moves", gr_read_moves, false, true, true},
    {"corners", gr_read_corners, false, true, true},
    {"metric", gr_read_metric, false, true, true},
    {"footprint", gr_read_footprint, false, true, true},
};

bool gr_next_board_line(gr_lines *lines, gr_span *line) {
    while (gr_next_line(lines, line))
        if (line->text[0] != ';')
            return true;
    return false;
}

/* Splits `key: value`, where the key is one word. */
static bool split_header(gr_span line, gr_span *key, gr_span *value) {
    *key = gr_take_letters(&line);
    line = gr_trim(line);
    if (!key->length || !gr_span_starts(line, ":"))
        return false;
    gr_take(&line, 1);
    *value = gr_trim(line);
    return true;
}

bool gr_is_header_line(gr_span line) {
    gr_span key;
    gr_span value;
    if (!split_header(line, &key, &value))
        return false;
    for (size_t i = 0; i < GR_COUNT(header_keys); i++)
        if (gr_span_is(key, header_keys[i].name))
            return !header_keys[i].may_be_title || key.text[0] == gr_lower(key.text[0]) ||
                   gr_may_describe_world(value);
    return false;
}

/* True if `word` has the letters of `name`, but for two. */
static bool nearly_spells(gr_span word, const char *name) {
    int surplus[26] = {0};
    for (size_t i = 0; i < word.length; i++)
        surplus[gr_lower(word.text[i]) - 'a']++;
    for (; *name; name++)
        surplus[*name - 'a']--;
    int differences = 0;
    for (size_t i = 0; i < GR_COUNT(surplus); i++)
        differences += GR_MAX(surplus[i], -surplus[i]);
    return differences <= 2;
}

/* Tells `Place 1 ?` and `Rules all-used` from the title "Place the mirrors". */
static bool starts_like_a_value(gr_span rest) {
    rest = gr_trim(rest);
    if ((rest.length && gr_is_digit(rest.text[0])) || gr_span_has(rest, "="))
        return true;
    gr_span start_of_rule = gr_take_until(&rest, '-');
    return gr_span_is(start_of_rule, "all") || gr_span_is(start_of_rule, "no");
}

/* "Puzzle: one" is a title, but `rule: all-used` and `rules all-used` are mistyped headers, and to
 * skip them would change the answer. */
bool gr_is_mistyped_header(gr_span line) {
    gr_span key;
    gr_span value;
    bool has_colon = split_header(line, &key, &value);
    if (has_colon && key.text[0] == gr_lower(key.text[0]))
        return true;
    gr_take(&line, key.length);
    for (size_t i = 0; i < GR_COUNT(header_keys); i++) {
        const char *name = header_keys[i].name;
        if (header_keys[i].may_be_title && !gr_may_describe_world(has_colon ? value : line))
            continue;
        if (has_colon
                ? gr_lower(key.text[0]) == name[0] && nearly_spells(key, name)
                : gr_span_is(key, name) && (key.text[0] == name[0] || starts_like_a_value(line)))
            return true;
    }
    return false;
}

static bool apply_key(gridray_context *context, gridray_board *board, gr_lines lines,
                      const struct header_key *wanted, gr_buffer *definitions) {
    gr_span line;
    gr_span key;
    gr_span value;
    bool seen = false;
    while (gr_next_board_line(&lines, &line) && split_header(line, &key, &value)) {
        if (!gr_span_is(key, wanted->name))
            continue;
        if (seen && wanted->only_once)
            return GR_BAD_INPUT(context, line.place, "a second '%s' header", wanted->name);
        seen = true;
        if (!wanted->read(context, board, value))
            return false;
        if (wanted->defines_cells) {
            gr_append_format(definitions, "%s: ", wanted->name);
            gr_append(definitions, value.text, value.length);
            gr_append_char(definitions, '\n');
        }
    }
    return true;
}

static bool apply_headers(gridray_context *context, gridray_board *board, gr_lines lines,
                          const char *legend) {
    gr_buffer definitions = {.context = context};
    bool ok = true;
    for (size_t i = 0; ok && i < GR_COUNT(header_keys); i++) {
        ok = apply_key(context, board, lines, &header_keys[i], &definitions);
        if (ok && legend && header_keys[i].read == gr_read_legend) {
            ok = gr_read_legend(context, board, gr_trim(gr_span_of(legend)));
            gr_append_format(&definitions, "legend: %s\n", legend);
        }
    }
    board->definitions = gr_buffer_finish(&definitions);
    return ok && board->definitions;
}

static bool refuse_header(gridray_context *context, gr_span key) {
    char names[GR_MESSAGE_SIZE] = "";
    for (size_t i = 0, used = 0; i < GR_COUNT(header_keys); i++, used = strlen(names))
        snprintf(names + used, sizeof names - used, "%s%s", i ? ", " : "", header_keys[i].name);
    return GR_BAD_INPUT(context, key.place, "unknown header '%s'; the headers are %s",
                        gr_excerpt_of(key).text, names);
}

bool gr_read_headers(gridray_context *context, gridray_board *board, gr_lines *lines,
                     const char *legend) {
    gr_span line;
    gr_lines headers = *lines;
    for (gr_lines after = *lines; gr_next_board_line(&after, &line); *lines = after) {
        if (gr_is_header_line(line))
            continue;
        gr_span key;
        gr_span value;
        if (split_header(line, &key, &value))
            return refuse_header(context, key);
        if (gr_is_mistyped_header(line))
            return GR_BAD_INPUT(context, gr_span_end(key), "expected ':' after the header '%s'",
                                gr_excerpt_of(key).text);
        break;
    }
    return apply_headers(context, board, headers, legend);
}

void gr_write_headers(gr_buffer *out, const gridray_board *board) {
    const gr_rules *rules = &board->rules;
    if (board->name)
        gr_append_format(out, "name: %s\n", board->name);
    if (board->definitions)
        gr_append_text(out, board->definitions);
    gr_write_world(out, &board->world);
    if (rules->all_used || rules->no_leaks)
        gr_append_format(out, "rules:%s%s\n", rules->all_used ? " all-used" : "",
                         rules->no_leaks ? " no-leaks" : "");
    if (rules->targets != GR_EVERY_TARGET)
        gr_append_format(out, "targets: %lld\n", (long long)rules->targets);
    for (size_t i = 0; i < rules->stock_kinds; i++) {
        gr_cell cell = {0};
        gr_palette_find_piece(&board->palette, rules->stock[i].piece, &cell);
        gr_append_text(out, i ? ", " : "place: ");
        if (gr_is_unlimited(&rules->stock[i]))
            gr_append_text(out, "any");
        else
            gr_append_format(out, "%u", rules->stock[i].count);
        gr_append_format(out, " %s%s", cell.spelling.text, i + 1 < rules->stock_kinds ? "" : "\n");
    }
}
