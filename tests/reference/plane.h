/* Shortest paths in the plane, by a full visibility graph. Places are in half cells, so vertices
 * are even and centres odd. */
#ifndef REFERENCE_PLANE_H
#define REFERENCE_PLANE_H

#include <stdbool.h>

typedef struct ref_spot {
    int x, y;
} ref_spot;

typedef struct ref_plane {
    int width, height;
    const bool *open; /* row by row */
    bool passes_pinches;
} ref_plane;

/* May a path run straight from a to b? At a pinch that is shut, either of them belongs to the cell
 * on its south-east. */
bool ref_line_is_legal(const ref_plane *plane, ref_spot a, ref_spot b);

/* Fills in the length from `start` to each of `ends`, in cells; INFINITY where there is no path. */
void ref_plane_lengths(const ref_plane *plane, ref_spot start, const ref_spot *ends, int count,
                       double *lengths);

#endif
