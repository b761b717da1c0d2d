/* A* cell by cell, for terrain costs, portals and fields. It runs against the direction of travel,
 * so all steps into the cell being expanded share one cost. */
#include "route/prepared.h"
#include "route/scan.h"

#include <math.h>

/* Under `steps`, equal costs must compare equal for ties to be broken, and 0.1 + 0.2 is not 0.3.
 * Counted in millionths, decimal costs are whole numbers, whose sums are exact. */
static double cost_scale(const gridray_map *map) {
    return map->movement.metric == GRIDRAY_METRIC_STEPS ? 1e6 : 1;
}

static inline double scaled_cost(double cost, double scale) {
    double scaled = cost * scale;
    double whole = (scaled + 0x1p52) - 0x1p52;
    return fabs(whole - scaled) <= scaled * 0x1p-51 ? whole : scaled;
}

typedef struct portal_bound {
    gridray_point at;
    double cost; /* from the start, at least */
} portal_bound;

typedef struct cell_search {
    const gr_query *query;
    gr_cell_node *nodes;
    uint32_t visit;
    double scale;
    double diagonal;        /* the length of a diagonal step */
    double straight_bound;  /* the least that a step costs; 0 in a flood */
    double diagonal_saving; /* what a diagonal saves on two such steps */
    double buckets_per_cost;
    const gr_landmarks *landmarks;
    size_t portal_count;
    portal_bound portals[GR_MAX_PORTAL_ENDS]; /* those that a hop brings nearer to the start */
} cell_search;

static inline double free_cost(const cell_search *search, gridray_point a, gridray_point b) {
    int32_t dx = abs(a.x - b.x);
    int32_t dy = abs(a.y - b.y);
    return (dx + dy) * search->straight_bound - GR_MIN(dx, dy) * search->diagonal_saving;
}

/* A lower bound on the cost from the start to `at`. */
GR_INLINE double cost_from_start(const cell_search *search, gridray_point at, uint32_t cell) {
    double bound = free_cost(search, search->query->start, at);
    for (size_t i = 0; i < search->portal_count; i++) {
        double by_portal = search->portals[i].cost + free_cost(search, search->portals[i].at, at);
        bound = GR_MIN(bound, by_portal);
    }
    if (search->landmarks)
        return gr_landmark_bound(search->landmarks,
                                 gr_cell_index(search->query->map, search->query->start), cell,
                                 bound);
    return bound;
}

/* Dijkstra's search among the portals, on a map without walls. */
static void bound_portals(cell_search *search) {
    const gridray_map *map = search->query->map;
    size_t ends = map->portal_ends;
    double costs[GR_MAX_PORTAL_ENDS];
    bool done[GR_MAX_PORTAL_ENDS];
    for (size_t i = 0; i < ends; i++) {
        costs[i] = free_cost(search, search->query->start, map->portals[i]);
        done[i] = false;
    }
    for (size_t pair = 0; pair < ends / 2; pair++) {
        size_t nearest = 0;
        while (nearest + 1 < ends && done[nearest])
            nearest++;
        for (size_t i = nearest; i < ends; i++)
            if (!done[i] && costs[i] < costs[nearest])
                nearest = i;
        portal_bound exit = {map->portals[nearest ^ 1], costs[nearest]};
        search->portals[search->portal_count++] = exit;
        done[nearest] = done[nearest ^ 1] = true;
        for (size_t i = 0; i < ends; i++)
            costs[i] = GR_MIN(costs[i], exit.cost + free_cost(search, exit.at, map->portals[i]));
    }
}

GR_INLINE void reach_cell(cell_search *search, gridray_point at, uint32_t cell, double cost,
                          uint32_t diagonals, unsigned next) {
    gr_cell_node *node = &search->nodes[cell];
    if (node->visit >= search->visit && (cost > node->cost || node->visit > search->visit ||
                                         (cost == node->cost && diagonals >= node->diagonals)))
        return;
    *node = (gr_cell_node){cost, search->visit, diagonals & 0xfffffffU, next & 15U};
    double estimate = cost + cost_from_start(search, at, cell);
    /* Doubles that are not negative are ordered as their bits are. */
    gr_entry entry = {0, diagonals, cell};
    memcpy(&entry.key, &estimate, sizeof estimate);
    double bucket = GR_MIN(estimate * search->buckets_per_cost, 0x1p62);
    gr_queue_push(search->query->queue, (uint64_t)(int64_t)bucket, entry);
}

GR_INLINE void expand_cell(cell_search *search, uint32_t cell) {
    const gridray_map *map = search->query->map;
    gridray_point at = gr_cell_point(map, cell);
    gr_cell_node node = search->nodes[cell];
    double step = scaled_cost(gr_cell_cost(map, cell), search->scale);
    const double costs[2] = {node.cost + step, node.cost + step * search->diagonal};
    const uint32_t diagonals[2] = {node.diagonals,
                                   (uint32_t)node.diagonals + (search->diagonal == 1)};
    for (unsigned steps = gr_legal_steps(map, at); steps; steps &= steps - 1) {
        unsigned heading = gr_lowest_bit(steps);
        gridray_point to = gr_moved(at, heading, 1);
        reach_cell(search, to, gr_cell_index(map, to), costs[heading % 2], diagonals[heading % 2],
                   gr_turned(heading, 4));
    }
    if (gr_is_portal(map, at)) {
        gridray_point twin = gr_map_twin(map, at);
        if (gr_is_open(map, twin))
            reach_cell(search, twin, gr_cell_index(map, twin), node.cost, node.diagonals,
                       GR_NEXT_IS_TWIN);
    }
}

static bool begin_visit(gridray_context *context, const gridray_map *map, gr_cell_nodes *cells) {
    if (!cells->nodes) {
        cells->nodes = gr_zalloc(context, gr_map_area(map), sizeof *cells->nodes);
        if (!cells->nodes)
            return false;
    }
    if (cells->visit >= UINT32_MAX - 3) {
        memset(cells->nodes, 0, gr_map_area(map) * sizeof *cells->nodes);
        cells->visit = 0;
    }
    cells->visit += 2;
    return true;
}

static void aim_search(cell_search *search, bool flood) {
    enum { BUCKETS_PER_STEP = 64 };
    const gridray_map *map = search->query->map;
    double least = scaled_cost(map->least_cost, search->scale);
    search->diagonal = map->movement.metric == GRIDRAY_METRIC_OCTILE ? GR_SQRT2 : 1;
    search->straight_bound = flood ? 0 : least;
    search->diagonal_saving =
        map->movement.diagonals ? (2 - search->diagonal) * search->straight_bound : 0;
    search->buckets_per_cost = BUCKETS_PER_STEP / scaled_cost(map->base_cost, search->scale);
    search->landmarks = flood ? NULL : gr_usable_landmarks(map);
    search->portal_count = 0;
    if (!flood)
        bound_portals(search);
}

/* Runs until the cell `wanted` has its final cost, or every cell has. */
static gridray_outcome run_cell_search(const gr_query *query, gr_cell_nodes *cells,
                                       uint32_t wanted) {
    const gridray_map *map = query->map;
    gridray_context *context = query->budget->context;
    if (!begin_visit(context, map, cells) ||
        !gr_queue_reserve(context, query->queue, query->goal_count))
        return GRIDRAY_FAILED;
    cell_search search;
    search.query = query;
    search.nodes = cells->nodes;
    search.visit = cells->visit;
    search.scale = cost_scale(map);
    aim_search(&search, wanted == GR_NO_INDEX);
    gr_queue_clear(query->queue, 0);
    for (size_t i = 0; i < query->goal_count; i++)
        reach_cell(&search, query->goals[i], gr_cell_index(map, query->goals[i]), 0, 0,
                   GR_NEXT_IS_NOTHING);
    while (query->queue->size) {
        uint32_t cell = gr_queue_pop(query->queue).item;
        if (search.nodes[cell].visit != search.visit)
            continue;
        search.nodes[cell].visit++;
        if (cell == wanted)
            return GRIDRAY_YES;
        if (!gr_spend(query->budget, 1) ||
            !gr_queue_reserve(context, query->queue, GR_HEADINGS + 1))
            return gr_interrupted(query->budget);
        expand_cell(&search, cell);
    }
    return GRIDRAY_NO;
}

double gr_cell_node_cost(const gridray_map *map, const gr_cell_nodes *cells, uint32_t cell) {
    const gr_cell_node *node = &cells->nodes[cell];
    return node->visit > cells->visit ? node->cost / cost_scale(map) : INFINITY;
}

gridray_point gr_cell_node_next(const gridray_map *map, const gr_cell_nodes *cells,
                                gridray_point at) {
    const gr_cell_node *node = &cells->nodes[gr_cell_index(map, at)];
    if (node->visit <= cells->visit || node->next == GR_NEXT_IS_NOTHING)
        return at;
    return node->next == GR_NEXT_IS_TWIN ? gr_map_twin(map, at) : gr_moved(at, node->next, 1);
}

static bool write_cell_path(const gr_query *query, const gr_cell_nodes *cells) {
    const gridray_map *map = query->map;
    gridray_context *context = query->budget->context;
    bool ok = gr_path_begin(context, query->path, query->start);
    query->path->cost = gr_cell_node_cost(map, cells, gr_cell_index(map, query->start));
    for (gridray_point at = query->start; ok;) {
        unsigned next = cells->nodes[gr_cell_index(map, at)].next;
        if (next == GR_NEXT_IS_NOTHING)
            break;
        at = gr_cell_node_next(map, cells, at);
        ok = next == GR_NEXT_IS_TWIN ? gr_path_hop(context, query->path, at)
                                     : gr_path_go(context, query->path, at);
    }
    return ok;
}

gridray_outcome gr_cell_search(const gr_query *query, gr_cell_nodes *cells) {
    gridray_outcome outcome =
        run_cell_search(query, cells, gr_cell_index(query->map, query->start));
    return outcome == GRIDRAY_YES && !write_cell_path(query, cells) ? GRIDRAY_FAILED : outcome;
}

bool gr_cell_flood(const gr_query *query, gr_cell_nodes *cells) {
    return run_cell_search(query, cells, GR_NO_INDEX) == GRIDRAY_NO;
}
