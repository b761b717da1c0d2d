/* A* over the jump graph. */
#include "route/scan.h"
#include "route/search.h"

typedef struct jump_search {
    const gr_query *query;
    gr_jump_graph *graph;
    gr_tree *tree;
    uint64_t best; /* the length of the best whole path so far */
    uint32_t last; /* the vertex from which it reaches the start */
} jump_search;

static bool scan_vertex(jump_search *search, uint32_t vertex) {
    gridray_context *context = search->query->budget->context;
    return gr_jump_graph_scan(context, search->graph, search->query->map, vertex) &&
           gr_tree_grow(context, search->tree, search->graph->slots);
}

/* The start is no jump point, so each vertex looks for a leg to it. */
static void look_for_start(jump_search *search, uint32_t vertex, uint64_t estimate) {
    const gr_query *query = search->query;
    if (estimate < search->best &&
        gr_leg_is_free(query->map, search->graph->vertices.items[vertex].at, query->start)) {
        search->best = estimate;
        search->last = vertex;
    }
}

/* Follows the jumps of a vertex. A vertex in a corridor has only one way on, so rather than go
 * through the queue it is returned, to be expanded next, if its estimate is below `eager`. */
GR_INLINE uint32_t relax_jumps(jump_search *search, uint32_t vertex, uint64_t length,
                               uint64_t eager) {
    const gr_query *query = search->query;
    const gr_vertex *vertices = search->graph->vertices.items;
    const gr_jump *jump = search->graph->jumps.items + vertices[vertex].first_jump;
    const uint64_t *lengths = search->tree->lengths.items;
    uint32_t corridor = GR_NO_INDEX;
    for (const gr_jump *end = jump + vertices[vertex].jumps; jump < end; jump++) {
        uint64_t through = length + jump->length;
        if (through >= lengths[jump->slot])
            continue;
        gr_tree_set(search->tree, jump->slot, through, vertex);
        const gr_vertex *to = &vertices[jump->vertex];
        uint64_t estimate = through + gr_free_length(&query->map->movement, to->at, query->start);
        if (!(to->headings & (to->headings - 1)) && estimate < eager && corridor == GR_NO_INDEX)
            corridor = jump->vertex;
        else
            gr_queue_push(query->queue, estimate >> GR_LENGTH_BUCKET_BITS,
                          (gr_entry){estimate, 0, jump->vertex});
    }
    return corridor;
}

GR_INLINE bool expand_vertex(jump_search *search, gr_entry entry) {
    enum { EAGER_STEPS = 64 };
    const gr_query *query = search->query;
    const gr_movement *movement = &query->map->movement;
    gr_jump_graph *graph = search->graph;
    for (uint32_t index = entry.item; index != GR_NO_INDEX;) {
        const gr_vertex *vertex = &graph->vertices.items[index];
        uint64_t length = search->tree->lengths.items[vertex->slot];
        uint64_t estimate = length + gr_free_length(movement, vertex->at, query->start);
        if (estimate < entry.key)
            return true; /* a shorter way to this cell has been expanded already */
        if (vertex->reach < 0) {
            if (!scan_vertex(search, index))
                return false;
            vertex = &graph->vertices.items[index];
        }
        if (!gr_spend(query->budget, 1) ||
            !gr_queue_reserve(query->budget->context, query->queue, vertex->jumps))
            return false;
        if (gr_king_distance(vertex->at, query->start) <= vertex->reach)
            look_for_start(search, index, estimate);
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
        estimates[i] = gr_free_length(&query->map->movement, goal, query->start);
        least = GR_MIN(least, estimates[i]);
    }
    gr_queue_clear(query->queue, least >> GR_LENGTH_BUCKET_BITS);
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
    jump_search search = {query, graph, tree, GR_UNREACHED, GR_NO_INDEX};
    gr_tree_clear(tree);
    if (!gr_jump_graph_refresh(context, graph, query->map) ||
        !gr_tree_grow(context, tree, graph->slots) || !seed_goals(&search))
        return GRIDRAY_FAILED;
    while (query->queue->size) {
        gr_entry entry = gr_queue_pop(query->queue);
        if (entry.key >= search.best)
            break;
        if (!expand_vertex(&search, entry))
            return gr_interrupted(query->budget);
    }
    if (search.last == GR_NO_INDEX)
        return GRIDRAY_NO;
    return write_jump_path(&search) ? GRIDRAY_YES : GRIDRAY_FAILED;
}
