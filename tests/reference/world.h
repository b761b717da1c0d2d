/* The reference for maps with every feature. It lists each move that a traveller can make, straight
 * from the manual's words, and searches that list. Hexes are told by where their centres lie. */
#ifndef REFERENCE_WORLD_H
#define REFERENCE_WORLD_H

#include "reference/map.h"

enum { REF_SQUARE, REF_ODD_R, REF_EVEN_R, REF_ODD_Q, REF_EVEN_Q };
/* The last kind of ground is deep water. */
enum { REF_GROUNDS = 4, REF_WATER = REF_GROUNDS - 1, REF_MOST_LINKS = 64 };
/* Headings are degrees, clockwise from up. */
enum { REF_NO_HEADING = -1 };

typedef struct ref_link {
    int from, to;
    double cost;
} ref_link;

/* Cells are given by their index in reading order. */
typedef struct ref_world {
    int width, height, layout;
    bool wrap_x, wrap_y;
    double *costs; /* INFINITY for a wall */
    int *grounds;
    bool (*forbidden)[3][3]; /* by cell, and then by the row and the column of the step */
    ref_link links[REF_MOST_LINKS];
    int link_count;
} ref_world;

typedef struct ref_rules {
    int moves, corner_walls;
    bool octile, mean;
    int width, height;
    double radius, clearance, penalty, turn_cost;
    double ground_costs[REF_GROUNDS]; /* NAN for deep water that has no cost set */
} ref_rules;

typedef struct ref_arc {
    int to, heading; /* a link has no heading */
    ref_length length;
} ref_arc;

typedef struct ref_graph {
    const ref_world *world;
    ref_rules rules;
    double *costs; /* of each position; INFINITY if it is not open */
    bool *afloat;
    int *first_arc; /* of each position, and then the end */
    ref_arc *arcs;
} ref_graph;

/* Open at cost 1. */
ref_world ref_world_new(int width, int height);
void ref_world_free(ref_world *world);

/* Across wrapping edges; -1 if that is off the map. */
int ref_cell_at(const ref_world *world, int x, int y);
ref_point ref_point_of(const ref_world *world, int cell);
/* The cell one step away; -1 if there is none. */
int ref_neighbour(const ref_world *world, int cell, int dx, int dy);
/* Between centres, the shortest way round. */
double ref_distance(const ref_world *world, int one, int other);

/* `avoided` is NULL, or marks the cells that count as walls. */
ref_graph ref_graph_new(const ref_world *world, const ref_rules *rules, const bool *avoided);
void ref_graph_free(ref_graph *graph);

bool ref_can_stand(const ref_graph *graph, int position);
bool ref_covers(const ref_graph *graph, int position, int cell);

/* The cheapest way to each position, and of those the one with the fewest diagonals. `start_costs`
 * has INFINITY for all but the starts. The caller frees it. */
ref_length *ref_search(const ref_graph *graph, const double *start_costs, int facing);

/* The cheapest way through just these positions, in this order. */
ref_length ref_length_of_path(const ref_graph *graph, const int *path, int count, int facing);

/* For a failure message. The caller frees it. */
char *ref_world_describe(const ref_world *world, const ref_rules *rules);

#endif
