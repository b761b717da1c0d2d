/* Climbs the hierarchy from the start and from the goal, and finds where the climbs meet best. */
#include "route/tables/hierarchy.h"

enum { FROM_START, FROM_GOAL };

/* In a search tree, a parent with this mark reached its child through its label. */
#define BY_LABEL (UINT32_C(1) << 31)

typedef struct hierarchy_search {
    gr_budget *budget;
    const gridray_traveller *t;
    const gridray_point *ends;
    const gr_hierarchy *hierarchy;
    gr_climb *climb;
    gr_tree *trees;
    uint64_t best;
    uint32_t meeting;
} hierarchy_search;

void gr_climb_release(gr_climb *climb) {
    gr_lookout_release(&climb->lookout);
    gridray_free(climb->waiting.items);
    gridray_free(climb->way.items);
    gr_tree_release(&climb->trees[FROM_START]);
    gr_tree_release(&climb->trees[FROM_GOAL]);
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
    const gridray_traveller *t = search->t;
    const gr_hierarchy *hierarchy = search->hierarchy;
    gridray_context *context = search->budget->context;
    gr_points *visible = &search->climb->lookout.subgoals;
    visible->count = 0;
    if (!(gr_is_subgoal(&hierarchy->subgoals, t, from)
              ? GR_PUSH(context, *visible, from)
              : gr_look_round(context, &hierarchy->subgoals, t, from, &search->climb->lookout)))
        return false;
    for (size_t i = 0; i < visible->count; i++) {
        gridray_point at = visible->items[i];
        uint32_t node = hierarchy->node_of_subgoal[gr_subgoal_number(&hierarchy->subgoals, t, at)];
        __builtin_prefetch(&hierarchy->nodes[node]);
        climb_to(search, tree, node, gr_free_length(t->movement.steps, from, at), GR_NO_INDEX);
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
    return parent != GR_NO_INDEX && (parent & BY_LABEL);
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
        parents[to] = (parents[to] & ~better) | ((node | BY_LABEL) & better);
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
        gr_tree_set(tree, best->node, length + best->length, node | BY_LABEL);
    try_meeting(search, best->node);
}

static bool climb_from(hierarchy_search *search, size_t side) {
    const gr_hierarchy *hierarchy = search->hierarchy;
    gr_tree *tree = &search->trees[side];
    gr_heap *waiting = &search->climb->waiting;
    waiting->count = 0;
    if (!enter_hierarchy(search, tree, search->ends[side]))
        return false;
    while (waiting->count) {
        uint32_t node = gr_heap_pop(waiting).item;
        if (!gr_spend(search->budget, 1))
            return false;
        if (side == FROM_GOAL) {
            try_meeting(search, node);
            if (tree->lengths.items[node] + gr_free_length(search->t->movement.steps,
                                                           hierarchy->nodes[node].at,
                                                           search->ends[FROM_START]) >=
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

/* From the two climbs to a path: labels are opened into arcs, and shortcuts into legs. */

static uint32_t step_toward_hub(const gr_hierarchy *hierarchy, uint32_t node, uint32_t hub) {
    const gr_hub *found = hierarchy->hubs + hierarchy->nodes[node].first_hub;
    for (size_t count = hierarchy->nodes[node + 1].first_hub - hierarchy->nodes[node].first_hub;
         count > 1; count -= count / 2)
        found += found[count / 2].node <= hub ? count / 2 : 0;
    return hierarchy->arcs[found->first_arc].to;
}

static void reverse_nodes(uint32_t *first, uint32_t *end) {
    for (; end - first > 1; first++) {
        uint32_t node = *--end;
        *end = *first;
        *first = node;
    }
}

/* Appends the nodes that lead from `node`, which is not one of them, down to the tree's root. */
static bool descend(gridray_context *context, const gr_hierarchy *hierarchy, const gr_tree *tree,
                    uint32_t node, gr_indices *way) {
    for (uint32_t parent; (parent = tree->parents.items[node]) != GR_NO_INDEX;) {
        size_t first = way->count;
        uint32_t below = parent & ~BY_LABEL;
        for (uint32_t step = below; step != node;
             step = parent & BY_LABEL ? step_toward_hub(hierarchy, step, node) : node)
            if (!GR_PUSH(context, *way, step))
                return false;
        reverse_nodes(way->items + first, way->items + way->count);
        node = below;
    }
    return true;
}

/* The less important end has the arc. */
static inline uint32_t via_between(const gr_hierarchy *hierarchy, uint32_t a, uint32_t b) {
    const gr_arc *arc = hierarchy->arcs + hierarchy->nodes[GR_MAX(a, b)].first_arc;
    while (arc->to != GR_MIN(a, b))
        arc++;
    return arc->via;
}

static bool unpack_way(const hierarchy_search *search, gr_indices *ahead, gr_path *path) {
    gridray_context *context = search->budget->context;
    const gr_hierarchy *hierarchy = search->hierarchy;
    uint32_t node = ahead->items[--ahead->count];
    if (!gr_path_add_leg(context, search->t, path, hierarchy->nodes[node].at, false))
        return false;
    while (ahead->count) {
        uint32_t via = via_between(hierarchy, node, ahead->items[ahead->count - 1]);
        if (via != GR_NO_INDEX) {
            if (!GR_PUSH(context, *ahead, via))
                return false;
            continue;
        }
        node = ahead->items[--ahead->count];
        if (!gr_path_add_leg(context, search->t, path, hierarchy->nodes[node].at, false))
            return false;
    }
    return true;
}

static bool write_hierarchy_path(const hierarchy_search *search, gr_path *path) {
    gridray_context *context = search->budget->context;
    const gr_hierarchy *hierarchy = search->hierarchy;
    /* The way is a stack, with the goal's end at the bottom. */
    gr_indices *way = &search->climb->way;
    way->count = 0;
    if (!GR_PUSH(context, *way, search->meeting) ||
        !descend(context, hierarchy, &search->trees[FROM_GOAL], search->meeting, way))
        return false;
    reverse_nodes(way->items, way->items + way->count);
    return descend(context, hierarchy, &search->trees[FROM_START], search->meeting, way) &&
           gr_path_begin(context, path, &search->t->grid, search->ends[FROM_START]) &&
           unpack_way(search, way, path) &&
           gr_path_add_leg(context, search->t, path, search->ends[FROM_GOAL], true);
}

gridray_outcome gr_hierarchy_search(gr_budget *budget, const gridray_traveller *t,
                                    const gr_hierarchy *hierarchy, gr_climb *climb,
                                    const gridray_point ends[2], gr_path *path) {
    gridray_context *context = budget->context;
    gr_tree *trees = climb->trees;
    size_t nodes = hierarchy->subgoals.count;
    gr_tree_clear(&trees[FROM_START]);
    gr_tree_clear(&trees[FROM_GOAL]);
    if (!gr_tree_grow(context, &trees[FROM_START], nodes) ||
        !gr_tree_grow(context, &trees[FROM_GOAL], nodes) ||
        !GR_RESERVE(context, climb->waiting, nodes))
        return GRIDRAY_FAILED;
    hierarchy_search search = {budget, t, ends, hierarchy, climb, trees, GR_UNREACHED, GR_NO_INDEX};
    if (!climb_from(&search, FROM_START) || !climb_from(&search, FROM_GOAL))
        return gr_interrupted(budget);
    if (search.meeting == GR_NO_INDEX)
        return GRIDRAY_NO;
    return write_hierarchy_path(&search, path) ? GRIDRAY_YES : GRIDRAY_FAILED;
}
