/* A node's label is the union of those one arc above it, less the hubs that are as near by way of
 * a more important one. */
#include "base/sort.h"
#include "route/tables/hierarchy.h"

typedef struct labeller {
    gr_hierarchy *hierarchy;
    gr_tree candidates; /* a candidate's parent is its first arc */
    gr_keyed_list sorted;
    GR_LIST(gr_hub) hubs;
    uint64_t steps;
} labeller;

static void gather_candidates(labeller *l, uint32_t node) {
    const gr_node *nodes = l->hierarchy->nodes;
    gr_tree_clear(&l->candidates);
    gr_tree_set(&l->candidates, node, 0, GR_NO_INDEX);
    for (uint32_t index = nodes[node].first_arc; index < nodes[node + 1].first_arc; index++) {
        gr_arc arc = l->hierarchy->arcs[index];
        if (l->candidates.lengths.items[arc.to] <= arc.length)
            continue;
        for (uint32_t i = nodes[arc.to].first_hub; i < nodes[arc.to + 1].first_hub; i++) {
            gr_hub hub = l->hubs.items[i];
            if (arc.length + hub.length < l->candidates.lengths.items[hub.node])
                gr_tree_set(&l->candidates, hub.node, arc.length + hub.length, index);
        }
        l->steps += 2 * (uint64_t)(nodes[arc.to + 1].first_hub - nodes[arc.to].first_hub);
    }
}

static bool is_covered(labeller *l, uint32_t candidate) {
    const gr_node *nodes = l->hierarchy->nodes;
    const uint64_t *lengths = l->candidates.lengths.items;
    uint64_t length = lengths[candidate];
    uint32_t own = nodes[candidate + 1].first_hub - 1;
    uint32_t i = own;
    for (; i > nodes[candidate].first_hub; i--) {
        const gr_hub *hub = &l->hubs.items[i - 1];
        if (lengths[hub->node] + hub->length <= length)
            break;
    }
    l->steps += own - i;
    return i > nodes[candidate].first_hub;
}

/* Leaves the hubs of the node's label in `sorted`. */
static bool choose_hubs(gridray_context *context, labeller *l, uint32_t node) {
    enum { STEPS_A_CANDIDATE = 24 };
    gather_candidates(l, node);
    l->sorted.count = 0;
    for (size_t i = 0; i < l->candidates.reached.count; i++) {
        uint32_t candidate = l->candidates.reached.items[i];
        if ((candidate == node || !is_covered(l, candidate)) &&
            !GR_PUSH(context, l->sorted, gr_keyed(candidate, 0)))
            return false;
    }
    l->steps += l->candidates.reached.count * STEPS_A_CANDIDATE;
    return gr_sort_keyed(context, &l->sorted);
}

static bool label_nodes(gr_budget *budget, labeller *l, size_t most_hubs, uint64_t allowance) {
    gr_hierarchy *hierarchy = l->hierarchy;
    for (uint32_t node = 0; node < hierarchy->subgoals.count && l->steps < allowance; node++) {
        if (!choose_hubs(budget->context, l, node) || !gr_spend(budget, l->sorted.count))
            return false;
        if (l->hubs.count + l->sorted.count > most_hubs)
            break;
        for (size_t i = 0; i < l->sorted.count; i++) {
            uint32_t hub = gr_key_of(l->sorted.items[i]);
            l->hubs.items[l->hubs.count++] =
                (gr_hub){l->candidates.lengths.items[hub], hub, l->candidates.parents.items[hub]};
        }
        hierarchy->nodes[node + 1].first_hub = (uint32_t)l->hubs.count;
        hierarchy->labelled = node + 1;
    }
    return true;
}

bool gr_build_labels(gr_budget *budget, gr_hierarchy *hierarchy, size_t most_hubs,
                     uint64_t allowance) {
    enum { MOST_HUBS_A_NODE = 256 };
    gridray_context *context = budget->context;
    labeller l = {.hierarchy = hierarchy};
    most_hubs = (size_t)GR_MIN(most_hubs, (uint64_t)hierarchy->subgoals.count * MOST_HUBS_A_NODE);
    bool ok = GR_RESERVE(context, l.hubs, most_hubs) &&
              gr_tree_grow(context, &l.candidates, hierarchy->subgoals.count) &&
              label_nodes(budget, &l, most_hubs, allowance);
    hierarchy->hubs = gr_shrink(l.hubs.items, l.hubs.count, sizeof *l.hubs.items);
    gr_tree_release(&l.candidates);
    gridray_free(l.sorted.items);
    return ok;
}
