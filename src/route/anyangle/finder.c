/* Checks an any-angle query, has it answered, and keeps the path. */
#include <gridray/any_angle.h>
#include <gridray/frame.h>

#include "route/anyangle/labels.h"
#include "route/detour.h"
#include "route/ends.h"
#include "route/tables/prepared.h"

/* Labels may have to look round each goal, while a search comes to the near ones first. */
enum { MOST_GOALS_BY_LABELS = 32 };

struct gridray_any_angle {
    const gridray_traveller *traveller;
    gr_detour detour;
    gr_taut_search searches[2]; /* for the traveller, and for the detour's copy */
    gr_label_lookup lookup;
    gridray_router *router; /* only to find the nearest cell */

    gr_ends starts, goals;
    gr_plane marks; /* clear between calls */
    gr_line_query line;
    double ground_cost;
    int32_t inset; /* of the ends from their top left corners, in half cells */

    GR_LIST(gridray_position) turns;
    double length, cost;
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
    gr_detour_release(&finder->detour);
    for (size_t i = 0; i < GR_COUNT(finder->searches); i++)
        gr_taut_search_release(&finder->searches[i]);
    gr_label_lookup_release(&finder->lookup);
    gridray_router_free(finder->router);
    gr_plane_release(&finder->marks);
    void *blocks[] = {finder->starts.items,    finder->goals.items, finder->line.goals.items,
                      finder->line.path.items, finder->turns.items, finder};
    for (size_t i = 0; i < GR_COUNT(blocks); i++)
        gridray_free(blocks[i]);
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

static bool check_any_angle_flags(gridray_context *context, uint32_t flags) {
    return !(flags & ~GRIDRAY_ANY_ANGLE_TOP_LEFT) ||
           GR_BAD_ARGUMENT(context, "unknown flags: %u", flags);
}

static bool check_line_query(gridray_context *context, const gridray_traveller *t,
                             const gridray_query *query) {
    if (!GR_GIVEN(context, query) || !gr_check_plane(context, t))
        return false;
    if (!query->cells[GR_GOALS].count)
        return GR_BAD_ARGUMENT(context, "a route needs a goal");
    return gr_check_query(context, query, &t->grid);
}

/* From land, deep water is a wall like any other. From within, its shore is a one-way step. */
static bool check_line_starts(gridray_context *context, const gridray_traveller *t,
                              gr_cells starts) {
    for (size_t i = 0; i < starts.count; i++)
        if (gr_is_afloat(t, starts.items[i]))
            return GR_BAD_ARGUMENT(context,
                                   "a path at any angle cannot start in deep water, at %d,%d",
                                   starts.items[i].x, starts.items[i].y);
    return starts.count || GR_BAD_ARGUMENT(context, "a route needs a start");
}

/* A router finds the nearest cell, so its steps must reach the same cells as lines do. */
static bool check_line_to_nearest(gridray_context *context, const gridray_traveller *t,
                                  const gridray_query *query) {
    if (!(query->flags & GRIDRAY_ROUTE_NEAREST))
        return true;
    if (query->max_cost != INFINITY)
        return GR_BAD_ARGUMENT(context,
                               "a path at any angle to the nearest cell takes no max cost");
    return t->rules.moves == 8 || t->rules.corners != GRIDRAY_CORNERS_ANY ||
           GR_BAD_ARGUMENT(context, "a path at any angle to the nearest cell needs 8 moves, if "
                                    "any corner may be cut");
}

static gr_locus locus_of_cell(const gridray_any_angle *finder, gridray_point cell) {
    return (gr_locus){2 * cell.x + finder->inset, 2 * cell.y + finder->inset};
}

/* Leaves only the open goals in `goals`, in the same order as the line's. */
static bool set_line_goals(gridray_context *context, gridray_any_angle *finder) {
    gr_line_query *line = &finder->line;
    line->goals.count = 0;
    for (size_t i = 0; i < finder->goals.count; i++) {
        gr_end end = finder->goals.items[i];
        if (!gr_is_open(line->traveller, end.at))
            continue;
        finder->goals.items[line->goals.count] = end;
        gr_line_goal goal = {locus_of_cell(finder, end.at), end.cost / finder->ground_cost};
        if (!GR_PUSH(context, line->goals, goal))
            return false;
    }
    return line->goals.count <= INT32_MAX ||
           GR_FAIL(context, GRIDRAY_ERROR_TOO_LARGE, GR_NOWHERE, "there are too many goals");
}

static bool set_up_line(gr_budget *budget, gridray_any_angle *finder, const gridray_query *query) {
    gridray_context *context = budget->context;
    const gridray_traveller *view = finder->traveller;
    if (query->cells[GR_AVOIDED].count) {
        view = gr_detour_view(context, &finder->detour, view, query->cells[GR_AVOIDED],
                              query->cells[GR_STARTS]);
        if (!view || !gr_check_plane(context, view))
            return false;
    }
    finder->line.budget = budget;
    finder->line.traveller = view;
    finder->ground_cost = gr_least_cost(&view->census);
    return gr_list_goals(context, &finder->goals, view, query, &finder->marks) &&
           set_line_goals(context, finder);
}

static gr_taut_search *search_of_view(gridray_any_angle *finder) {
    return &finder->searches[finder->line.traveller != finder->traveller];
}

static bool lie_in_line(gr_locus a, gr_locus b, gr_locus c) {
    return (int64_t)(b.x - a.x) * (c.y - b.y) == (int64_t)(b.y - a.y) * (c.x - b.x);
}

static void add_line_turn(gridray_any_angle *finder, gr_locus at) {
    finder->turns.items[finder->turns.count++] =
        (gridray_position){(at.x - 1) / 2.0, (at.y - 1) / 2.0};
}

/* Keeps the line's path, after the hop from `asked` if that is not its start. The length comes from
 * the turns alone, so it is the same however they were found. */
static bool keep_line(gridray_any_angle *finder, gr_locus asked, double start_cost) {
    const gr_loci *path = &finder->line.path;
    if (!GR_RESERVE(finder->line.budget->context, finder->turns, path->count + 1))
        return false;
    gr_locus last = path->items[0];
    double hop = gr_locus_distance(asked, last);
    double length = 0;
    finder->turns.count = 0;
    if (hop > 0)
        add_line_turn(finder, asked);
    add_line_turn(finder, last);
    for (size_t i = 1; i < path->count; i++) {
        gr_locus at = path->items[i];
        if (i + 1 < path->count ? lie_in_line(last, at, path->items[i + 1])
                                : gr_same_point(last, at))
            continue;
        length += gr_locus_distance(last, at);
        add_line_turn(finder, last = at);
    }
    finder->length = hop + length;
    finder->cost = start_cost + length * finder->ground_cost +
                   (finder->goals.least + finder->goals.items[finder->line.reached].cost);
    return true;
}

/* Each start has a search of its own, which gives up where the best so far is better. */
static gridray_outcome find_line(gridray_any_angle *finder, const gridray_query *query) {
    gr_line_query *line = &finder->line;
    const gr_corner_labels *labels = gr_usable_any_angle(line->traveller);
    bool by_labels = labels && labels->branches.count && line->goals.count <= MOST_GOALS_BY_LABELS;
    double dearest = query->max_cost;
    for (size_t i = 0; i < finder->starts.count; i++) {
        gr_end start = finder->starts.items[i];
        double spent = finder->starts.least + start.cost;
        line->start = locus_of_cell(finder, start.at);
        line->longest = gr_room_under(dearest, spent + finder->goals.least) / finder->ground_cost;
        gridray_outcome outcome = by_labels ? gr_look_up_tangents(&finder->lookup, labels, line)
                                            : gr_search_tangents(search_of_view(finder), line);
        if (outcome == GRIDRAY_NO)
            continue;
        if (outcome != GRIDRAY_YES)
            return outcome;
        gridray_point asked = query->cells[GR_STARTS].items[start.origin];
        if (!keep_line(finder, locus_of_cell(finder, asked), spent))
            return GRIDRAY_FAILED;
        dearest = finder->cost;
    }
    return finder->turns.count ? GRIDRAY_YES : GRIDRAY_NO;
}

static gridray_outcome find_line_to_nearest(gridray_context *context, gridray_any_angle *finder,
                                            const gridray_query *query) {
    if (!finder->router && !(finder->router = gridray_router_for(context, finder->traveller)))
        return GRIDRAY_FAILED;
    gridray_outcome outcome = gridray_route_query(context, finder->router, query);
    size_t count;
    const gridray_point *turns = gridray_router_turns(finder->router, &count);
    if (!count)
        return outcome;
    if (!gr_list_ends(context, &finder->goals, (gr_cells){&turns[count - 1], NULL, 1}) ||
        !set_line_goals(context, finder))
        return GRIDRAY_FAILED;
    outcome = find_line(finder, query);
    return outcome == GRIDRAY_YES ? GRIDRAY_NO : outcome;
}

static gridray_outcome answer_line_query(gridray_context *context, gridray_any_angle *finder,
                                         const gridray_query *query) {
    const gridray_traveller *t = finder->traveller;
    gr_budget budget = gr_budget_start(context);
    if (!check_line_query(context, t, query) ||
        !check_line_starts(context, t, query->cells[GR_STARTS]) ||
        !check_line_to_nearest(context, t, query) || !set_up_line(&budget, finder, query) ||
        !gr_list_starts(context, &finder->starts, finder->line.traveller, query))
        return GRIDRAY_FAILED;
    finder->miss = GRIDRAY_MISS_START_BLOCKED;
    if (!finder->starts.count)
        return GRIDRAY_NO;
    finder->miss = query->max_cost == INFINITY ? GRIDRAY_MISS_UNREACHABLE : GRIDRAY_MISS_TOO_FAR;
    if (!finder->line.goals.count)
        finder->miss = GRIDRAY_MISS_GOAL_BLOCKED;
    gridray_outcome outcome = find_line(finder, query);
    return outcome == GRIDRAY_NO && (query->flags & GRIDRAY_ROUTE_NEAREST)
               ? find_line_to_nearest(context, finder, query)
               : outcome;
}

static gridray_outcome ask_finder(gridray_context *context, gridray_any_angle *finder,
                                  const gridray_query *query, uint32_t flags) {
    if (!GR_GIVEN(context, finder))
        return GRIDRAY_FAILED;
    finder->turns.count = 0;
    finder->inset = !(flags & GRIDRAY_ANY_ANGLE_TOP_LEFT);
    gridray_outcome outcome = check_any_angle_flags(context, flags)
                                  ? answer_line_query(context, finder, query)
                                  : GRIDRAY_FAILED;
    if (outcome != GRIDRAY_NO)
        finder->miss = GRIDRAY_MISS_NONE;
    if (outcome == GRIDRAY_FAILED || outcome == GRIDRAY_LIMIT)
        finder->turns.count = 0;
    return outcome;
}

gridray_outcome gridray_any_angle_query(gridray_context *context, gridray_any_angle *finder,
                                        const gridray_query *query) {
    return ask_finder(context, finder, query, 0);
}

gridray_outcome gridray_any_angle_route(gridray_context *context, gridray_any_angle *finder,
                                        gridray_point from, gridray_point to, uint32_t flags) {
    gridray_query query = {{{&from, NULL, 1}, {&to, NULL, 1}}, .max_cost = INFINITY};
    return ask_finder(context, finder, &query, flags);
}

gridray_outcome gridray_any_angle_field(gridray_context *context, gridray_any_angle *finder,
                                        const gridray_query *query, double *costs) {
    gr_budget budget = gr_budget_start(context);
    if (!GR_GIVEN(context, finder) || !GR_GIVEN(context, costs) ||
        !check_line_query(context, finder->traveller, query))
        return GRIDRAY_FAILED;
    finder->inset = 1;
    if (!set_up_line(&budget, finder, query))
        return GRIDRAY_FAILED;
    gr_line_query *line = &finder->line;
    size_t area = gr_area(&finder->traveller->grid);
    line->longest = gr_room_under(query->max_cost, finder->goals.least) / finder->ground_cost;
    for (size_t i = 0; i < area; i++)
        costs[i] = INFINITY;
    if (!gr_flood_tangents(search_of_view(finder), line, costs))
        return gr_interrupted(&budget);
    for (size_t i = 0; i < area; i++)
        costs[i] = costs[i] <= line->longest ? finder->goals.least + costs[i] * finder->ground_cost
                                             : INFINITY;
    return line->goals.count ? GRIDRAY_YES : GRIDRAY_NO;
}

gridray_outcome gridray_any_angle_prepare(gridray_context *context, gridray_traveller *traveller,
                                          int32_t threads) {
    if (!GR_GIVEN(context, traveller) || !gr_check_plane(context, traveller))
        return GRIDRAY_FAILED;
    if (gr_usable_any_angle(traveller))
        return GRIDRAY_YES;
    gr_budget budget = gr_budget_start(context);
    gr_corner_labels *labels = gr_corner_labels_build(&budget, traveller, threads, true);
    gr_prepared *prepared = labels ? gr_need_prepared(context, traveller) : NULL;
    if (!prepared) {
        gr_corner_labels_free(labels);
        return gr_interrupted(&budget);
    }
    gr_corner_labels_free(prepared->any_angle);
    prepared->any_angle = labels;
    return GRIDRAY_YES;
}

gridray_miss gridray_any_angle_miss(const gridray_any_angle *finder) {
    return finder ? finder->miss : GRIDRAY_MISS_NONE;
}

double gridray_any_angle_length(const gridray_any_angle *finder) {
    return finder && finder->turns.count ? finder->length : INFINITY;
}

double gridray_any_angle_cost(const gridray_any_angle *finder) {
    return finder && finder->turns.count ? finder->cost : INFINITY;
}

const gridray_position *gridray_any_angle_turns(const gridray_any_angle *finder, size_t *count) {
    if (count)
        *count = finder ? finder->turns.count : 0;
    return finder ? finder->turns.items : NULL;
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
