/* Pruned landmark labelling (Akiba, Iwata and Yoshida, 2013). A node's tree holds its shortest ways
 * to the nodes that no hub so far serves as well. Making it a hub adds it to their labels. */
#ifndef GR_ROUTE_TABLES_HUBS_TREES_H
#define GR_ROUTE_TABLES_HUBS_TREES_H

#include "route/tables/hubs/builder.h"

typedef struct gr_twig {
    uint64_t length;
    uint32_t node;
    uint32_t parent; /* an earlier twig; GR_NO_INDEX for the first, which is the root */
} gr_twig;

typedef GR_LIST(gr_twig) gr_pruned_tree;

/* A new array with the tree of each root, or NULL. No root is a hub yet. */
gr_pruned_tree *gr_grow_trees(gr_hub_builder *builder, const uint32_t *roots, size_t count);
void gr_free_trees(gr_pruned_tree *trees, size_t count);

/* Makes these nodes the next hubs. */
bool gr_add_hubs(gr_hub_builder *builder, const uint32_t *nodes, size_t count);

#endif
