/* Moves blocks between the arrays of a search and the lanes of vectors. It is all inline, so that
 * it is compiled for the instructions of its caller. No function takes or returns a vector, since
 * the way to pass one differs with those instructions. */
#ifndef GR_ROUTE_ASTAR_BLOCK_LANES_H
#define GR_ROUTE_ASTAR_BLOCK_LANES_H

#include "route/astar/blocks.h"

/* Compilers split a vector that is too wide badly, so other processors take a job in two halves. */
// NOLINTBEGIN(bugprone-macro-parentheses): `part` is a member or a subscript.
#ifdef GR_X86_64
enum { GR_VECTOR_LANES = 4 };
#define GR_LANES_OF(array, part)                                                                   \
    { (array)[0] part, (array)[1] part, (array)[2] part, (array)[3] part }
#else
enum { GR_VECTOR_LANES = 2 };
#define GR_LANES_OF(array, part)                                                                   \
    { (array)[0] part, (array)[1] part }
#endif
// NOLINTEND(bugprone-macro-parentheses)

typedef double gr_lane_costs __attribute__((vector_size(GR_VECTOR_LANES * sizeof(double))));
typedef int64_t gr_lane_bits __attribute__((vector_size(GR_VECTOR_LANES * sizeof(int64_t))));

#define GR_IN_ALL_LANES(value) ((gr_lane_costs){0} + (value))
#define GR_PICK_LANES(mask, set, clear)                                                            \
    ((gr_lane_costs)(((gr_lane_bits)(mask) & (gr_lane_bits)(set)) |                                \
                     (~(gr_lane_bits)(mask) & (gr_lane_bits)(clear))))

/* Rows have one wall between them, and a row of walls above and below. */
enum { GR_BLOCK_STRIDE = GR_BLOCK + 1, GR_BLOCK_PLACES = (GR_BLOCK + 2) * GR_BLOCK_STRIDE + 1 };

/* One row of a block in the arrays of the search and the view. */
typedef struct gr_block_row {
    ptrdiff_t node;
    const double *costs;
    int64_t open; /* a bit for each cell */
} gr_block_row;

typedef struct gr_block_lanes {
    /* A wall's has every bit set. That is NaN, so it neither makes nor takes offers. */
    gr_lane_costs g[GR_BLOCK_PLACES];
    gr_lane_costs costs[GR_BLOCK_PLACES]; /* halved under pricing by the mean */
    /* Of the two diagonals across a cell's top left corner; INFINITY where walls forbid them. */
    gr_lane_costs lengths[GR_BLOCK_PLACES];
    gr_lane_bits diagonals[GR_BLOCK_PLACES]; /* only if they break ties */
    gr_lane_bits ways[GR_BLOCK_TILE][GR_BLOCK_TILE];
    gr_block_row rows[GR_BLOCK][GR_VECTOR_LANES];
    /* For the rows that overhang either end of the array. */
    double padded_costs[GR_VECTOR_LANES][2][GR_BLOCK];
} gr_block_lanes;

GR_INLINE ptrdiff_t gr_place_in_block(ptrdiff_t x, ptrdiff_t y) {
    return (y + 1) * GR_BLOCK_STRIDE + x + 1;
}

/* The cells that overhang the map are walls, whatever the arrays have there. */
static inline void gr_find_block_rows(const gr_astar *search, gridray_point tile, size_t lane,
                                      gr_block_lanes *b) {
    const gridray_traveller *t = search->task.traveller;
    const gr_grid grid = t->grid;
    gridray_point at = {tile.x * GR_BLOCK_TILE - 1, tile.y * GR_BLOCK_TILE - 1};
    uint32_t on_map = (1U << GR_MIN(GR_BLOCK, grid.width - at.x)) - 1;
    for (size_t y = 0; y < GR_BLOCK; y++, at.y++) {
        gr_block_row *row = &b->rows[y][lane];
        if (at.y < 0 || at.y >= grid.height) {
            *row = (gr_block_row){0, t->costs, 0};
            continue;
        }
        size_t bit = gr_row_bit(&grid, at);
        uint32_t open = 0;
        memcpy(&open, (const uint8_t *)t->open.words + bit / 8, sizeof open);
        open = open >> bit % 8 & on_map;
        ptrdiff_t cell = (ptrdiff_t)at.y * grid.width + at.x;
        bool overhangs = cell < 0 || (size_t)cell + GR_BLOCK > gr_area(&grid);
        double *padded = b->padded_costs[lane][cell < 0];
        for (int32_t x = 0; overhangs && x < GR_BLOCK; x++)
            padded[x] = open >> x & 1 ? t->costs[cell + x] : 0;
        *row = (gr_block_row){cell, overhangs ? padded : t->costs + cell, open};
        for (ptrdiff_t x = 0; x <= GR_BLOCK; x += GR_BLOCK / 2) {
            __builtin_prefetch(search->inverse_g + cell + x);
            __builtin_prefetch(row->costs + x);
        }
    }
}

GR_INLINE void gr_load_block_row(const gr_astar *search, gr_block_lanes *b, int32_t y) {
    const gridray_traveller *t = search->task.traveller;
    const gr_lane_costs base = GR_IN_ALL_LANES(t->base_cost);
    const double share = gr_prices_by_mean(t) ? 0.5 : 1;
    const int64_t *nodes = (const int64_t *)search->inverse_g;
    gr_block_row r[GR_VECTOR_LANES];
    memcpy(r, b->rows[y], sizeof r);
    const int64_t *from[] = GR_LANES_OF(r, .node + nodes);
    gr_lane_bits walls = ~(gr_lane_bits)GR_LANES_OF(r, .open);
    gr_lane_bits bit = (gr_lane_bits){0} + 1;
#pragma GCC unroll 2
    for (int32_t x = 0; x < GR_BLOCK; x++, bit += bit) {
        gr_lane_bits inverse = GR_LANES_OF(from, [x]);
        gr_lane_costs cost = GR_LANES_OF(r, .costs[x]);
        gr_lane_costs g =
            GR_PICK_LANES(inverse == 0, GR_IN_ALL_LANES(INFINITY), INT64_MAX - inverse);
        ptrdiff_t at = gr_place_in_block(x, y);
        b->g[at] = (gr_lane_costs)((gr_lane_bits)g | (gr_lane_bits)((walls & bit) == bit));
        b->costs[at] = GR_PICK_LANES(cost == 0, base, cost) * share;
    }
}

/* Also scales the costs, as gr_scaled_cost does. */
GR_INLINE void gr_load_row_for_ties(const gr_astar *search, gr_block_lanes *b, int32_t y) {
    const gr_block_row *r = b->rows[y];
    const double scale = search->scale;
    const uint32_t *from[] = GR_LANES_OF(r, .node + search->diagonals);
#pragma GCC unroll 1
    for (int32_t x = 0; x < GR_BLOCK; x++) {
        ptrdiff_t at = gr_place_in_block(x, y);
        b->diagonals[at] =
            (gr_lane_bits)GR_LANES_OF(from, [x]) & (gr_lane_bits)(b->g[at] < INFINITY);
        gr_lane_costs scaled = b->costs[at] * scale;
        gr_lane_costs whole = (scaled + 0x1p52) - 0x1p52;
        gr_lane_costs error = (gr_lane_costs)((gr_lane_bits)(whole - scaled) & INT64_MAX);
        b->costs[at] = GR_PICK_LANES(error <= scaled * 0x1p-51, whole, scaled);
    }
}

GR_INLINE void gr_load_block_lengths(const gr_movement *movement, gr_block_lanes *b) {
    const gr_lane_costs length = GR_IN_ALL_LANES(movement->diagonal_length);
    int64_t minds_one = -(int64_t)(movement->corners == GRIDRAY_CORNERS_NONE);
    int64_t minds_two = -(int64_t)(movement->corners != GRIDRAY_CORNERS_ANY);
    for (ptrdiff_t at = gr_place_in_block(0, 0); at < GR_BLOCK_PLACES; at++) {
        /* Only a wall has the sign bit. */
        gr_lane_bits own = (gr_lane_bits)b->g[at];
        gr_lane_bits left = (gr_lane_bits)b->g[at - 1];
        gr_lane_bits above = (gr_lane_bits)b->g[at - GR_BLOCK_STRIDE];
        gr_lane_bits across = (gr_lane_bits)b->g[at - GR_BLOCK_STRIDE - 1];
        gr_lane_bits barred = ((own | left | above | across) & minds_one) |
                              (((own & across) | (left & above)) & minds_two);
        b->lengths[at] = GR_PICK_LANES(barred < 0, GR_IN_ALL_LANES(INFINITY), length);
    }
}

GR_INLINE void gr_load_blocks(const gr_astar *search, const gr_tile_task *tasks,
                              gr_block_lanes *b) {
    for (size_t lane = 0; lane < GR_VECTOR_LANES; lane++)
        gr_find_block_rows(search, tasks[lane].tile, lane, b);
    const gr_lane_costs wall = (gr_lane_costs) ~(gr_lane_bits){0};
#pragma GCC unroll 1
    for (int32_t i = -1; i <= GR_BLOCK; i++)
        b->g[gr_place_in_block(i, -1)] = b->g[gr_place_in_block(i, GR_BLOCK)] =
            b->g[gr_place_in_block(-1, i)] = wall;
    for (int32_t y = 0; y < GR_BLOCK; y++)
        gr_load_block_row(search, b, y);
    for (int32_t y = 0; gr_breaks_ties(search) && y < GR_BLOCK; y++)
        gr_load_row_for_ties(search, b, y);
    if (search->task.traveller->movement.diagonals)
        gr_load_block_lengths(&search->task.traveller->movement, b);
}

/* Blocks may overlap, so each cell keeps the best that any lane has for it. Both of these return
 * how many cells had no g-cost before. */
GR_INLINE size_t gr_store_lane(gr_astar *search, const gr_block_lanes *b, size_t lane) {
    const int64_t unreached = (int64_t)gr_invert(INFINITY);
    gr_lane_bits reached = {0};
    for (int32_t y = 0; y < GR_BLOCK; y++) {
        uint64_t *row = search->inverse_g + b->rows[y][lane].node;
        for (int32_t x = 0; x < GR_BLOCK; x += GR_VECTOR_LANES) {
            const gr_lane_costs *g = &b->g[gr_place_in_block(x, y)];
            gr_lane_bits inverse = INT64_MAX ^ (gr_lane_bits)(gr_lane_costs)GR_LANES_OF(g, [lane]);
            gr_lane_bits old;
            memcpy(&old, row + x, sizeof old);
            gr_lane_bits gains =
                (gr_lane_bits)(inverse > old) & (gr_lane_bits)(inverse > unreached);
            reached -= gains & (gr_lane_bits)(old == 0);
            old ^= (old ^ inverse) & gains;
            memcpy(row + x, &old, sizeof old);
        }
    }
    int64_t total = 0;
    for (size_t i = 0; i < GR_VECTOR_LANES; i++)
        total += reached[i];
    return (size_t)total;
}

static inline size_t gr_store_lane_with_ties(gr_astar *search, const gr_block_lanes *b,
                                             size_t lane) {
    size_t reached = 0;
    for (int32_t y = 0; y < GR_BLOCK; y++) {
        uint64_t *row = search->inverse_g + b->rows[y][lane].node;
        uint32_t *diagonals = search->diagonals + b->rows[y][lane].node;
        for (int32_t x = 0; x < GR_BLOCK; x++) {
            ptrdiff_t at = gr_place_in_block(x, y);
            uint64_t inverse = gr_invert(b->g[at][lane]);
            uint32_t count = (uint32_t)b->diagonals[at][lane];
            if (b->g[at][lane] < INFINITY && inverse + (count < diagonals[x]) > row[x]) {
                reached += !row[x];
                row[x] = inverse;
                diagonals[x] = count;
            }
        }
    }
    return reached;
}

static inline void gr_store_lane_ways(gr_astar *search, const gr_block_lanes *b, size_t lane,
                                      gr_box tile) {
    size_t stride = (size_t)search->stride;
    uint16_t *row = search->ways + gr_node_index(search, (gridray_point){tile.left, tile.top});
    for (int32_t y = 0; y <= tile.bottom - tile.top; y++, row += stride)
#pragma GCC unroll 14
        for (int32_t x = 0; x < GR_BLOCK_TILE; x++)
            if (x <= tile.right - tile.left)
                row[x] = (uint16_t)b->ways[y][x][lane];
}

GR_INLINE void gr_store_blocks(gr_astar *search, gr_tile_task *tasks, const gr_block_lanes *b) {
    for (size_t lane = 0; lane < GR_VECTOR_LANES; lane++) {
        tasks[lane].reached = gr_breaks_ties(search) ? gr_store_lane_with_ties(search, b, lane)
                                                     : gr_store_lane(search, b, lane);
        gr_store_lane_ways(search, b, lane,
                           gr_cells_of_tile(&search->task.traveller->grid, tasks[lane].tile));
    }
}

#endif
