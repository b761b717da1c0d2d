#include "reference/plane.h"

#include <math.h>
#include <stdlib.h>

static bool is_wall(const ref_plane *plane, int x, int y) {
    return x < 0 || y < 0 || x >= plane->width || y >= plane->height ||
           !plane->open[y * plane->width + x];
}

static bool is_shut_pinch(const ref_plane *plane, ref_spot at) {
    int x = at.x / 2;
    int y = at.y / 2;
    return !plane->passes_pinches && at.x % 2 == 0 && at.y % 2 == 0 &&
           is_wall(plane, x - 1, y - 1) == is_wall(plane, x, y) &&
           is_wall(plane, x, y - 1) == is_wall(plane, x - 1, y) &&
           is_wall(plane, x, y) != is_wall(plane, x - 1, y);
}

static long side_of(ref_spot a, ref_spot b, int x, int y) {
    return (long)(b.x - a.x) * (y - a.y) - (long)(b.y - a.y) * (x - a.x);
}

/* By separating axes: does the line meet the inside of the rectangle? */
static bool enters(ref_spot a, ref_spot b, ref_spot low, ref_spot high) {
    if ((a.x <= low.x && b.x <= low.x) || (a.x >= high.x && b.x >= high.x) ||
        (a.y <= low.y && b.y <= low.y) || (a.y >= high.y && b.y >= high.y))
        return false;
    bool left = false;
    bool right = false;
    for (int i = 0; i < 4; i++) {
        long side = side_of(a, b, i & 1 ? high.x : low.x, i & 2 ? high.y : low.y);
        left |= side < 0;
        right |= side > 0;
    }
    return left && right;
}

/* A wall, the seams between it and the walls to its right and below, and its top left vertex. */
static bool cell_stops(const ref_plane *plane, ref_spot a, ref_spot b, int x, int y) {
    ref_spot low = {2 * x, 2 * y};
    if (is_wall(plane, x, y) &&
        (enters(a, b, low, (ref_spot){low.x + (is_wall(plane, x + 1, y) ? 4 : 2), low.y + 2}) ||
         enters(a, b, low, (ref_spot){low.x + 2, low.y + (is_wall(plane, x, y + 1) ? 4 : 2)})))
        return true;
    long between = (long)(low.x - a.x) * (low.x - b.x) + (long)(low.y - a.y) * (low.y - b.y);
    return side_of(a, b, low.x, low.y) == 0 && between < 0 && is_shut_pinch(plane, low);
}

bool ref_line_is_legal(const ref_plane *plane, ref_spot a, ref_spot b) {
    if ((is_shut_pinch(plane, a) && (b.x < a.x || b.y < a.y)) ||
        (is_shut_pinch(plane, b) && (a.x < b.x || a.y < b.y)))
        return false;
    for (int y = (a.y < b.y ? a.y : b.y) / 2 - 1; y <= (a.y < b.y ? b.y : a.y) / 2; y++)
        for (int x = (a.x < b.x ? a.x : b.x) / 2 - 1; x <= (a.x < b.x ? b.x : a.x) / 2; x++)
            if (cell_stops(plane, a, b, x, y))
                return false;
    return true;
}

/* Every vertex with one wall round it or two, but for shut pinches and the middle of a side. */
static int list_vertices(const ref_plane *plane, ref_spot *spots) {
    int count = 0;
    for (int y = 0; y <= plane->height; y++)
        for (int x = 0; x <= plane->width; x++) {
            int falling = is_wall(plane, x - 1, y - 1) + is_wall(plane, x, y);
            int rising = is_wall(plane, x - 1, y) + is_wall(plane, x, y - 1);
            ref_spot at = {2 * x, 2 * y};
            if ((falling == 0) != (rising == 0) && !is_shut_pinch(plane, at))
                spots[count++] = at;
        }
    return count;
}

typedef struct node {
    double length;
    bool done;
} node;

void ref_plane_lengths(const ref_plane *plane, ref_spot start, const ref_spot *ends, int count,
                       double *lengths) {
    size_t room = (size_t)(plane->width + 1) * (size_t)(plane->height + 1) + (size_t)count + 1;
    ref_spot *spots = calloc(room, sizeof *spots);
    node *nodes = calloc(room, sizeof *nodes);
    if (!spots || !nodes)
        abort();
    spots[0] = start;
    int inner = 1 + list_vertices(plane, spots + 1);
    for (int i = 0; i < count; i++)
        spots[inner + i] = ends[i];
    for (int i = 1; i < inner + count; i++)
        nodes[i].length = INFINITY;
    for (int at = 0; at >= 0;) {
        nodes[at].done = true;
        int next = -1;
        for (int i = 0; i < inner + count; i++) {
            double length =
                nodes[at].length + hypot(spots[i].x - spots[at].x, spots[i].y - spots[at].y) / 2;
            if (length < nodes[i].length && ref_line_is_legal(plane, spots[at], spots[i]))
                nodes[i].length = length;
            if (i < inner && !nodes[i].done && isfinite(nodes[i].length) &&
                (next < 0 || nodes[i].length < nodes[next].length))
                next = i;
        }
        at = next;
    }
    for (int i = 0; i < count; i++)
        lengths[i] = nodes[inner + i].length;
    free(spots);
    free(nodes);
}
