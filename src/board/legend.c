/* The headers that give characters their meaning: `legend`, `terrain` and `piece`. */
#include "board/legend.h"
#include "base/cost.h"

#include <string.h>

gr_byteset gr_row_characters(const char *legend) {
    gr_byteset set = gr_byteset_of("._@#Xx^>v<*!/\\123456789|-+?SsGgP");
    for (; legend && *legend; legend++)
        gr_byteset_add(&set, (uint8_t)*legend);
    return set;
}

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
        if (!gr_parse_decimal(cost, '.', &cell.cost) || !gr_is_cell_cost(cell.cost))
            return GR_BAD_INPUT(
                context, cost.place,
                "'%s' is no terrain cost: it must be a number above 0 (" GR_CELL_COSTS
                "), written with a point",
                gr_excerpt_of(cost).text);
        if (!add_alias(context, &board->palette, character, cell))
            return false;
    }
    return true;
}

/* ---- `piece: W up=right right=up down=down left=left` ----
 * It says what becomes of a beam that travels each way while the piece faces `^`. */

static const char *const direction_names[GR_DIRECTIONS] = {"up", "right", "down", "left"};

/* GR_DIRECTIONS if the word is none. */
static unsigned direction_named(gr_span word) {
    return GR_MIN((unsigned)GR_AMONG(word, direction_names), GR_DIRECTIONS);
}

/* Takes the next part of a list such as `up+left`, and tells whether another must follow. */
static bool take_part(gr_span *list, gr_span *part) {
    bool more = gr_span_has(*list, "+");
    *part = gr_take_until(list, '+');
    return more;
}

static bool read_effects(gridray_context *context, gr_span effects, unsigned in,
                         gr_optics *optics) {
    bool blocks = false;
    bool absorbs = false;
    gr_place place = effects.place;
    for (bool more = true; more;) {
        gr_span effect;
        more = take_part(&effects, &effect);
        unsigned out = direction_named(effect);
        if (out < GR_DIRECTIONS)
            optics->out[in] |= (uint8_t)(1U << out);
        else if (gr_span_is(effect, "light"))
            optics->lights |= (uint8_t)(1U << in);
        else if (gr_span_is(effect, "stop"))
            blocks = true;
        else if (gr_span_is(effect, "absorb"))
            absorbs = true;
        else
            return GR_BAD_INPUT(context, effect.place,
                                "expected up, right, down, left, light, stop or absorb, not '%s'",
                                gr_excerpt_of(effect).text);
    }
    if (blocks + absorbs + (optics->out[in] != 0) > 1)
        return GR_BAD_INPUT(context, place, "a beam either goes on, stops or is absorbed");
    optics->leaks |= (uint8_t)((unsigned)blocks << in);
    return true;
}

static bool read_emission(gridray_context *context, gr_span directions, gr_optics *optics) {
    for (bool more = true; more;) {
        gr_span word;
        more = take_part(&directions, &word);
        if (direction_named(word) == GR_DIRECTIONS)
            return GR_BAD_INPUT(context, word.place, "expected up, right, down or left, not '%s'",
                                gr_excerpt_of(word).text);
        optics->emits |= (uint8_t)(1U << direction_named(word));
    }
    return true;
}

static bool read_optics(gridray_context *context, gr_span entries, gr_optics *optics) {
    unsigned given = 0;
    for (gr_span entry; gr_take_word(&entries, &entry);) {
        entry.length -= entry.text[entry.length - 1] == ',';
        gr_span key = gr_take_until(&entry, '=');
        unsigned in = direction_named(key);
        if (in == GR_DIRECTIONS && !gr_span_is(key, "emit"))
            return GR_BAD_INPUT(context, key.place,
                                "expected an entry such as up=right or emit=up, not '%s'",
                                gr_excerpt_of(key).text);
        if ((given >> in) & 1)
            return GR_BAD_INPUT(context, key.place, "'%s' is given twice", gr_excerpt_of(key).text);
        given |= 1U << in;
        if (!(in == GR_DIRECTIONS ? read_emission(context, entry, optics)
                                  : read_effects(context, entry, in, optics)))
            return false;
    }
    unsigned missing = gr_lowest_bit(~given);
    return missing >= GR_DIRECTIONS ||
           GR_BAD_INPUT(context, entries.place,
                        "the piece does not say what becomes of a beam that travels %s",
                        direction_names[missing]);
}

/* A facing that acts as an earlier one is no facing of its own, or solutions would count double. */
static unsigned distinct_facings(const gr_kind *kind) {
    gr_optics first = gr_kind_optics(kind, 0);
    unsigned facings = 1;
    for (; facings < GR_DIRECTIONS; facings *= 2) {
        gr_optics turned = gr_kind_optics(kind, facings);
        if (memcmp(&first, &turned, sizeof first) == 0)
            break;
    }
    return facings;
}

bool gr_read_piece(gridray_context *context, gridray_board *board, gr_span value) {
    gr_palette *palette = &board->palette;
    gr_span letter;
    gr_cell cell;
    gr_take_word(&value, &letter);
    if (letter.length != 1 || !letter.text[0] || !strchr(GR_OWN_LETTERS, letter.text[0]))
        return GR_BAD_INPUT(context, letter.place,
                            "a piece is named by one of the letters " GR_OWN_LETTERS ", not '%s'",
                            gr_excerpt_of(letter).text);
    if (gr_lookup_word(palette, letter, &cell))
        return GR_BAD_INPUT(context, letter.place, "the piece %c is defined twice", letter.text[0]);
    gr_kind kind = {.name = "own piece", .letter = letter.text[0], .glyph = "^>v<"};
    if (!read_optics(context, value, &kind.optics))
        return false;
    kind.glyph[distinct_facings(&kind)] = '\0';
    kind.must_touch = !kind.optics.emits;
    palette->own_kinds[palette->own_kind_count++] = kind;
    return true;
}
