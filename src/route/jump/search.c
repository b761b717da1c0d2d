/* A* over the jump graph.
 *
 * Why it is optimal: of the shortest ways to a cell, take one whose last step the pruning likes
 * best. By induction the search reaches the cell before it at its least cost, by some step.
 * Whatever that step was, it prunes the last one only if another way is shorter, or as short and
 * better liked, and there is none. A jump merely passes over the cells at which the pruning leaves
 * no choice, and every irregular cell ends one. The order of expansion is that of astar/search.h.
 */
#include "route/jump/search.h"
#include "base/shifts.h"
#include "route/legs.h"
#include "route/tables/prepared.h"

/* Lengths of this many low bits share a bucket of the queue: half a step. */
enum { BUCKET_BITS = 39 };

/* How far above the current key a vertex in a corridor may be expanded at once. */
#define EAGER_LENGTH (64 * GR_JUMP_UNIT)

void gr_jump_search_release(gr_jump_search *search) {
    gridray_free(search->goals.items);
    gridray_free(search->expanded.items);
    gr_tree_release(&search->tree);
    gr_queue_release(&search->queue);
}

/* What the loop is compiled for. Under EXTRAS there may be links, several origins or landmarks. */
typedef enum jump_mode { PLAIN, EXTRAS } jump_mode;

static uint64_t length_by_origins(const gr_jump_search *search, gridray_point at) {
    uint64_t bound = search->ceiling;
    for (size_t i = 0; i < search->estimator.origin_count; i++) {
        const gr_jump_origin *origin = &search->origins[i];
        uint64_t through = origin->length + gr_free_length(search->steps, at, origin->at);
        bound = GR_MIN(bound, through);
    }
    return bound;
}

static uint64_t length_by_cost_landmarks(const gr_jump_search *search, gridray_point at) {
    const gr_landmarks *own = &search->cost_landmarks[gr_cell_index(&search->estimator.grid, at)];
    double units = gr_landmark_bound(&search->start_costs, own, 0);
    return gr_jump_length(search->graph, units * search->cost_per_unit);
}

/* A lower bound on the length from the start to `at`, but for the slack. */
GR_INLINE uint64_t length_left(const gr_jump_search *search, gridray_point at, jump_mode mode) {
    uint64_t bound = mode == PLAIN || search->is_plain
                         ? gr_free_length(search->steps, at, search->start)
                         : length_by_origins(search, at);
    if (mode == EXTRAS && search->cost_landmarks) {
        uint64_t by_costs = length_by_cost_landmarks(search, at);
        return GR_MAX(bound, by_costs);
    }
    if (mode == PLAIN || !search->landmarks)
        return bound;
    const int16_t *own = search->landmarks->lengths[gr_cell_index(&search->estimator.grid, at)];
    uint64_t by_landmarks =
        gr_jump_landmark_bound(own, search->start_landmarks, search->landmark_unit);
    return GR_MAX(bound, by_landmarks);
}

static bool has_leg_to_start(const gr_jump_search *search, gridray_point at) {
    return gr_leg_is_free(search->traveller, at, search->start) &&
           gr_leg_is_regular(search->traveller, at, search->start) &&
           gr_is_open(search->traveller, at);
}

/* A regular start is no jump point, so each vertex looks for a leg to it. */
static void look_for_start(gr_jump_search *search, uint32_t vertex, uint64_t length) {
    const gridray_traveller *t = search->traveller;
    gr_jump_graph *graph = search->graph;
    gridray_point at = graph->vertices.items[vertex].at;
    uint64_t leg = gr_leg_length(gr_jump_steps(graph, &t->movement, gr_cost_at(t, search->start)),
                                 at, search->start);
    graph->longest = GR_MAX(graph->longest, leg);
    if (length + leg < search->best && has_leg_to_start(search, at)) {
        search->best = length + leg;
        search->last = vertex;
    }
}

/* A bit for each jump that is a shorter way. That is hard to predict, so no branch depends on it,
 * and what following them will read is fetched all at once. */
GR_INLINE uint64_t sift_jumps(const gr_jump_search *search, const gr_jump *jumps, size_t count,
                              uint64_t length, jump_mode mode) {
    const gr_vertex *vertices = search->graph->vertices.items;
    const uint64_t *lengths = search->tree.lengths.items;
    uint64_t shorter = 0;
    for (size_t i = count; i-- > 0;) {
        __builtin_prefetch(&vertices[jumps[i].vertex]);
        shorter += shorter + (length + jumps[i].length < lengths[jumps[i].slot]);
    }
    for (uint64_t left = mode == EXTRAS && search->landmarks ? shorter : 0; left;
         left &= left - 1) {
        gridray_point at = vertices[jumps[gr_lowest_bit(left)].vertex].at;
        __builtin_prefetch(search->landmarks->lengths[gr_cell_index(&search->estimator.grid, at)]);
    }
    return shorter;
}

/* An entry's `tie` is a digest of the length that it was queued with. */
static uint32_t digest_of(uint64_t length) {
    return (uint32_t)(length ^ length >> 26);
}

GR_INLINE void queue_vertex(gr_jump_search *search, uint32_t vertex, uint64_t length,
                            uint64_t key) {
    gr_queue_push(&search->queue, key >> BUCKET_BITS, (gr_entry){key, digest_of(length), vertex});
}

/* Follows the jumps of a vertex. A vertex in a corridor has only one way on, so rather than go
 * through the queue it is returned, to be expanded next, if its key is below `eager`. */
GR_INLINE uint32_t relax_jumps(gr_jump_search *search, uint32_t vertex, uint64_t length,
                               uint64_t eager, jump_mode mode) {
    const gr_vertex *vertices = search->graph->vertices.items;
    if (!vertices[vertex].jumps)
        return GR_NO_INDEX;
    const gr_jump *jumps = search->graph->jumps.items + vertices[vertex].first_jump;
    uint32_t corridor = GR_NO_INDEX;
    for (size_t first = 0; first < vertices[vertex].jumps; first += 64, jumps += 64) {
        uint64_t shorter =
            sift_jumps(search, jumps, GR_MIN(64, vertices[vertex].jumps - first), length, mode);
        for (; shorter; shorter &= shorter - 1) {
            gr_jump jump = jumps[gr_lowest_bit(shorter)];
            const gr_vertex *to = &vertices[jump.vertex];
            /* By a link and by a step, or across two edges, two jumps may lead to one cell. */
            if (mode == EXTRAS && length + jump.length >= search->tree.lengths.items[jump.slot])
                continue;
            __builtin_prefetch(search->graph->jumps.items + to->first_jump);
            gr_tree_set(&search->tree, jump.slot, length + jump.length, vertex);
            uint64_t key = length + jump.length + length_left(search, to->at, mode);
            if (!(to->headings & (to->headings - 1)) && key < eager && corridor == GR_NO_INDEX)
                corridor = jump.vertex;
            else
                queue_vertex(search, jump.vertex, length + jump.length, key);
        }
    }
    return corridor;
}

static bool refresh_vertex(gridray_context *context, gr_jump_search *search, uint32_t vertex) {
    return gr_vertex_holds(search->graph, search->traveller, vertex) ||
           (gr_jump_graph_scan(context, search->graph, search->traveller, vertex) &&
            gr_tree_grow(context, &search->tree, search->graph->slots));
}

GR_INLINE bool expand_vertex(gr_budget *budget, gr_jump_search *search, gr_entry entry,
                             jump_mode mode) {
    gridray_context *context = budget->context;
    gr_jump_graph *graph = search->graph;
    const gr_vertex *queued = &graph->vertices.items[entry.item];
    uint64_t queued_length = search->tree.lengths.items[queued->slot];
    /* A shorter way to this cell has an entry of its own. To miss that by a digest costs only time,
     * unless the path may need to know by which link it came. */
    if (mode == PLAIN ? digest_of(queued_length) != entry.tie
                      : queued_length + length_left(search, queued->at, mode) < entry.key)
        return true;
    for (uint32_t index = entry.item; index != GR_NO_INDEX;) {
        const gr_vertex *vertex = &graph->vertices.items[index];
        uint64_t length = search->tree.lengths.items[vertex->slot];
        if (!gr_spend(budget, 1)) {
            queue_vertex(search, index, length, length + length_left(search, vertex->at, mode));
            return false;
        }
        if (vertex->stamp != graph->stamp) {
            if (!refresh_vertex(context, search, index))
                return false;
            vertex = &graph->vertices.items[index];
        }
        if (!gr_queue_reserve(context, &search->queue, vertex->jumps) ||
            !GR_PUSH(context, search->expanded, index))
            return false;
        if (gr_vertex_covers(vertex, search->start))
            look_for_start(search, index, length);
        uint32_t expanded = index;
        index = relax_jumps(search, index, length, entry.key + EAGER_LENGTH, mode);
        /* A source is expanded once, and its jumps, which are the newest, serve no other search. */
        if (expanded < GR_JUMP_SOURCES)
            graph->jumps.count = graph->vertices.items[expanded].first_jump;
    }
    return true;
}

static void convert_estimator(gr_jump_search *search) {
    const gridray_traveller *t = search->traveller;
    const gr_estimator *estimator = &search->estimator;
    search->steps = gr_jump_steps(search->graph, &t->movement, estimator->rate);
    /* A link that the estimate leaves out may save diagonals, though it saves no cost. */
    if (t->movement.counts_diagonals && t->map->links.list.count)
        search->steps.diagonal = search->steps.straight;
    search->slack = gr_jump_length(search->graph, gr_with_rounding(estimator->slack));
    search->ceiling = gr_jump_length(search->graph, estimator->ceiling);
    search->is_plain = gr_is_plain_estimator(estimator) && !t->map->links.list.count;
    search->landmarks = gr_usable_jump_landmarks(t);
    if (search->landmarks) {
        search->landmark_unit = gr_jump_landmark_unit(search->landmarks, search->steps);
        search->start_landmarks =
            search->landmarks->lengths[gr_cell_index(&t->grid, search->start)];
    }
    search->cost_landmarks = gr_usable_landmarks(t);
    if (search->cost_landmarks) {
        search->start_costs = gr_landmarks_of_start(t, search->start);
        search->cost_per_unit = 1 / gr_landmark_scale(t);
    }
    for (size_t i = 0; i < estimator->origin_count; i++)
        search->origins[i] = (gr_jump_origin){
            estimator->origins[i].at, gr_jump_length(search->graph, estimator->origins[i].cost)};
}

static bool seed_goals(gridray_context *context, gr_jump_search *search) {
    const gridray_traveller *t = search->traveller;
    uint64_t keys[GR_JUMP_SOURCES];
    uint64_t least = UINT64_MAX;
    uint32_t count = (uint32_t)search->goals.count;
    for (uint32_t i = 0; i < count; i++) {
        const gr_end *goal = &search->goals.items[i];
        bool regular = !gr_is_irregular(t, goal->at);
        unsigned headings = regular ? gr_legal_steps(t, goal->at) : GR_EVERY_HEADING;
        search->graph->vertices.items[i] =
            (gr_vertex){goal->at, i, .headings = (uint8_t)(headings & ~goal->inward),
                        .arrival = regular ? GR_ARRIVES_AT_REGULAR : GR_ARRIVES_BY_LINK};
        uint64_t length = GR_MIN(gr_jump_length(search->graph, goal->cost), GR_UNREACHED - 1);
        gr_tree_set(&search->tree, i, length, GR_NO_INDEX);
        keys[i] = length + length_left(search, goal->at, EXTRAS);
        least = GR_MIN(least, keys[i]);
    }
    gr_queue_clear(&search->queue, least >> BUCKET_BITS, t->movement.counts_diagonals);
    if (!gr_queue_reserve(context, &search->queue, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        queue_vertex(search, i, search->tree.lengths.items[i], keys[i]);
    return true;
}

bool gr_jump_search_begin(gridray_context *context, gr_jump_search *search,
                          const gr_jump_task *task) {
    GR_ASSERT(task->goals->count >= 1 && task->goals->count <= GR_JUMP_SOURCES);
    search->traveller = task->traveller;
    search->graph = task->graph;
    search->start = task->start;
    search->seen = task->traveller->journal.edits;
    search->estimator = *task->estimator;
    search->last = GR_NO_INDEX;
    search->highest = search->expanded.count = 0;
    gr_tree_clear(&search->tree);
    if (!gr_copy_ends(context, &search->goals, task->goals) ||
        !gr_jump_graph_ready(context, task->graph, task->traveller) ||
        !gr_tree_grow(context, &search->tree, task->graph->slots))
        return false;
    /* The margin is for rounding, and for the units that count diagonals. */
    search->best = gr_jump_length(task->graph, fmax(task->max_cost, 0) * (1 + 1e-8) +
                                                   1 / task->graph->lengths_per_cost);
    convert_estimator(search);
    return seed_goals(context, search);
}

bool gr_jump_search_holds(gr_jump_search *search, const gr_jump_task *task) {
    const gridray_traveller *t = task->traveller;
    if (search->traveller != t || !gr_same_point(search->start, task->start) ||
        !gr_same_ends(&search->goals, task->goals) ||
        search->landmarks != gr_usable_jump_landmarks(t) ||
        search->cost_landmarks != gr_usable_landmarks(t))
        return false;
    if (search->seen != t->journal.edits) {
        /* Newer tables may lie where the old ones did. */
        if (search->seen < t->journal.rebuilt ||
            (t->prepared && search->seen < t->prepared->seen) ||
            !gr_jump_graph_keeps_up(search->graph, t) ||
            !gr_same_estimator(&search->estimator, task->estimator) ||
            gr_journal_touches(&t->journal, search->seen, gr_box_of(search->start)))
            return false;
        for (size_t i = 0; i < search->goals.count; i++)
            if (gr_journal_touches(&t->journal, search->seen, gr_box_of(search->goals.items[i].at)))
                return false;
        for (size_t i = 0; i < search->expanded.count; i++)
            if (!gr_vertex_holds(search->graph, t, search->expanded.items[i]))
                return false;
        if (search->last != GR_NO_INDEX &&
            !has_leg_to_start(search, search->graph->vertices.items[search->last].at))
            return false;
    }
    search->seen = t->journal.edits;
    search->estimator = *task->estimator;
    convert_estimator(search);
    return true;
}

/* Extends the path, and its cost, from a vertex to its parent. */
static bool follow_jump(gridray_context *context, const gridray_traveller *t, gr_path *path,
                        unsigned arrival, gridray_point to) {
    gridray_point from = gr_path_end(path);
    if (arrival == GR_ARRIVES_BY_LINK) {
        double cost = gr_link_cost(&t->map->links, &t->grid, from, to);
        path->cost += cost;
        return gr_path_hop(context, path, to, cost, 0);
    }
    if (arrival < GR_HEADINGS && !gr_on_grid(&t->grid, gr_moved(from, arrival, -1))) {
        double cost = gr_cost_at(t, to) * gr_step_length(&t->movement, arrival);
        path->cost += cost;
        return gr_path_hop(context, path, to, cost, arrival % 2 ? GR_SQRT2 : 1);
    }
    uint64_t straight = path->straight_steps;
    uint64_t diagonal = path->diagonal_steps;
    if (!gr_path_add_leg(context, t, path, to, true))
        return false;
    path->cost += gr_cost_at(t, to) *
                  ((double)(path->straight_steps - straight) +
                   (double)(path->diagonal_steps - diagonal) * t->movement.diagonal_length);
    return true;
}

static bool write_jump_path(gridray_context *context, const gr_jump_search *search, gr_path *path) {
    const gridray_traveller *t = search->traveller;
    if (!gr_path_begin(context, path, &t->grid, search->start))
        return false;
    bool even = gr_is_even_ground(t);
    unsigned arrival = GR_ARRIVES_AT_REGULAR;
    for (uint32_t index = search->last; index != GR_NO_INDEX;) {
        const gr_vertex *vertex = &search->graph->vertices.items[index];
        if (even ? !gr_path_add_leg(context, t, path, vertex->at, true)
                 : !follow_jump(context, t, path, arrival, vertex->at))
            return false;
        if (index < GR_JUMP_SOURCES)
            path->end_costs = search->goals.items[index].cost;
        arrival = vertex->arrival;
        index = search->tree.parents.items[vertex->slot];
    }
    if (even)
        gr_path_price_evenly(t, path, gr_least_cost(&t->census));
    path->cost += path->end_costs;
    return true;
}

GR_INLINE bool expand_all(gr_budget *budget, gr_jump_search *search, jump_mode mode) {
    gr_queue *queue = &search->queue;
    while (queue->size) {
        gr_entry entry = gr_queue_pop(queue);
        uint64_t bound = search->best + search->slack;
        search->highest = GR_MAX(search->highest, entry.key);
        if (queue->bucket > bound >> BUCKET_BITS)
            break;
        if (entry.key < bound && !expand_vertex(budget, search, entry, mode))
            return false;
    }
    return true;
}

GR_INLINE bool expand_in_mode(gr_budget *budget, gr_jump_search *search) {
    return search->is_plain && !search->landmarks && !search->cost_landmarks
               ? expand_all(budget, search, PLAIN)
               : expand_all(budget, search, EXTRAS);
}

GR_FAST_SHIFTS static bool expand_with_fast_shifts(gr_budget *budget, gr_jump_search *search) {
    return expand_in_mode(budget, search);
}

gridray_outcome gr_jump_search_run(gr_budget *budget, gr_jump_search *search, gr_path *path) {
    if (!(gr_has_fast_shifts() ? expand_with_fast_shifts(budget, search)
                               : expand_in_mode(budget, search)))
        return gr_interrupted(budget);
    if (search->last == GR_NO_INDEX)
        return GRIDRAY_NO;
    return write_jump_path(budget->context, search, path) ? GRIDRAY_YES : GRIDRAY_FAILED;
}

bool gr_jump_search_overflowed(const gr_jump_search *search) {
    return search->best == GR_UNREACHED &&
           GR_MIN(search->highest, GR_UNREACHED) + EAGER_LENGTH + search->graph->longest >=
               GR_UNREACHED;
}
