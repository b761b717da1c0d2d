/* The state of a search over numbered nodes with integer lengths. */
#ifndef GR_ROUTE_TREE_H
#define GR_ROUTE_TREE_H

#include "base/memory.h"

/* Longer than any path that counts, yet safe to add a length to. */
#define GR_UNREACHED (UINT64_C(1) << 62)

/* The lengths and parents that a search has found, reset by a list of those that it set. */
typedef struct gr_tree {
    GR_LIST(uint64_t) lengths;
    gr_indices parents;
    gr_indices reached;
} gr_tree;

bool gr_tree_grow(gridray_context *context, gr_tree *tree, size_t nodes);
void gr_tree_clear(gr_tree *tree);
void gr_tree_release(gr_tree *tree);

static inline void gr_tree_set(gr_tree *tree, uint32_t node, uint64_t length, uint32_t parent) {
    tree->reached.items[tree->reached.count] = node;
    tree->reached.count += tree->lengths.items[node] == GR_UNREACHED;
    tree->lengths.items[node] = length;
    tree->parents.items[node] = parent;
}

#endif
