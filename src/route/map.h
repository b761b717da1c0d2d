#ifndef GR_ROUTE_MAP_H
#define GR_ROUTE_MAP_H

#include <gridray/map.h>

#include "base/plane.h"
#include "grid/load.h"

#include <stdlib.h>
#include <string.h>

/* The eight headings, clockwise. The even ones are straight. */
enum {
    GR_NORTH,
    GR_NORTH_EAST,
    GR_EAST,
    GR_SOUTH_EAST,
    GR_SOUTH,
    GR_SOUTH_WEST,
    GR_WEST,
    GR_NORTH_WEST,
    GR_HEADINGS
};

static inline gridray_point gr_moved(gridray_point at, unsigned heading, int32_t steps) {
    static const int8_t dx[GR_HEADINGS] = {0, 1, 1, 1, 0, -1, -1, -1};
    static const int8_t dy[GR_HEADINGS] = {-1, -1, 0, 1, 1, 1, 0, -1};
    return (gridray_point){at.x + dx[heading] * steps, at.y + dy[heading] * steps};
}

static inline unsigned gr_turned(unsigned heading, int eighths) {
    return (heading + (unsigned)eighths) % GR_HEADINGS;
}

static inline int32_t gr_sign(int32_t value) {
    return (value > 0) - (value < 0);
}

/* The heading of the first step from `from` toward another point, diagonal if both differ. */
static inline unsigned gr_heading_toward(gridray_point from, gridray_point to) {
    static const uint8_t headings[3][3] = {{GR_NORTH_WEST, GR_NORTH, GR_NORTH_EAST},
                                           {GR_WEST, GR_NORTH, GR_EAST},
                                           {GR_SOUTH_WEST, GR_SOUTH, GR_SOUTH_EAST}};
    return headings[gr_sign(to.y - from.y) + 1][gr_sign(to.x - from.x) + 1];
}

/* The 3x3 cells round a cell, as nine bits in reading order. */
enum { GR_NEIGHBOURHOODS = 512 };

/* The rules of movement, as tables. */
typedef struct gr_movement {
    bool diagonals;
    gridray_corners corners;
    gridray_metric metric;
    /* Exact integer lengths on even ground. Without diagonals, `diagonal` is two straight steps. */
    uint64_t straight, diagonal;
    uint8_t legal[GR_NEIGHBOURHOODS];
    /* By the heading of arrival: the steps that no other way makes as cheaply. */
    uint8_t onward[GR_HEADINGS][GR_NEIGHBOURHOODS];
} gr_movement;

enum { GR_MAX_PORTAL_ENDS = 128, GR_JOURNAL_SIZE = 1024 };

/* What gridray_map_prepare built: one of the three tables, or none. */
typedef struct gr_prepared {
    struct gr_hierarchy *hierarchy;
    struct gr_jump_landmarks *jump_landmarks;
    struct gr_landmarks *landmarks;
    /* The open cells at that time, and how the map differs now, so that a table holds again once a
     * door has been shut and reopened. */
    gr_plane open;
    size_t newly_open, newly_closed;
    bool has_shortcut; /* since then, some cell has been opened or made cheaper */
} gr_prepared;

/* Planes have a blocked border, so a scan always ends. Arrays of one item a cell have none. */
struct gridray_map {
    int32_t width, height;
    gr_frame frame;
    gr_movement movement;
    gr_plane open;
    gr_plane open_columns;
    gr_plane
        stops[4]; /* by straight heading / 2: walls and jump points. North and south by columns */

    double base_cost;    /* what a cell costs while its entry in `costs` is 0 */
    double *costs;       /* NULL until some cell costs something else */
    size_t uneven_cells; /* those that do */
    double least_cost;   /* no cell is cheaper, though none may be this cheap any more */

    gridray_point portals[GR_MAX_PORTAL_ENDS]; /* twin beside twin */
    size_t portal_ends;
    gr_plane portal_cells;

    /* Routers keep what they learn about the map, and catch up through these. */
    uint64_t shape_changes, cost_changes;
    uint64_t openings;
    gridray_point opened[GR_JOURNAL_SIZE]; /* the latest openings, as a ring */

    struct gr_margin *margin; /* NULL without a radius */
    gr_prepared prepared;
};

/* Brings everything that follows from `open` and `movement` up to date. */
void gr_map_rebuild(gridray_map *map);
void gr_map_set_open(gridray_map *map, gridray_point at, bool open);
bool gr_map_store_cost(gridray_context *context, gridray_map *map, gridray_point at, double cost);

void gr_movement_init(gr_movement *movement, bool diagonals, gridray_corners corners,
                      gridray_metric metric);
void gr_build_stops(gridray_map *map);
void gr_mend_stops(gridray_map *map, gridray_point changed);

static inline size_t gr_map_area(const gridray_map *map) {
    return (size_t)map->width * (size_t)map->height;
}

static inline uint32_t gr_cell_index(const gridray_map *map, gridray_point at) {
    return (uint32_t)(at.y * map->width + at.x);
}

static inline gridray_point gr_cell_point(const gridray_map *map, uint32_t cell) {
    return (gridray_point){(int32_t)(cell % (uint32_t)map->width),
                           (int32_t)(cell / (uint32_t)map->width)};
}

/* A cell's bit in the planes by rows, and in those by columns. The border is in range. */
static inline size_t gr_row_bit(const gridray_map *map, gridray_point at) {
    return (size_t)(at.y + 1) * map->open.stride * 64 + (size_t)(at.x + 1);
}

static inline size_t gr_column_bit(const gridray_map *map, gridray_point at) {
    return (size_t)(at.x + 1) * map->open_columns.stride * 64 + (size_t)(at.y + 1);
}

static inline bool gr_is_open(const gridray_map *map, gridray_point at) {
    return gr_bit(map->open.words, gr_row_bit(map, at));
}

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "planes are read as bytes too");

static inline unsigned gr_neighbourhood(const gridray_map *map, gridray_point at) {
    size_t bit = gr_row_bit(map, (gridray_point){at.x - 1, at.y - 1});
    const uint8_t *bytes = (const uint8_t *)map->open.words + bit / 8;
    uint16_t rows[3];
    for (size_t i = 0; i < 3; i++)
        memcpy(&rows[i], bytes + i * map->open.stride * 8, sizeof rows[i]);
    unsigned shift = bit % 8;
    return ((unsigned)rows[0] >> shift & 7) | ((unsigned)rows[1] >> shift & 7) << 3 |
           ((unsigned)rows[2] >> shift & 7) << 6;
}

/* The headings in which one may step from an open cell, a bit each. */
static inline unsigned gr_legal_steps(const gridray_map *map, gridray_point at) {
    return map->movement.legal[gr_neighbourhood(map, at)];
}

static inline double gr_cell_cost(const gridray_map *map, uint32_t cell) {
    /* By masks, since which cells have an entry is hard to predict. */
    union {
        double cost;
        uint64_t bits;
    } own = {map->costs ? map->costs[cell] : 0}, base = {map->base_cost};
    own.bits |= base.bits & -(uint64_t)!own.bits;
    return own.cost;
}

/* True if every step of the same length costs the same, so that jumps apply. */
static inline bool gr_is_even_ground(const gridray_map *map) {
    return !map->uneven_cells && !map->portal_ends;
}

/* True if paths of equal cost are told apart by their diagonals. */
static inline bool gr_counts_diagonals(const gridray_map *map) {
    return map->movement.diagonals && map->movement.metric == GRIDRAY_METRIC_STEPS;
}

/* The other end of the portal at `at`; `at` itself if there is none. */
gridray_point gr_map_twin(const gridray_map *map, gridray_point at);

static inline bool gr_is_portal(const gridray_map *map, gridray_point at) {
    return map->portal_ends && gr_bit(map->portal_cells.words, gr_row_bit(map, at));
}

/* The exact length of the shortest way between two cells, were there no walls. */
static inline uint64_t gr_free_length(const gr_movement *movement, gridray_point a,
                                      gridray_point b) {
    uint64_t dx = (uint64_t)abs(a.x - b.x);
    uint64_t dy = (uint64_t)abs(a.y - b.y);
    return (dx + dy) * movement->straight -
           GR_MIN(dx, dy) * (2 * movement->straight - movement->diagonal);
}

#endif
