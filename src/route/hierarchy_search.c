/* Climbs the hierarchy from the start and from the goal, and finds where the climbs meet best. */
#include "route/hierarchy.h"

enum { FROM_START, FROM_GOAL };

typedef struct hierarchy_search {
    const gr_query *query;
    const gr_hierarchy *hierarchy;
    gr_climb *climb;
    gr_tree *trees;
    uint64_t best;
    uint32_t meeting;
} hierarchy_search;

void gr_climb_release(gr_climb *climb) {
    gridray_free(climb->visible.items);
    gridray_free(climb->waiting.items);
    gridray_free(climb->way.items);
}

/* Nodes wait by rank, the least important first, so each is final by the time it is taken. */
static inline void climb_to(hierarchy_search *search, gr_tree *tree, uint32_t node, uint64_t length,
                            uint32_t parent) {
    uint64_t old = tree->lengths.items[node];
    if (length >= old)
        return;
    if (old == GR_UNREACHED)
        gr_heap_push(&search->climb->waiting, (gr_entry){UINT32_MAX - node, 0, node});
    gr_tree_set(tree, node, length, parent);
}

static bool enter_hierarchy(hierarchy_search *search, gr_tree *tree, gridray_point from) {
    const gridray_map *map = search->query->map;
    const gr_hierarchy *hierarchy = search->hierarchy;
    gridray_context *context = search->query->budget->context;
    gr_points *visible = &search->climb->visible;
    uint64_t swept = 0;
    visible->count = 0;
    if (!(gr_is_corner(&hierarchy->corners, map, from)
              ? GR_PUSH(context, *visible, from)
              : gr_visible_corners(context, &hierarchy->corners, map, from, visible, &swept)))
        return false;
    for (size_t i = 0; i < visible->count; i++) {
        gridray_point at = visible->items[i];
        uint32_t node = hierarchy->node_of_corner[gr_corner_number(&hierarchy->corners, map, at)];
        __builtin_prefetch(&hierarchy->nodes[node]);
        climb_to(search, tree, node, gr_free_length(&map->movement, from, at), GR_NO_INDEX);
    }
    return true;
}

static inline void try_meeting(hierarchy_search *search, uint32_t node) {
    uint64_t length = search->trees[FROM_START].lengths.items[node] +
                      search->trees[FROM_GOAL].lengths.items[node];
    if (length < search->best) {
        search->best = length;
        search->meeting = node;
    }
}

static void climb_arcs(hierarchy_search *search, gr_tree *tree, uint32_t node) {
    const gr_hierarchy *hierarchy = search->hierarchy;
    const gr_arc *first = hierarchy->arcs + hierarchy->nodes[node].first_arc;
    const gr_arc *end = hierarchy->arcs + hierarchy->nodes[node + 1].first_arc;
    uint64_t length = tree->lengths.items[node];
    /* If the node is nearer from above, no shortest path climbs through it. */
    for (const gr_arc *arc = first; arc < end; arc++)
        if (tree->lengths.items[arc->to] + arc->length < length)
            return;
    for (const gr_arc *arc = first; arc < end; arc++)
        climb_to(search, tree, arc->to, length + arc->length, node);
}

static bool reached_by_label(const gr_tree *tree, uint32_t node) {
    uint32_t parent = tree->parents.items[node];
    return parent != GR_NO_INDEX && (parent & GR_BY_LABEL);
}

static void spread_label(hierarchy_search *search, gr_tree *tree, uint32_t node) {
    const gr_hierarchy *hierarchy = search->hierarchy;
    const gr_hub *hub = hierarchy->hubs + hierarchy->nodes[node].first_hub;
    const gr_hub *end = hierarchy->hubs + hierarchy->nodes[node + 1].first_hub;
    uint64_t *lengths = tree->lengths.items;
    uint32_t *parents = tree->parents.items;
    uint32_t *reached = tree->reached.items + tree->reached.count;
    uint64_t length = lengths[node];
    /* Which hubs improve is hard to predict, so nothing here branches. */
    for (; hub < end; hub++) {
        uint32_t to = hub->node;
        uint64_t old = lengths[to];
        uint64_t through = length + hub->length;
        uint32_t better = -(uint32_t)(through < old);
        *reached = to;
        reached += old == GR_UNREACHED;
        lengths[to] = GR_MIN(through, old);
        parents[to] = (parents[to] & ~better) | ((node | GR_BY_LABEL) & better);
    }
    tree->reached.count = (size_t)(reached - tree->reached.items);
}

/* From the goal's side a label need not be spread, only compared with what the start reached. */
static void meet_at_label(hierarchy_search *search, uint32_t node) {
    const gr_hierarchy *hierarchy = search->hierarchy;
    gr_tree *tree = &search->trees[FROM_GOAL];
    const uint64_t *from_start = search->trees[FROM_START].lengths.items;
    const gr_hub *hub = hierarchy->hubs + hierarchy->nodes[node].first_hub;
    const gr_hub *end = hierarchy->hubs + hierarchy->nodes[node + 1].first_hub;
    uint64_t length = tree->lengths.items[node];
    uint64_t least = GR_UNREACHED;
    const gr_hub *best = hub;
    for (; hub < end; hub++) {
        uint64_t through = from_start[hub->node] + hub->length;
        best = through < least ? hub : best;
        least = GR_MIN(through, least);
    }
    if (length + least >= search->best)
        return;
    if (length + best->length < tree->lengths.items[best->node])
        gr_tree_set(tree, best->node, length + best->length, node | GR_BY_LABEL);
    try_meeting(search, best->node);
}

static bool climb_from(hierarchy_search *search, size_t side, gridray_point from) {
    const gr_query *query = search->query;
    const gr_hierarchy *hierarchy = search->hierarchy;
    gr_tree *tree = &search->trees[side];
    gr_heap *waiting = &search->climb->waiting;
    waiting->count = 0;
    if (!enter_hierarchy(search, tree, from))
        return false;
    while (waiting->count) {
        uint32_t node = gr_heap_pop(waiting).item;
        if (!gr_spend(query->budget, 1))
            return false;
        if (side == FROM_GOAL) {
            try_meeting(search, node);
            if (tree->lengths.items[node] + gr_free_length(&query->map->movement,
                                                           hierarchy->nodes[node].at,
                                                           query->start) >=
                search->best)
                continue;
        }
        if (node >= hierarchy->labelled)
            climb_arcs(search, tree, node);
        else if (reached_by_label(tree, node))
            continue; /* the label that reached it holds all of its own that matters */
        else if (side == FROM_START)
            spread_label(search, tree, node);
        else
            meet_at_label(search, node);
    }
    return true;
}

gridray_outcome gr_hierarchy_search(const gr_query *query, const gr_hierarchy *hierarchy,
                                    gr_climb *climb, gr_tree trees[2]) {
    gridray_context *context = query->budget->context;
    size_t nodes = hierarchy->corners.count;
    gr_tree_clear(&trees[FROM_START]);
    gr_tree_clear(&trees[FROM_GOAL]);
    if (!gr_tree_grow(context, &trees[FROM_START], nodes) ||
        !gr_tree_grow(context, &trees[FROM_GOAL], nodes) ||
        !GR_RESERVE(context, climb->waiting, nodes))
        return GRIDRAY_FAILED;
    hierarchy_search search = {query, hierarchy, climb, trees, GR_UNREACHED, GR_NO_INDEX};
    if (!climb_from(&search, FROM_START, query->start) ||
        !climb_from(&search, FROM_GOAL, query->goals[0]))
        return gr_interrupted(query->budget);
    if (search.meeting == GR_NO_INDEX)
        return GRIDRAY_NO;
    return gr_write_hierarchy_path(query, hierarchy, climb, trees, search.meeting) ? GRIDRAY_YES
                                                                                   : GRIDRAY_FAILED;
}
