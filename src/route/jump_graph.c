#include "route/jump_graph.h"
#include "route/scan.h"

bool gr_jump_graph_refresh(gridray_context *context, gr_jump_graph *graph, const gridray_map *map) {
    if (!graph->vertex_at) {
        if (!GR_RESIZE(context, graph->vertices, GR_JUMP_SOURCES))
            return false;
        graph->vertex_at = gr_zalloc(context, gr_map_area(map), sizeof *graph->vertex_at);
        if (!graph->vertex_at)
            return false;
    }
    /* Facing walls with many corners make jumps outgrow the map, so they are capped. Scattered
     * walls need a little over two a cell. */
    bool too_large = graph->jumps.count > 4 * gr_map_area(map) + 4096;
    if (graph->shape_changes == map->shape_changes && !too_large)
        return true;
    for (size_t i = GR_JUMP_SOURCES; i < graph->vertices.count; i++)
        graph->vertex_at[gr_cell_index(map, graph->vertices.items[i].at)] = 0;
    graph->vertices.count = graph->slots = GR_JUMP_SOURCES;
    graph->jumps.count = 0;
    graph->shape_changes = map->shape_changes;
    return true;
}

void gr_jump_graph_release(gr_jump_graph *graph) {
    gridray_free(graph->vertex_at);
    gridray_free(graph->vertices.items);
    gridray_free(graph->jumps.items);
}

typedef struct jump_scan {
    gridray_context *context;
    gr_jump_graph *graph;
    const gridray_map *map;
    gridray_point origin;
    int32_t reach;
    bool failed;
} jump_scan;

static void add_jump(jump_scan *scan, gridray_point to, unsigned heading) {
    gr_jump_graph *graph = scan->graph;
    const gridray_map *map = scan->map;
    uint8_t headings = map->movement.onward[heading][gr_neighbourhood(map, to)];
    uint32_t *first = &graph->vertex_at[gr_cell_index(map, to)];
    uint32_t vertex = *first;
    while (vertex && graph->vertices.items[vertex].headings != headings)
        vertex = graph->vertices.items[vertex].sibling;
    if (!vertex) {
        uint32_t slot = *first ? graph->vertices.items[*first].slot : (uint32_t)graph->slots;
        if (!GR_PUSH(scan->context, graph->vertices,
                     (gr_vertex){to, slot, *first, .reach = -1, .headings = headings})) {
            scan->failed = true;
            return;
        }
        graph->slots += !*first;
        vertex = *first = (uint32_t)graph->vertices.count - 1;
    }
    gr_jump jump = {gr_free_length(&map->movement, scan->origin, to), vertex,
                    graph->vertices.items[vertex].slot};
    if (!GR_PUSH(scan->context, graph->jumps, jump))
        scan->failed = true;
}

/* Runs straight to a jump point or a wall, and returns the steps to it. */
GR_INLINE int32_t run_straight(jump_scan *scan, const gridray_map *map, gridray_point from,
                               unsigned heading) {
    int32_t steps = gr_steps_to_bit(map, &map->stops[heading / 2], 0, from, heading);
    gridray_point stop = gr_moved(from, heading, steps);
    if (gr_is_open(map, stop))
        add_jump(scan, stop, heading);
    return steps;
}

/* Sweeps, and runs to both sides from every cell. The sweep's cells are never queued. */
GR_INLINE int32_t sweep(jump_scan *scan, unsigned heading) {
    const gridray_map *map = scan->map;
    int spread = heading % 2 ? 1 : 2;
    unsigned turns = 1U << gr_turned(heading, -2) | 1U << gr_turned(heading, 2);
    int32_t reach = 0;
    gridray_point at = scan->origin;
    for (int32_t steps = 1;; steps++) {
        at = gr_moved(at, heading, 1);
        unsigned onward = map->movement.onward[heading][gr_neighbourhood(map, at)];
        if (heading % 2 && (onward & turns)) {
            add_jump(scan, at, heading);
            return GR_MAX(reach, steps);
        }
        int32_t left = run_straight(scan, map, at, gr_turned(heading, -spread));
        int32_t right = run_straight(scan, map, at, gr_turned(heading, spread));
        reach = GR_MAX(reach, steps + GR_MAX(left, right));
        if (!((onward >> heading) & 1))
            return reach;
    }
}

GR_INLINE int32_t scan_straight(jump_scan *scan, unsigned heading) {
    if (heading % 4 == 0 && !scan->map->movement.diagonals)
        return sweep(scan, heading);
    return run_straight(scan, scan->map, scan->origin, heading);
}

/* Each case is compiled for its own heading. */
static int32_t scan_heading(jump_scan *scan, unsigned heading) {
    switch (heading) {
    case GR_NORTH:
        return scan_straight(scan, GR_NORTH);
    case GR_EAST:
        return scan_straight(scan, GR_EAST);
    case GR_SOUTH:
        return scan_straight(scan, GR_SOUTH);
    case GR_WEST:
        return scan_straight(scan, GR_WEST);
    case GR_NORTH_EAST:
        return sweep(scan, GR_NORTH_EAST);
    case GR_SOUTH_EAST:
        return sweep(scan, GR_SOUTH_EAST);
    case GR_SOUTH_WEST:
        return sweep(scan, GR_SOUTH_WEST);
    default:
        return sweep(scan, GR_NORTH_WEST);
    }
}

bool gr_jump_graph_scan(gridray_context *context, gr_jump_graph *graph, const gridray_map *map,
                        uint32_t vertex) {
    jump_scan scan = {context, graph, map, graph->vertices.items[vertex].at, 0, false};
    size_t first = graph->jumps.count;
    for (unsigned left = graph->vertices.items[vertex].headings; left; left &= left - 1) {
        int32_t reach = scan_heading(&scan, gr_lowest_bit(left));
        scan.reach = GR_MAX(scan.reach, reach);
    }
    if (scan.failed || (graph->jumps.count > UINT32_MAX &&
                        !GR_FAIL(context, GRIDRAY_ERROR_MEMORY, GR_NOWHERE, "out of memory"))) {
        graph->jumps.count = first;
        return false;
    }
    gr_vertex *scanned = &graph->vertices.items[vertex];
    scanned->first_jump = (uint32_t)first;
    scanned->jumps = (uint32_t)(graph->jumps.count - first);
    scanned->reach = scan.reach;
    return true;
}
