#include "route/ends.h"
#include "route/sight.h"

bool gr_copy_ends(gridray_context *context, gr_ends *to, const gr_ends *from) {
    if (!GR_RESIZE(context, *to, from->count))
        return false;
    for (size_t i = 0; i < from->count; i++)
        to->items[i] = from->items[i];
    to->least = from->least;
    return true;
}

bool gr_same_ends(const gr_ends *a, const gr_ends *b) {
    for (size_t i = 0; i < a->count && a->count == b->count; i++)
        if (!gr_same_point(a->items[i].at, b->items[i].at) || a->items[i].cost != b->items[i].cost)
            return false;
    return a->count == b->count;
}

static void clear_ends(gr_ends *ends, gr_cells cells) {
    ends->count = 0;
    ends->least = cells.costs && cells.count ? INFINITY : 0;
    for (size_t i = 0; cells.costs && i < cells.count; i++)
        ends->least = GR_MIN(ends->least, cells.costs[i]);
}

static gr_end end_for(const gr_ends *ends, gr_cells cells, size_t index) {
    return (gr_end){cells.items[index], cells.costs ? cells.costs[index] - ends->least : 0,
                    (uint32_t)index, 0};
}

bool gr_list_ends(gridray_context *context, gr_ends *ends, gr_cells cells) {
    clear_ends(ends, cells);
    if (!GR_RESIZE(context, *ends, cells.count))
        return false;
    for (size_t i = 0; i < cells.count; i++)
        ends->items[i] = end_for(ends, cells, i);
    return true;
}

static int32_t clamped(int32_t value, int32_t low, int32_t high) {
    return GR_MAX(low, GR_MIN(value, high));
}

/* Goals with costs of their own may each need an entry for the same position, so they use no marks.
 */
static bool add_within_reach(gridray_context *context, gr_ends *ends, const gridray_traveller *t,
                             gr_end goal, double reach, gr_plane *marks) {
    const gr_grid *grid = &t->grid;
    gridray_point size = {GR_MIN(t->rules.footprint.x, grid->width),
                          GR_MIN(t->rules.footprint.y, grid->height)};
    gr_box covering = {goal.at.x - size.x + 1, goal.at.y - size.y + 1, goal.at.x, goal.at.y};
    gr_box box = gr_surroundings(grid, covering, (int32_t)fmin(reach * 1.16 + 1, GRIDRAY_MAX_SIDE));
    double squared = gr_with_rounding(reach * reach);
    GR_EACH_CELL (at, box) {
        gridray_point nearest = {clamped(goal.at.x, at.x, at.x + size.x - 1),
                                 clamped(goal.at.y, at.y, at.y + size.y - 1)};
        gr_end end = {gr_wrapped(grid, at), goal.cost, goal.origin, 0};
        if ((marks && gr_has_cell(grid, marks, end.at)) ||
            gr_squared_distance(grid, nearest, goal.at) > squared)
            continue;
        if (!GR_PUSH(context, *ends, end))
            return false;
        if (marks)
            gr_set_bit(marks->words, gr_row_bit(grid, end.at));
    }
    return true;
}

bool gr_list_goals(gridray_context *context, gr_ends *ends, const gridray_traveller *t,
                   const gridray_query *query, gr_plane *marks) {
    gr_cells goals = query->cells[GR_GOALS];
    if (query->reach == 0)
        return gr_list_ends(context, ends, goals);
    if (!gr_need_rows(context, &t->grid, marks))
        return false;
    clear_ends(ends, goals);
    bool ok = true;
    for (size_t i = 0; ok && i < goals.count; i++)
        ok = add_within_reach(context, ends, t, end_for(ends, goals, i), query->reach,
                              goals.costs && goals.count > 1 ? NULL : marks);
    for (gr_end *end = ends->items; ends->count && end < ends->items + ends->count; end++)
        for (unsigned heading = 0; heading < GR_HEADINGS; heading++)
            end->inward |=
                (uint8_t)(gr_has_cell(&t->grid, marks, gr_moved(end->at, heading, 1)) << heading);
    for (size_t i = 0; i < ends->count; i++)
        gr_clear_bit(marks->words, gr_row_bit(&t->grid, ends->items[i].at));
    return ok;
}

double gr_distance_between(const gr_grid *grid, gridray_point a, gridray_point b) {
    return sqrt(gr_squared_distance(grid, gr_nearest_image(grid, a, b), b));
}

/* Looks in ever larger squares, until none further out can be as close as the closest so far. */
static bool add_ways_out(gridray_context *context, gr_ends *ends, const gridray_traveller *t,
                         gr_end start) {
    const gr_grid *grid = &t->grid;
    size_t first = ends->count;
    double closest = INFINITY;
    for (int32_t reach = 2;; reach *= 2) {
        gr_box box = gr_surroundings(grid, gr_box_of(start.at), reach);
        ends->count = first;
        GR_EACH_CELL (at, box) {
            gr_end exit = {gr_wrapped(grid, at), start.cost, start.origin, 0};
            double squared = gr_squared_distance(grid, start.at, at);
            if (squared > closest || !gr_is_open(t, exit.at) || !gr_can_get_out(t, start.at, at))
                continue;
            if (squared < closest)
                ends->count = first;
            closest = squared;
            exit.cost += sqrt(squared) * gr_cost_at(t, exit.at);
            if (!GR_PUSH(context, *ends, exit))
                return false;
        }
        if (closest < 0.75 * reach * reach || reach >= GR_MAX(grid->width, grid->height))
            return true;
    }
}

bool gr_list_starts(gridray_context *context, gr_ends *ends, const gridray_traveller *t,
                    const gridray_query *query) {
    gr_cells starts = query->cells[GR_STARTS];
    clear_ends(ends, starts);
    bool ok = true;
    for (size_t i = 0; ok && i < starts.count; i++) {
        gr_end start = end_for(ends, starts, i);
        if (gr_can_stand(t, start.at))
            ok = GR_PUSH(context, *ends, start);
        else if (query->flags & GRIDRAY_ROUTE_ESCAPE)
            ok = add_ways_out(context, ends, t, start);
    }
    return ok;
}
