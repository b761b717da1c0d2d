/* The arcs of A* that are offered one at a time: links, steps across an edge, and all arcs under a
 * turn cost. */
#include "route/astar/nodes.h"
#include "route/steps.h"

/* An arc's end, and what it would have by that arc. */
typedef struct offer {
    gridray_point cell;
    unsigned layer, way;
    double g;
    uint32_t diagonals;
} offer;

GR_INLINE bool make_offer(gridray_context *context, gr_astar *search, offer o, uint32_t parent) {
    gridray_point node = gr_node_at(search, o.cell, o.layer);
    size_t index = gr_node_index(search, node);
    uint64_t inverse_g = gr_invert(o.g);
    uint64_t old = search->inverse_g[index];
    bool gains =
        gr_breaks_ties(search)
            ? inverse_g > old || (inverse_g == old && o.diagonals < search->diagonals[index])
            : inverse_g > old + GR_ROUNDING;
    if (!gains || inverse_g < search->limit)
        return true;
    search->inverse_g[index] = inverse_g;
    search->ways[index] = (uint16_t)o.way;
    if (gr_breaks_ties(search))
        search->diagonals[index] = o.diagonals;
    if (o.way == GR_WAY_LINK)
        search->link_parents[index] = parent;
    return gr_waves_add(context, search->waves, gr_bucket_for(search, o.cell, inverse_g), node);
}

bool gr_offer_sources(gridray_context *context, gr_astar *search) {
    /* A path may end in any heading, but it begins before its first step. */
    unsigned first = search->task.forward ? search->headings : 0;
    for (size_t i = 0; i < search->sources.count; i++) {
        const gr_end *source = &search->sources.items[i];
        offer o = {source->at, first, GR_WAY_SOURCE, gr_in_search_units(search, source->cost), 0};
        for (; o.layer <= search->headings && gr_can_stand(search->task.traveller, o.cell);
             o.layer++)
            if (!make_offer(context, search, o, 0))
                return false;
    }
    return true;
}

/* The heading of travel that a layer stands for, in axial terms. Layers go round clockwise. */
static unsigned heading_of_layer(const gr_astar *search, unsigned layer) {
    static const uint8_t of_hexes[] = {GR_NORTH, GR_NORTH_EAST, GR_EAST,
                                       GR_SOUTH, GR_SOUTH_WEST, GR_WEST};
    return search->headings == 6 ? of_hexes[layer] : layer * (GR_HEADINGS / search->headings);
}

/* The cost of turning between two layers that lie side by side, or from the last to any other. */
static double turn_cost_between(const gr_astar *search, unsigned one, unsigned other) {
    int degrees = 360 / (int)search->headings;
    if (GR_MAX(one, other) == search->headings) {
        if (search->task.facing == GRIDRAY_FACING_ANY)
            return 0;
        int toward = (int)GR_MIN(one, other) * degrees;
        toward -= gr_shifts_rows(&search->estimator.grid) ? 30 : 0;
        degrees = abs(toward - ((int)search->task.facing - GRIDRAY_FACING_UP) * 90);
        degrees = GR_MIN(degrees, 360 - degrees);
    }
    return search->task.turn_cost * (degrees / 90.0);
}

static bool offer_turn(gridray_context *context, gr_astar *search, offer from, unsigned layer) {
    offer o = {from.cell, layer, GR_WAY_TURN + from.layer,
               from.g + gr_in_search_units(search, turn_cost_between(search, from.layer, layer)),
               from.diagonals};
    return make_offer(context, search, o, 0);
}

/* What the step between a cell and its neighbour costs, in the search's direction. */
static double step_cost(const gr_astar *search, gridray_point from, unsigned heading) {
    const gridray_traveller *t = search->task.traveller;
    gridray_point other = gr_adjacent(&t->grid, from, heading);
    return (search->task.forward ? gr_step_rate(t, from, other) : gr_step_rate(t, other, from)) *
           gr_step_length(&t->movement, heading);
}

static bool offer_step(gridray_context *context, gr_astar *search, offer from, unsigned heading) {
    offer o = {gr_adjacent(&search->estimator.grid, from.cell, heading), from.layer,
               gr_reversed(heading),
               from.g + gr_in_search_units(search, step_cost(search, from.cell, heading)),
               from.diagonals + heading % 2};
    return make_offer(context, search, o, 0);
}

static bool offer_in_layers(gridray_context *context, gr_astar *search, offer from) {
    const gridray_traveller *t = search->task.traveller;
    bool forward = search->task.forward;
    unsigned count = search->headings;
    if (from.layer == count) {
        for (unsigned layer = 0; forward && layer < count; layer++)
            if (!offer_turn(context, search, from, layer))
                return false;
        return true;
    }
    unsigned axial = heading_of_layer(search, from.layer);
    unsigned heading =
        gr_heading_from_axial(&t->grid, from.cell, forward ? axial : gr_reversed(axial));
    return (!gr_has_heading(gr_all_steps(t, from.cell, forward), heading) ||
            offer_step(context, search, from, heading)) &&
           offer_turn(context, search, from, from.layer + 1 < count ? from.layer + 1 : 0) &&
           offer_turn(context, search, from, from.layer ? from.layer - 1 : count - 1) &&
           (forward || offer_turn(context, search, from, count));
}

static bool offer_across_seam(gridray_context *context, gr_astar *search, offer from) {
    unsigned steps = gr_seam_steps(search->task.traveller, from.cell, search->task.forward);
    for (; steps; steps &= steps - 1)
        if (!offer_step(context, search, from, gr_lowest_bit(steps)))
            return false;
    return true;
}

static bool offer_links(gridray_context *context, gr_astar *search, offer from) {
    const gridray_traveller *t = search->task.traveller;
    const gr_links *links = &t->map->links;
    unsigned near = search->task.forward ? GR_FROM : GR_TO;
    uint32_t cell = gr_cell_index(&t->grid, from.cell);
    for (const gr_link *link = gr_first_link(links, cell, near); link;
         link = gr_next_link(links, link, near)) {
        offer o = {link->ends[!near], from.layer, GR_WAY_LINK,
                   from.g + gr_in_search_units(search, link->cost), from.diagonals};
        if (gr_is_open(t, from.cell) && gr_is_open(t, o.cell) &&
            !make_offer(context, search, o, cell))
            return false;
    }
    return true;
}

bool gr_expand_arcs(gridray_context *context, gr_astar *search, gr_wave wave) {
    const gridray_traveller *t = search->task.traveller;
    const gr_links *links = &t->map->links;
    if (!search->headings && !t->grid.wrap && !links->list.count)
        return true;
    for (size_t i = 0; i < wave.count; i++) {
        gridray_point cell = gr_cell_of(search, wave.nodes[i]);
        bool on_seam = gr_on_seam(&t->grid, cell);
        bool is_linked =
            gr_is_irregular(t, cell) && gr_is_linked(links, gr_cell_index(&t->grid, cell));
        if (!search->headings && !on_seam && !is_linked)
            continue;
        size_t index = gr_node_index(search, wave.nodes[i]);
        offer from = {cell, gr_layer_of(search, wave.nodes[i]), 0,
                      gr_revert(search->inverse_g[index]),
                      gr_breaks_ties(search) ? search->diagonals[index] : 0};
        bool ok = search->headings ? offer_in_layers(context, search, from)
                                   : !on_seam || offer_across_seam(context, search, from);
        if (!ok || (is_linked && !offer_links(context, search, from)))
            return false;
    }
    return true;
}

gridray_point gr_parent_of(const gr_astar *search, gridray_point node) {
    const gr_grid *grid = &search->estimator.grid;
    size_t index = gr_node_index(search, node);
    unsigned way = search->ways[index] & GR_WAY_BITS;
    gridray_point cell = gr_cell_of(search, node);
    if (way >= GR_WAY_TURN)
        return gr_node_at(search, cell, way - GR_WAY_TURN);
    if (way == GR_WAY_SOURCE)
        return node;
    cell = way == GR_WAY_LINK ? gr_cell_point(grid, search->link_parents[index])
                              : gr_adjacent(grid, cell, way);
    return gr_node_at(search, cell, gr_layer_of(search, node));
}

double gr_way_cost(const gr_astar *search, gridray_point node) {
    const gridray_traveller *t = search->task.traveller;
    bool forward = search->task.forward;
    unsigned way = search->ways[gr_node_index(search, node)] & GR_WAY_BITS;
    gridray_point cell = gr_cell_of(search, node);
    gridray_point parent = gr_cell_of(search, gr_parent_of(search, node));
    if (!gr_can_stand(t, cell) || !gr_can_stand(t, parent))
        return INFINITY;
    if (way == GR_WAY_SOURCE)
        return 0;
    if (way >= GR_WAY_TURN)
        return turn_cost_between(search, gr_layer_of(search, node), way - GR_WAY_TURN);
    if (way == GR_WAY_LINK)
        return gr_is_open(t, cell) && gr_is_open(t, parent)
                   ? gr_link_cost(&t->map->links, &t->grid, forward ? parent : cell,
                                  forward ? cell : parent)
                   : INFINITY;
    return gr_has_heading(gr_all_steps(t, parent, forward), gr_reversed(way))
               ? step_cost(search, parent, gr_reversed(way))
               : INFINITY;
}
