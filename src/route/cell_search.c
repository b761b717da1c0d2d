/* A* cell by cell, for terrain costs, portals and fields. It runs against the direction of travel,
 * so all steps into the cell being expanded share one cost.
 *
 * Cells are expanded a wave at a time, in three passes that have no branch which is hard to
 * predict. A wave is not sorted, so a cell that gains later is simply expanded again. */
#include "route/estimate.h"

#include <math.h>

/* Under `steps`, equal costs must compare equal for ties to be broken, and 0.1 + 0.2 is not 0.3.
 * Counted in millionths, decimal costs are whole numbers, whose sums are exact. */
static double cost_scale(const gridray_map *map) {
    return gr_counts_diagonals(map) ? 1e6 : 1;
}

static inline double scaled_cost(double cost, double scale) {
    double scaled = cost * scale;
    double whole = (scaled + 0x1p52) - 0x1p52;
    return fabs(whole - scaled) <= scaled * 0x1p-51 ? whole : scaled;
}

/* The bits of `ways`, which is 0 for a cell that has not been reached. */
enum { NEXT_BITS = 15, REACHED = 16, EXPANDED = 32 };

/* Sums that differ only in their order differ in this many last places, which is no gain. */
enum { ROUNDING = 16 };

typedef struct cell_search {
    gridray_context *context;
    const gridray_map *map;
    gr_cell_nodes *cells;
    double scale;
    double diagonal; /* the length of a diagonal step */
    double buckets_per_cost;
    gr_estimator estimator;
} cell_search;

/* Past the range of integers each double has its own bucket. Were they to share one, the search
 * would lose its order, and expand cells over and over. */
static inline uint64_t bucket_of(const cell_search *search, double estimate) {
    double bucket = estimate * search->buckets_per_cost;
    if (__builtin_expect(bucket < 0x1p62, true))
        return (uint64_t)(int64_t)bucket;
    return (UINT64_C(1) << 62) + (gr_merit_of_cost(0x1p62) - gr_merit_of_cost(bucket));
}

/* Queues a cell whose merit has just been raised. */
GR_INLINE bool queue_cell(const cell_search *search, gridray_point at, unsigned next) {
    gr_cell_nodes *cells = search->cells;
    uint32_t cell = gr_cell_index(search->map, at);
    /* What its expansion will read has time to arrive while the cell waits. */
    if (search->map->costs)
        __builtin_prefetch(search->map->costs + cell);
    __builtin_prefetch(cells->merits + cell - search->map->width);
    __builtin_prefetch(cells->merits + cell + search->map->width);
    cells->reached.items[cells->reached.count] = cell;
    cells->reached.count += !cells->ways[cell];
    cells->ways[cell] = (uint16_t)(REACHED | next);
    double estimate =
        gr_cost_of_merit(cells->merits[cell]) + gr_estimate(&search->estimator, at, cell);
    return gr_waves_add(search->context, cells->waves, bucket_of(search, estimate), at);
}

/* First pass: keeps the cells that have not been expanded since they last gained. */
static size_t sift_wave(const cell_search *search, const gridray_point *wave, size_t count) {
    gridray_point *fresh = search->cells->fresh.items;
    uint16_t *ways = search->cells->ways;
    int32_t width = search->map->width;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint16_t *way = &ways[wave[i].y * width + wave[i].x];
        fresh[kept] = wave[i];
        kept += !(*way & EXPANDED);
        *way |= EXPANDED;
    }
    return kept;
}

/* Second pass: raises the neighbours' merits, and lists each gain as its cell's place in the wave
 * and a heading. */
GR_INLINE size_t offer_steps(const cell_search *search, size_t count, unsigned turn, bool ties) {
    const gridray_map *map = search->map;
    const gr_cell_nodes *cells = search->cells;
    const ptrdiff_t width = map->width;
    uint32_t *gain = cells->gains.items;
    for (uint32_t i = 0; i < count; i++) {
        gridray_point at = cells->fresh.items[i];
        uint32_t cell = gr_cell_index(map, at);
        uint64_t *merits = cells->merits + cell;
        uint32_t *diagonals = ties ? cells->diagonals + cell : NULL;
        double cost = gr_cost_of_merit(*merits);
        double step = gr_cell_cost(map, cell);
        step = ties ? scaled_cost(step, search->scale) : step;
        const uint64_t offers[] = {gr_merit_of_cost(cost + step),
                                   gr_merit_of_cost(cost + step * search->diagonal)};
        uint64_t legal = gr_legal_steps(map, at);
#pragma GCC unroll 8
        for (unsigned heading = 0; heading < GR_HEADINGS; heading += turn) {
            gridray_point move = gr_moved((gridray_point){0, 0}, heading, 1);
            ptrdiff_t offset = move.y * width + move.x;
            uint64_t offer = offers[heading % 2] & -((legal >> heading) & 1);
            uint64_t old = merits[offset];
            bool gains = offer > old + (ties ? 0 : ROUNDING);
            if (ties) {
                uint32_t fewer = *diagonals + heading % 2;
                gains |= (offer != 0) & (offer == old) & (fewer < diagonals[offset]);
                diagonals[offset] ^= (diagonals[offset] ^ fewer) & -(uint32_t)gains;
            }
            /* A merit that rose without its way changing could close the ways into a loop. */
            merits[offset] = ties ? GR_MAX(offer, old) : old + ((offer - old) & -(uint64_t)gains);
            *gain = i * GR_HEADINGS + heading;
            gain += gains;
        }
    }
    return (size_t)(gain - cells->gains.items);
}

/* Third pass. */
static bool queue_gains(const cell_search *shared, size_t count) {
    const cell_search search = *shared; /* a copy that no store can be thought to change */
    const gr_cell_nodes *cells = search.cells;
    for (size_t i = 0; i < count; i++) {
        uint32_t gain = cells->gains.items[i];
        unsigned heading = gain % GR_HEADINGS;
        if (!queue_cell(&search, gr_moved(cells->fresh.items[gain / GR_HEADINGS], heading, 1),
                        gr_turned(heading, 4)))
            return false;
    }
    return true;
}

static bool offer_hops(const cell_search *search, size_t count) {
    const gridray_map *map = search->map;
    gr_cell_nodes *cells = search->cells;
    bool ties = gr_counts_diagonals(map);
    for (size_t i = 0; map->portal_ends && i < count; i++) {
        gridray_point twin = gr_map_twin(map, cells->fresh.items[i]);
        uint32_t from = gr_cell_index(map, cells->fresh.items[i]);
        uint32_t to = gr_cell_index(map, twin);
        bool gains = cells->merits[from] > cells->merits[to] ||
                     (ties && cells->merits[from] == cells->merits[to] &&
                      cells->diagonals[from] < cells->diagonals[to]);
        if (!gains || !gr_is_open(map, twin))
            continue;
        cells->merits[to] = cells->merits[from];
        if (ties)
            cells->diagonals[to] = cells->diagonals[from];
        if (!queue_cell(search, twin, GR_NEXT_IS_TWIN))
            return false;
    }
    return true;
}

static bool expand_wave(const cell_search *search, size_t count) {
    if (!GR_RESERVE(search->context, search->cells->gains, count * GR_HEADINGS + 1))
        return false;
    size_t gains = 0;
    if (!search->map->movement.diagonals)
        gains = offer_steps(search, count, 2, false);
    else if (gr_counts_diagonals(search->map))
        gains = offer_steps(search, count, 1, true);
    else
        gains = offer_steps(search, count, 1, false);
    return queue_gains(search, gains) && offer_hops(search, count);
}

void gr_cell_nodes_release(gr_cell_nodes *cells) {
    if (cells->merits)
        gridray_free(cells->merits - cells->spare);
    if (cells->diagonals)
        gridray_free(cells->diagonals - cells->spare);
    if (cells->waves)
        gr_waves_release(cells->waves);
    gridray_free(cells->waves);
    gridray_free(cells->ways);
    gridray_free(cells->reached.items);
    gridray_free(cells->fresh.items);
    gridray_free(cells->gains.items);
}

static void *new_cell_array(gridray_context *context, const gridray_map *map, size_t spare,
                            size_t size) {
    char *block = gr_zalloc(context, gr_map_area(map) + 2 * spare, size);
    return block ? block + spare * size : NULL;
}

static bool allocate_cells(gridray_context *context, const gridray_map *map, gr_cell_nodes *cells) {
    cells->spare = (size_t)map->width + 1;
    if (!cells->merits)
        cells->merits = new_cell_array(context, map, cells->spare, sizeof *cells->merits);
    if (!cells->diagonals && gr_counts_diagonals(map))
        cells->diagonals = new_cell_array(context, map, cells->spare, sizeof *cells->diagonals);
    if (!cells->ways)
        cells->ways = new_cell_array(context, map, 0, sizeof *cells->ways);
    if (!cells->waves)
        cells->waves = gr_zalloc(context, 1, sizeof *cells->waves);
    return cells->merits && (cells->diagonals || !gr_counts_diagonals(map)) && cells->ways &&
           cells->waves && GR_RESERVE(context, cells->reached, gr_map_area(map) + 1);
}

/* A search that ran out of memory may have raised merits that it never listed. */
static void clear_cells(const gridray_map *map, gr_cell_nodes *cells) {
    size_t area = gr_map_area(map);
    if (cells->reached.count > area / 8 || cells->broke_off) {
        memset(cells->merits, 0, area * sizeof *cells->merits);
        memset(cells->ways, 0, area * sizeof *cells->ways);
    } else {
        for (size_t i = 0; i < cells->reached.count; i++)
            cells->merits[cells->reached.items[i]] = cells->ways[cells->reached.items[i]] = 0;
    }
    cells->reached.count = 0;
    cells->broke_off = false;
    gr_waves_clear(cells->waves);
}

/* Runs until no wave can make the way from the cell `wanted` cheaper, or none is left. */
static gridray_outcome run_waves(gr_budget *budget, const cell_search *search, uint32_t wanted,
                                 size_t most_cells) {
    gr_cell_nodes *cells = search->cells;
    for (size_t expanded = 0; expanded <= most_cells;) {
        const gridray_point *wave = NULL;
        size_t count = 0;
        if (!gr_waves_take(search->context, cells->waves, &wave, &count) ||
            !GR_RESERVE(search->context, cells->fresh, count))
            return GRIDRAY_FAILED;
        uint64_t best = wanted == GR_NO_INDEX ? 0 : cells->merits[wanted];
        if (best && cells->waves->bucket > bucket_of(search, gr_cost_of_merit(best)))
            return GRIDRAY_YES;
        if (!count)
            return GRIDRAY_NO;
        count = sift_wave(search, wave, count);
        expanded += count;
        if (!gr_spend(budget, count) || !expand_wave(search, count))
            return gr_interrupted(budget);
    }
    return GRIDRAY_LIMIT;
}

static gridray_outcome run_cell_search(const gr_query *query, gr_cell_nodes *cells, uint32_t wanted,
                                       size_t most_cells) {
    const gridray_map *map = query->map;
    cell_search search = {query->budget->context, map, cells, .scale = cost_scale(map)};
    if (!allocate_cells(search.context, map, cells))
        return GRIDRAY_FAILED;
    clear_cells(map, cells);
    double least = scaled_cost(map->least_cost, search.scale);
    search.diagonal = map->movement.metric == GRIDRAY_METRIC_OCTILE ? GR_SQRT2 : 1;
    search.buckets_per_cost = 1 / least;
    gr_origin exits[GR_MAX_PORTAL_ENDS / 2];
    if (wanted != GR_NO_INDEX) {
        double saving = map->movement.diagonals ? (2 - search.diagonal) * least : 0;
        search.estimator = (gr_estimator){query->start, least, saving, .exits = exits};
        gr_estimate_landmarks(&search.estimator, map);
        gr_estimate_portals(&search.estimator, map);
    }
    for (size_t i = 0; i < query->goal_count; i++) {
        uint32_t cell = gr_cell_index(map, query->goals[i]);
        cells->merits[cell] = gr_merit_of_cost(0);
        if (cells->diagonals)
            cells->diagonals[cell] = 0;
        if (!queue_cell(&search, query->goals[i], GR_NEXT_IS_NOTHING))
            return GRIDRAY_FAILED;
    }
    gridray_outcome outcome = run_waves(query->budget, &search, wanted, most_cells);
    cells->broke_off = outcome == GRIDRAY_FAILED;
    return outcome;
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
