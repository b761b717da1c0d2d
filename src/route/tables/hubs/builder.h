/* What the stages of building hub labels share. Nodes are the subgoals, in reading order. */
#ifndef GR_ROUTE_TABLES_HUBS_BUILDER_H
#define GR_ROUTE_TABLES_HUBS_BUILDER_H

#include "base/parallel.h"
#include "route/tables/hubs/hubs.h"

/* The cells of a tile that legs from a node reach. */
typedef struct gr_tile_patch {
    uint64_t cells;
    uint32_t tile, node;
} gr_tile_patch;

/* How a node's way to one of its hubs begins. */
typedef struct gr_way {
    uint32_t turn;
    uint32_t next_node : 28; /* at the hub, that node itself */
    uint32_t heading : 4;    /* of its first step; GR_HEADINGS at the hub */
} gr_way;

typedef struct gr_hub_node {
    uint64_t *arcs; /* as entries: the via is the first heading, and the hub the other node */
    gr_tile_patch *patches;
    uint32_t arc_count, patch_count;
    uint8_t onward[GR_HEADINGS]; /* by heading of arrival: the steps with which a shortest path may
                                    go on */
    uint8_t dead_ends; /* by octant of arrival: whether every shortest path ends just beyond it */
    GR_LIST(uint64_t) label; /* hubs are numbered as they are chosen, and listed in that order */
    GR_LIST(gr_way) ways;    /* one for each entry */
} gr_hub_node;

typedef struct gr_hub_builder {
    gr_budget *budget;
    const gridray_traveller *t;
    int32_t threads;
    gr_hubs *hubs;
    gridray_point *points;
    gr_hub_node *nodes;
    size_t node_count;
    gr_indices node_of_hub;
    size_t entries; /* in the labels of the nodes */
    size_t room;    /* the most entries that the nodes may have, and the tiles likewise */
    bool too_large; /* why a stage gave up, if it did not fail */
} gr_hub_builder;

/* Runs tasks on the builder's threads, and charges each to its budget as `units` of work. */
bool gr_share_out(gr_hub_builder *builder, const gr_tasks *tasks, uint64_t units);

static inline bool gr_has_room(gr_hub_builder *builder, bool fits) {
    builder->too_large = !fits;
    return fits;
}

/* The octants are numbered as the headings, each lying clockwise of its own. GR_HEADINGS if the
 * cells are in one line. */
static inline unsigned gr_octant_toward(gridray_point from, gridray_point to) {
    int32_t dx = to.x - from.x;
    int32_t dy = to.y - from.y;
    if (!dx || !dy || abs(dx) == abs(dy))
        return GR_HEADINGS;
    unsigned diagonal = gr_heading_toward(from, to);
    return diagonal - ((abs(dx) < abs(dy)) == (diagonal % 4 == GR_NORTH_EAST));
}

/* The stages, in order. */

/* graph.c: finds the nodes, with their arcs and patches. */
bool gr_survey_nodes(gr_hub_builder *builder);
/* order.c: makes every node a hub, the most useful first, through the calls of trees.h. */
bool gr_label_nodes(gr_hub_builder *builder);
/* tiles.c: gives each tile what its cells need of their vias' labels. */
bool gr_label_tiles(gr_hub_builder *builder);

#endif
