/* Chooses the order of the hubs, on which the size of the labels depends. Each round samples the
 * ways that no hub serves yet, and takes the nodes that lie on the most of them (Delling, Goldberg,
 * Pajor and Werneck, "Robust Distance Queries on Massive Networks", 2014). */
#include "base/random.h"
#include "route/heap.h"
#include "route/tables/hubs/trees.h"

/* A twig of the sample. Those beyond it follow it directly. */
typedef struct sampled {
    uint32_t node, parent;
    uint32_t extent;    /* it, and those beyond */
    uint32_t unserved;  /* of those */
    uint32_t same_node; /* the next twig with this node */
} sampled;

typedef struct hub_chooser {
    gr_hub_builder *builder;
    gr_random random;
    gr_indices left;      /* the nodes that are not hubs */
    uint32_t *first_twig; /* by node */
    GR_LIST(sampled) twigs;
    size_t unserved;
    gr_indices sizes, places; /* by twig of one tree */
    gr_heap heap;
    gr_indices chosen;
} hub_chooser;

static bool sample_tree(gridray_context *context, hub_chooser *c, const gr_pruned_tree *tree) {
    size_t first = c->twigs.count;
    if (!GR_RESIZE(context, c->twigs, first + tree->count) ||
        !GR_RESIZE(context, c->sizes, tree->count) || !GR_RESIZE(context, c->places, tree->count))
        return false;
    uint32_t *sizes = c->sizes.items;
    uint32_t *places = c->places.items;
    for (size_t i = 0; i < tree->count; i++)
        sizes[i] = 1;
    for (size_t i = tree->count; i-- > 1;)
        sizes[tree->items[i].parent] += sizes[i];
    for (size_t i = 0; i < tree->count; i++) {
        gr_twig twig = tree->items[i];
        uint32_t size = sizes[i];
        /* From here on, a twig's size counts only the branches that have their places. */
        sizes[i] = 1;
        places[i] = i ? places[twig.parent] + sizes[twig.parent] : (uint32_t)first;
        if (i)
            sizes[twig.parent] += size;
        c->twigs.items[places[i]] = (sampled){twig.node, i ? places[twig.parent] : GR_NO_INDEX,
                                              size, size, c->first_twig[twig.node]};
        c->first_twig[twig.node] = places[i];
    }
    return true;
}

static bool take_sample(hub_chooser *c, size_t roots) {
    gr_shuffle(&c->random, c->left.items, c->left.count);
    for (size_t i = 0; i < c->left.count; i++)
        c->first_twig[c->left.items[i]] = GR_NO_INDEX;
    c->twigs.count = 0;
    gr_pruned_tree *trees = gr_grow_trees(c->builder, c->left.items, roots);
    bool ok = trees != NULL;
    for (size_t i = 0; ok && i < roots; i++)
        ok = sample_tree(c->builder->budget->context, c, &trees[i]);
    gr_free_trees(trees, roots);
    c->unserved = c->twigs.count;
    return ok;
}

static void serve_ways_through(hub_chooser *c, uint32_t node) {
    sampled *twigs = c->twigs.items;
    for (uint32_t at = c->first_twig[node]; at != GR_NO_INDEX; at = twigs[at].same_node) {
        uint32_t served = twigs[at].unserved;
        c->unserved -= served;
        for (uint32_t i = twigs[at].parent; served && i != GR_NO_INDEX; i = twigs[i].parent)
            twigs[i].unserved -= served;
        for (uint32_t i = at, step; i < at + twigs[at].extent; i += step) {
            step = twigs[i].unserved ? 1 : twigs[i].extent;
            twigs[i].unserved = 0;
        }
    }
}

/* A node beside a root lies on most ways of that tree, and on few others. So the tree in which it
 * does best counts for little. */
static gr_entry bid_of(const hub_chooser *c, uint32_t node) {
    enum { DISCOUNT = 64 };
    uint64_t ways = 0;
    uint64_t most = 0;
    for (uint32_t at = c->first_twig[node]; at != GR_NO_INDEX; at = c->twigs.items[at].same_node) {
        ways += c->twigs.items[at].unserved;
        most = GR_MAX(most, c->twigs.items[at].unserved);
    }
    return (gr_entry){INT64_MAX - (DISCOUNT * (ways - most) + most), (uint32_t)gr_mix(node), node};
}

/* Stops once half of the sample is served, since the rest tells too little. */
static void choose_from_sample(hub_chooser *c) {
    c->heap.count = c->chosen.count = 0;
    for (size_t i = 0; i < c->left.count; i++)
        gr_heap_push(&c->heap, bid_of(c, c->left.items[i]));
    while (c->unserved > c->twigs.count / 2) {
        gr_entry old = gr_heap_pop(&c->heap);
        gr_entry bid = bid_of(c, old.item);
        if (bid.key > old.key) {
            gr_heap_push(&c->heap, bid);
            continue;
        }
        serve_ways_through(c, bid.item);
        c->chosen.items[c->chosen.count++] = bid.item;
    }
    for (c->left.count = 0; c->left.count < c->heap.count; c->left.count++)
        c->left.items[c->left.count] = c->heap.items[c->left.count].item;
}

/* Trees shrink about as fast as hubs are added, so each doubling of the hubs adds as many entries,
 * and there are several to come. Giving up now spares most of the time. */
static bool will_fit(gr_hub_builder *b, uint64_t tree_size) {
    enum { DOUBLINGS = 4 };
    uint64_t hubs = b->node_of_hub.count;
    return gr_has_room(b, b->entries + tree_size * GR_MIN(DOUBLINGS * hubs, b->node_count - hubs) <=
                              b->room);
}

static bool label_in_rounds(hub_chooser *c) {
    enum { TWIGS_A_NODE = 8, MOST_GROWTH = 4 };
    for (uint64_t roots = TWIGS_A_NODE; c->left.count;) {
        roots = GR_MIN(roots, c->left.count);
        if (!take_sample(c, (size_t)roots) || !will_fit(c->builder, c->twigs.count / roots))
            return false;
        choose_from_sample(c);
        if (!gr_add_hubs(c->builder, c->chosen.items, c->chosen.count))
            return false;
        uint64_t wanted = 2 * roots * TWIGS_A_NODE * c->left.count / c->twigs.count;
        roots = GR_MIN(GR_MAX(wanted, TWIGS_A_NODE), roots * MOST_GROWTH);
    }
    return true;
}

bool gr_label_nodes(gr_hub_builder *b) {
    gridray_context *context = b->budget->context;
    hub_chooser c = {b, .first_twig = gr_alloc(context, b->node_count, sizeof *c.first_twig)};
    bool ok = c.first_twig && GR_RESIZE(context, c.left, b->node_count) &&
              GR_RESERVE(context, c.heap, b->node_count) &&
              GR_RESERVE(context, c.chosen, b->node_count);
    for (uint32_t node = 0; ok && node < b->node_count; node++)
        c.left.items[node] = node;
    ok = ok && label_in_rounds(&c);
    void *blocks[] = {c.first_twig,   c.left.items, c.twigs.items, c.sizes.items,
                      c.places.items, c.heap.items, c.chosen.items};
    for (size_t i = 0; i < GR_COUNT(blocks); i++)
        gridray_free(blocks[i]);
    return ok;
}
