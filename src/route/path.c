#include "route/path.h"
#include "route/scan.h"

bool gr_path_begin(gridray_context *context, gr_path *path, gridray_point start) {
    *path = (gr_path){.turns = path->turns};
    path->turns.count = 0;
    return gr_path_hop(context, path, start);
}

bool gr_path_hop(gridray_context *context, gr_path *path, gridray_point to) {
    path->heading = GR_HEADINGS;
    return GR_PUSH(context, path->turns, to);
}

/* Needs room for one more point. Whether a path turns is hard to predict, so nothing branches. */
static inline void extend(gr_path *path, gridray_point to) {
    gridray_point from = gr_path_end(path);
    uint64_t steps = (uint64_t)gr_king_distance(from, to);
    unsigned heading = steps ? gr_heading_toward(from, to) : path->heading;
    path->diagonal_steps += steps * (heading % 2);
    path->straight_steps += steps * (1 - heading % 2);
    path->turns.count += heading != path->heading;
    path->turns.items[path->turns.count - 1] = to;
    path->heading = heading;
}

bool gr_path_go(gridray_context *context, gr_path *path, gridray_point to) {
    if (!GR_RESERVE(context, path->turns, path->turns.count + 1))
        return false;
    extend(path, to);
    return true;
}

bool gr_path_add_leg(gridray_context *context, const gridray_map *map, gr_path *path,
                     gridray_point to, bool found_from_to) {
    if (!GR_RESERVE(context, path->turns, path->turns.count + 2))
        return false;
    gridray_point from = gr_path_end(path);
    extend(path, gr_leg_bend(map, found_from_to ? to : from, found_from_to ? from : to));
    extend(path, to);
    return true;
}

void gr_path_price_evenly(const gridray_map *map, gr_path *path) {
    double diagonal = map->movement.metric == GRIDRAY_METRIC_OCTILE ? GR_SQRT2 : 1;
    path->cost =
        map->base_cost * ((double)path->straight_steps + (double)path->diagonal_steps * diagonal);
}
