#include "route/query.h"
#include "base/decimal.h"

gridray_query *gridray_query_new(gridray_context *context) {
    gridray_query *query = gr_zalloc(context, 1, sizeof *query);
    if (query)
        query->max_cost = INFINITY;
    return query;
}

void gr_query_release(gridray_query *query) {
    for (size_t list = 0; list < GR_CELL_LISTS; list++) {
        gridray_free(query->owned[list].items.items);
        gridray_free(query->owned[list].costs.items);
    }
}

void gridray_query_free(gridray_query *query) {
    if (query)
        gr_query_release(query);
    gridray_free(query);
}

static bool keep_cells(gridray_context *context, gridray_query *query, size_t list,
                       gr_cells cells) {
    bool has_room = GR_RESERVE(context, query->owned[list].items, cells.count) &&
                    (!cells.costs || GR_RESERVE(context, query->owned[list].costs, cells.count));
    gridray_point *items = query->owned[list].items.items;
    double *costs = query->owned[list].costs.items;
    query->cells[list].items = items; /* they may have moved */
    if (!has_room)
        return false;
    for (size_t i = 0; i < cells.count; i++) {
        items[i] = cells.items[i];
        if (cells.costs)
            costs[i] = cells.costs[i];
    }
    query->cells[list] = (gr_cells){items, cells.costs ? costs : NULL, cells.count};
    return true;
}

static bool set_cells(gridray_context *context, gridray_query *query, size_t list,
                      const gridray_point *cells, const double *costs, size_t count) {
    if (!GR_GIVEN(context, query) || (count && !GR_GIVEN(context, cells)))
        return false;
    for (size_t i = 0; costs && i < count; i++)
        if (!(fabs(costs[i]) <= 1e100))
            return GR_BAD_ARGUMENT(context, "the cost of an end is from -1e100 to 1e100, not %s",
                                   gr_decimal_of(costs[i], 6).text);
    return keep_cells(context, query, list, (gr_cells){cells, costs, count});
}

bool gridray_query_set_starts(gridray_context *context, gridray_query *query,
                              const gridray_point *cells, const double *costs, size_t count) {
    return set_cells(context, query, GR_STARTS, cells, costs, count);
}

bool gridray_query_set_goals(gridray_context *context, gridray_query *query,
                             const gridray_point *cells, const double *costs, size_t count) {
    return set_cells(context, query, GR_GOALS, cells, costs, count);
}

bool gridray_query_set_avoided(gridray_context *context, gridray_query *query,
                               const gridray_point *cells, size_t count) {
    return set_cells(context, query, GR_AVOIDED, cells, NULL, count);
}

bool gridray_query_set_max_cost(gridray_context *context, gridray_query *query, double cost) {
    if (!GR_GIVEN(context, query))
        return false;
    if (!(cost > -INFINITY))
        return GR_BAD_ARGUMENT(context, "%s is no limit on cost", gr_decimal_of(cost, 6).text);
    query->max_cost = cost;
    return true;
}

bool gridray_query_set_reach(gridray_context *context, gridray_query *query, double distance) {
    if (!GR_GIVEN(context, query))
        return false;
    if (!(distance >= 0))
        return GR_BAD_ARGUMENT(context, "a reach must be 0 or more, not %s",
                               gr_decimal_of(distance, 6).text);
    query->reach = distance;
    return true;
}

bool gridray_query_set_facing(gridray_context *context, gridray_query *query,
                              gridray_facing facing) {
    if (!GR_GIVEN(context, query))
        return false;
    if ((unsigned)facing > GRIDRAY_FACING_LEFT)
        return GR_BAD_ARGUMENT(context, "%d is no facing", (int)facing);
    query->facing = facing;
    return true;
}

static bool check_route_flags(gridray_context *context, uint32_t flags) {
    return !(flags & ~(GRIDRAY_ROUTE_NEAREST | GRIDRAY_ROUTE_ESCAPE)) ||
           GR_BAD_ARGUMENT(context, "unknown flags 0x%x", flags);
}

bool gridray_query_set_flags(gridray_context *context, gridray_query *query, uint32_t flags) {
    if (!GR_GIVEN(context, query) || !check_route_flags(context, flags))
        return false;
    query->flags = flags;
    return true;
}

bool gr_query_copy(gridray_context *context, gridray_query *to, const gridray_query *from) {
    for (size_t list = 0; list < GR_CELL_LISTS; list++)
        if (!keep_cells(context, to, list, from->cells[list]))
            return false;
    to->max_cost = from->max_cost;
    to->reach = from->reach;
    to->facing = from->facing;
    to->flags = from->flags;
    return true;
}

static bool same_cells(gr_cells a, gr_cells b) {
    if (a.count != b.count || !a.costs != !b.costs)
        return false;
    for (size_t i = 0; i < a.count; i++)
        if (!gr_same_point(a.items[i], b.items[i]) || (a.costs && a.costs[i] != b.costs[i]))
            return false;
    return true;
}

bool gr_same_query(const gridray_query *a, const gridray_query *b) {
    return same_cells(a->cells[GR_STARTS], b->cells[GR_STARTS]) &&
           same_cells(a->cells[GR_GOALS], b->cells[GR_GOALS]) && a->max_cost == b->max_cost &&
           a->reach == b->reach && a->facing == b->facing && a->flags == b->flags;
}

bool gr_check_query(gridray_context *context, const gridray_query *query, const gr_grid *grid) {
    static const char *const names[] = {"the start", "the goal", "the cell to avoid"};
    for (size_t list = GR_CELL_LISTS; list-- > 0;)
        for (size_t i = 0; i < query->cells[list].count; i++)
            if (!gr_check_cell(context, names[list], grid, query->cells[list].items[i]))
                return false;
    return check_route_flags(context, query->flags);
}
