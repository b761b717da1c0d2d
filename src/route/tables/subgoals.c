#include "route/tables/subgoals.h"
#include "route/legs.h"

enum { ALL_OPEN = GR_NEIGHBOURHOODS - 1, MIDDLE_OPEN = 1 << 4 };

static bool forces_a_turn(const gr_movement *movement, unsigned neighbourhood) {
    for (unsigned heading = 0; heading < GR_HEADINGS; heading++) {
        bool can_arrive = (movement->legal[neighbourhood] >> gr_turned(heading, 4)) & 1;
        const uint8_t *onward = movement->onward[heading];
        if (can_arrive && (onward[neighbourhood] & ~onward[ALL_OPEN]))
            return neighbourhood & MIDDLE_OPEN;
    }
    return false;
}

bool gr_find_subgoals(gridray_context *context, gr_subgoals *subgoals, const gridray_traveller *t) {
    const gr_plane *open = &t->open;
    size_t words = open->stride * open->lines;
    subgoals->before = gr_alloc(context, words, sizeof *subgoals->before);
    if (!subgoals->before ||
        !gr_plane_reset(context, &subgoals->cells, open->length, open->lines) ||
        !gr_plane_reset(context, &subgoals->stops[true], open->length, open->lines) ||
        !gr_plane_reset(context, &subgoals->stops[false], open->lines, open->length))
        return false;
    bool is_subgoal[GR_NEIGHBOURHOODS];
    for (unsigned neighbourhood = 0; neighbourhood < GR_NEIGHBOURHOODS; neighbourhood++)
        is_subgoal[neighbourhood] = forces_a_turn(&t->movement, neighbourhood);
    for (gridray_point at = {0, 0}; at.y < t->grid.height; at.y++)
        for (at.x = 0; at.x < t->grid.width; at.x++)
            if (is_subgoal[gr_neighbourhood(t, at)])
                gr_set_bit(subgoals->cells.words, gr_row_bit(&t->grid, at));
    for (size_t i = 0; i < words; i++) {
        subgoals->before[i] = (uint32_t)subgoals->count;
        subgoals->count += gr_count_bits(subgoals->cells.words[i]);
        subgoals->stops[true].words[i] = subgoals->cells.words[i] | ~open->words[i];
    }
    gr_plane_or_transposed(&subgoals->stops[false], &subgoals->stops[true]);
    return true;
}

gridray_point *gr_subgoal_points(gridray_context *context, const gr_subgoals *subgoals) {
    gridray_point *points = gr_alloc(context, subgoals->count, sizeof *points);
    size_t count = points ? gr_plane_points(&subgoals->cells, points, subgoals->count) : 0;
    for (size_t i = 0; i < count; i++)
        points[i] = gr_moved(points[i], GR_NORTH_WEST, 1); /* less the border */
    return points;
}

void gr_subgoals_release(gr_subgoals *subgoals) {
    gr_plane_release(&subgoals->cells);
    gr_plane_release(&subgoals->stops[0]);
    gr_plane_release(&subgoals->stops[1]);
    gridray_free(subgoals->before);
}

typedef struct subgoal_scan {
    gridray_context *context;
    const gr_subgoals *subgoals;
    const gridray_traveller *t;
    gr_lookout *lookout;
    bool failed;
} subgoal_scan;

static void see_subgoal(subgoal_scan *scan, gridray_point at) {
    if (!GR_PUSH(scan->context, scan->lookout->subgoals, at))
        scan->failed = true;
}

static inline void see_cells(subgoal_scan *scan, gr_ray ray) {
    if (scan->lookout->lists_rays && ray.steps && !GR_PUSH(scan->context, scan->lookout->rays, ray))
        scan->failed = true;
}

/* Looks up to `range` cells along a straight heading, and returns the range for the sweep's next
 * cell: what lies further out from there is as near by way of what was seen here. */
GR_INLINE int32_t look_straight(subgoal_scan *scan, gridray_point from, unsigned heading,
                                int32_t range) {
    int32_t steps =
        gr_steps_to_bit(&scan->t->grid, &scan->subgoals->stops[heading % 4 != 0], from, heading);
    see_cells(scan, (gr_ray){from, heading, GR_MIN(steps - 1, range)});
    if (steps > range)
        return range;
    gridray_point stop = gr_moved(from, heading, steps);
    if (!gr_is_open(scan->t, stop))
        return steps;
    see_subgoal(scan, stop);
    return steps - 1;
}

GR_INLINE void look_along_sweep(subgoal_scan *scan, gridray_point at, unsigned heading,
                                int32_t left, int32_t right) {
    int spread = heading % 2 ? 1 : 2;
    while ((gr_legal_steps(scan->t, at) >> heading) & 1) {
        at = gr_moved(at, heading, 1);
        scan->lookout->swept++;
        if (gr_is_subgoal(scan->subgoals, scan->t, at)) {
            see_subgoal(scan, at);
            return;
        }
        see_cells(scan, (gr_ray){gr_moved(at, GR_WEST, 1), GR_EAST, 1});
        if (left)
            left = look_straight(scan, at, gr_turned(heading, -spread), left);
        if (right)
            right = look_straight(scan, at, gr_turned(heading, spread), right);
    }
}

bool gr_look_round(gridray_context *context, const gr_subgoals *subgoals,
                   const gridray_traveller *t, gridray_point from, gr_lookout *lookout) {
    subgoal_scan scan = {context, subgoals, t, lookout, false};
    lookout->subgoals.count = lookout->rays.count = 0;
    lookout->swept = 1;
    int32_t east = look_straight(&scan, from, GR_EAST, INT32_MAX);
    int32_t west = look_straight(&scan, from, GR_WEST, INT32_MAX);
    if (t->movement.diagonals) {
        int32_t north = look_straight(&scan, from, GR_NORTH, INT32_MAX);
        int32_t south = look_straight(&scan, from, GR_SOUTH, INT32_MAX);
        look_along_sweep(&scan, from, GR_NORTH_EAST, north, east);
        look_along_sweep(&scan, from, GR_SOUTH_EAST, east, south);
        look_along_sweep(&scan, from, GR_SOUTH_WEST, south, west);
        look_along_sweep(&scan, from, GR_NORTH_WEST, west, north);
    } else {
        look_along_sweep(&scan, from, GR_NORTH, west, east);
        look_along_sweep(&scan, from, GR_SOUTH, east, west);
    }
    return !scan.failed;
}

void gr_lookout_release(gr_lookout *lookout) {
    gridray_free(lookout->subgoals.items);
    gridray_free(lookout->rays.items);
}
