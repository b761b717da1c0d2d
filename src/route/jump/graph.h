/* The jump points that a router has met, and the jumps between them. A vertex is scanned when a
 * search first needs it, and again only if an edit has touched the cells that its scans read. What
 * is kept never affects which path a search finds, only how soon.
 *
 * Jumps lead against the direction of travel. Their lengths are costs in fixed point, so that equal
 * paths compare equal. */
#ifndef GR_ROUTE_JUMP_GRAPH_H
#define GR_ROUTE_JUMP_GRAPH_H

#include "route/traveller.h"
#include "route/tree.h"

/* How a path came to an irregular cell: by a step in a heading, or by one of these. */
enum { GR_ARRIVES_BY_LINK = GR_HEADINGS, GR_ARRIVES_AT_REGULAR };

/* A jump point, with the headings in which a path may go on from it. At an irregular cell those
 * are worked out from the arrival, when it is scanned. */
typedef struct gr_vertex {
    gridray_point at;
    uint32_t slot; /* of the search's state, which the vertices of one cell share */
    uint32_t first_jump;
    uint32_t headings : 8, jumps : 24;
    /* The stamp is the graph's, when the jumps were last known to hold; 0 before a scan. */
    uint32_t arrival : 4, stamp : 28;
    /* How far its scans went, by straight heading / 2. The largest value stands for any distance.
     */
    uint16_t reach[4];
} gr_vertex;

enum { GR_MOST_JUMPS = (1 << 24) - 1, GR_LAST_STAMP = (1 << 28) - 1 };

typedef struct gr_jump {
    uint64_t length;
    uint32_t vertex, slot;
} gr_jump;

/* What only a scan needs to know of a vertex. */
typedef struct gr_vertex_notes {
    uint32_t sibling; /* the next vertex of this cell, or 0 */
    uint32_t room;    /* for jumps, where it has them now */
} gr_vertex_notes;

/* The first vertices and slots belong to the cells that a search starts from. */
enum { GR_JUMP_SOURCES = 128 };

/* The length of a straight step at the typical cost. It is a multiple of a million, so that decimal
 * costs are whole, and leaves room for paths of four million such steps. */
#define GR_JUMP_UNIT (UINT64_C(15625) << 26)

typedef struct gr_jump_graph {
    uint64_t epoch; /* the edits before the first stamp */
    uint32_t stamp;
    double lengths_per_cost;
    uint64_t longest;    /* of the jumps */
    uint32_t *vertex_at; /* by cell; 0 for none */
    GR_LIST(gr_vertex) vertices;
    GR_LIST(gr_vertex_notes) notes;
    GR_LIST(gr_jump) jumps;
    size_t slots;
} gr_jump_graph;

/* Jumps pay only while most of the ground is regular. */
bool gr_suits_jumps(const gridray_traveller *traveller);

/* Notes how many edits there have been. False if the graph cannot follow them, and must be reset.
 */
bool gr_jump_graph_keeps_up(gr_jump_graph *graph, const gridray_traveller *traveller);
/* Readies the graph for a new search. */
bool gr_jump_graph_ready(gridray_context *context, gr_jump_graph *graph,
                         const gridray_traveller *traveller);
void gr_jump_graph_release(gr_jump_graph *graph);

/* Is the vertex scanned, with no edit in its way since? Asking brings its stamp up to date. */
bool gr_vertex_holds(gr_jump_graph *graph, const gridray_traveller *traveller, uint32_t vertex);

/* Have its scans gone as far as this cell, in both directions? Only then can it have a leg there.
 */
static inline bool gr_vertex_covers(const gr_vertex *vertex, gridray_point cell) {
    int32_t dx = cell.x - vertex->at.x;
    int32_t dy = cell.y - vertex->at.y;
    return (GR_MIN(abs(dx), UINT16_MAX) <= vertex->reach[dx < 0 ? GR_WEST / 2 : GR_EAST / 2]) &&
           (GR_MIN(abs(dy), UINT16_MAX) <= vertex->reach[dy < 0 ? GR_NORTH / 2 : GR_SOUTH / 2]);
}

/* Gives a vertex its jumps, which may add vertices and slots. */
bool gr_jump_graph_scan(gridray_context *context, gr_jump_graph *graph,
                        const gridray_traveller *traveller, uint32_t vertex);

/* It is GR_UNREACHED at most. */
static inline uint64_t gr_jump_length(const gr_jump_graph *graph, double cost) {
    double length = cost * graph->lengths_per_cost + 0.5;
    return length < (double)GR_UNREACHED ? (uint64_t)(int64_t)length : GR_UNREACHED;
}

/* The lengths of steps onto cells of this cost. */
static inline gr_step_lengths gr_jump_steps(const gr_jump_graph *graph, const gr_movement *movement,
                                            double cost) {
    uint64_t straight = gr_jump_length(graph, cost);
    if (movement->counts_diagonals)
        return (gr_step_lengths){straight, straight + 1};
    return (gr_step_lengths){straight, movement->diagonals ? gr_jump_length(graph, cost * GR_SQRT2)
                                                           : 2 * straight};
}

/* As gr_free_length, but GR_UNREACHED where that would overflow. */
static inline uint64_t gr_leg_length(gr_step_lengths steps, gridray_point a, gridray_point b) {
    if (steps.diagonal > 4 * GR_JUMP_UNIT) {
        gr_step_lengths coarse = {steps.straight >> 22, steps.diagonal >> 22};
        if (gr_free_length(coarse, a, b) >= GR_UNREACHED >> 22)
            return GR_UNREACHED;
    }
    return gr_free_length(steps, a, b);
}

/* pruning.c: the headings in which a search must go on from an irregular cell. */
unsigned gr_onward_from_irregular(const gr_jump_graph *graph, const gridray_traveller *traveller,
                                  gridray_point at, unsigned arrival);

#endif
