/* A head start for A* on a raster of costs. Where a search has to visit most cells anyway, it is
 * quicker to relax whole tiles with vectors, several times each, than to queue single cells (after
 * Chacon and Vladimirsky's heap-cell method, 2012).
 *
 * Nothing here has to be optimal. It ends by handing over a state that A* could have come to by
 * itself: each g-cost is that of some path, and each cell that may have a gain to offer waits. */
#include "route/astar/blocks.h"
#include "route/tables/prepared.h"

/* A search that spans fewer is over before the lanes fill. */
enum { FEW_TILES = 4 };

typedef struct tile_state {
    uint64_t key; /* that it waits with, as an inverse cost; 0 if it does not */
    bool is_touched;
} tile_state;

/* It stays with its search, so that a warm router allocates nothing. */
typedef struct gr_tile_sweep {
    gridray_context *context;
    gr_astar *search;
    gr_estimator estimator;
    gr_grid tiles;
    tile_state *states;
    void *memory;  /* for the blocks */
    gr_heap queue; /* also has entries that a lower key has replaced */
    gr_points touched;
} tile_sweep;

void gr_sweep_free(tile_sweep *s) {
    if (!s)
        return;
    void *blocks[] = {s->states, s->memory, s->queue.items, s->touched.items, s};
    for (size_t i = 0; i < GR_COUNT(blocks); i++)
        gridray_free(blocks[i]);
}

/* A step that is lost in the rounding of a g-cost could close the ways into a loop. */
static bool keeps_every_step(const gr_astar *search) {
    const gr_census *census = &search->task.traveller->census;
    double most = 0;
    for (size_t i = 0; i < search->sources.count; i++)
        most = fmax(most, search->sources.items[i].cost);
    return most + gr_cost_ceiling(census) * GR_SQRT2 * (double)census->cells <
           gr_least_cost(census) * 0x1p50;
}

static bool is_far_off(const gr_ends *sources, gridray_point target) {
    for (size_t i = 0; i < sources->count; i++)
        if (gr_king_distance(sources->items[i].at, target) < FEW_TILES * GR_BLOCK_TILE)
            return false;
    return true;
}

static bool has_close_estimate(const gridray_traveller *t) {
    return gr_usable_landmarks(t) || t->census.cheapest[0].cells > t->census.cells / 4 * 3;
}

static bool has_plain_steps(const gr_astar *search) {
    const gridray_traveller *t = search->task.traveller;
    return !t->exits && !t->grid.wrap && !t->map->links.list.count && !search->headings &&
           !(gr_breaks_ties(search) && gr_prices_by_mean(t));
}

bool gr_suits_sweeps(const gr_astar *search, const gr_ends *aim, const gr_ends *targets) {
    const gridray_traveller *t = search->task.traveller;
    return t->costs && has_plain_steps(search) && search->task.max_cost == INFINITY &&
           GR_MIN(t->grid.width, t->grid.height) >= FEW_TILES * GR_BLOCK_TILE &&
           (!targets ||
            (targets->count == 1 && is_far_off(&search->sources, targets->items[0].at))) &&
           !(aim && has_close_estimate(t)) && keeps_every_step(search);
}

/* `g` is the least g-cost that is new in the tile. */
static bool queue_tile(tile_sweep *s, gridray_point tile, double g) {
    gridray_point centre = {tile.x * GR_BLOCK_TILE + GR_BLOCK_TILE / 2,
                            tile.y * GR_BLOCK_TILE + GR_BLOCK_TILE / 2};
    uint32_t index = gr_cell_index(&s->tiles, tile);
    tile_state *state = &s->states[index];
    uint64_t key = gr_invert(g + gr_estimate(&s->estimator, centre));
    if (key <= state->key)
        return true;
    if (!GR_RESERVE(s->context, s->queue, s->queue.count + 1) ||
        (!state->is_touched && !GR_PUSH(s->context, s->touched, tile)))
        return false;
    *state = (tile_state){key, true};
    gr_heap_push(&s->queue, (gr_entry){~key, index, index});
    return true;
}

static bool queue_sources(tile_sweep *s) {
    gr_astar *search = s->search;
    for (size_t i = 0; i < search->sources.count; i++) {
        const gr_end *source = &search->sources.items[i];
        if (!gr_is_open(search->task.traveller, source->at))
            continue;
        size_t node = gr_node_index(search, source->at);
        double g = gr_in_search_units(search, source->cost);
        search->inverse_g[node] = GR_MAX(search->inverse_g[node], gr_invert(g));
        if (gr_breaks_ties(search))
            search->diagonals[node] = 0;
        if (!queue_tile(
                s, (gridray_point){source->at.x / GR_BLOCK_TILE, source->at.y / GR_BLOCK_TILE}, g))
            return false;
    }
    return true;
}

/* Takes the first tiles whose keys are under `bound`, and returns how many. */
static size_t take_tiles(tile_sweep *s, gr_blocks_job *job, double bound) {
    size_t count = 0;
    while (count < GR_BLOCK_LANES && s->queue.count && ~s->queue.items[0].key > gr_invert(bound)) {
        gr_entry entry = gr_heap_pop(&s->queue);
        if (s->states[entry.item].key != ~entry.key)
            continue;
        s->states[entry.item].key = 0;
        job->tasks[count++].tile = gr_cell_point(&s->tiles, entry.item);
    }
    return count;
}

static void work_on_tiles(tile_sweep *s, gr_blocks_job *job, size_t count) {
    for (size_t lane = count; lane < GR_BLOCK_LANES; lane++)
        job->tasks[lane].tile = job->tasks[0].tile;
    gr_work_on_blocks(s->search, job, s->memory);
}

/* In a maze, or along narrow roads, tiles take many passes to reach few cells. It stops once A*
 * would have been quicker. */
static bool relax_tiles(gr_budget *budget, tile_sweep *s, const gr_ends *targets) {
    enum { PASSES_ON_CREDIT = 128, PASSES_TO_LOAD = 6, CELLS_A_PASS = 8 };
    size_t passes = 0;
    size_t reached = 0;
    gr_blocks_job job = {.relaxes = true};
    while (passes <= PASSES_ON_CREDIT + reached / CELLS_A_PASS && !budget->spent) {
        size_t count = take_tiles(
            s, &job,
            targets ? gr_astar_cost(s->search, targets->items[0].at) * s->search->scale : INFINITY);
        if (!count)
            break;
        work_on_tiles(s, &job, count);
        passes += PASSES_TO_LOAD + job.passes;
        for (size_t lane = 0; lane < count; lane++) {
            reached += job.tasks[lane].reached;
            gr_spend(budget, job.tasks[lane].reached + 1);
            for (unsigned heading = 0; heading < GR_HEADINGS; heading++)
                if (job.tasks[lane].gains[heading] != INFINITY &&
                    !queue_tile(s, gr_moved(job.tasks[lane].tile, heading, 1),
                                job.tasks[lane].gains[heading]))
                    return false;
        }
    }
    return true;
}

static bool is_waiting(const tile_sweep *s, gridray_point tile) {
    return s->states[gr_cell_index(&s->tiles, tile)].key != 0;
}

static bool make_pending(tile_sweep *s, gridray_point cell) {
    size_t node = gr_node_index(s->search, cell);
    if (!s->search->inverse_g[node])
        return true;
    s->search->ways[node] &= GR_WAY_BITS;
    return GR_PUSH(s->context, s->search->pending, cell);
}

/* What a tile has gained since it was relaxed lies along its edges. */
static bool hand_over_tile(tile_sweep *s, gridray_point tile) {
    gr_astar *search = s->search;
    gr_box box = gr_cells_of_tile(&search->task.traveller->grid, tile);
    bool waits = is_waiting(s, tile);
    if (!waits && search->unlisted)
        return true;
    GR_EACH_CELL (at, box) {
        bool on_edge =
            at.x == box.left || at.x == box.right || at.y == box.top || at.y == box.bottom;
        if ((waits && on_edge && !make_pending(s, at)) ||
            (!search->unlisted && search->inverse_g[gr_node_index(search, at)] &&
             !GR_PUSH(s->context, search->expanded, at)))
            return false;
    }
    return true;
}

/* A tile that waits has gained since its ways were laid. */
static void lay_waiting_ways(tile_sweep *s) {
    gr_blocks_job job = {.relaxes = false};
    size_t count = 0;
    for (size_t i = 0; i < s->touched.count; i++) {
        if (is_waiting(s, s->touched.items[i]))
            job.tasks[count++].tile = s->touched.items[i];
        if (count == GR_BLOCK_LANES || (count && i + 1 == s->touched.count)) {
            work_on_tiles(s, &job, count);
            count = 0;
        }
    }
}

static bool hand_over(tile_sweep *s) {
    gr_astar *search = s->search;
    lay_waiting_ways(s);
    search->unlisted = s->touched.count * GR_BLOCK_TILE * GR_BLOCK_TILE > gr_most_listed(search);
    for (size_t i = 0; i < s->touched.count; i++)
        if (!hand_over_tile(s, s->touched.items[i]))
            return false;
    for (size_t i = 0; i < search->sources.count; i++) {
        const gr_end *source = &search->sources.items[i];
        size_t node = gr_node_index(search, source->at);
        if (search->inverse_g[node] != gr_invert(gr_in_search_units(search, source->cost)))
            continue;
        search->ways[node] = GR_WAY_SOURCE;
        if (!make_pending(s, source->at))
            return false;
    }
    return true;
}

static tile_sweep *ready_sweep(gridray_context *context, gr_astar *search) {
    const gr_grid *grid = &search->task.traveller->grid;
    if (!search->sweep && !(search->sweep = gr_zalloc(context, 1, sizeof *search->sweep)))
        return NULL;
    tile_sweep *s = search->sweep;
    s->context = context;
    s->search = search;
    s->tiles.width = (grid->width - 1) / GR_BLOCK_TILE + 1;
    s->tiles.height = (grid->height - 1) / GR_BLOCK_TILE + 1;
    for (size_t i = 0; i < s->touched.count; i++)
        s->states[gr_cell_index(&s->tiles, s->touched.items[i])] = (tile_state){0, false};
    s->touched.count = s->queue.count = 0;
    if (!s->memory)
        s->memory = gr_zalloc(context, 1, gr_blocks_memory());
    return s->memory && GR_NEED_CELLS(context, &s->tiles, s->states) ? s : NULL;
}

bool gr_sweep_tiles(gr_budget *budget, gr_astar *search, const gr_ends *aim,
                    const gr_ends *targets) {
    tile_sweep *s = ready_sweep(budget->context, search);
    if (!s)
        return false;
    gr_estimator_init(&s->estimator, search->task.traveller, aim, &search->sources, search->scale);
    return queue_sources(s) && relax_tiles(budget, s, targets) && hand_over(s);
}
