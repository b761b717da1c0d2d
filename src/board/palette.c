#include "board/palette.h"

#include <string.h>

static bool same_spelling(gr_spelling a, gr_spelling b) {
    return memcmp(a.text, b.text, sizeof a.text) == 0;
}

const gr_cell *gr_palette_alias(const gr_palette *palette, gr_spelling spelling) {
    for (size_t i = palette->aliases.count; i-- > 0;)
        if (same_spelling(palette->aliases.items[i].spelling, spelling))
            return &palette->aliases.items[i];
    return NULL;
}

bool gr_palette_lookup(const gr_palette *palette, gr_spelling spelling, gr_cell *cell) {
    const gr_cell *alias = gr_palette_alias(palette, spelling);
    if (alias)
        *cell = *alias;
    return alias || gr_parse_cell(palette, spelling, cell);
}

static bool is_own_code(unsigned code) {
    return code >= ' ' && code <= '~';
}

static bool is_one_ascii(gr_spelling spelling) {
    return !spelling.text[1] && is_own_code((uint8_t)spelling.text[0]);
}

/* Where the spelling is in the hash table, or where it would go. */
static size_t long_code_slot(const gr_palette *palette, gr_spelling spelling) {
    uint64_t hash = 0;
    memcpy(&hash, spelling.text, sizeof hash);
    size_t slot = (size_t)((hash * 0x9e3779b97f4a7c15U) >> 40);
    for (;; slot++) {
        slot %= GR_COUNT(palette->long_codes);
        uint8_t code = palette->long_codes[slot];
        if (code == GR_NO_CODE || same_spelling(palette->cells[code].spelling, spelling))
            return slot;
    }
}

uint8_t gr_palette_code(const gr_palette *palette, gr_spelling spelling) {
    if (!is_one_ascii(spelling))
        return palette->long_codes[long_code_slot(palette, spelling)];
    uint8_t code = (uint8_t)spelling.text[0];
    return gr_cell_is_used(&palette->cells[code]) ? code : GR_NO_CODE;
}

static uint8_t claim_long_code(gr_palette *palette, gr_spelling spelling) {
    for (unsigned code = GR_CODES - 1; code != GR_NO_CODE; code--) {
        if (!is_own_code(code) && !gr_cell_is_used(&palette->cells[code])) {
            palette->long_codes[long_code_slot(palette, spelling)] = (uint8_t)code;
            return (uint8_t)code;
        }
    }
    return GR_NO_CODE;
}

uint8_t gr_palette_add(gridray_context *context, gr_palette *palette, const gr_cell *cell,
                       gr_place place) {
    uint8_t code = gr_palette_code(palette, cell->spelling);
    if (code != GR_NO_CODE)
        return code;
    code = is_one_ascii(cell->spelling) ? (uint8_t)cell->spelling.text[0]
                                        : claim_long_code(palette, cell->spelling);
    if (code == GR_NO_CODE)
        gr_set_error(context, GRIDRAY_ERROR_TOO_LARGE, place,
                     "a board holds at most 160 different cells that are not one ASCII character");
    else
        palette->cells[code] = *cell;
    return code;
}

static bool same_piece(gr_piece a, gr_piece b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

static bool spells_piece(const gr_palette *palette, gr_spelling spelling, gr_piece piece,
                         gr_cell *cell) {
    return gr_palette_lookup(palette, spelling, cell) && same_piece(cell->piece, piece);
}

bool gr_palette_find_piece(const gr_palette *palette, gr_piece piece, gr_cell *cell) {
    gr_spelling usual = gr_spell(palette, piece);
    gr_spelling lettered = {{gr_palette_kind(palette, piece.kind)->letter, usual.text[0]}};
    if (spells_piece(palette, usual, piece, cell) || spells_piece(palette, lettered, piece, cell))
        return true;
    for (int c = '!'; c <= '~'; c++)
        if (spells_piece(palette, (gr_spelling){{(char)c}}, piece, cell))
            return true;
    for (size_t i = 0; i < palette->aliases.count; i++)
        if (spells_piece(palette, palette->aliases.items[i].spelling, piece, cell))
            return true;
    return false;
}

uint8_t gr_palette_add_piece(gridray_context *context, gr_palette *palette, gr_piece piece) {
    gr_cell cell;
    if (gr_palette_find_piece(palette, piece, &cell))
        return gr_palette_add(context, palette, &cell, GR_NOWHERE);
    gr_set_error(context, GRIDRAY_ERROR_INPUT, GR_NOWHERE,
                 "the legend gives '%s' another meaning, and no character stands for that %s",
                 gr_spell(palette, piece).text, gr_palette_kind(palette, piece.kind)->name);
    return GR_NO_CODE;
}

gr_byteset gr_palette_select(const gr_palette *palette,
                             bool (*test)(const gr_cell *cell, const gr_kind *kind)) {
    gr_byteset set = {0};
    for (unsigned code = 0; code < GR_CODES; code++) {
        const gr_cell *cell = &palette->cells[code];
        if (gr_cell_is_used(cell) && test(cell, gr_palette_kind(palette, cell->piece.kind)))
            gr_byteset_add(&set, (uint8_t)code);
    }
    return set;
}

gr_byteset gr_palette_select_kind(const gr_palette *palette, gr_kind_id kind) {
    gr_byteset set = {0};
    for (unsigned code = 0; code < GR_CODES; code++)
        if (gr_cell_is_used(&palette->cells[code]) && palette->cells[code].piece.kind == kind)
            gr_byteset_add(&set, (uint8_t)code);
    return set;
}
