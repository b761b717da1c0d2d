/* A traveller: its rules, and its view of the map under them. Searches read only the view, in which
 * the traveller is a point: a cell stands for a position, and has one cost and a set of steps. */
#ifndef GR_ROUTE_TRAVELLER_H
#define GR_ROUTE_TRAVELLER_H

#include <gridray/traveller.h>

#include "grid/map.h"
#include "route/census.h"
#include "route/journal.h"
#include "route/movement.h"

enum { GR_GROUNDS = 256 };

typedef struct gr_travel_rules {
    int32_t moves;
    gridray_corners corners;
    gridray_metric metric;
    gridray_pricing pricing;
    gridray_point footprint;
    double radius, clearance, penalty, turn_cost;
    bool prices_water; /* deep water is then ground like any other */
    double ground_costs[GR_GROUNDS];
} gr_travel_rules;

/* Arrays and planes that the map does not call for have no memory. */
struct gridray_traveller {
    gr_grid grid;
    gr_plane open, open_columns;
    gr_plane afloat; /* deep water: not open, yet it has steps within it and out of it */

    double base_cost; /* what a cell costs while its entry in `costs` is 0 */
    double *costs;
    double typical_cost;

    /* Only where the open cells alone do not tell the steps: see steps.h. */
    uint8_t *barred;          /* the headings that forbidden steps take from a position */
    uint8_t *exits, *entries; /* the steps that cross no edge */

    /* The open cells where more than walls matters: a neighbour has another cost, a step nearby is
     * forbidden, a link ends there, or an edge wraps. Everywhere else the ground is even. */
    gr_plane irregular, irregular_columns;
    size_t irregular_cells;
    gr_plane stops[4]; /* by straight heading / 2. North and south are by columns */
    size_t
        forced_turns; /* the cells at which only a run to the east stops, or only one to the west */

    struct gr_prepared *prepared;
    gridray_map *map; /* NULL once that has been freed */
    gridray_traveller *next;
    gr_plane obstacles; /* cells that are walls to this one alone; see detour.h */
    gr_plane unwalled; /* the positions at which it covers no wall, if distances from walls count */
    struct gr_peak *peaks;
    struct gr_wall_lane *lanes;

    gr_movement movement;
    gr_journal journal;
    gr_census census;
    gr_travel_rules rules;
};

/* One that the map does not know of, and so does not keep up to date. */
gridray_traveller *gr_traveller_create(gridray_context *context, gridray_map *map,
                                       const gr_travel_rules *rules);
void gr_traveller_destroy(gridray_traveller *traveller);

static inline bool gr_is_open(const gridray_traveller *traveller, gridray_point at) {
    return gr_bit(traveller->open.words, gr_row_bit(&traveller->grid, at));
}

static inline bool gr_is_afloat(const gridray_traveller *traveller, gridray_point at) {
    return gr_has_cell(&traveller->grid, &traveller->afloat, at);
}

/* Can a path begin or end here? */
static inline bool gr_can_stand(const gridray_traveller *traveller, gridray_point at) {
    return gr_is_open(traveller, at) || gr_is_afloat(traveller, at);
}

/* Deep water is as good as open for one that is in it already. */
static inline bool gr_can_enter(const gridray_traveller *traveller, gridray_point from,
                                gridray_point to) {
    return gr_is_open(traveller, to) ||
           (gr_is_afloat(traveller, to) && gr_is_afloat(traveller, from));
}

static inline bool gr_is_irregular(const gridray_traveller *traveller, gridray_point at) {
    return traveller->irregular_cells &&
           gr_bit(traveller->irregular.words, gr_row_bit(&traveller->grid, at));
}

static inline unsigned gr_neighbourhood(const gridray_traveller *traveller, gridray_point at) {
    return gr_bits_around(&traveller->grid, &traveller->open, at);
}

/* The steps from an open square, and into it, as far as walls decide them. */
static inline unsigned gr_legal_steps(const gridray_traveller *traveller, gridray_point at) {
    return traveller->movement.legal[gr_neighbourhood(traveller, at)];
}

static inline double gr_cell_cost(const gridray_traveller *traveller, uint32_t cell) {
    /* By masks, since which cells have an entry is hard to predict. */
    union {
        double cost;
        uint64_t bits;
    } own = {traveller->costs ? traveller->costs[cell] : 0}, base = {traveller->base_cost};
    own.bits |= base.bits & -(uint64_t)!own.bits;
    return own.cost;
}

static inline double gr_cost_at(const gridray_traveller *traveller, gridray_point at) {
    return gr_cell_cost(traveller, gr_cell_index(&traveller->grid, at));
}

static inline bool gr_prices_by_mean(const gridray_traveller *traveller) {
    return traveller->rules.pricing == GRIDRAY_PRICING_MEAN;
}

/* What a step between two positions costs for each unit of its length. */
static inline double gr_step_rate(const gridray_traveller *traveller, gridray_point from,
                                  gridray_point to) {
    double entered = gr_cost_at(traveller, to);
    return gr_prices_by_mean(traveller) ? (gr_cost_at(traveller, from) + entered) / 2 : entered;
}

/* True if only walls and the rules of movement matter, on squares that all cost the same. */
static inline bool gr_is_even_ground(const gridray_traveller *traveller) {
    return gr_census_is_even(&traveller->census) && !traveller->irregular_cells &&
           !gr_is_hex(&traveller->grid) && traveller->rules.turn_cost == 0;
}

/* True if every move can be made backwards too. */
static inline bool gr_is_two_way(const gridray_traveller *traveller) {
    const gridray_map *map = traveller->map;
    return !map->forbidding_cells && !map->links.list.count && !traveller->afloat.words;
}

#endif
