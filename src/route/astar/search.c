/* Sets up A*, and runs it a wave at a time. A wave is a bucket of the queue, and is not sorted: a
 * node that gains after its expansion is simply expanded again. */
#include "route/astar/nodes.h"
#include "route/tables/prepared.h"

static void release_nodes(gr_astar *search) {
    if (search->inverse_g)
        gridray_free(search->inverse_g - search->spare);
    if (search->diagonals)
        gridray_free(search->diagonals - search->spare);
    gridray_free(search->ways);
    gridray_free(search->link_parents);
    search->inverse_g = NULL;
    search->diagonals = search->link_parents = NULL;
    search->ways = NULL;
}

void gr_astar_release(gr_astar *search) {
    release_nodes(search);
    if (!GR_IS_SMALL)
        gr_sweep_free(search->sweep);
    if (search->waves)
        gr_waves_release(search->waves);
    void *blocks[] = {search->waves,       search->sources.items, search->expanded.items,
                      search->gains.items, search->lost.items,    search->pending.items,
                      search->sorted.items};
    for (size_t i = 0; i < GR_COUNT(blocks); i++)
        gridray_free(blocks[i]);
}

static void forget_nodes(gr_astar *search, const gridray_point *nodes, size_t count) {
    for (size_t i = 0; !search->unlisted && i < count; i++)
        search->inverse_g[gr_node_index(search, nodes[i])] = 0;
}

/* A node that was reached has been expanded, or still waits. */
static void clear_nodes(gr_astar *search) {
    for (gr_wave wave; (wave = gr_waves_drain(search->waves)).count;)
        forget_nodes(search, wave.nodes, wave.count);
    forget_nodes(search, search->expanded.items, search->expanded.count);
    forget_nodes(search, search->pending.items, search->pending.count);
    if (search->unlisted && search->inverse_g)
        memset(search->inverse_g, 0,
               GR_MIN(gr_node_count(search), search->capacity) * sizeof *search->inverse_g);
    search->expanded.count = search->pending.count = search->lost.count = 0;
    search->lost_children = search->lost_neighbours = 0;
    search->unlisted = false;
}

/* A limit on cost keeps a search near its sources. Its nodes then lie close together in memory, and
 * it is as quick on a large map as on a small one. */
static gr_box window_for(const gr_astar_task *task) {
    const gridray_traveller *t = task->traveller;
    double steps = task->max_cost / gr_least_cost(&t->census) + 2;
    if (steps > GRIDRAY_MAX_SIDE || t->map->links.list.count || t->grid.wrap ||
        !task->sources->count)
        return gr_whole_box(&t->grid);
    gr_box box = gr_box_of(task->sources->items[0].at);
    for (size_t i = 1; i < task->sources->count; i++)
        box = gr_box_round(box, gr_box_of(task->sources->items[i].at));
    return gr_clipped(&t->grid, gr_widened(box, (int32_t)fmax(steps, 1)));
}

static bool is_on_task(const gr_astar *search, const gr_astar_task *task, gr_box window) {
    const gr_astar_task *old = &search->task;
    return old->traveller == task->traveller && search->seen >= task->traveller->journal.rebuilt &&
           old->forward == task->forward && old->max_cost == task->max_cost &&
           old->turn_cost == task->turn_cost && old->facing == task->facing &&
           gr_in_box(search->window, (gridray_point){window.left, window.top}) &&
           gr_in_box(search->window, (gridray_point){window.right, window.bottom}) &&
           gr_same_ends(&search->sources, task->sources);
}

static void start_afresh(gr_astar *search, const gr_astar_task *task, gr_box window) {
    const gridray_traveller *t = task->traveller;
    search->seen = t->journal.edits;
    search->window = window;
    search->stride = window.right - window.left + 1;
    search->rows = window.bottom - window.top + 1;
    search->origin = (size_t)window.top * (size_t)search->stride + (size_t)window.left;
    search->headings = task->turn_cost == 0  ? 0
                       : gr_is_hex(&t->grid) ? 6
                                             : (unsigned)t->rules.moves;
    /* Ties can only be broken between costs that compare equal, and 0.1 + 0.2 is not 0.3. */
    search->scale = t->movement.counts_diagonals ? 1e6 : 1;
    search->limit =
        task->max_cost < 0 ? UINT64_MAX : gr_invert(fabs(task->max_cost) * search->scale);
    search->needs_sources = search->is_fresh = true;
    if (gr_node_count(search) > search->capacity || (size_t)search->stride + 2 > search->spare) {
        release_nodes(search);
        search->capacity = GR_MAX(search->capacity, gr_node_count(search));
        search->spare = GR_MAX(search->spare, (size_t)search->stride + 2);
    }
}

/* On a raster a search spreads far, and its waves cross more small pages than the processor keeps
 * track of. */
static void *new_node_array(gridray_context *context, const gr_astar *search,
                            const gridray_map *map, size_t spare, size_t size) {
    char *block = (gr_is_raster(map) ? gr_zalloc_dense
                                     : gr_zalloc)(context, search->capacity + 2 * spare, size);
    return block ? block + spare * size : NULL;
}

#define NEED_NODES(context, search, map, array, spare)                                             \
    ((search)->array || ((search)->array = new_node_array(context, search, map, spare,             \
                                                          sizeof *(search)->array)) != NULL)

bool gr_astar_begin(gridray_context *context, gr_astar *search, const gr_astar_task *task,
                    bool may_continue) {
    const gridray_traveller *t = task->traveller;
    gr_box window = window_for(task);
    bool continues = may_continue && is_on_task(search, task, window);
    search->task.traveller = NULL;
    if (!search->waves && !(search->waves = gr_zalloc(context, 1, sizeof *search->waves)))
        return false;
    if (!continues) {
        clear_nodes(search);
        start_afresh(search, task, window);
    }
    if (!gr_copy_ends(context, &search->sources, task->sources) ||
        !NEED_NODES(context, search, t->map, inverse_g, search->spare) ||
        !NEED_NODES(context, search, t->map, ways, 0) ||
        (t->movement.counts_diagonals &&
         !NEED_NODES(context, search, t->map, diagonals, search->spare)) ||
        (t->map->links.list.count && !NEED_NODES(context, search, t->map, link_parents, 0)))
        return false;
    search->task = *task;
    search->task.sources = NULL;
    return true;
}

/* Takes all waiting nodes out of the queue, so that they can go in again by new keys. */
static bool recall_waiting(gridray_context *context, gr_astar *search) {
    gr_points *pending = &search->pending;
    for (gr_wave wave; (wave = gr_waves_drain(search->waves)).count;) {
        if (!GR_RESERVE(context, *pending, pending->count + wave.count))
            return false;
        for (size_t i = 0; i < wave.count; i++)
            if (!(search->ways[gr_node_index(search, wave.nodes[i])] & GR_EXPANDED))
                pending->items[pending->count++] = wave.nodes[i];
    }
    return true;
}

static uint64_t bucket_of_node(const gr_astar *search, gridray_point node) {
    uint64_t inverse_g = search->inverse_g[gr_node_index(search, node)];
    return inverse_g ? gr_bucket_for(search, gr_cell_of(search, node), inverse_g) : GR_NO_BUCKET;
}

/* The queue is empty. It starts at the lowest key that is about to go in. */
static bool queue_pending(gridray_context *context, gr_astar *search) {
    const gr_points *pending = &search->pending;
    uint64_t lowest = GR_NO_BUCKET;
    for (size_t i = 0; i < pending->count; i++)
        lowest = GR_MIN(lowest, bucket_of_node(search, pending->items[i]));
    for (size_t i = 0; i < search->sources.count; i++) {
        const gr_end *source = &search->sources.items[i];
        gridray_point node = gr_node_at(search, source->at, search->headings);
        if (!search->inverse_g[gr_node_index(search, node)] &&
            gr_can_stand(search->task.traveller, source->at))
            lowest = GR_MIN(
                lowest, gr_bucket_for(search, source->at, gr_invert(source->cost * search->scale)));
    }
    search->waves->bucket = lowest == GR_NO_BUCKET ? 0 : lowest;
    for (size_t i = 0; i < pending->count; i++) {
        uint64_t bucket = bucket_of_node(search, pending->items[i]);
        if (bucket != GR_NO_BUCKET &&
            !gr_waves_add(context, search->waves, bucket, pending->items[i]))
            return false;
    }
    search->pending.count = 0;
    search->needs_sources = false;
    return gr_offer_sources(context, search);
}

/* Brings the search up to date with the map, and aims it at `starts`, which may be NULL. */
static bool catch_up(gr_budget *budget, gr_astar *search, const gr_ends *starts) {
    const gridray_traveller *t = search->task.traveller;
    gr_estimator estimator;
    gr_estimator_init(&estimator, t, starts, &search->sources, search->scale);
    const gr_landmarks *landmarks = starts && starts->count == 1 ? gr_usable_landmarks(t) : NULL;
    if (search->needs_sources || search->seen != t->journal.edits ||
        landmarks != search->landmarks || !gr_same_estimator(&estimator, &search->estimator)) {
        search->needs_sources = true;
        search->estimator = estimator;
        search->is_plain = gr_is_plain_estimator(&estimator);
        search->landmarks = landmarks;
        if (landmarks)
            search->start_landmarks = gr_landmarks_of_start(t, starts->items[0].at);
        search->buckets_per_cost =
            1 / gr_scaled_cost(GR_MAX(gr_least_cost(&t->census), t->typical_cost), search->scale);
        return gr_mend_nodes(budget, search) && recall_waiting(budget->context, search) &&
               queue_pending(budget->context, search);
    }
    return true;
}

/* Keeps the nodes that have not been expanded since they last gained, and lists them as expanded.
 */
static bool sift_wave(gridray_context *context, gr_astar *search, gr_wave *wave) {
    if (search->expanded.count > gr_most_listed(search)) {
        search->expanded.count = 0;
        search->unlisted = true;
    }
    if (!GR_RESERVE(context, search->expanded, search->expanded.count + wave->count))
        return false;
    gridray_point *fresh = search->expanded.items + search->expanded.count;
    uint16_t *ways = search->ways;
    size_t stride = (size_t)search->stride;
    size_t origin = search->origin;
    size_t kept = 0;
    for (size_t i = 0; i < wave->count; i++) {
        gridray_point node = wave->nodes[i];
        uint16_t *way = &ways[(size_t)node.y * stride + (size_t)node.x - origin];
        fresh[kept] = node;
        kept += !(*way & GR_EXPANDED);
        *way |= GR_EXPANDED;
    }
    search->expanded.count += kept;
    *wave = (gr_wave){fresh, kept};
    return true;
}

static const gr_end *cheapest_target(const gr_astar *search, const gr_ends *targets, double *cost) {
    const gr_end *cheapest = NULL;
    for (size_t i = 0; targets && i < targets->count; i++) {
        double through = gr_astar_cost(search, targets->items[i].at) + targets->items[i].cost;
        if (through < *cost) {
            *cost = through;
            cheapest = &targets->items[i];
        }
    }
    return cheapest;
}

/* Runs until no wave can make a target cheaper, or none is left. */
static gridray_outcome run_waves(gr_budget *budget, gr_astar *search, const gr_ends *targets,
                                 size_t most_nodes, const gr_end **found) {
    gridray_context *context = budget->context;
    for (size_t expanded = 0; expanded <= most_nodes;) {
        double best = INFINITY;
        *found = cheapest_target(search, targets, &best);
        if (!gr_waves_advance(context, search->waves))
            return GRIDRAY_FAILED;
        double bound = gr_with_rounding(*found || !targets ? best : search->task.max_cost);
        if (search->waves->bucket == GR_NO_BUCKET ||
            (search->waves->bucket >
                 gr_bucket_of(search, bound * search->scale + search->estimator.slack) &&
             (*found || search->estimator.rate > 0)))
            return *found ? GRIDRAY_YES : GRIDRAY_NO;
        /* The wave is cut to what the budget has left, so that a stop loses none of it. */
        uint64_t left = budget->spent ? 0 : budget->limit - budget->work;
        gr_wave wave = gr_waves_take(search->waves, left);
        if (!sift_wave(context, search, &wave) ||
            (!search->headings && !gr_expand_steps(context, search, wave)) ||
            !gr_expand_arcs(context, search, wave))
            return GRIDRAY_FAILED;
        expanded += wave.count;
        if (!gr_spend(budget, left ? wave.count : 1))
            return GRIDRAY_LIMIT;
    }
    return GRIDRAY_LIMIT;
}

/* Sweeps do not count their work node by node, as a limit on it needs. */
static bool may_sweep(const gr_budget *budget, const gr_astar *search) {
    return !GR_IS_SMALL && search->is_fresh && !search->is_saved && budget->limit == UINT64_MAX;
}

static gridray_outcome run_search(gr_budget *budget, gr_astar *search, const gr_ends *aim,
                                  const gr_ends *targets, size_t most_nodes, const gr_end **found) {
    bool sweeps = most_nodes == SIZE_MAX && may_sweep(budget, search) &&
                  gr_suits_sweeps(search, aim, targets);
    search->is_fresh = false;
    gridray_outcome outcome = GRIDRAY_FAILED;
    if (!sweeps || gr_sweep_tiles(budget, search, aim, targets))
        outcome = catch_up(budget, search, aim)
                      ? run_waves(budget, search, targets, most_nodes, found)
                      : gr_interrupted(budget);
    /* Having run out of memory, it may have reached nodes that it never listed. */
    if (outcome == GRIDRAY_FAILED) {
        search->unlisted = true;
        search->task.traveller = NULL;
    }
    return outcome;
}

gridray_outcome gr_astar_find(gr_budget *budget, gr_astar *search, const gr_ends *starts,
                              size_t most_nodes, const gr_end **found) {
    GR_ASSERT(!search->task.forward);
    return run_search(budget, search, starts, starts, most_nodes, found);
}

bool gr_astar_flood(gr_budget *budget, gr_astar *search, const gridray_point *cell) {
    gr_end end = {.at = cell ? *cell : (gridray_point){0, 0}};
    gr_ends targets = {&end, 1, 1, 0};
    const gr_end *found = NULL;
    return run_search(budget, search, NULL, cell ? &targets : NULL, SIZE_MAX, &found) <= GRIDRAY_NO;
}
