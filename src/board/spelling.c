/* From the text of a cell to its piece, and back. */
#include "board/palette.h"

#include <string.h>

static const struct {
    const char *text;
    gr_kind_id kind;
    uint8_t facing;
} other_spellings[] = {
    {" ", GR_EMPTY, 0},    {"#", GR_WALL, 0},     {"X", GR_WALL, 0},     {"x", GR_WALL, 0},
    {"s", GR_START, 0},    {"g", GR_GOAL, 0},     {"◤", GR_TRIANGLE, 0}, {"◥", GR_TRIANGLE, 1},
    {"◢", GR_TRIANGLE, 2}, {"◣", GR_TRIANGLE, 3},
};

bool gr_spelling_from(const char *text, size_t length, gr_spelling *spelling) {
    *spelling = (gr_spelling){{0}};
    if (length >= GR_SPELLING_SIZE)
        return false;
    for (size_t i = 0; i < length; i++) {
        if (!text[i])
            return false;
        spelling->text[i] = text[i];
    }
    return true;
}

/* An emitter's letter is needed only where it has no facing to tell it by. */
static bool may_drop_letter(unsigned kind) {
    return kind == GR_EMITTER;
}

gr_spelling gr_spell(const gr_palette *palette, gr_piece piece) {
    const gr_kind *kind = gr_palette_kind(palette, piece.kind);
    gr_spelling spelling = {{0}};
    char *end = spelling.text;
    if (kind->letter && (piece.unset || !may_drop_letter(piece.kind)))
        *end++ = kind->letter;
    if (piece.kind == GR_PORTAL)
        *end++ = (char)('0' + piece.portal);
    else if (!piece.unset)
        *end++ = kind->glyph[piece.facing];
    if (piece.turnable)
        *end++ = '?';
    if (piece.marked)
        *end = '!';
    return spelling;
}

/* Reads a cell without its `?` and `!` as one of this kind. */
static bool parse_as_kind(const gr_kind *kind, unsigned id, const char *body, gr_piece *piece) {
    if (kind->letter && body[0] == kind->letter)
        body++;
    else if (kind->letter && !(may_drop_letter(id) && body[0]))
        return false;
    piece->kind = (uint8_t)id;
    bool own = id >= GR_BUILTIN_KINDS;
    piece->unset = !body[0] && piece->turnable;
    /* A user's piece may go by its letter alone, so that it fits a compact board. */
    if (!body[0])
        return piece->turnable ? kind->letter || id == GR_MIRROR : own;
    const char *glyphs = own ? "^>v<" : kind->glyph;
    const char *glyph = strchr(glyphs, body[0]);
    if (!glyph || body[1])
        return false;
    piece->facing = (uint8_t)((unsigned)(glyph - glyphs) % gr_kind_facings(kind));
    return true;
}

static bool parse_body(const gr_palette *palette, const char *body, gr_piece *piece) {
    if (body[0] >= '1' && body[0] <= '9' && !body[1]) {
        piece->kind = GR_PORTAL;
        piece->portal = (uint8_t)(body[0] - '0');
        return true;
    }
    for (size_t i = 0; i < GR_COUNT(other_spellings); i++) {
        if (strcmp(body, other_spellings[i].text) == 0) {
            piece->kind = (uint8_t)other_spellings[i].kind;
            piece->facing = other_spellings[i].facing;
            return true;
        }
    }
    for (unsigned id = 0; id < GR_BUILTIN_KINDS + palette->own_kind_count; id++)
        if (parse_as_kind(gr_palette_kind(palette, id), id, body, piece))
            return true;
    return false;
}

bool gr_parse_cell(const gr_palette *palette, gr_spelling spelling, gr_cell *cell) {
    gr_spelling body = spelling;
    size_t length = strlen(body.text);
    gr_piece piece = {0};
    if (length > 1 && body.text[length - 1] == '!') {
        piece.marked = true;
        body.text[--length] = '\0';
    }
    if (length > 0 && body.text[length - 1] == '?') {
        piece.turnable = true;
        body.text[--length] = '\0';
    }
    if (!parse_body(palette, body.text, &piece))
        return false;
    const gr_kind *kind = gr_palette_kind(palette, piece.kind);
    if ((piece.turnable && gr_kind_facings(kind) == 1) || (piece.marked && !kind->optics.lights))
        return false;
    *cell = (gr_cell){spelling, piece, gr_kind_optics(kind, piece.facing), 1.0, {{0, 0}, {0, 0}}};
    return true;
}
