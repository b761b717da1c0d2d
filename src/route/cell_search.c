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

/* The bits of `ways`. */
enum { NEXT_BITS = 15, EXPANDED = 16, EVER_EXPANDED = 32 };

/* Doubles that are not negative are ordered as their bits are. */
static inline uint64_t bits_of(double cost) {
    uint64_t bits = 0;
    memcpy(&bits, &cost, sizeof bits);
    return bits;
}

typedef struct portal_bound {
    gridray_point at;
    double cost; /* from the start, at least */
} portal_bound;

typedef struct cell_search {
    const gr_query *query;
    gr_cell_nodes *cells;
    bool counts_diagonals;
    uint64_t margin; /* a way must be this much better in merit to count as cheaper */
    ptrdiff_t offsets[GR_HEADINGS];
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

static inline uint64_t bucket_of(const cell_search *search, double estimate) {
    double bucket = estimate * search->buckets_per_cost;
    return (uint64_t)(int64_t)GR_MIN(bucket, 0x1p62);
}

GR_INLINE void reach_cell(cell_search *search, gridray_point at, uint32_t cell, double cost,
                          uint32_t diagonals, unsigned next) {
    gr_cell_nodes *cells = search->cells;
    bool is_new = !cells->merits[cell];
    cells->reached.items[cells->reached.count] = cell;
    cells->reached.count += is_new;
    cells->merits[cell] = ~bits_of(cost);
    cells->ways[cell] = (uint8_t)(next | (cells->ways[cell] & (is_new ? 0U : EVER_EXPANDED)));
    if (search->counts_diagonals)
        cells->diagonals[cell] = diagonals;
    double estimate = cost + cost_from_start(search, at, cell);
    gr_queue_push(search->query->queue, bucket_of(search, estimate),
                  (gr_entry){bits_of(estimate), diagonals, cell});
}

static inline bool is_better(const cell_search *search, uint32_t cell, double cost,
                             uint32_t diagonals) {
    uint64_t merit = ~bits_of(cost) - search->margin;
    uint64_t old = search->cells->merits[cell];
    return merit > old ||
           (search->counts_diagonals && merit == old && diagonals < search->cells->diagonals[cell]);
}

GR_INLINE void expand_cell(cell_search *search, uint32_t cell) {
    const gridray_map *map = search->query->map;
    gridray_point at = gr_cell_point(map, cell);
    const uint64_t *merits = search->cells->merits + cell;
    double cost = gr_cost_of_merit(*merits);
    double step = scaled_cost(gr_cell_cost(map, cell), search->scale);
    uint32_t diagonals = search->counts_diagonals ? search->cells->diagonals[cell] : 0;
    const double costs[2] = {cost + step, cost + step * search->diagonal};
    const uint64_t offered[2] = {~bits_of(costs[0]) - search->margin + search->counts_diagonals,
                                 ~bits_of(costs[1]) - search->margin + search->counts_diagonals};
    /* Which neighbours gain is hard to predict, so they are sifted without a branch. */
    unsigned gaining = 0;
    for (unsigned heading = GR_HEADINGS; heading-- > 0;)
        gaining += gaining + (merits[search->offsets[heading]] < offered[heading % 2]);
    for (gaining &= gr_legal_steps(map, at); gaining; gaining &= gaining - 1) {
        unsigned heading = gr_lowest_bit(gaining);
        uint32_t to = (uint32_t)(cell + search->offsets[heading]);
        uint32_t with_step = diagonals + (heading & search->counts_diagonals);
        if (!search->counts_diagonals || is_better(search, to, costs[0], with_step))
            reach_cell(search, gr_moved(at, heading, 1), to, costs[heading % 2], with_step,
                       gr_turned(heading, 4));
    }
    if (gr_is_portal(map, at)) {
        gridray_point twin = gr_map_twin(map, at);
        if (gr_is_open(map, twin) && is_better(search, gr_cell_index(map, twin), cost, diagonals))
            reach_cell(search, twin, gr_cell_index(map, twin), cost, diagonals, GR_NEXT_IS_TWIN);
    }
}

void gr_cell_nodes_release(gr_cell_nodes *cells) {
    gridray_free(cells->merit_block);
    gridray_free(cells->ways);
    gridray_free(cells->diagonals);
    gridray_free(cells->reached.items);
}

static bool clear_cells(gridray_context *context, const gridray_map *map, gr_cell_nodes *cells) {
    size_t area = gr_map_area(map);
    size_t spare = (size_t)map->width + 1;
    if (!cells->merit_block)
        cells->merit_block = gr_zalloc(context, area + 2 * spare, sizeof *cells->merits);
    if (!cells->ways)
        cells->ways = gr_zalloc(context, area, sizeof *cells->ways);
    if (!cells->diagonals && gr_counts_diagonals(map))
        cells->diagonals = gr_alloc(context, area, sizeof *cells->diagonals);
    if (!cells->merit_block || !cells->ways || (!cells->diagonals && gr_counts_diagonals(map)) ||
        !GR_RESERVE(context, cells->reached, area + 1))
        return false;
    cells->merits = cells->merit_block + spare;
    if (cells->reached.count > area / 8)
        memset(cells->merits, 0, area * sizeof *cells->merits);
    else
        for (size_t i = 0; i < cells->reached.count; i++)
            cells->merits[cells->reached.items[i]] = 0;
    cells->reached.count = 0;
    return true;
}

static void aim_search(cell_search *search, bool flood) {
    enum { BUCKETS_PER_STEP = 8, ROUNDING_IN_LAST_PLACES = 16 };
    const gridray_map *map = search->query->map;
    double least = scaled_cost(map->least_cost, search->scale);
    search->counts_diagonals = gr_counts_diagonals(map);
    /* Sums that differ only in their order differ in their last bits, which is no gain. */
    search->margin = search->counts_diagonals ? 0 : ROUNDING_IN_LAST_PLACES;
    for (unsigned heading = 0; heading < GR_HEADINGS; heading++) {
        gridray_point step = gr_moved((gridray_point){0, 0}, heading, 1);
        search->offsets[heading] = (ptrdiff_t)step.y * map->width + step.x;
    }
    search->diagonal = map->movement.metric == GRIDRAY_METRIC_OCTILE ? GR_SQRT2 : 1;
    search->straight_bound = flood ? 0 : least;
    search->diagonal_saving =
        map->movement.diagonals ? (2 - search->diagonal) * search->straight_bound : 0;
    search->buckets_per_cost = BUCKETS_PER_STEP / least;
    search->landmarks = flood ? NULL : gr_usable_landmarks(map);
    search->portal_count = 0;
    if (!flood)
        bound_portals(search);
}

/* Runs until no entry can make the way from the cell `wanted` cheaper, or none is left. */
static gridray_outcome settle_cells(cell_search *search, uint32_t wanted, size_t most_cells) {
    const gr_query *query = search->query;
    gr_queue *queue = query->queue;
    const uint64_t not_reached = 0;
    const uint64_t *best = wanted == GR_NO_INDEX ? &not_reached : &search->cells->merits[wanted];
    uint8_t *ways = search->cells->ways;
    size_t expanded = 0;
    size_t repeated = 0;
    while (queue->size) {
        gr_entry entry = gr_queue_pop(queue);
        if (entry.key >= ~*best) {
            if (queue->strict ? entry.item == wanted
                              : queue->bucket > bucket_of(search, gr_cost_of_merit(*best)))
                break;
            if (!queue->strict)
                continue;
        }
        if (ways[entry.item] & EXPANDED)
            continue;
        repeated += (ways[entry.item] & EVER_EXPANDED) != 0;
        ways[entry.item] |= EXPANDED | EVER_EXPANDED;
        if (repeated > expanded / 4 + 64 && !queue->strict)
            gr_queue_make_strict(queue);
        if (++expanded > most_cells)
            return GRIDRAY_LIMIT;
        if (!gr_spend(query->budget, 1) ||
            !gr_queue_reserve(query->budget->context, queue, GR_HEADINGS + 1))
            return gr_interrupted(query->budget);
        expand_cell(search, entry.item);
    }
    return *best ? GRIDRAY_YES : GRIDRAY_NO;
}

static gridray_outcome run_cell_search(const gr_query *query, gr_cell_nodes *cells, uint32_t wanted,
                                       size_t most_cells) {
    const gridray_map *map = query->map;
    gridray_context *context = query->budget->context;
    cell_search search;
    search.query = query;
    search.cells = cells;
    search.scale = cost_scale(map);
    aim_search(&search, wanted == GR_NO_INDEX);
    gr_queue_clear(query->queue, 0, search.counts_diagonals);
    if (!clear_cells(context, map, cells) ||
        !gr_queue_reserve(context, query->queue, query->goal_count))
        return GRIDRAY_FAILED;
    for (size_t i = 0; i < query->goal_count; i++)
        reach_cell(&search, query->goals[i], gr_cell_index(map, query->goals[i]), 0, 0,
                   GR_NEXT_IS_NOTHING);
    return settle_cells(&search, wanted, most_cells);
}

double gr_cell_node_cost(const gridray_map *map, const gr_cell_nodes *cells, uint32_t cell) {
    return cells->merits[cell] ? gr_cost_of_merit(cells->merits[cell]) / cost_scale(map) : INFINITY;
}

gridray_point gr_cell_node_next(const gridray_map *map, const gr_cell_nodes *cells,
                                gridray_point at) {
    unsigned next = cells->ways[gr_cell_index(map, at)] & NEXT_BITS;
    if (next == GR_NEXT_IS_NOTHING)
        return at;
    return next == GR_NEXT_IS_TWIN ? gr_map_twin(map, at) : gr_moved(at, next, 1);
}

static bool write_cell_path(const gr_query *query, const gr_cell_nodes *cells) {
    const gridray_map *map = query->map;
    gridray_context *context = query->budget->context;
    bool ok = gr_path_begin(context, query->path, query->start);
    query->path->cost = gr_cell_node_cost(map, cells, gr_cell_index(map, query->start));
    for (gridray_point at = query->start; ok;) {
        unsigned next = cells->ways[gr_cell_index(map, at)] & NEXT_BITS;
        if (next == GR_NEXT_IS_NOTHING)
            break;
        at = gr_cell_node_next(map, cells, at);
        ok = next == GR_NEXT_IS_TWIN ? gr_path_hop(context, query->path, at)
                                     : gr_path_go(context, query->path, at);
    }
    return ok;
}

gridray_outcome gr_cell_search(const gr_query *query, gr_cell_nodes *cells, size_t most_cells) {
    gridray_outcome outcome =
        run_cell_search(query, cells, gr_cell_index(query->map, query->start), most_cells);
    return outcome == GRIDRAY_YES && !write_cell_path(query, cells) ? GRIDRAY_FAILED : outcome;
}

bool gr_cell_flood(const gr_query *query, gr_cell_nodes *cells) {
    return run_cell_search(query, cells, GR_NO_INDEX, SIZE_MAX) == GRIDRAY_NO;
}
