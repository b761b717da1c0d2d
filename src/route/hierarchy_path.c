/* From the two climbs to a path: labels are opened into arcs, and shortcuts into legs. */
#include "route/hierarchy.h"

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
        uint32_t below = parent & ~GR_BY_LABEL;
        for (uint32_t step = below; step != node;
             step = parent & GR_BY_LABEL ? step_toward_hub(hierarchy, step, node) : node)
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

static bool unpack_way(const gr_query *query, const gr_hierarchy *hierarchy, gr_indices *ahead) {
    gridray_context *context = query->budget->context;
    uint32_t node = ahead->items[--ahead->count];
    if (!gr_path_add_leg(context, query->map, query->path, hierarchy->nodes[node].at, false))
        return false;
    while (ahead->count) {
        uint32_t via = via_between(hierarchy, node, ahead->items[ahead->count - 1]);
        if (via != GR_NO_INDEX) {
            if (!GR_PUSH(context, *ahead, via))
                return false;
            continue;
        }
        node = ahead->items[--ahead->count];
        if (!gr_path_add_leg(context, query->map, query->path, hierarchy->nodes[node].at, false))
            return false;
    }
    return true;
}

bool gr_write_hierarchy_path(const gr_query *query, const gr_hierarchy *hierarchy, gr_climb *climb,
                             const gr_tree trees[2], uint32_t meeting) {
    gridray_context *context = query->budget->context;
    /* The way is a stack, with the goal's end at the bottom. */
    gr_indices *way = &climb->way;
    way->count = 0;
    if (!GR_PUSH(context, *way, meeting) || !descend(context, hierarchy, &trees[1], meeting, way))
        return false;
    reverse_nodes(way->items, way->items + way->count);
    if (!descend(context, hierarchy, &trees[0], meeting, way) ||
        !gr_path_begin(context, query->path, query->start) || !unpack_way(query, hierarchy, way) ||
        !gr_path_add_leg(context, query->map, query->path, query->goals[0], true))
        return false;
    gr_path_price_evenly(query->map, query->path);
    return true;
}
