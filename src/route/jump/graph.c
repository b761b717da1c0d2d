#include "route/jump/graph.h"
#include "base/shifts.h"
#include "route/legs.h"

/* An irregular cell costs a jump search several times what a cell costs A*. Among scattered walls
 * jumps are short anyway, so there it takes fewer to tip the balance. */
static bool is_mostly_regular(const gridray_traveller *t) {
    enum { HANDFUL = 128 };
    size_t cells = t->census.cells;
    bool scattered = t->forced_turns > cells / 8 && cells > gr_area(&t->grid) / 4 * 3;
    return t->irregular_cells <= cells / (scattered ? 32 : 4) + HANDFUL;
}

/* Costs far below the typical one would lose their digits in fixed point. */
bool gr_suits_jumps(const gridray_traveller *t) {
    return !gr_is_hex(&t->grid) && t->rules.turn_cost == 0 && is_mostly_regular(t) &&
           (!gr_prices_by_mean(t) || gr_census_is_even(&t->census)) &&
           t->map->links.list.count < GR_MOST_JUMPS / 2 &&
           gr_least_cost(&t->census) >= t->typical_cost / 1024;
}

bool gr_jump_graph_keeps_up(gr_jump_graph *graph, const gridray_traveller *t) {
    if (graph->epoch < t->journal.rebuilt || t->journal.edits - graph->epoch >= GR_LAST_STAMP ||
        graph->lengths_per_cost != (double)GR_JUMP_UNIT / t->typical_cost)
        return false;
    graph->stamp = (uint32_t)(t->journal.edits - graph->epoch) + 1;
    return true;
}

bool gr_jump_graph_ready(gridray_context *context, gr_jump_graph *graph,
                         const gridray_traveller *t) {
    if (!graph->vertex_at && !(GR_RESIZE(context, graph->vertices, GR_JUMP_SOURCES) &&
                               GR_RESIZE(context, graph->notes, GR_JUMP_SOURCES) &&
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
    gridray_free(graph->notes.items);
    gridray_free(graph->jumps.items);
}

static int32_t reach_of(const gr_vertex *vertex, unsigned heading) {
    return vertex->reach[heading / 2] == UINT16_MAX ? GRIDRAY_MAX_SIDE : vertex->reach[heading / 2];
}

bool gr_vertex_holds(gr_jump_graph *graph, const gridray_traveller *t, uint32_t index) {
    gr_vertex *vertex = &graph->vertices.items[index];
    gr_box scanned = {
        vertex->at.x - reach_of(vertex, GR_WEST), vertex->at.y - reach_of(vertex, GR_NORTH),
        vertex->at.x + reach_of(vertex, GR_EAST), vertex->at.y + reach_of(vertex, GR_SOUTH)};
    if (!vertex->stamp || gr_journal_touches(&t->journal, graph->epoch + vertex->stamp - 1,
                                             gr_clipped(&t->grid, scanned)))
        return false;
    vertex->stamp = graph->stamp & GR_LAST_STAMP;
    return true;
}

typedef struct jump_scan {
    gridray_context *context;
    gr_jump_graph *graph;
    const gridray_traveller *t;
    gridray_point origin;
    gr_step_lengths steps;
    int32_t reach[4];
    bool failed;
} jump_scan;

GR_INLINE uint32_t find_vertex(jump_scan *scan, gridray_point at, uint8_t headings,
                               uint8_t arrival) {
    gr_jump_graph *graph = scan->graph;
    uint32_t *first = &graph->vertex_at[gr_cell_index(&scan->t->grid, at)];
    for (uint32_t vertex = *first; vertex; vertex = graph->notes.items[vertex].sibling)
        if (graph->vertices.items[vertex].headings == headings &&
            graph->vertices.items[vertex].arrival == arrival)
            return vertex;
    size_t index = graph->vertices.count;
    uint32_t slot = *first ? graph->vertices.items[*first].slot : (uint32_t)graph->slots;
    if (!GR_RESIZE(scan->context, graph->notes, index + 1) ||
        !GR_PUSH(scan->context, graph->vertices,
                 (gr_vertex){at, slot, .headings = headings, .arrival = arrival & 15U}))
        return 0;
    graph->notes.items[index] = (gr_vertex_notes){*first, 0};
    graph->slots += !*first;
    return *first = (uint32_t)index;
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

/* How far a bit moves for a step in this heading, in the planes by rows or in those by columns. */
GR_INLINE size_t bit_stride(const gr_grid *grid, unsigned heading, bool by_rows) {
    gridray_point move = gr_moved((gridray_point){0, 0}, heading, 1);
    return by_rows ? (size_t)move.y * grid->row_bits + (size_t)move.x
                   : (size_t)move.x * grid->column_bits + (size_t)move.y;
}

/* The straight runs in one heading from the cells of a sweep. It keeps all that they need at hand.
 */
typedef struct straight_runs {
    const uint64_t *stops, *open;
    size_t bit, stride;
    int32_t reach;
} straight_runs;

GR_INLINE straight_runs runs_from(const jump_scan *scan, unsigned sweep, unsigned heading) {
    const gridray_traveller *t = scan->t;
    bool by_rows = heading % 4;
    return (straight_runs){t->stops[heading / 2].words,
                           by_rows ? t->open.words : t->open_columns.words,
                           (by_rows ? gr_row_bit : gr_column_bit)(&t->grid, scan->origin),
                           bit_stride(&t->grid, sweep, by_rows), 0};
}

/* Runs to a jump point or a wall. `from` is `lead` cells along that heading from the origin. */
GR_INLINE void run_to_stop(jump_scan *scan, straight_runs *runs, gridray_point from,
                           unsigned heading, int32_t lead) {
    bool upward = heading == GR_EAST || heading == GR_SOUTH;
    size_t stop = upward ? gr_scan_up(runs->stops, runs->bit + 1, 0)
                         : gr_scan_down(runs->stops, runs->bit - 1, 0);
    int32_t steps = (int32_t)(upward ? stop - runs->bit : runs->bit - stop);
    runs->reach = GR_MAX(runs->reach, lead + steps);
    if (gr_bit(runs->open, stop))
        add_jump(scan, gr_moved(from, heading, steps), heading);
}

GR_INLINE void note_reach(jump_scan *scan, unsigned heading, int32_t reach) {
    scan->reach[heading / 2] = GR_MAX(scan->reach[heading / 2], reach);
}

/* Sweeps, and runs to both sides from every cell. The sweep's cells are never queued. */
GR_INLINE void sweep(jump_scan *scan, unsigned heading) {
    const gridray_traveller *t = scan->t;
    const bool diagonal = heading % 2;
    const unsigned sides[] = {gr_turned(heading, diagonal ? -1 : -2),
                              gr_turned(heading, diagonal ? 1 : 2)};
    const unsigned turns =
        diagonal ? 1U << gr_turned(heading, -2) | 1U << gr_turned(heading, 2) : 0;
    const uint8_t *open = (const uint8_t *)t->open.words;
    const uint64_t *irregular = t->irregular_cells ? t->irregular.words : NULL;
    const size_t row_bytes = t->grid.row_bits / 8;
    straight_runs left = runs_from(scan, heading, sides[0]);
    straight_runs right = runs_from(scan, heading, sides[1]);
    const straight_runs *along_row = sides[0] % 4 ? &left : &right;
    gridray_point at = scan->origin;
    int32_t steps = 0;
    for (unsigned onward = 1U << heading; gr_has_heading(onward, heading);) {
        at = gr_moved(at, heading, 1);
        steps++;
        left.bit += left.stride;
        right.bit += right.stride;
        onward = t->movement.onward[heading][gr_bits_around_bit(open, row_bytes, along_row->bit)];
        if ((onward & turns) || (irregular && gr_bit(irregular, along_row->bit))) {
            add_jump(scan, at, heading);
            break;
        }
        run_to_stop(scan, &left, at, sides[0], diagonal ? steps : 0);
        run_to_stop(scan, &right, at, sides[1], diagonal ? steps : 0);
    }
    note_reach(scan, sides[0], GR_MAX(left.reach, diagonal ? steps : 0));
    note_reach(scan, sides[1], GR_MAX(right.reach, diagonal ? steps : 0));
    if (!diagonal)
        note_reach(scan, heading, steps);
}

GR_INLINE void scan_straight(jump_scan *scan, unsigned heading) {
    if (heading % 4 == 0 && !scan->t->movement.diagonals) {
        sweep(scan, heading);
        return;
    }
    straight_runs run = runs_from(scan, heading, heading);
    run_to_stop(scan, &run, scan->origin, heading, 0);
    note_reach(scan, heading, run.reach);
}

/* Each case is compiled for its own heading. */
GR_INLINE void scan_heading(jump_scan *scan, unsigned heading) {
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

GR_INLINE void scan_each(jump_scan *scan, unsigned headings) {
    for (; headings; headings &= headings - 1)
        scan_heading(scan, gr_lowest_bit(headings));
}

GR_FAST_SHIFTS static void scan_with_fast_shifts(jump_scan *scan, unsigned headings) {
    scan_each(scan, headings);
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
    vertex->jumps = (graph->jumps.count - first) & GR_MOST_JUMPS;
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
                      .failed = false};
    size_t first = graph->jumps.count;
    unsigned headings =
        vertex.arrival == GR_ARRIVES_AT_REGULAR ? vertex.headings : scan_irregular(&scan, vertex);
    if (gr_has_fast_shifts())
        scan_with_fast_shifts(&scan, headings);
    else
        scan_each(&scan, headings);
    if (scan.failed || (graph->jumps.count > UINT32_MAX &&
                        !GR_FAIL(context, GRIDRAY_ERROR_MEMORY, GR_NOWHERE, "out of memory"))) {
        graph->jumps.count = first;
        return false;
    }
    keep_jumps(graph, &vertex, &graph->notes.items[index].room, first);
    for (size_t i = 0; i < GR_COUNT(scan.reach); i++)
        vertex.reach[i] = (uint16_t)GR_MIN(scan.reach[i], UINT16_MAX);
    vertex.stamp = graph->stamp & GR_LAST_STAMP;
    graph->vertices.items[index] = vertex;
    return true;
}
