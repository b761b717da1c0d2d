#include "solve/mesh.h"

#include <string.h>

static bool is_more_than_ground(const gr_cell *cell, const gr_kind *kind) {
    return cell->piece.kind != GR_WALL &&
           (!kind->floor || cell->optics.lights || cell->piece.portal);
}

bool gr_mesh_init(gr_budget *budget, gr_mesh *mesh, const gridray_board *board) {
    enum { CELLS_A_STEP = 16 };
    size_t width = (size_t)board->width;
    *mesh = (gr_mesh){.counts = {width, (size_t)board->height}};
    uint8_t *columns = mesh->lines[false] = gr_zalloc(budget->context, width, 1);
    uint8_t *rows = mesh->lines[true] = gr_zalloc(budget->context, mesh->counts[true], 1);
    if (!columns || !rows)
        return false;
    gr_byteset ground =
        gr_byteset_complement(gr_palette_select(&board->palette, is_more_than_ground));
    for (int32_t y = 0; y < board->height; y++) {
        const uint8_t *row = gr_board_row(board, y);
        if (!gr_spend(budget, width / CELLS_A_STEP + 1))
            return false;
        for (size_t x = 0; (x += gr_byteset_span(&ground, row + x, width - x)) < width; x++) {
            rows[y] |= GR_LINE_HAS_PIECE;
            columns[x] |= GR_LINE_HAS_PIECE;
        }
        if (y && memcmp(row, row - width, width) == 0)
            continue;
        rows[y] |= GR_LINE_DIFFERS;
        for (size_t x = 1; x < width; x++)
            columns[x] |= row[x] != row[x - 1] ? GR_LINE_DIFFERS : 0;
    }
    return true;
}

void gr_mesh_release(gr_mesh *mesh) {
    gridray_free(mesh->lines[0]);
    gridray_free(mesh->lines[1]);
}

/* A line with one of the flags in `breaks` starts a run, of which `kept` lines are picked. */
static uint64_t pick_lines(gr_mesh *mesh, unsigned breaks, uint64_t kept) {
    uint64_t picked[2] = {0, 0};
    for (size_t axis = 0; axis < 2; axis++) {
        uint64_t run = 0;
        for (size_t i = 0; i < mesh->counts[axis]; i++) {
            uint8_t *line = &mesh->lines[axis][i];
            run = *line & breaks ? 1 : run + 1;
            *line = (uint8_t)(run <= kept ? *line | GR_LINE_PICKED : *line & ~GR_LINE_PICKED);
            picked[axis] += run <= kept;
        }
    }
    return picked[0] * picked[1];
}

uint64_t gr_mesh_pick_some(gr_mesh *mesh, uint64_t spare) {
    return pick_lines(mesh, GR_LINE_HAS_PIECE, 1 + spare);
}

uint64_t gr_mesh_pick_enough(gr_mesh *mesh, uint64_t pieces) {
    return pick_lines(mesh, GR_LINE_HAS_PIECE | GR_LINE_DIFFERS, 1 + pieces);
}
