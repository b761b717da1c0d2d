/* Mends a search after edits, whether it had finished or not (after Ramalingam and Reps, 1996).
 *
 * A node whose arc from its parent has gone or become dearer is lost, and so is all that descends
 * from it. Every other node still has a way that is as cheap as its g-cost says. The nodes that
 * border on the lost ones or on the edits are then expanded again, which offers every arc that can
 * now be a gain. So the search is once more in a state that it could have come to by itself. */
#include "route/astar/nodes.h"

static bool is_reached(const gr_astar *search, gridray_point cell, unsigned layer) {
    return gr_in_box(search->window, cell) &&
           search->inverse_g[gr_node_index(search, gr_node_at(search, cell, layer))];
}

static bool way_holds(const gr_astar *search, gridray_point node) {
    size_t index = gr_node_index(search, node);
    size_t parent = gr_node_index(search, gr_parent_of(search, node));
    double cost = gr_way_cost(search, node);
    if (cost == INFINITY || !search->inverse_g[parent])
        return false;
    double g = gr_revert(search->inverse_g[parent]);
    if (!gr_breaks_ties(search))
        return gr_invert(g + cost) >= search->inverse_g[index];
    unsigned way = search->ways[index] & GR_WAY_BITS;
    uint64_t offer = gr_invert(g + gr_scaled_cost(cost, search->scale));
    uint32_t diagonals = search->diagonals[parent] + (way < GR_HEADINGS && way % 2);
    return offer > search->inverse_g[index] ||
           (offer == search->inverse_g[index] && diagonals <= search->diagonals[index]);
}

/* It counts as expanded, so that an entry which it may have in the queue is passed over. */
static bool lose_node(gridray_context *context, gr_astar *search, gridray_point node) {
    size_t index = gr_node_index(search, node);
    search->inverse_g[index] = 0;
    search->ways[index] |= GR_EXPANDED;
    return GR_PUSH(context, search->lost, node);
}

/* Each of these is called for a reached node that may have an arc to or from `centre`. */
typedef bool (*node_visitor)(gridray_context *, gr_astar *, gridray_point node,
                             gridray_point centre);

static bool lose_if_child(gridray_context *context, gr_astar *search, gridray_point node,
                          gridray_point centre) {
    return !gr_same_point(gr_parent_of(search, node), centre) || lose_node(context, search, node);
}

static bool expand_again(gridray_context *context, gr_astar *search, gridray_point node,
                         gridray_point centre) {
    (void)centre;
    uint16_t *way = &search->ways[gr_node_index(search, node)];
    if (!(*way & GR_EXPANDED))
        return true;
    *way &= GR_WAY_BITS;
    return GR_PUSH(context, search->pending, node);
}

static bool check_node(gridray_context *context, gr_astar *search, gridray_point node,
                       gridray_point centre) {
    return way_holds(search, node) ? expand_again(context, search, node, centre)
                                   : lose_node(context, search, node);
}

GR_INLINE bool visit_node(gridray_context *context, gr_astar *search, gridray_point centre,
                          gridray_point cell, unsigned layer, node_visitor visit) {
    return !is_reached(search, cell, layer) ||
           visit(context, search, gr_node_at(search, cell, layer), centre);
}

GR_INLINE bool visit_linked(gridray_context *context, gr_astar *search, gridray_point centre,
                            node_visitor visit) {
    const gridray_map *map = search->task.traveller->map;
    uint32_t cell = gr_cell_index(&map->grid, gr_cell_of(search, centre));
    for (unsigned end = GR_FROM; end <= GR_TO; end++)
        for (const gr_link *link = gr_first_link(&map->links, cell, end); link;
             link = gr_next_link(&map->links, link, end))
            if (!visit_node(context, search, centre, link->ends[!end], gr_layer_of(search, centre),
                            visit))
                return false;
    return true;
}

GR_INLINE bool visit_around(gridray_context *context, gr_astar *search, gridray_point centre,
                            node_visitor visit) {
    gridray_point cell = gr_cell_of(search, centre);
    unsigned own_layer = gr_layer_of(search, centre);
    bool ok = visit_linked(context, search, centre, visit);
    for (unsigned heading = 0; ok && heading < GR_HEADINGS; heading++)
        ok = visit_node(context, search, centre,
                        gr_adjacent(&search->estimator.grid, cell, heading), own_layer, visit);
    for (unsigned layer = 0; ok && search->headings && layer <= search->headings; layer++)
        ok = visit_node(context, search, centre, cell, layer, visit);
    return ok;
}

/* The journal's boxes hold both ends of each step that has changed, but only one end of a link. */
static bool see_edit(gridray_context *context, gr_astar *search, gr_box box) {
    GR_EACH_CELL (cell, box) {
        for (unsigned layer = 0; layer <= search->headings && gr_in_box(search->window, cell);
             layer++) {
            gridray_point node = gr_node_at(search, cell, layer);
            if (!visit_node(context, search, node, cell, layer, check_node) ||
                !visit_linked(context, search, node, check_node))
                return false;
        }
    }
    return true;
}

bool gr_mend_nodes(gr_budget *budget, gr_astar *search) {
    gridray_context *context = budget->context;
    const gridray_traveller *t = search->task.traveller;
    gr_box box;
    for (size_t cursor = 0; gr_journal_next(&t->journal, &t->grid, search->seen, &cursor, &box);) {
        search->needs_sources = true;
        if (!see_edit(context, search, box))
            return false;
    }
    search->seen = t->journal.edits;
    const gr_points *lost = &search->lost;
    for (; search->lost_children < lost->count; search->lost_children++)
        if (!gr_spend(budget, 1) ||
            !visit_around(context, search, lost->items[search->lost_children], lose_if_child))
            return false;
    for (; search->lost_neighbours < lost->count; search->lost_neighbours++)
        if (!gr_spend(budget, 1) ||
            !visit_around(context, search, lost->items[search->lost_neighbours], expand_again))
            return false;
    search->lost.count = search->lost_children = search->lost_neighbours = 0;
    return true;
}
