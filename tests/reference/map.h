/* The references' own model of a map, and the rules for one move on it. */
#ifndef REFERENCE_MAP_H
#define REFERENCE_MAP_H

#include <stdbool.h>

typedef struct ref_point {
    int x, y;
} ref_point;

enum { REF_NO_TWIN = -1 };

typedef struct ref_map {
    int width, height;
    double *costs;    /* of stepping onto each cell, row by row; INFINITY blocks */
    int *twins;       /* the index of each cell's twin, or REF_NO_TWIN */
    int moves;        /* 4 or 8 */
    int corner_walls; /* how many of the two cells beside a diagonal may be blocked */
    bool octile;      /* if not, the metric is `steps` */
} ref_map;

/* What a move or a path takes. */
typedef struct ref_length {
    double cost; /* INFINITY if it cannot be done */
    int diagonals;
} ref_length;

/* Open at cost 1, with 8 moves, no cut corners and the octile metric. */
ref_map ref_map_new(int width, int height);
void ref_map_free(ref_map *map);

int ref_map_index(const ref_map *map, ref_point at);
ref_point ref_map_point(const ref_map *map, int index);
/* False off the map. */
bool ref_map_is_open(const ref_map *map, ref_point at);

/* Whether `from`, which is on the map, is a portal and `to` its twin. */
bool ref_is_hop(const ref_map *map, ref_point from, ref_point to);
/* One step to a neighbour, or one hop. */
ref_length ref_move(const ref_map *map, ref_point from, ref_point to);

/* Walks `path` move by move. The cost is INFINITY if it is empty or breaks a rule. */
ref_length ref_walk(const ref_map *map, const ref_point *path, int count);

/* The rules, the portals and a picture, for a failure message. The caller frees it. */
char *ref_map_describe(const ref_map *map);

#endif
