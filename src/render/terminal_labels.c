/* The characters for each thing. They alone tell everything apart; colour only helps. */
#include "render/terminal.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

gr_label gr_label_of(const char *text, gr_tint tint) {
    gr_label label = {.tint = tint};
    snprintf(label.text, sizeof label.text, "%s", text);
    return label;
}

static void extend_label(gr_label *label, const char *text) {
    size_t used = strlen(label->text);
    snprintf(label->text + used, sizeof label->text - used, "%s", text);
}

/* NULL for a piece that is shown as it is typed. */
static const char *piece_symbol(gr_piece piece, bool lit) {
    static const char *const portals[] = {"①", "②", "③", "④", "⑤", "⑥", "⑦", "⑧", "⑨"};
    static const char *const symbols[GR_BUILTIN_KINDS][GR_DIRECTIONS] = {
        [GR_EMPTY] = {""},
        [GR_PATH] = {"•"},
        [GR_WALL] = {"█"},
        [GR_TARGET] = {""},
        [GR_EMITTER] = {"▲", "►", "▼", "◄"},
        [GR_MIRROR] = {"╱", "╲"},
        [GR_SPLITTER] = {"↕", "↔"},
        [GR_TRIANGLE] = {"◤", "◥", "◢", "◣"}};
    if (piece.portal)
        return portals[piece.portal - 1];
    if (piece.kind == GR_MINE && lit)
        return "✗";
    return piece.kind < GR_BUILTIN_KINDS && !piece.unset ? symbols[piece.kind][piece.facing] : NULL;
}

static gr_tint piece_tint(const gr_cell *cell, bool lit) {
    static const uint8_t tints[GR_BUILTIN_KINDS] = {
        [GR_RESERVED] = GR_TINT_FAINT, [GR_START] = GR_TINT_START,   [GR_GOAL] = GR_TINT_LIT,
        [GR_PATH] = GR_TINT_PATH,      [GR_TERRAIN] = GR_TINT_FAINT, [GR_PORTAL] = GR_TINT_PORTAL};
    if (lit)
        return cell->piece.kind == GR_MINE ? GR_TINT_BEAM : GR_TINT_LIT;
    if (cell->piece.turnable)
        return GR_TINT_TURNABLE;
    if (cell->optics.emits)
        return GR_TINT_BEAM;
    return cell->piece.kind < GR_BUILTIN_KINDS ? (gr_tint)tints[cell->piece.kind] : GR_TINT_PLAIN;
}

gr_label gr_piece_label(const gr_palette *palette, const gr_cell *cell, bool lit) {
    gr_piece piece = cell->piece;
    gr_piece bare = {
        .kind = piece.kind, .facing = piece.facing, .turnable = piece.unset, .unset = piece.unset};
    gr_spelling typed = piece.kind == GR_TERRAIN ? cell->spelling : gr_spell(palette, bare);
    const char *symbol = piece_symbol(piece, lit);
    gr_label label = gr_label_of(symbol ? symbol : typed.text, piece_tint(cell, lit));
    if (gr_palette_kind(palette, piece.kind)->optics.lights)
        extend_label(&label, lit ? "★" : "○");
    extend_label(&label, piece.turnable && !piece.unset ? "?" : "");
    extend_label(&label, piece.marked ? "!" : "");
    return label;
}

/* An arrow follows each piece, and plain lines go on from there. */
gr_label gr_beam_label(const gr_scene *scene, gridray_point at) {
    static const char *const arrows[GR_DIRECTIONS] = {"↑", "→", "↓", "←"};
    static const char *const lines[] = {"", "│", "─", "┼"};
    unsigned arrivals = gr_scene_arrivals(scene, at);
    if (arrivals && !(arrivals & (arrivals - 1))) {
        unsigned direction = gr_lowest_bit(arrivals);
        gridray_point before = gr_neighbour(at, gr_opposite(direction));
        if (!gr_inside(before, scene->board->width, scene->board->height) ||
            gr_board_at(scene->board, before)->piece.kind > GR_WALL)
            return gr_label_of(arrows[direction], GR_TINT_BEAM);
    }
    return gr_label_of(lines[(arrivals | arrivals >> 2) & 3], GR_TINT_BEAM);
}

gr_label gr_heat_label(double heat) {
    return (gr_label){.text = {(char)('0' + GR_MIN((int)(heat * 10), 9))}};
}

gr_label gr_patch_label(const gr_patch *patch) {
    static const char *const shades[] = {" ", "░", "▒", "▓", "█"};
    if (patch->mark == GR_BEAM_COLOUR)
        return gr_label_of("┼", GR_TINT_BEAM);
    if (patch->mark == GR_PATH_COLOUR)
        return gr_label_of("•", GR_TINT_PATH);
    if (patch->mark)
        return gr_label_of("◆", GR_TINT_PLAIN);
    if (isfinite(patch->heat) && patch->walls < 0.75)
        return gr_heat_label(patch->heat);
    return gr_label_of(shades[(int)(patch->walls * 4 + 0.5)], GR_TINT_PLAIN);
}

/* From U+3000 on, most characters are two columns wide. */
int32_t gr_label_width(const gr_label *label) {
    int32_t width = 0;
    for (const uint8_t *byte = (const uint8_t *)label->text; *byte; byte++)
        width += ((*byte & 0xc0) != 0x80) + (*byte >= 0xe3);
    return width;
}
