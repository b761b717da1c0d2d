/* The headers `legend` and `terrain`, which are lists of CHARACTER=VALUE. */
#include "format/board_header.h"

#include <string.h>

bool gr_lookup_word(const gr_palette *palette, gr_span word, gr_cell *cell) {
    gr_spelling spelling;
    return gr_spelling_from(word.text, word.length, &spelling) &&
           gr_palette_lookup(palette, spelling, cell);
}

/* The character comes first and on its own, so that it may be `,` or `=`. */
static bool take_entry(gridray_context *context, gr_span *list, gr_span *character,
                       gr_span *value) {
    *character = gr_take(list, gr_character_size(*list));
    *list = gr_trim(*list);
    uint8_t lead = (uint8_t)character->text[0];
    if (!list->length || list->text[0] != '=')
        return GR_BAD_INPUT(context, character->place,
                            "expected one character and '=' here, as in 'x=*' or '~=3'");
    if (character->length == 1 && (lead <= ' ' || lead > '~' || lead == ';' || lead == ':'))
        return GR_BAD_INPUT(context, character->place, "'%s' cannot stand for a cell",
                            gr_excerpt_of(*character).text);
    gr_take(list, 1);
    *value = gr_take_until(list, ',');
    *list = gr_trim(*list);
    return true;
}

static bool add_alias(gridray_context *context, gr_palette *palette, gr_span character,
                      gr_cell cell) {
    if (palette->aliases.count == GR_CODES)
        return GR_FAIL(context, GRIDRAY_ERROR_TOO_LARGE, character.place,
                       "legend and terrain define at most %d characters", GR_CODES);
    gr_spelling_from(character.text, character.length, &cell.spelling);
    return GR_PUSH(context, palette->aliases, cell);
}

/* A legend's values are never read through the legend, so that it can swap two cells. */
static bool parse_legend_value(const gr_palette *palette, gr_span value, gr_cell *cell) {
    gr_spelling spelling;
    if (!gr_spelling_from(value.text, value.length, &spelling))
        return false;
    const gr_cell *alias = gr_palette_alias(palette, spelling);
    if (!alias || alias->piece.kind != GR_TERRAIN)
        return gr_parse_cell(palette, spelling, cell);
    *cell = *alias;
    return true;
}

bool gr_read_legend(gridray_context *context, gridray_board *board, gr_span value) {
    while (value.length) {
        gr_span character;
        gr_span meaning;
        gr_cell cell;
        if (!take_entry(context, &value, &character, &meaning))
            return false;
        if (!parse_legend_value(&board->palette, meaning, &cell))
            return GR_BAD_INPUT(context, meaning.place, "unknown cell '%s' in the legend",
                                gr_excerpt_of(meaning).text);
        if (!add_alias(context, &board->palette, character, cell))
            return false;
    }
    return true;
}

bool gr_read_terrain(gridray_context *context, gridray_board *board, gr_span value) {
    while (value.length) {
        gr_span character;
        gr_span cost;
        gr_cell cell;
        if (!take_entry(context, &value, &character, &cost))
            return false;
        if (gr_lookup_word(&board->palette, character, &cell) &&
            (cell.piece.kind == GR_TERRAIN || !strchr("123456789sgx", character.text[0])))
            return GR_BAD_INPUT(context, character.place,
                                "'%s' is already a cell (%s); use another character for terrain",
                                cell.spelling.text,
                                gr_palette_kind(&board->palette, cell.piece.kind)->name);
        cell = (gr_cell){.piece = {.kind = GR_TERRAIN},
                         .optics = gr_kind_optics(&gr_builtin_kinds[GR_TERRAIN], 0)};
        if (!gr_parse_decimal(cost, '.', &cell.cost) || !gr_is_step_cost(cell.cost))
            return GR_BAD_INPUT(
                context, cost.place,
                "'%s' is no terrain cost: it must be a number above 0 (" GR_STEP_COSTS
                "), written with a point",
                gr_excerpt_of(cost).text);
        if (!add_alias(context, &board->palette, character, cell))
            return false;
    }
    return true;
}
