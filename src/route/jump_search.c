/* A* over the jump graph. */
#include "route/prepared.h"
#include "route/scan.h"

typedef struct jump_search {
    const gr_query *query;
    gr_jump_graph *graph;
    gr_tree *tree;
    const gr_jump_landmarks *landmarks; /* NULL for none */
    const int16_t *start_landmarks;
    uint64_t best; /* the length of the best whole path so far */
    uint32_t last; /* the vertex from which it reaches the start */
} jump_search;

/* A lower bound on the length from `at` to the start. */
GR_INLINE uint64_t length_left(const jump_search *search, gridray_point at) {
    const gr_query *query = search->query;
    uint64_t bound = gr_free_length(&query->map->movement, at, query->start);
    const gr_jump_landmarks *landmarks = search->landmarks;
    if (!landmarks)
        return bound;
    uint64_t by_landmarks =
        gr_jump_landmark_bound(landmarks->lengths[gr_cell_index(query->map, at)],
                               search->start_landmarks, landmarks->unit);
    return GR_MAX(bound, by_landmarks);
}

static bool scan_vertex(jump_search *search, uint32_t vertex) {
    gridray_context *context = search->query->budget->context;
    return gr_jump_graph_scan(context, search->graph, search->query->map, vertex) &&
           gr_tree_grow(context, search->tree, search->graph->slots);
}

/* The start is no jump point, so each vertex looks for a leg to it. */
static void look_for_start(jump_search *search, uint32_t vertex, uint64_t length) {
    const gr_query *query = search->query;
    gridray_point at = search->graph->vertices.items[vertex].at;
    length += gr_free_length(&query->map->movement, at, query->start);
    if (length < search->best && gr_leg_is_free(query->map, at, query->start)) {
        search->best = length;
        search->last = vertex;
    }
}

/* A bit for each jump that is a shorter way. That is hard to predict, so no branch depends on it,
 * and what following them will read is fetched all at once. */
GR_INLINE uint64_t sift_jumps(const jump_search *search, const gr_jump *jumps, size_t count,
                              uint64_t length) {
    const gr_vertex *vertices = search->graph->vertices.items;
    const uint64_t *lengths = search->tree->lengths.items;
    uint64_t shorter = 0;
    for (size_t i = count; i-- > 0;) {
        __builtin_prefetch(&vertices[jumps[i].vertex]);
        shorter += shorter + (length + jumps[i].length < lengths[jumps[i].slot]);
    }
    for (uint64_t left = search->landmarks ? shorter : 0; left; left &= left - 1) {
        gridray_point at = vertices[jumps[gr_lowest_bit(left)].vertex].at;
        __builtin_prefetch(search->landmarks->lengths[gr_cell_index(search->query->map, at)]);
    }
    return shorter;
}

/* Follows the jumps of a vertex. A vertex in a corridor has only one way on, so rather than go
 * through the queue it is returned, to be expanded next, if its estimate is below `eager`. */
GR_INLINE uint32_t relax_jumps(jump_search *search, uint32_t vertex, uint64_t length,
                               uint64_t eager) {
    const gr_vertex *vertices = search->graph->vertices.items;
    if (!vertices[vertex].jumps)
        return GR_NO_INDEX;
    const gr_jump *jumps = search->graph->jumps.items + vertices[vertex].first_jump;
    uint32_t corridor = GR_NO_INDEX;
    for (size_t first = 0; first < vertices[vertex].jumps; first += 64, jumps += 64) {
        uint64_t shorter =
            sift_jumps(search, jumps, GR_MIN(64, vertices[vertex].jumps - first), length);
        for (; shorter; shorter &= shorter - 1) {
            gr_jump jump = jumps[gr_lowest_bit(shorter)];
            const gr_vertex *to = &vertices[jump.vertex];
            __builtin_prefetch(search->graph->jumps.items + to->first_jump);
            gr_tree_set(search->tree, jump.slot, length + jump.length, vertex);
            uint64_t estimate = length + jump.length + length_left(search, to->at);
            if (!(to->headings & (to->headings - 1)) && estimate < eager && corridor == GR_NO_INDEX)
                corridor = jump.vertex;
            else
                gr_queue_push(search->query->queue, estimate >> GR_LENGTH_BUCKET_BITS,
                              (gr_entry){estimate, 0, jump.vertex});
        }
    }
    return corridor;
}

GR_INLINE bool expand_vertex(jump_search *search, gr_entry entry) {
    enum { EAGER_STEPS = 64 };
    const gr_query *query = search->query;
    const gr_movement *movement = &query->map->movement;
    gr_jump_graph *graph = search->graph;
    const gr_vertex *queued = &graph->vertices.items[entry.item];
    if (search->tree->lengths.items[queued->slot] + length_left(search, queued->at) < entry.key)
        return true; /* a shorter way to this cell has an entry of its own */
    for (uint32_t index = entry.item; index != GR_NO_INDEX;) {
        const gr_vertex *vertex = &graph->vertices.items[index];
        uint64_t length = search->tree->lengths.items[vertex->slot];
        if (vertex->reach < 0) {
            if (!scan_vertex(search, index))
                return false;
            vertex = &graph->vertices.items[index];
        }
        if (!gr_spend(query->budget, 1) ||
            !gr_queue_reserve(query->budget->context, query->queue, vertex->jumps))
            return false;
        if (gr_king_distance(vertex->at, query->start) <= vertex->reach)
            look_for_start(search, index, length);
        uint32_t expanded = index;
        index = relax_jumps(search, index, length, entry.key + EAGER_STEPS * movement->straight);
        if (expanded < GR_JUMP_SOURCES)
            graph->jumps.count = graph->vertices.items[expanded].first_jump;
    }
    return true;
}

static bool seed_goals(jump_search *search) {
    const gr_query *query = search->query;
    uint64_t estimates[GR_JUMP_SOURCES];
    uint64_t least = GR_UNREACHED;
    for (uint32_t i = 0; i < query->goal_count; i++) {
        gridray_point goal = query->goals[i];
        search->graph->vertices.items[i] = (gr_vertex){
            goal, i, .reach = -1, .headings = (uint8_t)gr_legal_steps(query->map, goal)};
        gr_tree_set(search->tree, i, 0, GR_NO_INDEX);
        estimates[i] = length_left(search, goal);
        least = GR_MIN(least, estimates[i]);
    }
    gr_queue_clear(query->queue, least >> GR_LENGTH_BUCKET_BITS, gr_counts_diagonals(query->map));
    if (!gr_queue_reserve(query->budget->context, query->queue, query->goal_count))
        return false;
    for (uint32_t i = 0; i < query->goal_count; i++)
        gr_queue_push(query->queue, estimates[i] >> GR_LENGTH_BUCKET_BITS,
                      (gr_entry){estimates[i], 0, i});
    return true;
}

static bool write_jump_path(const jump_search *search) {
    const gr_query *query = search->query;
    gridray_context *context = query->budget->context;
    if (!gr_path_begin(context, query->path, query->start))
        return false;
    for (uint32_t index = search->last; index != GR_NO_INDEX;) {
        const gr_vertex *vertex = &search->graph->vertices.items[index];
        if (!gr_path_add_leg(context, query->map, query->path, vertex->at, true))
            return false;
        index = search->tree->parents.items[vertex->slot];
    }
    gr_path_price_evenly(query->map, query->path);
    return true;
}

gridray_outcome gr_jump_search(const gr_query *query, gr_jump_graph *graph, gr_tree *tree) {
    gridray_context *context = query->budget->context;
    jump_search search = {query, graph,        tree,       gr_usable_jump_landmarks(query->map),
                          NULL,  GR_UNREACHED, GR_NO_INDEX};
    if (search.landmarks)
        search.start_landmarks = search.landmarks->lengths[gr_cell_index(query->map, query->start)];
    gr_tree_clear(tree);
    if (!gr_jump_graph_refresh(context, graph, query->map) ||
        !gr_tree_grow(context, tree, graph->slots) || !seed_goals(&search))
        return GRIDRAY_FAILED;
    while (query->queue->size) {
        gr_entry entry = gr_queue_pop(query->queue);
        if (query->queue->bucket > search.best >> GR_LENGTH_BUCKET_BITS)
            break;
        if (entry.key < search.best && !expand_vertex(&search, entry))
            return gr_interrupted(query->budget);
    }
    if (search.last == GR_NO_INDEX)
        return GRIDRAY_NO;
    return write_jump_path(&search) ? GRIDRAY_YES : GRIDRAY_FAILED;
}
