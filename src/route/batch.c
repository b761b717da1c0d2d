/* Many queries at once. They are grouped by the end that repeats most, and a thread takes a whole
 * group. It answers them one by one, until it sees that one flood from the shared end is less work
 * than the rest would be. */
#include "base/parallel.h"
#include "base/sort.h"
#include "route/router.h"

struct gridray_batch {
    const gridray_traveller *traveller;
    GR_LIST(double) costs;
    GR_LIST(gr_path) paths; /* none unless they are kept */
    const gridray_point *ends[2];
    bool shares_starts;
    gr_keyed_list order; /* the queries, keyed by their shared end */
    gr_indices groups;   /* where each begins in that, and then its end */
};

gridray_batch *gridray_batch_new(gridray_context *context, const gridray_traveller *traveller) {
    gridray_batch *batch =
        GR_GIVEN(context, traveller) ? gr_zalloc(context, 1, sizeof *batch) : NULL;
    if (batch)
        batch->traveller = traveller;
    return batch;
}

static void drop_answers(gridray_batch *batch) {
    for (size_t i = 0; i < batch->paths.count; i++)
        gr_path_release(&batch->paths.items[i]);
    batch->paths.count = batch->costs.count = 0;
}

void gridray_batch_free(gridray_batch *batch) {
    if (!batch)
        return;
    drop_answers(batch);
    void *blocks[] = {batch->costs.items, batch->paths.items, batch->order.items,
                      batch->groups.items, batch};
    for (size_t i = 0; i < GR_COUNT(blocks); i++)
        gridray_free(blocks[i]);
}

static bool keep_answer(gridray_context *context, gridray_batch *batch, size_t query,
                        const gr_path *path) {
    if (batch->paths.count && !gr_path_copy(context, &batch->paths.items[query], path))
        return false;
    batch->costs.items[query] = path->turns.count ? path->cost : INFINITY;
    return true;
}

/* Adds to `work` what it took, in nodes of A*, and in a way that does not depend on what the router
 * has learnt: the answers must be the same on any number of threads. */
static gridray_outcome answer_alone(gridray_context *context, gridray_batch *batch,
                                    gridray_router *router, size_t index, uint64_t *work) {
    enum { NODES_A_JUMP = 3 };
    const gridray_traveller *t = batch->traveller;
    gridray_query query = {
        {{&batch->ends[GR_STARTS][index], NULL, 1}, {&batch->ends[GR_GOALS][index], NULL, 1}},
        .max_cost = INFINITY};
    gr_budget budget = gr_budget_start(context);
    router->stage = GR_UNBEGUN;
    if (context->max_work)
        router->knowledge[0].regions.labelled = false;
    gridray_outcome outcome = gr_router_answer(&budget, router, &query);
    if (outcome == GRIDRAY_YES)
        *work += budget.work * (gr_suits_jumps(t) ? NODES_A_JUMP : 1);
    else if (!gr_is_two_way(t))
        *work += t->census.cells;
    return outcome > GRIDRAY_NO || keep_answer(context, batch, index, &router->path)
               ? outcome
               : GRIDRAY_FAILED;
}

static gridray_outcome answer_together(gridray_context *context, gridray_batch *batch,
                                       gridray_router *router, const uint64_t *queries,
                                       size_t count) {
    const gridray_traveller *t = batch->traveller;
    bool forward = batch->shares_starts;
    gr_end shared = {.at = batch->ends[forward ? GR_STARTS : GR_GOALS][gr_index_of(queries[0])]};
    gr_astar_task task = {t,        &(gr_ends){&shared, 1, 1, 0}, forward,
                          INFINITY, t->rules.turn_cost,           GRIDRAY_FACING_ANY};
    gr_budget budget = gr_budget_start(context);
    gr_path *path = &router->path;
    if (!gr_astar_begin(context, &router->astar, &task, false))
        return GRIDRAY_FAILED;
    const gridray_point *others = batch->ends[forward ? GR_GOALS : GR_STARTS];
    /* On a raster the first flood is the quickest, so it should cover the most ground. */
    gridray_point farthest = shared.at;
    for (size_t i = 0; i < count; i++) {
        gridray_point other = others[gr_index_of(queries[i])];
        if (gr_king_distance(shared.at, other) > gr_king_distance(shared.at, farthest))
            farthest = other;
    }
    if (!gr_astar_flood(&budget, &router->astar, &farthest))
        return gr_interrupted(&budget);
    for (size_t i = 0; i < count; i++) {
        size_t index = gr_index_of(queries[i]);
        gridray_point other = others[index];
        if (!gr_astar_flood(&budget, &router->astar, &other))
            return gr_interrupted(&budget);
        double cost = gr_astar_cost(&router->astar, other);
        if (batch->paths.count && cost != INFINITY) {
            if (!gr_astar_path(context, &router->astar, other, path))
                return GRIDRAY_FAILED;
            gr_straighten(t, path);
            if (!keep_answer(context, batch, index, path))
                return GRIDRAY_FAILED;
        }
        batch->costs.items[index] = cost;
    }
    return GRIDRAY_YES;
}

static gridray_outcome answer_group(gridray_context *context, void *shared, void **own,
                                    size_t group) {
    gridray_batch *batch = shared;
    const gridray_traveller *t = batch->traveller;
    if (!*own && !(*own = gridray_router_for(context, t)))
        return GRIDRAY_FAILED;
    const uint64_t *queries = batch->order.items + batch->groups.items[group];
    size_t count = batch->groups.items[group + 1] - batch->groups.items[group];
    double flood = (double)t->census.cells * (t->rules.turn_cost == 0 ? 1 : t->rules.moves + 1);
    uint64_t work = 0;
    for (size_t done = 0; done < count; done++) {
        if ((double)work * (double)(count - done) > flood * (double)done)
            return answer_together(context, batch, *own, queries + done, count - done);
        gridray_outcome outcome =
            answer_alone(context, batch, *own, gr_index_of(queries[done]), &work);
        if (outcome > GRIDRAY_NO)
            return outcome;
    }
    return GRIDRAY_YES;
}

static void release_router(void *own) {
    gridray_router_free(own);
}

/* With no `ends`, each query is a group of its own. */
static bool group_by(gridray_context *context, gridray_batch *batch, const gridray_point *ends) {
    size_t count = batch->costs.count;
    if (!GR_RESIZE(context, batch->order, count) || !GR_RESERVE(context, batch->groups, count + 1))
        return false;
    for (size_t i = 0; i < count; i++)
        batch->order.items[i] =
            gr_keyed(ends ? gr_cell_index(&batch->traveller->grid, ends[i]) : (uint32_t)i, i);
    if (!gr_sort_keyed(context, &batch->order))
        return false;
    batch->groups.count = 0;
    for (size_t i = 0; i <= count; i++)
        if (!i || i == count ||
            gr_key_of(batch->order.items[i]) != gr_key_of(batch->order.items[i - 1]))
            batch->groups.items[batch->groups.count++] = (uint32_t)i;
    return true;
}

/* A limit on work holds for each query, so under one they share nothing. */
static bool make_groups(gridray_context *context, gridray_batch *batch) {
    if (context && context->max_work)
        return group_by(context, batch, NULL);
    if (!group_by(context, batch, batch->ends[GR_STARTS]))
        return false;
    size_t by_starts = batch->groups.count;
    if (!group_by(context, batch, batch->ends[GR_GOALS]))
        return false;
    batch->shares_starts = by_starts < batch->groups.count;
    return !batch->shares_starts || group_by(context, batch, batch->ends[GR_STARTS]);
}

static bool begin_batch(gridray_context *context, gridray_batch *batch, size_t count,
                        uint32_t flags) {
    if (flags & ~GRIDRAY_BATCH_PATHS)
        return GR_BAD_ARGUMENT(context, "unknown flags 0x%x", flags);
    if (count >= UINT32_MAX)
        return GR_FAIL(context, GRIDRAY_ERROR_TOO_LARGE, GR_NOWHERE,
                       "a batch has fewer than %u queries", UINT32_MAX);
    if (!GR_RESIZE(context, batch->costs, count))
        return false;
    for (size_t i = 0; i < count; i++)
        batch->costs.items[i] = NAN;
    if (!GR_RESIZE(context, batch->paths, flags ? count : 0))
        return false;
    for (size_t i = 0; i < batch->paths.count; i++)
        batch->paths.items[i] = (gr_path){.cost = 0};
    gridray_query all = {
        {{batch->ends[GR_STARTS], NULL, count}, {batch->ends[GR_GOALS], NULL, count}}, .flags = 0};
    return gr_check_query(context, &all, &batch->traveller->grid) && make_groups(context, batch);
}

gridray_outcome gridray_batch_route(gridray_context *context, gridray_batch *batch,
                                    const gridray_point *from, const gridray_point *to,
                                    size_t count, int32_t threads, uint32_t flags) {
    enum { QUERIES_AT_ONCE = 8 };
    if (!GR_GIVEN(context, batch))
        return GRIDRAY_FAILED;
    drop_answers(batch);
    batch->ends[GR_STARTS] = from;
    batch->ends[GR_GOALS] = to;
    if ((count && !(GR_GIVEN(context, from) && GR_GIVEN(context, to))) ||
        !begin_batch(context, batch, count, flags))
        return GRIDRAY_FAILED;
    size_t groups = batch->groups.count - 1;
    gr_tasks tasks = {groups, GR_MAX(1, QUERIES_AT_ONCE * groups / GR_MAX(count, 1)), batch,
                      answer_group, release_router};
    return gr_run_tasks(context, &tasks, threads);
}

const double *gridray_batch_costs(const gridray_batch *batch) {
    return batch && batch->costs.count ? batch->costs.items : NULL;
}

size_t gridray_batch_cells(const gridray_batch *batch, size_t index, gridray_point *cells,
                           size_t capacity) {
    return batch && index < batch->paths.count
               ? gr_path_cells(&batch->paths.items[index], cells, capacity)
               : 0;
}

gridray_outcome gridray_route_batch(gridray_context *context, const gridray_map *map,
                                    const gridray_point *from, const gridray_point *to,
                                    size_t count, int32_t threads, double *costs) {
    if (!GR_GIVEN(context, map) || (count && !GR_GIVEN(context, costs)))
        return GRIDRAY_FAILED;
    gridray_batch *batch = gridray_batch_new(context, map->travellers);
    gridray_outcome outcome =
        batch ? gridray_batch_route(context, batch, from, to, count, threads, 0) : GRIDRAY_FAILED;
    const double *found = gridray_batch_costs(batch);
    for (size_t i = 0; i < count; i++)
        costs[i] = found ? found[i] : NAN;
    gridray_batch_free(batch);
    return outcome;
}
