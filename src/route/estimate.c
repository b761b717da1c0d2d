#include "route/estimate.h"

/* Slack makes a search go over some ground twice, so a higher rate must gain several times that. */
static void choose_rate(gr_estimator *e, const gridray_traveller *t, double distance,
                        double scale) {
    enum { GAIN_PER_SLACK = 4 };
    const gr_census *census = &t->census;
    double rate = gr_least_cost(census);
    double chosen_slack = 0;
    double slack = 0;
    size_t cheaper = 0;
    for (size_t i = 1; i < census->listed; i++) {
        const gr_cost_count *tally = &census->cheapest[i];
        cheaper += tally[-1].cells;
        if (cheaper > gr_few_cells(census))
            break;
        slack += (double)cheaper * (tally->cost - tally[-1].cost) * t->movement.diagonal_length;
        if ((tally->cost - rate) * distance > GAIN_PER_SLACK * (slack - chosen_slack)) {
            rate = tally->cost;
            chosen_slack = slack;
        }
    }
    e->rate = gr_scaled_cost(rate, scale);
    e->slack = chosen_slack * scale;
    e->saving = t->movement.diagonals ? (2 - t->movement.diagonal_length) * e->rate : 0;
}

/* One that does not fit lowers the ceiling to its cost. */
static bool add_origin(gr_estimator *e, gridray_point at, double cost, size_t most) {
    gridray_point images[GR_MOST_IMAGES];
    size_t count = gr_images(&e->grid, at, images);
    if (e->origin_count + count > most) {
        e->ceiling = GR_MIN(e->ceiling, cost);
        return false;
    }
    for (size_t i = 0; i < count; i++)
        e->origins[e->origin_count++] = (gr_origin){gr_to_axial(&e->grid, images[i]), cost};
    return true;
}

/* Dijkstra's search among the links, on a map without walls. A link that lowers no estimate, as
 * most stairs and ladders do not, is left out. Each round goes through all links, so with many of
 * them there are few rounds; nor is an origin worth a round if it lies far beyond the goal. */
static void add_link_origins(gr_estimator *e, const gr_links *links, double far, double scale) {
    enum { MOST_STEPS = 8192 };
    size_t most = e->origin_count;
    while (most < GR_MOST_ORIGINS && most * most * links->list.count < MOST_STEPS)
        most++;
    for (bool more = links->list.count; more;) {
        gr_origin next = {.cost = INFINITY};
        for (size_t i = 0; i < links->list.count; i++) {
            const gr_link *link = &links->list.items[i];
            double cost = gr_estimate(e, link->ends[GR_FROM]) + gr_scaled_cost(link->cost, scale);
            if (cost < next.cost && cost < gr_estimate(e, link->ends[GR_TO]))
                next = (gr_origin){link->ends[GR_TO], cost};
        }
        more =
            next.cost != INFINITY && add_origin(e, next.at, next.cost, next.cost > far ? 0 : most);
    }
}

void gr_estimator_init(gr_estimator *e, const gridray_traveller *t, const gr_ends *starts,
                       const gr_ends *goals, double scale) {
    e->grid = t->grid;
    e->rate = e->saving = e->slack = 0;
    e->ceiling = INFINITY;
    e->origin_count = 0;
    if (!starts || !starts->count) {
        e->origins[e->origin_count++] = (gr_origin){{0, 0}, 0};
        return;
    }
    int32_t distance = GRIDRAY_MAX_SIDE;
    for (size_t i = 0; i < goals->count; i++)
        distance = GR_MIN(distance, gr_king_distance(starts->items[0].at, goals->items[i].at));
    choose_rate(e, t, distance, scale);
    for (size_t i = 0; i < starts->count; i++)
        add_origin(e, starts->items[i].at, gr_scaled_cost(starts->items[i].cost, scale),
                   GR_MOST_ORIGINS);
    add_link_origins(e, &t->map->links, 4 * (distance + 2) * e->rate, scale);
}

bool gr_same_estimator(const gr_estimator *a, const gr_estimator *b) {
    for (size_t i = 0; i < a->origin_count && a->origin_count == b->origin_count; i++)
        if (!gr_same_point(a->origins[i].at, b->origins[i].at) ||
            a->origins[i].cost != b->origins[i].cost)
            return false;
    return a->origin_count == b->origin_count && a->rate == b->rate && a->ceiling == b->ceiling;
}
