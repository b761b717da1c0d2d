/* The jump points that a router has met, and the jumps between them. A jump is scanned when a
 * search first needs it, and kept until the map changes. What is kept never affects which path a
 * search finds, only how soon. */
#ifndef GR_ROUTE_JUMP_GRAPH_H
#define GR_ROUTE_JUMP_GRAPH_H

#include "route/map.h"

/* A jump point, with the headings in which a path may go on from it. */
typedef struct gr_vertex {
    gridray_point at;
    uint32_t slot;    /* of the search's state, which the vertices of one cell share */
    uint32_t sibling; /* the next vertex of this cell, or 0 */
    uint32_t first_jump, jumps;
    int32_t reach; /* no leg from here is longer; -1 until it is scanned */
    uint8_t headings;
} gr_vertex;

typedef struct gr_jump {
    uint64_t length;
    uint32_t vertex, slot;
} gr_jump;

/* The first vertices and slots belong to the cells that a search starts from. */
enum { GR_JUMP_SOURCES = 16 };

typedef struct gr_jump_graph {
    uint64_t shape_changes;
    uint32_t *vertex_at; /* by cell; 0 for none */
    GR_LIST(gr_vertex) vertices;
    GR_LIST(gr_jump) jumps;
    size_t slots;
} gr_jump_graph;

/* Readies the graph for a search, and forgets it if the map has changed. */
bool gr_jump_graph_refresh(gridray_context *context, gr_jump_graph *graph, const gridray_map *map);
void gr_jump_graph_release(gr_jump_graph *graph);

/* Appends the jumps of a vertex, which may add vertices and slots. */
bool gr_jump_graph_scan(gridray_context *context, gr_jump_graph *graph, const gridray_map *map,
                        uint32_t vertex);

#endif
