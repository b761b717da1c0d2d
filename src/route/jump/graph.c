#include "route/jump/graph.h"
#include "route/legs.h"

/* An irregular cell costs a jump search several times what a cell costs A*. Costs far below the
 * typical one would lose their digits in fixed point. */
bool gr_suits_jumps(const gridray_traveller *t) {
    enum { CELLS_PER_IRREGULAR = 16, HANDFUL = 128 };
    return !gr_is_hex(&t->grid) && t->rules.turn_cost == 0 &&
           t->irregular_cells <= t->census.cells / CELLS_PER_IRREGULAR + HANDFUL &&
           gr_least_cost(&t->census) >= t->typical_cost / 1024;
}

bool gr_jump_graph_keeps_up(gr_jump_graph *graph, const gridray_traveller *t) {
    if (graph->epoch < t->journal.rebuilt || t->journal.edits - graph->epoch >= UINT32_MAX ||
        graph->lengths_per_cost != (double)GR_JUMP_UNIT / t->typical_cost)
        return false;
    graph->stamp = (uint32_t)(t->journal.edits - graph->epoch) + 1;
    return true;
}

bool gr_jump_graph_ready(gridray_context *context, gr_jump_graph *graph,
                         const gridray_traveller *t) {
    if (!graph->vertex_at && !(GR_RESIZE(context, graph->vertices, GR_JUMP_SOURCES) &&
                               GR_NEED_CELLS(context, &t->grid, graph->vertex_at)))
        return false;
    /* Facing walls with many corners make jumps outgrow the map, so they are capped. Scattered
     * walls need a little over two a cell. */
    bool too_large = graph->jumps.count > 4 * gr_area(&t->grid) + 4096;
    if (gr_jump_graph_keeps_up(graph, t) && !too_large)
        return true;
    for (size_t i = GR_JUMP_SOURCES; i < graph->vertices.count; i++)
        graph->vertex_at[gr_cell_index(&t->grid, graph->vertices.items[i].at)] = 0;
    graph->vertices.count = graph->slots = GR_JUMP_SOURCES;
    graph->jumps.count = graph->longest = 0;
    graph->epoch = t->journal.edits;
    graph->stamp = 1;
    graph->lengths_per_cost = (double)GR_JUMP_UNIT / t->typical_cost;
    return true;
}

void gr_jump_graph_release(gr_jump_graph *graph) {
    gridray_free(graph->vertex_at);
    gridray_free(graph->vertices.items);
    gridray_free(graph->scanned.items);
    gridray_free(graph->jumps.items);
}

bool gr_vertex_holds(gr_jump_graph *graph, const gridray_traveller *t, uint32_t vertex) {
    uint32_t *stamp = &graph->vertices.items[vertex].stamp;
    if (!*stamp || gr_journal_touches(&t->journal, graph->epoch + *stamp - 1,
                                      graph->scanned.items[vertex].box))
        return false;
    *stamp = graph->stamp;
    return true;
}

typedef struct jump_scan {
    gridray_context *context;
    gr_jump_graph *graph;
    const gridray_traveller *t;
    gridray_point origin;
    gr_step_lengths steps;
    gr_box box;
    bool failed;
} jump_scan;

static uint32_t find_vertex(jump_scan *scan, gridray_point at, uint8_t headings, uint8_t arrival) {
    gr_jump_graph *graph = scan->graph;
    uint32_t *first = &graph->vertex_at[gr_cell_index(&scan->t->grid, at)];
    for (uint32_t vertex = *first; vertex; vertex = graph->vertices.items[vertex].sibling)
        if (graph->vertices.items[vertex].headings == headings &&
            graph->vertices.items[vertex].arrival == arrival)
            return vertex;
    uint32_t slot = *first ? graph->vertices.items[*first].slot : (uint32_t)graph->slots;
    if (!GR_PUSH(scan->context, graph->vertices,
                 (gr_vertex){at, slot, *first, .headings = headings, .arrival = arrival}))
        return 0;
    graph->slots += !*first;
    return *first = (uint32_t)graph->vertices.count - 1;
}

GR_INLINE void add_jump_of_length(jump_scan *scan, gridray_point to, unsigned arrival,
                                  uint64_t length) {
    gr_jump_graph *graph = scan->graph;
    const gridray_traveller *t = scan->t;
    bool regular = arrival != GR_ARRIVES_BY_LINK && !gr_is_irregular(t, to);
    uint32_t vertex = find_vertex(
        scan, to, regular ? t->movement.onward[arrival][gr_neighbourhood(t, to)] : GR_EVERY_HEADING,
        (uint8_t)(regular ? GR_ARRIVES_AT_REGULAR : arrival));
    graph->longest = GR_MAX(graph->longest, length);
    if (!vertex || !GR_PUSH(scan->context, graph->jumps,
                            (gr_jump){length, vertex, graph->vertices.items[vertex].slot}))
        scan->failed = true;
}

static void add_jump(jump_scan *scan, gridray_point to, unsigned heading) {
    add_jump_of_length(scan, to, heading, gr_leg_length(scan->steps, scan->origin, to));
}

/* With a constant heading, this touches only the sides that the scan can have moved. */
GR_INLINE void note_scanned(gr_box *box, gridray_point at, unsigned heading) {
    gridray_point move = gr_moved((gridray_point){0, 0}, heading, 1);
    box->left = move.x < 0 ? GR_MIN(box->left, at.x) : box->left;
    box->right = move.x > 0 ? GR_MAX(box->right, at.x) : box->right;
    box->top = move.y < 0 ? GR_MIN(box->top, at.y) : box->top;
    box->bottom = move.y > 0 ? GR_MAX(box->bottom, at.y) : box->bottom;
}

/* Runs straight to a jump point or a wall. */
GR_INLINE void run_to_stop(jump_scan *scan, const gridray_traveller *t, gridray_point from,
                           unsigned heading) {
    gridray_point stop =
        gr_moved(from, heading, gr_steps_to_bit(&t->grid, &t->stops[heading / 2], from, heading));
    note_scanned(&scan->box, stop, heading);
    if (gr_is_open(t, stop))
        add_jump(scan, stop, heading);
}

/* Sweeps, and runs to both sides from every cell. The sweep's cells are never queued. */
GR_INLINE void sweep(jump_scan *scan, unsigned heading) {
    const gridray_traveller *t = scan->t;
    int spread = heading % 2 ? 1 : 2;
    unsigned turns = 1U << gr_turned(heading, -2) | 1U << gr_turned(heading, 2);
    gridray_point at = scan->origin;
    for (bool goes_on = true; goes_on;) {
        at = gr_moved(at, heading, 1);
        unsigned onward = t->movement.onward[heading][gr_neighbourhood(t, at)];
        if ((heading % 2 && (onward & turns)) || gr_is_irregular(t, at)) {
            add_jump(scan, at, heading);
            break;
        }
        run_to_stop(scan, t, at, gr_turned(heading, -spread));
        run_to_stop(scan, t, at, gr_turned(heading, spread));
        goes_on = gr_has_heading(onward, heading);
    }
    note_scanned(&scan->box, at, heading);
}

GR_INLINE void scan_straight(jump_scan *scan, unsigned heading) {
    if (heading % 4 == 0 && !scan->t->movement.diagonals)
        sweep(scan, heading);
    else
        run_to_stop(scan, scan->t, scan->origin, heading);
}

/* Each case is compiled for its own heading. */
static void scan_heading(jump_scan *scan, unsigned heading) {
    switch (heading) {
    case GR_NORTH:
        scan_straight(scan, GR_NORTH);
        break;
    case GR_EAST:
        scan_straight(scan, GR_EAST);
        break;
    case GR_SOUTH:
        scan_straight(scan, GR_SOUTH);
        break;
    case GR_WEST:
        scan_straight(scan, GR_WEST);
        break;
    case GR_NORTH_EAST:
        sweep(scan, GR_NORTH_EAST);
        break;
    case GR_SOUTH_EAST:
        sweep(scan, GR_SOUTH_EAST);
        break;
    case GR_SOUTH_WEST:
        sweep(scan, GR_SOUTH_WEST);
        break;
    default:
        sweep(scan, GR_NORTH_WEST);
    }
}

/* Adds the links and the steps across an edge, and returns the headings that are left to scan. A
 * link is added even while its other end is blocked, which that end's own scan finds. */
static unsigned scan_irregular(jump_scan *scan, gr_vertex vertex) {
    const gridray_traveller *t = scan->t;
    const gr_links *links = &t->map->links;
    if (!gr_is_open(t, vertex.at))
        return 0;
    for (const gr_link *link = gr_first_link(links, gr_cell_index(&t->grid, vertex.at), GR_TO);
         link; link = gr_next_link(links, link, GR_TO))
        add_jump_of_length(scan, link->ends[GR_FROM], GR_ARRIVES_BY_LINK,
                           gr_jump_length(scan->graph, link->cost));
    unsigned headings =
        vertex.headings & gr_onward_from_irregular(scan->graph, t, vertex.at, vertex.arrival);
    for (unsigned left = gr_on_seam(&t->grid, vertex.at) ? headings : 0; left; left &= left - 1) {
        unsigned heading = gr_lowest_bit(left);
        gridray_point beyond = gr_moved(vertex.at, heading, 1);
        if (gr_on_grid(&t->grid, beyond))
            continue;
        add_jump_of_length(scan, gr_wrapped(&t->grid, beyond), heading,
                           gr_leg_length(scan->steps, vertex.at, beyond));
        headings &= ~(1U << heading);
    }
    return headings;
}

/* Puts the newest jumps where the vertex had its old ones, if they fit. */
static void keep_jumps(gr_jump_graph *graph, gr_vertex *vertex, uint32_t *room, size_t first) {
    vertex->jumps = (uint32_t)(graph->jumps.count - first);
    if (!vertex->stamp || vertex->jumps > *room) {
        vertex->first_jump = (uint32_t)first;
        *room = vertex->jumps;
    } else if (vertex->jumps) {
        memcpy(graph->jumps.items + vertex->first_jump, graph->jumps.items + first,
               vertex->jumps * sizeof(gr_jump));
        graph->jumps.count = first;
    }
}

bool gr_jump_graph_scan(gridray_context *context, gr_jump_graph *graph, const gridray_traveller *t,
                        uint32_t index) {
    gr_vertex vertex = graph->vertices.items[index];
    jump_scan scan = {context,
                      graph,
                      t,
                      vertex.at,
                      gr_jump_steps(graph, &t->movement, gr_cost_at(t, vertex.at)),
                      gr_box_of(vertex.at),
                      false};
    size_t first = graph->jumps.count;
    unsigned headings =
        vertex.arrival == GR_ARRIVES_AT_REGULAR ? vertex.headings : scan_irregular(&scan, vertex);
    for (; headings; headings &= headings - 1)
        scan_heading(&scan, gr_lowest_bit(headings));
    if (scan.failed || !GR_RESIZE(context, graph->scanned, graph->vertices.count) ||
        (graph->jumps.count > UINT32_MAX &&
         !GR_FAIL(context, GRIDRAY_ERROR_MEMORY, GR_NOWHERE, "out of memory"))) {
        graph->jumps.count = first;
        return false;
    }
    keep_jumps(graph, &vertex, &graph->scanned.items[index].room, first);
    int32_t reach =
        GR_MAX(gr_king_distance(vertex.at, (gridray_point){scan.box.left, scan.box.top}),
               gr_king_distance(vertex.at, (gridray_point){scan.box.right, scan.box.bottom}));
    vertex.reach = (uint16_t)GR_MIN(reach, UINT16_MAX);
    vertex.stamp = graph->stamp;
    graph->vertices.items[index] = vertex;
    graph->scanned.items[index].box = gr_clipped(&t->grid, scan.box);
    return true;
}
