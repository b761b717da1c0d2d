/* The different cells of one board. A board stores one byte a cell, which is a code in here.
 * An ASCII character is its own code, so a compact row is copied as it is. */
#ifndef GR_BOARD_PALETTE_H
#define GR_BOARD_PALETTE_H

#include "base/byteset.h"
#include "base/memory.h"
#include "board/piece.h"

/* The capitals that no built-in cell starts with. */
#define GR_OWN_LETTERS "DFIJKLMNOQUVWYZ"

enum { GR_CODES = 256, GR_SPELLING_SIZE = 8, GR_MAX_OWN_KINDS = sizeof GR_OWN_LETTERS - 1 };

/* Nothing spelled in several bytes has this code, nor does any character. */
enum { GR_NO_CODE = 0 };

typedef struct gr_spelling {
    char text[GR_SPELLING_SIZE]; /* padded with NULs */
} gr_spelling;

typedef struct gr_cell {
    gr_spelling spelling;
    gr_piece piece;
    gr_optics optics;
    double cost;
    gr_place seen[2]; /* its first two places in the text, for errors that a job finds later */
} gr_cell;

typedef struct gr_palette {
    gr_cell cells[GR_CODES]; /* the spelling of an unused code is empty */
    gr_kind own_kinds[GR_MAX_OWN_KINDS];
    size_t own_kind_count;
    GR_LIST(gr_cell) aliases;         /* from `legend` and `terrain`; later ones win */
    uint8_t long_codes[2 * GR_CODES]; /* a hash table of the spellings of several bytes */
} gr_palette;

static inline const gr_kind *gr_palette_kind(const gr_palette *palette, unsigned kind) {
    return kind < GR_BUILTIN_KINDS ? &gr_builtin_kinds[kind]
                                   : &palette->own_kinds[kind - GR_BUILTIN_KINDS];
}

static inline bool gr_cell_is_used(const gr_cell *cell) {
    return cell->spelling.text[0] != '\0';
}

/* False if the text is too long to be a cell, or holds a NUL. */
bool gr_spelling_from(const char *text, size_t length, gr_spelling *spelling);

/* The usual way to write a piece. */
gr_spelling gr_spell(const gr_palette *palette, gr_piece piece);

/* What a spelling means without the aliases; false if it is no cell. */
bool gr_parse_cell(const gr_palette *palette, gr_spelling spelling, gr_cell *cell);

const gr_cell *gr_palette_alias(const gr_palette *palette, gr_spelling spelling);
bool gr_palette_lookup(const gr_palette *palette, gr_spelling spelling, gr_cell *cell);

/* The code of a spelling that is in use, or GR_NO_CODE. */
uint8_t gr_palette_code(const gr_palette *palette, gr_spelling spelling);

/* The code of `cell`, added if it is new. GR_NO_CODE, with the error, if the palette is full. */
uint8_t gr_palette_add(gridray_context *context, gr_palette *palette, const gr_cell *cell,
                       gr_place place);

/* Finds a way to write `piece` that no alias hides. */
bool gr_palette_find_piece(const gr_palette *palette, gr_piece piece, gr_cell *cell);

/* The code of a piece, added if it is new. GR_NO_CODE, with the error, on failure. */
uint8_t gr_palette_add_piece(gridray_context *context, gr_palette *palette, gr_piece piece);

/* The codes in use for which `test` holds. */
gr_byteset gr_palette_select(const gr_palette *palette,
                             bool (*test)(const gr_cell *cell, const gr_kind *kind));
gr_byteset gr_palette_select_kind(const gr_palette *palette, gr_kind_id kind);

#endif
