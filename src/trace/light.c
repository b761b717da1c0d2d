/* Lays out a board in lanes, and reads the light off them. */
#include "trace/light.h"

#include <string.h>

static unsigned reversed_ways(const gr_optics *optics, unsigned direction) {
    unsigned ways = 0;
    for (unsigned in = 0; in < GR_DIRECTIONS; in++)
        ways |= (optics->out[in] >> gr_opposite(direction) & 1U) << gr_opposite(in);
    return ways;
}

static gr_passage passage_of(const gr_cell *cell, unsigned in, bool reversed) {
    unsigned ways = reversed ? reversed_ways(&cell->optics, in) : cell->optics.out[in];
    return (gr_passage)(ways | (cell->piece.portal ? GR_JUMPS : 0) |
                        (cell->optics.leaks >> in & 1 ? GR_LEAKS : 0));
}

static bool prepare(gridray_context *context, gr_light *light, const gridray_board *board,
                    bool reversed) {
    light->board = board;
    light->tiles_across = gr_words_for((size_t)board->width);
    light->waiting.count = light->marks.count = 0;
    light->leaked = false;
    for (size_t code = 0; code < GR_CODES; code++) {
        const gr_cell *cell = &board->palette.cells[code];
        for (unsigned in = 0; in < GR_DIRECTIONS && gr_cell_is_used(cell); in++)
            light->passages[code][in] = passage_of(cell, in, reversed);
    }
    size_t lanes = light->tiles_across * gr_words_for((size_t)board->height) * GR_TILE_LANES;
    return GR_RESIZE(context, light->lanes, lanes) &&
           gr_plane_reset(context, &light->exits, (size_t)GR_MAX(board->width, board->height),
                          GR_DIRECTIONS);
}

/* A lane's last cell counts as a piece, so that no beam slides off the board unseen. */
static void lay_lanes(gr_lane *lanes, const uint64_t pieces[GR_TILE], size_t cells_left) {
    uint64_t last = cells_left < GR_TILE ? UINT64_C(1) << (cells_left - 1) : 0;
    for (size_t i = 0; i < GR_TILE; i++)
        lanes[i] = (gr_lane){.pieces = pieces[i] | last};
}

static void gather_block(const gr_plane *band, size_t word, size_t rows, uint64_t block[GR_TILE]) {
    for (size_t y = 0; y < GR_TILE; y++)
        block[y] = y < rows ? gr_plane_line(band, y)[word] : 0;
}

static void lay_band(gr_light *light, int32_t top, bool axes_differ) {
    size_t rows_left = (size_t)(light->board->height - top);
    gr_lane *tile = light->lanes.items + gr_tile_of(light->tiles_across, (gridray_point){0, top});
    for (size_t word = 0; word < light->tiles_across; word++, tile += GR_TILE_LANES) {
        uint64_t block[GR_TILE];
        gather_block(&light->bands[true], word, rows_left, block);
        lay_lanes(tile + GR_TILE, block, (size_t)light->board->width - word * GR_TILE);
        if (axes_differ)
            gather_block(&light->bands[false], word, rows_left, block);
        gr_transpose_block(block);
        lay_lanes(tile, block, rows_left);
    }
}

/* The cells that matter along one axis. A splitter that is met end-on, say, needs no step. */
static gr_byteset pieces_along(const gr_light *light, bool horizontal) {
    gr_byteset pieces = {0};
    for (unsigned code = 0; code < GR_CODES; code++)
        for (unsigned in = horizontal; in < GR_DIRECTIONS; in += 2)
            if (gr_cell_is_used(&light->board->palette.cells[code]) &&
                light->passages[code][in] != 1 << in)
                gr_byteset_add(&pieces, (uint8_t)code);
    return pieces;
}

static bool lay_tiles(gr_budget *budget, gr_light *light, const gr_survey *surveys,
                      size_t survey_count) {
    const gridray_board *board = light->board;
    enum { STEPS_A_TILE = 8 };
    size_t width = (size_t)board->width;
    const gr_byteset pieces[] = {pieces_along(light, false), pieces_along(light, true)};
    bool axes_differ = memcmp(&pieces[0], &pieces[1], sizeof *pieces) != 0;
    for (size_t axis = !axes_differ; axis < 2; axis++)
        if (!gr_plane_reserve(budget->context, &light->bands[axis], width,
                              (size_t)GR_MIN(board->height, GR_TILE)))
            return false;
    for (int32_t top = 0; top < board->height; top += GR_TILE) {
        for (int32_t y = top; y < GR_MIN(top + GR_TILE, board->height); y++) {
            const uint8_t *row = gr_board_row(board, y);
            for (size_t axis = !axes_differ; axis < 2; axis++)
                gr_byteset_match(&pieces[axis], row, width,
                                 gr_plane_line(&light->bands[axis], (size_t)(y - top)));
            for (size_t i = 0; i < survey_count; i++)
                gr_byteset_match(&surveys[i].codes, row, width,
                                 gr_plane_line(surveys[i].plane, (size_t)y));
        }
        lay_band(light, top, axes_differ);
        if (!gr_spend(budget, width / GR_TILE * STEPS_A_TILE))
            return false;
    }
    return true;
}

bool gr_light_lay(gr_budget *budget, gr_light *light, const gridray_board *board,
                  const gr_survey *surveys, size_t survey_count) {
    for (size_t i = 0; i < survey_count; i++)
        if (!gr_plane_reserve(budget->context, surveys[i].plane, (size_t)board->width,
                              (size_t)board->height))
            return false;
    return prepare(budget->context, light, board, false) &&
           lay_tiles(budget, light, surveys, survey_count);
}

bool gr_light_lay_reversed(gr_budget *budget, gr_light *light, const gridray_board *board) {
    return prepare(budget->context, light, board, true) && lay_tiles(budget, light, NULL, 0);
}

bool gr_light_copy(gridray_context *context, gr_light *light, const gr_light *model) {
    if (!prepare(context, light, model->board, false))
        return false;
    memcpy(light->lanes.items, model->lanes.items, light->lanes.count * sizeof(gr_lane));
    return true;
}

void gr_light_darken(gr_light *light) {
    light->waiting.count = light->marks.count = 0;
    for (size_t i = 0; i < light->lanes.count; i++)
        light->lanes.items[i] = (gr_lane){.pieces = light->lanes.items[i].pieces};
}

void gr_light_release(gr_light *light) {
    gridray_free(light->lanes.items);
    gridray_free(light->waiting.items);
    gridray_free(light->marks.items);
    gridray_free(light->ends.items);
    gridray_free(light->stops.items);
    gr_plane_release(&light->exits);
    gr_plane_release(&light->bands[0]);
    gr_plane_release(&light->bands[1]);
}

unsigned gr_light_arrivals(const gr_light *light, gridray_point at) {
    const gr_lane *tile = light->lanes.items + gr_tile_of(light->tiles_across, at);
    unsigned x = (unsigned)at.x % GR_TILE;
    unsigned y = (unsigned)at.y % GR_TILE;
    unsigned arrivals = 0;
    for (unsigned direction = 0; direction < GR_DIRECTIONS; direction++) {
        bool horizontal = gr_is_horizontal(direction);
        uint64_t entered = tile[horizontal ? GR_TILE + y : x].entered[gr_is_backward(direction)];
        arrivals |= (unsigned)(entered >> (horizontal ? x : y) & 1) << direction;
    }
    return arrivals;
}

static uint64_t either_way(const gr_lane *lane) {
    return lane->entered[0] | lane->entered[1];
}

static size_t tile_cells(const gr_lane *tile, uint64_t rows[GR_TILE]) {
    uint64_t any = 0;
    for (size_t x = 0; x < GR_TILE; x++)
        any |= rows[x] = either_way(&tile[x]);
    if (any)
        gr_transpose_block(rows);
    for (size_t y = 0; y < GR_TILE; y++)
        any |= rows[y] |= either_way(&tile[GR_TILE + y]);
    return any ? gr_count_words(rows, GR_TILE) : 0;
}

size_t gr_light_cells(const gr_light *light, gr_plane *cells) {
    size_t height = (size_t)light->board->height;
    size_t count = 0;
    const gr_lane *tile = light->lanes.items;
    for (size_t top = 0; top < height; top += GR_TILE) {
        for (size_t word = 0; word < light->tiles_across; word++, tile += GR_TILE_LANES) {
            uint64_t rows[GR_TILE];
            count += tile_cells(tile, rows);
            for (size_t y = 0; cells && y < GR_MIN(GR_TILE, height - top); y++)
                gr_plane_line(cells, top + y)[word] = rows[y];
        }
    }
    return count;
}

size_t gr_light_cover(const gr_light *light, uint64_t *covered) {
    size_t count = 0;
    for (size_t tile = 0; tile < light->lanes.count; tile += GR_TILE_LANES) {
        count += tile_cells(light->lanes.items + tile, covered + tile + GR_TILE);
        memcpy(covered + tile, covered + tile + GR_TILE, GR_TILE * sizeof *covered);
        gr_transpose_block(covered + tile);
    }
    return count;
}

void gr_light_undo(gr_light *light, size_t kept) {
    for (size_t i = kept; i < light->marks.count; i++) {
        gr_mark mark = light->marks.items[i];
        light->lanes.items[mark.lane].entered[mark.backward] ^= mark.bits;
    }
    light->marks.count = kept;
}

size_t gr_light_undo_counting(gr_light *light, size_t kept) {
    size_t count = 0;
    for (size_t i = kept; i < light->marks.count; i++) {
        gr_mark mark = light->marks.items[i];
        gr_lane *lane = &light->lanes.items[mark.lane];
        lane->entered[mark.backward] ^= mark.bits;
        unsigned line = mark.lane % GR_TILE;
        const gr_lane *crossing = &light->lanes.items[(mark.lane - line) ^ GR_TILE];
        for (uint64_t bits = mark.bits & ~either_way(lane); bits; bits &= bits - 1)
            count += ~either_way(&crossing[gr_lowest_bit(bits)]) >> line & 1;
    }
    light->marks.count = kept;
    return count;
}
