/* What a point sees, by exact integer tests on the traveller's bit planes.
 *
 * A shortest path turns only at corners: vertices of the grid with one blocked cell round them, or
 * with two that share just that vertex (a pinch), where the rules let it through. It touches each
 * corner at a tangent, and so leaves by one of the two quadrants that lie beside the blocked cell.
 * These are the corner's fans: one goes up, and one down.
 *
 * Sight ends at the first corner that it touches, as a path can go straight on from there. So a row
 * of corners is a chain and not a clique, and no cone of sight is ever a bare ray. */
#ifndef GR_ROUTE_ANYANGLE_VISIBILITY_H
#define GR_ROUTE_ANYANGLE_VISIBILITY_H

#include "base/budget.h"
#include "route/traveller.h"

/* A place in half cells from the map's top left corner: even for a vertex, and odd for a centre. */
typedef gridray_point gr_locus;

static inline double gr_locus_distance(gr_locus a, gr_locus b) {
    double dx = a.x - b.x;
    double dy = a.y - b.y;
    return sqrt(dx * dx + dy * dy) / 2;
}

/* A bearing tells how far a direction within a fan is from the fan's wall. A path is taut at a
 * corner if its bearing does not grow there. Rounding keeps the order of bearings, so it can let a
 * slack path be tried, but never loses a taut one. */
enum { GR_WIDEST_BEARING = UINT16_MAX };

typedef struct gr_sighting {
    gr_locus at;
    uint16_t bearing; /* of the line of sight, in the fan that it goes on into */
    bool down;        /* which fan that is */
} gr_sighting;

/* The vertices, or the centres, of one line from `left` to `right`, in half cells. */
typedef struct gr_lit_run {
    int32_t left, right, y;
} gr_lit_run;

typedef struct gr_cone gr_cone;

/* The result of a look, and its working memory. */
typedef struct gr_view_from {
    GR_LIST(gr_sighting) corners;
    GR_LIST(gr_cone) cones;
    gridray_point depth; /* the columns and rows that it took in */
    bool
        wants_lit; /* also list the vertices and centres that it sees; not for an end at a vertex */
    GR_LIST(gr_lit_run) lit;
} gr_view_from;

void gr_view_from_release(gr_view_from *view);

/* A fan's quadrant, as signs, and what bounds it. */
typedef enum gr_fan_wall { GR_LEVEL_WALL, GR_UPRIGHT_WALL, GR_PINCH } gr_fan_wall;

typedef struct gr_fan_shape {
    gridray_point way;
    gr_fan_wall wall;
} gr_fan_shape;

bool gr_is_corner(const gridray_traveller *traveller, gr_locus vertex);
gr_fan_shape gr_shape_of_fan(const gridray_traveller *traveller, gr_locus corner, bool down);

static inline uint16_t gr_bearing(gr_fan_wall wall, gr_locus from, gr_locus to) {
    uint64_t across = (uint64_t)abs(to.x - from.x);
    uint64_t along = (uint64_t)abs(to.y - from.y);
    uint64_t bearing = (wall == GR_LEVEL_WALL ? along : across) * GR_WIDEST_BEARING;
    return (uint16_t)(wall == GR_PINCH ? GR_WIDEST_BEARING : bearing / (across + along));
}

/* Lists the corners that a line from the end of a path touches at a tangent. */
bool gr_look_around(gr_budget *budget, const gridray_traveller *traveller, gr_locus end,
                    gr_view_from *view);

/* The same from a fan, for at least the bearings below `limit`. */
enum { GR_WHOLE_FAN = GR_WIDEST_BEARING + 1 };
bool gr_look_into_fan(gr_budget *budget, const gridray_traveller *traveller, gr_locus corner,
                      gr_fan_shape shape, uint32_t limit, gr_view_from *view);

/* An end at a pinch that is shut lies on the side of its own cell, to the south-east. */
bool gr_is_shut_in(const gridray_traveller *traveller, gr_locus end);

/* Is the line between two ends clear, with no corner on it? Both are centres, or both vertices. */
bool gr_ends_see_each_other(const gridray_traveller *traveller, gr_locus a, gr_locus b);

#endif
