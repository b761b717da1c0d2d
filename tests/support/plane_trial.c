#include "support/plane_trial.h"

#include <math.h>

enum { ENDS = 12 };

gridray_point plane_random_cell(plane_trial *t) {
    int x = rng_below(&t->rng, t->plane.width);
    return (gridray_point){x, rng_below(&t->rng, t->plane.height)};
}

/* Diagonal strokes make pinches, and dashed ones make rows of corners on one line. */
static void draw_stroke(plane_trial *t, double cost) {
    static const gridray_point steps[] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}, {2, 0},
                                          {0, 2}, {2, 1}, {1, 2}, {2, 2},  {3, -1}};
    gridray_point step = RNG_PICK(&t->rng, steps);
    gridray_point at = plane_random_cell(t);
    for (int left = rng_between(&t->rng, 1, t->plane.width + t->plane.height);
         left && at.x < t->plane.width && at.y >= 0 && at.y < t->plane.height; left--) {
        assert_true(gridray_map_set_cost(t->context, t->map, at, cost));
        at = (gridray_point){at.x + step.x, at.y + step.y};
    }
}

static void choose_corners(plane_trial *t) {
    gridray_corners corners = (gridray_corners)rng_below(&t->rng, 3);
    assert_true(
        gridray_traveller_set_rules(t->context, t->traveller, 8, corners, GRIDRAY_METRIC_OCTILE));
    t->plane.passes_pinches = corners == GRIDRAY_CORNERS_ANY;
}

static grid_size choose_size(test_rng *rng) {
    int side = rng_between(rng, 50, 200);
    int breadth = rng_between(rng, 1, 8);
    if (rng_percent(rng, 85))
        return random_size_up_to(rng, 20);
    return rng_percent(rng, 70) ? (grid_size){side, breadth} : (grid_size){breadth, side};
}

void begin_plane_trial(plane_trial *t, uint64_t seed) {
    static const int densities[] = {0, 0, 3, 10, 25, 40};
    *t = (plane_trial){.seed = seed, .rng = {seed}, .context = gridray_context_new()};
    grid_size size = choose_size(&t->rng);
    int area = size.width * size.height;
    t->plane = (ref_plane){size.width, size.height, t->open, false};
    t->ground_cost = rng_percent(&t->rng, 80) ? 1 : 2.5;
    t->map = gridray_map_new(t->context, size.width, size.height, NULL);
    t->traveller = gridray_map_traveller(t->map);
    t->finder = gridray_any_angle_new(t->context, t->traveller);
    t->query = gridray_query_new(t->context);
    assert_true(gridray_map_fill_costs(
        t->context, t->map, (gridray_rectangle){0, 0, size.width, size.height}, t->ground_cost));
    for (int walls = (area < 400 ? area : 400) * RNG_PICK(&t->rng, densities) / 100; walls; walls--)
        assert_true(gridray_map_set_cost(t->context, t->map, plane_random_cell(t), 0));
    for (int strokes = rng_below(&t->rng, 6); strokes; strokes--)
        draw_stroke(t, 0);
    choose_corners(t);
    if (rng_percent(&t->rng, 8))
        assert_true(gridray_traveller_set_radius(t->context, t->traveller, 1));
    if (rng_percent(&t->rng, 8) && size.width > 1)
        assert_true(gridray_traveller_set_footprint(t->context, t->traveller, 2, 1));
}

void end_plane_trial(plane_trial *t) {
    gridray_any_angle_free(t->finder);
    gridray_query_free(t->query);
    gridray_map_free(t->map);
    gridray_context_free(t->context);
}

_Noreturn void fail_plane_trial(const plane_trial *t, const char *fault, gridray_point from,
                                gridray_point to, uint32_t flags) {
    char text[2 * MOST_PLANE_CELLS + 1];
    char *next = text;
    for (int i = 0; i < t->plane.width * t->plane.height; i++) {
        *next++ = t->open[i] ? '.' : '#';
        if ((i + 1) % t->plane.width == 0)
            *next++ = '\n';
    }
    *next = '\0';
    fail_on_seed(t->seed, text, "%s: %d,%d to %d,%d, flags %u, pinches %d, length %.12g", fault,
                 from.x, from.y, to.x, to.y, flags, t->plane.passes_pinches,
                 gridray_any_angle_length(t->finder));
}

ref_spot spot_of_cell(gridray_point cell, uint32_t flags) {
    int inset = !(flags & GRIDRAY_ANY_ANGLE_TOP_LEFT);
    return (ref_spot){2 * cell.x + inset, 2 * cell.y + inset};
}

static ref_spot spot_at(gridray_position at) {
    return (ref_spot){(int)(2 * at.x + 1), (int)(2 * at.y + 1)};
}

static bool same_spot(ref_spot a, ref_spot b) {
    return a.x == b.x && a.y == b.y;
}

bool is_near(double a, double b) {
    return a == b || fabs(a - b) < 1e-9;
}

const char *fault_of_line(const plane_trial *t, ref_spot start, const ref_spot *goals, int count) {
    size_t turn_count;
    const gridray_position *turns = gridray_any_angle_turns(t->finder, &turn_count);
    bool arrives = false;
    for (int i = 0; i < count; i++)
        arrives |= same_spot(goals[i], spot_at(turns[turn_count - 1]));
    if (!arrives || !same_spot(start, spot_at(turns[0])))
        return "wrong ends";
    double length = 0;
    for (size_t i = 1; i < turn_count; i++) {
        ref_spot a = spot_at(turns[i - 1]);
        ref_spot b = spot_at(turns[i]);
        ref_spot c = i + 1 < turn_count ? spot_at(turns[i + 1]) : a;
        if (same_spot(a, b) || !ref_line_is_legal(&t->plane, a, b))
            return "an illegal line";
        if (i + 1 < turn_count && (b.x - a.x) * (c.y - b.y) == (b.y - a.y) * (c.x - b.x))
            return "a turn that is none";
        length += hypot(b.x - a.x, b.y - a.y) / 2;
    }
    return is_near(length, gridray_any_angle_length(t->finder)) ? NULL : "not its own length";
}

bool is_open_in_plane(const plane_trial *t, gridray_point at) {
    return t->open[at.y * t->plane.width + at.x];
}

static void check_route(const plane_trial *t, gridray_point from, gridray_point to, double length,
                        uint32_t flags) {
    ref_spot end = spot_of_cell(to, flags);
    gridray_miss miss = isfinite(length) ? GRIDRAY_MISS_NONE : GRIDRAY_MISS_UNREACHABLE;
    if (!is_open_in_plane(t, from) || !is_open_in_plane(t, to)) {
        miss = is_open_in_plane(t, from) ? GRIDRAY_MISS_GOAL_BLOCKED : GRIDRAY_MISS_START_BLOCKED;
        length = INFINITY;
    }
    gridray_outcome outcome = gridray_any_angle_route(t->context, t->finder, from, to, flags);
    const char *fault = NULL;
    if (outcome != (miss ? GRIDRAY_NO : GRIDRAY_YES) || gridray_any_angle_miss(t->finder) != miss)
        fault = "wrong outcome";
    else if (!is_near(gridray_any_angle_length(t->finder), length) ||
             !is_near(gridray_any_angle_cost(t->finder), length * t->ground_cost))
        fault = "not the shortest";
    else if (outcome == GRIDRAY_YES)
        fault = fault_of_line(t, spot_of_cell(from, flags), &end, 1);
    if (fault)
        fail_plane_trial(t, fault, from, to, flags);
}

void copy_open_cells(plane_trial *t) {
    for (int i = 0; i < t->plane.width * t->plane.height; i++) {
        gridray_point at = {i % t->plane.width, i / t->plane.width};
        t->open[i] = isfinite(gridray_traveller_cost(t->traveller, at));
    }
}

void check_random_lines(plane_trial *t) {
    copy_open_cells(t);
    uint32_t flags = rng_percent(&t->rng, 50) ? GRIDRAY_ANY_ANGLE_TOP_LEFT : 0;
    gridray_point from = plane_random_cell(t);
    gridray_point goals[ENDS];
    ref_spot ends[ENDS];
    double lengths[ENDS];
    for (int i = 0; i < ENDS; i++) {
        goals[i] = plane_random_cell(t);
        ends[i] = spot_of_cell(goals[i], flags);
    }
    ref_plane_lengths(&t->plane, spot_of_cell(from, flags), ends, ENDS, lengths);
    for (int i = 0; i < ENDS; i++) {
        check_route(t, from, goals[i], lengths[i], flags);
        check_route(t, goals[i], from, lengths[i], flags);
    }
}

void edit_plane(plane_trial *t) {
    double cost = rng_percent(&t->rng, 50) ? 0 : t->ground_cost;
    if (rng_percent(&t->rng, 10))
        choose_corners(t);
    else if (rng_percent(&t->rng, 20))
        draw_stroke(t, cost);
    else
        assert_true(gridray_map_set_cost(t->context, t->map, plane_random_cell(t), cost));
}
