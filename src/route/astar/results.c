/* Reads costs and ways out of A*. */
#include "route/astar/nodes.h"

static bool is_better_node(const gr_astar *search, gridray_point node, gridray_point than) {
    size_t a = gr_node_index(search, node);
    size_t b = gr_node_index(search, than);
    return search->inverse_g[a] > search->inverse_g[b] ||
           (search->inverse_g[a] && search->inverse_g[a] == search->inverse_g[b] &&
            gr_breaks_ties(search) && search->diagonals[a] < search->diagonals[b]);
}

/* A path begins before its first step, and may end in any heading. */
static gridray_point best_node(const gr_astar *search, gridray_point cell) {
    gridray_point best = gr_node_at(search, cell, search->headings);
    for (unsigned layer = 0; search->task.forward && layer < search->headings; layer++)
        if (is_better_node(search, gr_node_at(search, cell, layer), best))
            best = gr_node_at(search, cell, layer);
    return best;
}

static double cost_of_node(const gr_astar *search, gridray_point node) {
    uint64_t inverse_g = search->inverse_g[gr_node_index(search, node)];
    return inverse_g ? gr_revert(inverse_g) / search->scale : INFINITY;
}

double gr_astar_cost(const gr_astar *search, gridray_point at) {
    return gr_in_box(search->window, at) ? cost_of_node(search, best_node(search, at)) : INFINITY;
}

static unsigned way_of(const gr_astar *search, gridray_point node) {
    return search->ways[gr_node_index(search, node)] & GR_WAY_BITS;
}

/* Follows the way through any turns on the spot, to the node that moves or is the source. */
static gridray_point after_turns(const gr_astar *search, gridray_point node) {
    while (way_of(search, node) >= GR_WAY_TURN)
        node = gr_parent_of(search, node);
    return node;
}

gridray_point gr_astar_next(const gr_astar *search, gridray_point at) {
    return gr_cell_of(search, gr_parent_of(search, after_turns(search, best_node(search, at))));
}

size_t gr_astar_cells(const gr_astar *search, gridray_point at, gridray_point *cells,
                      size_t capacity) {
    bool backwards = search->task.forward && capacity;
    size_t total = backwards ? gr_astar_cells(search, at, NULL, 0) : 0;
    gridray_point node = best_node(search, at);
    for (size_t count = 1;; count++, node = gr_parent_of(search, node)) {
        node = after_turns(search, node);
        size_t place = backwards ? total - count : count - 1;
        if (place < capacity)
            cells[place] = gr_cell_of(search, node);
        if (way_of(search, node) == GR_WAY_SOURCE)
            return count;
    }
}

static bool follow_way(gridray_context *context, const gr_astar *search, gridray_point node,
                       gr_path *path) {
    const gr_grid *grid = &path->grid;
    unsigned way = way_of(search, node);
    gridray_point to = gr_cell_of(search, gr_parent_of(search, node));
    if (way == GR_WAY_LINK)
        return gr_path_hop(context, path, to, gr_way_cost(search, node), 0);
    gridray_point beyond = gr_moved(gr_path_end(path), way, 1);
    if (gr_on_grid(grid, beyond))
        return gr_path_go(context, path, to);
    return gr_path_hop(context, path, to, gr_way_cost(search, node),
                       sqrt(gr_squared_distance(grid, gr_path_end(path), beyond)));
}

bool gr_astar_path(gridray_context *context, const gr_astar *search, gridray_point at,
                   gr_path *path) {
    if (!gr_path_begin(context, path, &search->estimator.grid, at))
        return false;
    path->cost = gr_astar_cost(search, at);
    gridray_point node = after_turns(search, best_node(search, at));
    for (; way_of(search, node) != GR_WAY_SOURCE;
         node = after_turns(search, gr_parent_of(search, node)))
        if (!follow_way(context, search, node, path))
            return false;
    path->end_costs = cost_of_node(search, node);
    if (search->task.forward)
        gr_path_reverse(path);
    return true;
}

static bool list_by_sorting(gridray_context *context, gr_astar *search, gr_points *cells) {
    const gr_grid *grid = &search->estimator.grid;
    gr_keyed_list *keys = &search->sorted;
    bool ok = GR_RESIZE(context, *keys, search->expanded.count);
    for (size_t i = 0; ok && i < keys->count; i++)
        keys->items[i] =
            gr_keyed(gr_cell_index(grid, gr_cell_of(search, search->expanded.items[i])), 0);
    ok = ok && gr_sort_keyed(context, keys);
    for (size_t i = 0; ok && i < keys->count; i++) {
        gridray_point at = gr_cell_point(grid, gr_key_of(keys->items[i]));
        if ((!i || keys->items[i] != keys->items[i - 1]) && gr_astar_cost(search, at) != INFINITY)
            ok = GR_PUSH(context, *cells, at);
    }
    return ok;
}

bool gr_astar_reached(gridray_context *context, gr_astar *search, gr_points *cells) {
    enum { SCANS_PER_SORT = 16 };
    cells->count = 0;
    if (!search->unlisted && search->expanded.count < gr_node_count(search) / SCANS_PER_SORT)
        return list_by_sorting(context, search, cells);
    GR_EACH_CELL (at, search->window)
        if (gr_astar_cost(search, at) != INFINITY && !GR_PUSH(context, *cells, at))
            return false;
    return true;
}

void gr_astar_copy_costs(const gr_astar *search, double least, double *costs) {
    gr_box all = gr_whole_box(&search->estimator.grid);
    size_t area = gr_area(&search->estimator.grid);
    if (!GR_IS_SMALL && !search->headings && gr_node_count(search) == area) {
        const double scale = search->scale;
        for (size_t i = 0; i < area; i++) {
            double g = gr_revert(GR_MAX(search->inverse_g[i], gr_invert(INFINITY)));
            costs[i] = (scale == 1 ? g : g / scale) + least;
        }
        return;
    }
    GR_EACH_CELL (at, all)
        *costs++ = gr_astar_cost(search, at) + least;
}
