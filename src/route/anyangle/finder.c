/* Checks an any-angle query, has it answered, and keeps the path. */
#include <gridray/any_angle.h>
#include <gridray/frame.h>

#include "base/parallel.h"
#include "route/anyangle/labels.h"

struct gridray_any_angle {
    const gridray_traveller *traveller;
    gr_taut_search search;
    gridray_router *router; /* only to find the nearest cell */
    gr_loci goals, touched;
    GR_LIST(gridray_position) turns;
    double length, ground_cost;
    gridray_miss miss;
};

gridray_any_angle *gridray_any_angle_new(gridray_context *context,
                                         const gridray_traveller *traveller) {
    gridray_any_angle *finder =
        GR_GIVEN(context, traveller) ? gr_zalloc(context, 1, sizeof *finder) : NULL;
    if (finder)
        finder->traveller = traveller;
    return finder;
}

void gridray_any_angle_free(gridray_any_angle *finder) {
    if (!finder)
        return;
    gr_taut_search_release(&finder->search);
    gridray_router_free(finder->router);
    gridray_free(finder->goals.items);
    gridray_free(finder->touched.items);
    gridray_free(finder->turns.items);
    gridray_free(finder);
}

static const char *why_not_a_plane(const gridray_traveller *t) {
    if (gr_is_hex(&t->grid))
        return "square cells, and this map has hexes";
    if (t->grid.wrap)
        return "a flat map, and this one wraps";
    if (t->map->links.list.count)
        return "a map without links or portals";
    if (t->map->forbidding_cells)
        return "a map without forbidden steps";
    if (t->rules.turn_cost != 0)
        return "turns that are free, and there is a turn cost";
    if (!gr_census_is_even(&t->census))
        return "even ground, and the open cells differ in cost";
    return NULL;
}

bool gr_check_plane(gridray_context *context, const gridray_traveller *t) {
    const char *need = why_not_a_plane(t);
    return !need || GR_BAD_ARGUMENT(context, "a path at any angle needs %s", need);
}

static bool check_any_angle_flags(gridray_context *context, uint32_t flags, uint32_t known) {
    return !(flags & ~known) ||
           GR_BAD_ARGUMENT(context, "flags %u do not apply to this call", flags & ~known);
}

/* From land, deep water is a wall like any other. From within, its shore is a one-way step. */
static bool check_any_angle_ends(gridray_context *context, const gridray_traveller *t,
                                 gridray_point from, const gridray_point *goals, size_t count) {
    if (!goals || !count)
        return GR_BAD_ARGUMENT(context, "a route needs a goal");
    if (count > INT32_MAX)
        return GR_FAIL(context, GRIDRAY_ERROR_TOO_LARGE, GR_NOWHERE, "there are too many goals");
    if (!gr_check_cell(context, "the start", &t->grid, from))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!gr_check_cell(context, "the goal", &t->grid, goals[i]))
            return false;
    return !gr_is_afloat(t, from) ||
           GR_BAD_ARGUMENT(context, "a path at any angle cannot start in deep water, at %d,%d",
                           from.x, from.y);
}

static gr_locus locus_of_cell(gridray_point cell, uint32_t flags) {
    int32_t inset = !(flags & GRIDRAY_ANY_ANGLE_TOP_LEFT);
    return (gr_locus){2 * cell.x + inset, 2 * cell.y + inset};
}

static bool lie_in_line(gr_locus a, gr_locus b, gr_locus c) {
    return (int64_t)(b.x - a.x) * (c.y - b.y) == (int64_t)(b.y - a.y) * (c.x - b.x);
}

/* The length comes from the turns alone, so it is the same however they were found. */
static bool keep_turns(gridray_context *context, gridray_any_angle *finder) {
    const gr_locus *touched = finder->touched.items;
    size_t count = finder->touched.count;
    if (!GR_RESERVE(context, finder->turns, count))
        return false;
    gr_locus last = touched[0];
    finder->length = 0;
    finder->ground_cost = gr_least_cost(&finder->traveller->census);
    for (size_t i = 0; i < count; i++) {
        gr_locus at = touched[i];
        if (i && (i + 1 < count ? lie_in_line(last, at, touched[i + 1]) : gr_same_point(last, at)))
            continue;
        finder->length += gr_locus_distance(last, at);
        finder->turns.items[finder->turns.count++] =
            (gridray_position){(at.x - 1) / 2.0, (at.y - 1) / 2.0};
        last = at;
    }
    return true;
}

static gridray_outcome find_taut_path(gridray_context *context, gridray_any_angle *finder,
                                      gridray_point from, const gridray_point *goals, size_t count,
                                      uint32_t flags) {
    const gridray_traveller *t = finder->traveller;
    finder->goals.count = finder->touched.count = 0;
    for (size_t i = 0; i < count; i++)
        if (gr_is_open(t, goals[i]) &&
            !GR_PUSH(context, finder->goals, locus_of_cell(goals[i], flags)))
            return GRIDRAY_FAILED;
    if (!finder->goals.count)
        return GRIDRAY_NO;
    gr_budget budget = gr_budget_start(context);
    gridray_outcome outcome = gr_search_tangents(
        &budget, &finder->search, t, locus_of_cell(from, flags), &finder->goals, &finder->touched);
    return outcome == GRIDRAY_YES && !keep_turns(context, finder) ? GRIDRAY_FAILED : outcome;
}

/* Steps reach the same cells as lines do, so a router can tell which of them is closest. */
static gridray_outcome go_to_nearest(gridray_context *context, gridray_any_angle *finder,
                                     gridray_point from, const gridray_point *goals, size_t count,
                                     uint32_t flags) {
    if (!finder->router && !(finder->router = gridray_router_for(context, finder->traveller)))
        return GRIDRAY_FAILED;
    gridray_outcome outcome =
        gridray_route_to_any(context, finder->router, from, goals, count, GRIDRAY_ROUTE_NEAREST);
    if (outcome != GRIDRAY_NO)
        return outcome;
    size_t turn_count;
    const gridray_point *turns = gridray_router_turns(finder->router, &turn_count);
    outcome = find_taut_path(context, finder, from, &turns[turn_count - 1], 1, flags);
    return outcome == GRIDRAY_YES ? GRIDRAY_NO : outcome;
}

gridray_outcome gridray_any_angle_route(gridray_context *context, gridray_any_angle *finder,
                                        gridray_point from, const gridray_point *goals,
                                        size_t count, uint32_t flags) {
    if (!GR_GIVEN(context, finder))
        return GRIDRAY_FAILED;
    const gridray_traveller *t = finder->traveller;
    finder->turns.count = 0;
    finder->miss = GRIDRAY_MISS_NONE;
    if (!check_any_angle_flags(context, flags,
                               GRIDRAY_ROUTE_NEAREST | GRIDRAY_ANY_ANGLE_TOP_LEFT) ||
        !gr_check_plane(context, t) || !check_any_angle_ends(context, t, from, goals, count))
        return GRIDRAY_FAILED;
    if ((flags & GRIDRAY_ROUTE_NEAREST) && t->rules.moves == 4 &&
        t->rules.corners == GRIDRAY_CORNERS_ANY) {
        gr_set_error(context, GRIDRAY_ERROR_ARGUMENT, GR_NOWHERE,
                     "the nearest cell at any angle needs 8 moves, if any corner may be cut");
        return GRIDRAY_FAILED;
    }
    if (!gr_is_open(t, from)) {
        finder->miss = GRIDRAY_MISS_START_BLOCKED;
        return GRIDRAY_NO;
    }
    gridray_outcome outcome = find_taut_path(context, finder, from, goals, count, flags);
    gridray_miss miss = finder->goals.count ? GRIDRAY_MISS_UNREACHABLE : GRIDRAY_MISS_GOAL_BLOCKED;
    if (outcome == GRIDRAY_NO && (flags & GRIDRAY_ROUTE_NEAREST))
        outcome = go_to_nearest(context, finder, from, goals, count, flags);
    if (outcome == GRIDRAY_NO)
        finder->miss = miss;
    return outcome;
}

gridray_miss gridray_any_angle_miss(const gridray_any_angle *finder) {
    return finder ? finder->miss : GRIDRAY_MISS_NONE;
}

double gridray_any_angle_length(const gridray_any_angle *finder) {
    return finder && finder->turns.count ? finder->length : INFINITY;
}

double gridray_any_angle_cost(const gridray_any_angle *finder) {
    return finder && finder->turns.count ? finder->length * finder->ground_cost : INFINITY;
}

const gridray_position *gridray_any_angle_turns(const gridray_any_angle *finder, size_t *count) {
    if (count)
        *count = finder ? finder->turns.count : 0;
    return finder ? finder->turns.items : NULL;
}

typedef struct any_angle_batch {
    const gridray_traveller *traveller;
    const gridray_point *from, *to;
    uint32_t flags;
    double *costs;
} any_angle_batch;

static gridray_outcome answer_any_angle_row(gridray_context *context, void *shared, void **own,
                                            size_t index) {
    const any_angle_batch *batch = shared;
    if (!*own && !(*own = gridray_any_angle_new(context, batch->traveller)))
        return GRIDRAY_FAILED;
    gridray_outcome outcome = gridray_any_angle_route(context, *own, batch->from[index],
                                                      &batch->to[index], 1, batch->flags);
    if (outcome == GRIDRAY_YES || outcome == GRIDRAY_NO)
        batch->costs[index] = gridray_any_angle_cost(*own);
    return outcome;
}

static void release_finder(void *own) {
    gridray_any_angle_free(own);
}

gridray_outcome gridray_any_angle_batch(gridray_context *context,
                                        const gridray_traveller *traveller,
                                        const gridray_point *from, const gridray_point *to,
                                        size_t count, int32_t threads, uint32_t flags,
                                        double *costs) {
    if (!GR_GIVEN(context, traveller) || !gr_check_plane(context, traveller) ||
        !check_any_angle_flags(context, flags, GRIDRAY_ANY_ANGLE_TOP_LEFT) ||
        (count && !(GR_GIVEN(context, from) && GR_GIVEN(context, to) && GR_GIVEN(context, costs))))
        return GRIDRAY_FAILED;
    for (size_t i = 0; i < count; i++)
        costs[i] = NAN;
    for (size_t i = 0; i < count; i++)
        if (!check_any_angle_ends(context, traveller, from[i], &to[i], 1))
            return GRIDRAY_FAILED;
    any_angle_batch batch = {traveller, from, to, flags, costs};
    gr_tasks tasks = {count, 16, &batch, answer_any_angle_row, release_finder};
    return gr_run_tasks(context, &tasks, threads);
}

bool gridray_map_position_to_world(gridray_context *context, const gridray_map *map,
                                   gridray_position at, double *x, double *y) {
    if (!gridray_map_cell_to_world(context, map, (gridray_point){0, 0}, x, y))
        return false;
    const gr_frame *frame = &map->frame;
    *x += (at.x * frame->cos_yaw + at.y * frame->sin_yaw) * frame->resolution;
    *y += (at.x * frame->sin_yaw - at.y * frame->cos_yaw) * frame->resolution;
    return true;
}
