#include "route/tables/hubs/trees.h"
#include "route/heap.h"
#include "route/tree.h"

typedef struct tree_order {
    const gr_hub_builder *builder;
    const uint32_t *roots;
    gr_pruned_tree *trees;
} tree_order;

typedef struct grower {
    gr_tree search; /* whose parents are twigs */
    gr_heap heap;
    uint64_t *to_hub; /* from the root */
} grower;

static void release_grower(void *own) {
    grower *g = own;
    if (!g)
        return;
    gr_tree_release(&g->search);
    gridray_free(g->heap.items);
    gridray_free(g->to_hub);
    gridray_free(g);
}

static uint64_t *new_hub_lengths(gridray_context *context, size_t count) {
    uint64_t *lengths = gr_alloc(context, count, sizeof *lengths);
    for (size_t i = 0; lengths && i < count; i++)
        lengths[i] = GR_UNREACHED;
    return lengths;
}

/* These two look at the hubs from `first` on, which end a label. */

static void spread_hubs(uint64_t *to_hub, const gr_hub_node *node, size_t first, bool shown) {
    for (size_t i = node->label.count; i-- > 0 && gr_entry_hub(node->label.items[i]) >= first;)
        to_hub[gr_entry_hub(node->label.items[i]) - first] =
            shown ? gr_entry_length(node->label.items[i]) : GR_UNREACHED;
}

GR_INLINE bool is_served(const uint64_t *to_hub, const gr_hub_node *node, size_t first,
                         uint64_t length) {
    for (size_t i = node->label.count; i-- > 0 && gr_entry_hub(node->label.items[i]) >= first;) {
        uint64_t entry = node->label.items[i];
        if (to_hub[gr_entry_hub(entry) - first] + gr_entry_length(entry) <= length)
            return true;
    }
    return false;
}

/* The steps with which a way may go on from a twig, which a leg from its parent reached. */
static unsigned exits_of_twig(const gr_hub_builder *b, const gr_twig *twigs, gr_twig twig) {
    if (twig.parent == GR_NO_INDEX)
        return GR_EVERY_HEADING;
    gridray_point from = b->points[twigs[twig.parent].node];
    gridray_point at = b->points[twig.node];
    gridray_point bend = gr_leg_bend(b->t, from, at);
    return b->nodes[twig.node].onward[gr_heading_toward(gr_same_point(bend, at) ? from : bend, at)];
}

static bool search_from_root(gridray_context *context, const gr_hub_builder *b, grower *g,
                             gr_pruned_tree *tree) {
    const uint64_t *lengths = g->search.lengths.items;
    while (g->heap.count) {
        gr_entry top = gr_heap_pop(&g->heap);
        const gr_hub_node *node = &b->nodes[top.item];
        if (g->heap.count)
            __builtin_prefetch(b->nodes[g->heap.items[0].item].arcs);
        if (top.key > lengths[top.item] || is_served(g->to_hub, node, 0, top.key))
            continue;
        uint32_t twig = (uint32_t)tree->count;
        if (!GR_PUSH(context, *tree,
                     (gr_twig){top.key, top.item, g->search.parents.items[top.item]}) ||
            !GR_RESERVE(context, g->heap, g->heap.count + node->arc_count))
            return false;
        unsigned exits = exits_of_twig(b, tree->items, tree->items[twig]);
        for (size_t i = 0; i < node->arc_count; i++) {
            uint32_t to = gr_entry_hub(node->arcs[i]);
            uint64_t length = top.key + gr_entry_length(node->arcs[i]);
            if (gr_has_heading(exits, gr_entry_via(node->arcs[i])) & (length < lengths[to])) {
                __builtin_prefetch(&b->nodes[to]);
                gr_tree_set(&g->search, to, length, twig);
                gr_heap_push(&g->heap, (gr_entry){length, to, to});
            }
        }
    }
    return true;
}

static gridray_outcome grow_pruned_tree(gridray_context *context, void *shared, void **own,
                                        size_t index) {
    const tree_order *order = shared;
    const gr_hub_builder *b = order->builder;
    grower *g = *own;
    if (!g) {
        g = *own = gr_zalloc(context, 1, sizeof *g);
        if (!g || !gr_tree_grow(context, &g->search, b->node_count) ||
            !GR_RESERVE(context, g->heap, 1) ||
            !(g->to_hub = new_hub_lengths(context, b->node_of_hub.count)))
            return GRIDRAY_FAILED;
    }
    uint32_t root = order->roots[index];
    gr_tree_clear(&g->search);
    gr_tree_set(&g->search, root, 0, GR_NO_INDEX);
    gr_heap_push(&g->heap, (gr_entry){0, root, root});
    spread_hubs(g->to_hub, &b->nodes[root], 0, true);
    bool ok = search_from_root(context, b, g, &order->trees[index]);
    spread_hubs(g->to_hub, &b->nodes[root], 0, false);
    return ok ? GRIDRAY_YES : GRIDRAY_FAILED;
}

gr_pruned_tree *gr_grow_trees(gr_hub_builder *b, const uint32_t *roots, size_t count) {
    tree_order order = {b, roots, gr_zalloc(b->budget->context, count, sizeof *order.trees)};
    gr_tasks tasks = {count, 1 + count / 1024, &order, grow_pruned_tree, release_grower};
    /* Trees shrink about as fast as hubs are added. */
    if (order.trees && gr_share_out(b, &tasks, 16 * b->node_count / (b->node_of_hub.count + 16)))
        return order.trees;
    gr_free_trees(order.trees, count);
    return NULL;
}

void gr_free_trees(gr_pruned_tree *trees, size_t count) {
    for (size_t i = 0; trees && i < count; i++)
        gridray_free(trees[i].items);
    gridray_free(trees);
}

/* From a tree to labels, and to turns in the forest. */

static bool extends_stretch(const gr_turn *turns, uint32_t turn, gridray_point to) {
    gridray_point at = gr_turn_point(turns[turn]);
    uint32_t next = turns[turn].next;
    return next != GR_NO_INDEX &&
           gr_heading_toward(gr_turn_point(turns[next]), at) == gr_heading_toward(at, to);
}

/* Needs room for one more turn. */
static uint32_t add_forest_turn(gr_hubs *hubs, uint32_t next, gridray_point at) {
    const gr_turn *turns = hubs->turns.items;
    if (gr_same_point(at, gr_turn_point(turns[next])))
        return next;
    if (extends_stretch(turns, next, at))
        next = turns[next].next;
    hubs->turns.items[hubs->turns.count] = (gr_turn){(uint16_t)at.x, (uint16_t)at.y, next};
    return (uint32_t)hubs->turns.count++;
}

/* Extends a way by the free leg from its last turn to `to`, and gives the new last turn. Where a
 * leg from an earlier turn is free, it is as short, and saves turns. */
static uint32_t extend_way(const gr_hub_builder *b, uint32_t last, gridray_point to) {
    enum { LOOK_BACK = 3 };
    gr_hubs *hubs = b->hubs;
    const gr_turn *turns = hubs->turns.items;
    gridray_point from = gr_turn_point(turns[last]);
    gridray_point bend = gr_leg_bend(b->t, from, to);
    uint64_t length = gr_free_length(hubs->steps, from, to);
    uint32_t turn = last;
    for (size_t back = 0; back < LOOK_BACK && (turn = turns[turn].next) != GR_NO_INDEX; back++) {
        gridray_point earlier = gr_turn_point(turns[turn]);
        length += gr_free_length(hubs->steps, from, earlier);
        from = earlier;
        if (length != gr_free_length(hubs->steps, from, to))
            break;
        gridray_point other_bend;
        if (gr_find_free_bend(b->t, &hubs->lines, from, to, &other_bend)) {
            last = turn;
            bend = other_bend;
        }
    }
    return add_forest_turn(hubs, add_forest_turn(hubs, last, bend), to);
}

/* The tree grew before the hubs from `first` on were added, so those may prune it further. */
static bool add_hub(gr_hub_builder *b, const gr_pruned_tree *tree, size_t first, uint64_t *to_hub) {
    gridray_context *context = b->budget->context;
    gr_hubs *hubs = b->hubs;
    uint32_t hub = (uint32_t)b->node_of_hub.count;
    uint32_t root = tree->items[0].node;
    if (!GR_PUSH(context, b->node_of_hub, root) ||
        !GR_RESERVE(context, hubs->turns, hubs->turns.count + 2 * tree->count))
        return false;
    spread_hubs(to_hub, &b->nodes[root], first, true);
    for (size_t i = 0; i < tree->count; i++) {
        gr_twig twig = tree->items[i];
        gr_hub_node *node = &b->nodes[twig.node];
        gridray_point at = b->points[twig.node];
        if (is_served(to_hub, node, first, twig.length))
            continue;
        gr_way way = {(uint32_t)hubs->turns.count, root % GR_MOST_HUBS, GR_HEADINGS};
        if (i == 0) {
            hubs->turns.items[hubs->turns.count++] =
                (gr_turn){(uint16_t)at.x, (uint16_t)at.y, GR_NO_INDEX};
        } else {
            /* Were the parent served, this node would be too. So its label ends with this hub. */
            way.next_node = tree->items[twig.parent].node % GR_MOST_HUBS;
            const gr_hub_node *parent = &b->nodes[way.next_node];
            GR_ASSERT(gr_entry_hub(parent->label.items[parent->label.count - 1]) == hub);
            way.turn = extend_way(b, parent->ways.items[parent->ways.count - 1].turn, at);
            gr_turn next = hubs->turns.items[hubs->turns.items[way.turn].next];
            way.heading = gr_heading_toward(at, gr_turn_point(next)) % GR_HEADINGS;
        }
        if (!gr_has_room(b, twig.length <= GR_LONGEST_ENTRY && ++b->entries <= b->room) ||
            !GR_PUSH(context, node->label, gr_hub_entry(twig.length, 0, hub)) ||
            !GR_PUSH(context, node->ways, way))
            return false;
    }
    spread_hubs(to_hub, &b->nodes[root], first, false);
    return true;
}

/* Trees grow side by side, in batches that are small beside the hubs before them. */
bool gr_add_hubs(gr_hub_builder *b, const uint32_t *nodes, size_t count) {
    bool ok = true;
    while (ok && count) {
        size_t first = b->node_of_hub.count;
        size_t batch = GR_MIN(count, 1 + first / 8);
        gr_pruned_tree *trees = gr_grow_trees(b, nodes, batch);
        uint64_t *to_hub = trees ? new_hub_lengths(b->budget->context, batch) : NULL;
        ok = to_hub != NULL;
        for (size_t i = 0; ok && i < batch; i++)
            ok = add_hub(b, &trees[i], first, to_hub);
        gridray_free(to_hub);
        gr_free_trees(trees, batch);
        nodes += batch;
        count -= batch;
    }
    return ok;
}
