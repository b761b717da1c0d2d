/* A* cell by cell, for terrain costs, portals and fields. It runs against the direction of travel,
 * so all steps into the cell being expanded share one cost.
 *
 * Cells are expanded a wave at a time, in three passes that have no branch which is hard to
 * predict. A wave is not sorted, so a cell that gains later is simply expanded again. */
#include "route/estimate.h"
#include "route/offers.h"

#include <math.h>

/* The bits of `ways`. */
enum { NEXT_BITS = 15, EXPANDED = 16 };

typedef struct cell_search {
    gridray_context *context;
    const gridray_map *map;
    gr_cell_nodes *cells;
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

/* Fetches those of the nine cells around `cell`, three cache lines to a row. */
GR_INLINE void prefetch_landmarks(const gridray_map *map, const gr_landmarks *landmarks,
                                  size_t cell) {
    size_t width = (size_t)map->width;
    if (cell <= width || cell + width + 1 >= gr_map_area(map))
        return;
    for (size_t row = 0; row < 3; row++) {
        const char *left = (const char *)&landmarks[cell - width - 1 + row * width];
        for (size_t line = 0; line < 3; line++)
            __builtin_prefetch(left + 64 * line);
    }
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
    if (search->estimator.landmarks)
        prefetch_landmarks(search->map, search->estimator.landmarks, cell);
    cells->ways[cell] = (uint16_t)next;
    double estimate =
        gr_cost_of_merit(cells->merits[cell]) + gr_estimate(&search->estimator, at, cell);
    return gr_waves_add(search->context, cells->waves, bucket_of(search, estimate), at);
}

/* Past this many expansions, it is quicker to clear every cell than to go through a list. */
static size_t most_listed(const gridray_map *map) {
    return gr_map_area(map) / 8 + 1;
}

/* First pass: keeps the cells that have not been expanded since they last gained. */
static bool sift_wave(const cell_search *search, const gridray_point *wave, size_t *count) {
    gr_cell_nodes *cells = search->cells;
    if (cells->expanded.count > most_listed(search->map)) {
        cells->expanded.count = 0;
        cells->unlisted = true;
    }
    if (!GR_RESERVE(search->context, cells->expanded, cells->expanded.count + *count))
        return false;
    gridray_point *fresh = cells->expanded.items + cells->expanded.count;
    uint16_t *ways = cells->ways;
    int32_t width = search->map->width;
    size_t kept = 0;
    for (size_t i = 0, total = *count; i < total; i++) {
        uint16_t *way = &ways[wave[i].y * width + wave[i].x];
        fresh[kept] = wave[i];
        kept += !(*way & EXPANDED);
        *way |= EXPANDED;
    }
    cells->expanded.count += kept;
    *count = kept;
    return true;
}

/* Third pass, after gr_offer_steps. */
static bool queue_gains(const cell_search *shared, const gridray_point *wave, size_t count) {
    const cell_search search = *shared; /* a copy that no store can be thought to change */
    const gr_cell_nodes *cells = search.cells;
    for (size_t i = 0; i < count; i++) {
        uint32_t gain = cells->gains.items[i];
        unsigned heading = gain % GR_HEADINGS;
        if (!queue_cell(&search, gr_moved(wave[gain / GR_HEADINGS], heading, 1),
                        gr_turned(heading, 4)))
            return false;
    }
    return true;
}

static bool offer_hops(const cell_search *search, const gridray_point *wave, size_t count) {
    const gridray_map *map = search->map;
    gr_cell_nodes *cells = search->cells;
    bool ties = gr_counts_diagonals(map);
    for (size_t i = 0; map->portal_ends && i < count; i++) {
        gridray_point twin = gr_map_twin(map, wave[i]);
        uint32_t from = gr_cell_index(map, wave[i]);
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
    gr_cell_nodes *cells = search->cells;
    const gridray_point *wave = cells->expanded.items + cells->expanded.count - count;
    return GR_RESERVE(search->context, cells->gains, (count + 1) * GR_HEADINGS) &&
           queue_gains(search, wave, gr_offer_steps(search->map, cells, wave, count)) &&
           offer_hops(search, wave, count);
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
    gridray_free(cells->expanded.items);
    gridray_free(cells->gains.items);
}

static void *new_cell_array(gridray_context *context, const gridray_map *map, size_t spare,
                            size_t size) {
    char *block = gr_zalloc(context, gr_map_area(map) + 2 * spare, size);
    return block ? block + spare * size : NULL;
}

static bool allocate_cells(gridray_context *context, const gridray_map *map, gr_cell_nodes *cells) {
    cells->spare = (size_t)map->width + 2;
    if (!cells->merits)
        cells->merits = new_cell_array(context, map, cells->spare, sizeof *cells->merits);
    if (!cells->diagonals && gr_counts_diagonals(map))
        cells->diagonals = new_cell_array(context, map, cells->spare, sizeof *cells->diagonals);
    if (!cells->ways)
        cells->ways = new_cell_array(context, map, 0, sizeof *cells->ways);
    if (!cells->waves)
        cells->waves = gr_zalloc(context, 1, sizeof *cells->waves);
    return cells->merits && (cells->diagonals || !gr_counts_diagonals(map)) && cells->ways &&
           cells->waves && GR_RESERVE(context, cells->expanded, 2 * most_listed(map));
}

/* A cell that was reached has been expanded, or still waits. */
static void clear_cells(const gridray_map *map, gr_cell_nodes *cells) {
    if (cells->unlisted)
        memset(cells->merits, 0, gr_map_area(map) * sizeof *cells->merits);
    for (size_t i = 0; !cells->unlisted && i < cells->expanded.count; i++)
        cells->merits[gr_cell_index(map, cells->expanded.items[i])] = 0;
    gr_waves_clear(cells->waves, cells->merits, map->width);
    cells->expanded.count = 0;
    cells->unlisted = false;
}

/* Runs until no wave can make the way from the cell `wanted` cheaper, or none is left. */
static gridray_outcome run_waves(gr_budget *budget, const cell_search *search, uint32_t wanted,
                                 size_t most_cells) {
    gr_cell_nodes *cells = search->cells;
    for (size_t expanded = 0; expanded <= most_cells;) {
        const gridray_point *wave = NULL;
        size_t count = 0;
        if (!gr_waves_take(search->context, cells->waves, &wave, &count) ||
            !sift_wave(search, wave, &count))
            return GRIDRAY_FAILED;
        uint64_t best = wanted == GR_NO_INDEX ? 0 : cells->merits[wanted];
        if (best && cells->waves->bucket > bucket_of(search, gr_cost_of_merit(best)))
            return GRIDRAY_YES;
        if (cells->waves->bucket == GR_NO_BUCKET)
            return GRIDRAY_NO;
        expanded += count;
        if (!gr_spend(budget, count) || !expand_wave(search, count))
            return gr_interrupted(budget);
    }
    return GRIDRAY_LIMIT;
}

static gridray_outcome run_cell_search(const gr_query *query, gr_cell_nodes *cells, uint32_t wanted,
                                       size_t most_cells) {
    const gridray_map *map = query->map;
    cell_search search = {query->budget->context, .map = map, .cells = cells};
    if (!allocate_cells(search.context, map, cells))
        return GRIDRAY_FAILED;
    clear_cells(map, cells);
    double least = gr_scaled_cost(map->least_cost, gr_cost_scale(map));
    search.buckets_per_cost = 1 / least;
    gr_origin exits[GR_MAX_PORTAL_ENDS / 2];
    if (wanted != GR_NO_INDEX) {
        double saving = map->movement.diagonals ? (2 - gr_diagonal_length(map)) * least : 0;
        search.estimator = (gr_estimator){query->start, least, saving, .exits = exits};
        gr_estimate_landmarks(&search.estimator, map);
        gr_estimate_portals(&search.estimator, map);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < query->goal_count; i++) {
        uint32_t cell = gr_cell_index(map, query->goals[i]);
        cells->merits[cell] = gr_merit_of_cost(0);
        if (cells->diagonals)
            cells->diagonals[cell] = 0;
        ok = queue_cell(&search, query->goals[i], GR_NEXT_IS_NOTHING);
    }
    gridray_outcome outcome =
        ok ? run_waves(query->budget, &search, wanted, most_cells) : GRIDRAY_FAILED;
    /* Having run out of memory, it may have raised merits that it never queued. */
    cells->unlisted |= outcome == GRIDRAY_FAILED;
    return outcome;
}

double gr_cell_node_cost(const gridray_map *map, const gr_cell_nodes *cells, uint32_t cell) {
    return cells->merits[cell] ? gr_cost_of_merit(cells->merits[cell]) / gr_cost_scale(map)
                               : INFINITY;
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
