#include "route/tree.h"

bool gr_tree_grow(gridray_context *context, gr_tree *tree, size_t nodes) {
    if (nodes <= tree->lengths.count)
        return true;
    if (!GR_RESERVE(context, tree->lengths, nodes) || !GR_RESERVE(context, tree->parents, nodes) ||
        !GR_RESERVE(context, tree->reached, nodes + 1))
        return false;
    while (tree->lengths.count < nodes)
        tree->lengths.items[tree->lengths.count++] = GR_UNREACHED;
    return true;
}

void gr_tree_clear(gr_tree *tree) {
    for (size_t i = 0; i < tree->reached.count; i++)
        tree->lengths.items[tree->reached.items[i]] = GR_UNREACHED;
    tree->reached.count = 0;
}

void gr_tree_release(gr_tree *tree) {
    gridray_free(tree->lengths.items);
    gridray_free(tree->parents.items);
    gridray_free(tree->reached.items);
}
