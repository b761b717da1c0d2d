/* The points go into a tree of bounding boxes. Each run of cells then visits only the boxes that
 * are as close to it as the best pair so far, so the time follows runs plus points, not their
 * product. */
#include "route/closest.h"

typedef struct point_tree {
    gridray_context *context;
    const gr_grid *grid;
    const gridray_point *points;
    gr_box *boxes; /* the children of box i are 2i and 2i + 1 */
    double best;   /* squared */
    gr_points *closest;
} point_tree;

/* Z-order, in which points that lie close together mostly stay so. */
static int compare_in_z_order(const void *one, const void *other) {
    const gridray_point *a = one;
    const gridray_point *b = other;
    uint32_t across = (uint32_t)(a->x ^ b->x);
    uint32_t down = (uint32_t)(a->y ^ b->y);
    bool by_x = down < across && down < (down ^ across);
    return gr_sign(by_x ? a->x - b->x : a->y - b->y);
}

static gr_box build_boxes(point_tree *tree, size_t node, size_t first, size_t count) {
    size_t half = count / 2;
    return tree->boxes[node] =
               count == 1
                   ? gr_box_of(tree->points[first])
                   : gr_box_round(build_boxes(tree, 2 * node, first, half),
                                  build_boxes(tree, 2 * node + 1, first + half, count - half));
}

/* No two cells of the boxes are closer than this, squared. */
static double gap_between(const gr_grid *grid, gr_box a, gr_box b) {
    double dx = GR_MAX(0, GR_MAX(a.left - b.right, b.left - a.right));
    double dy = GR_MAX(0, GR_MAX(a.top - b.bottom, b.top - a.bottom));
    if (!gr_is_hex(grid))
        return dx * dx + dy * dy;
    double along = fmax((gr_shifts_rows(grid) ? dx : dy) - 0.5, 0);
    double across = gr_shifts_rows(grid) ? dy : dx;
    return along * along + 0.75 * across * across;
}

/* Among hexes, the cell beside the point's column may be the closer one. */
static bool offer_to_point(point_tree *tree, gridray_point point, gr_box run) {
    int32_t column = GR_MAX(run.left, GR_MIN(point.x, run.right));
    gr_box near = {GR_MAX(column - 1, run.left), run.top, GR_MIN(column + 1, run.right), run.top};
    GR_EACH_CELL (at, near) {
        double squared = gr_squared_distance(tree->grid, at, point);
        if (squared > tree->best)
            continue;
        if (squared < tree->best)
            tree->closest->count = 0;
        tree->best = squared;
        if (!GR_PUSH(tree->context, *tree->closest, at))
            return false;
    }
    return true;
}

static bool offer_run(point_tree *tree, size_t node, size_t first, size_t count, gr_box run) {
    if (gap_between(tree->grid, tree->boxes[node], run) > tree->best)
        return true;
    if (count == 1)
        return offer_to_point(tree, tree->points[first], run);
    size_t half = count / 2;
    bool upper = gap_between(tree->grid, tree->boxes[2 * node + 1], run) <
                 gap_between(tree->grid, tree->boxes[2 * node], run);
    for (int turn = 0; turn < 2; turn++, upper = !upper)
        if (!offer_run(tree, 2 * node + upper, upper ? first + half : first,
                       upper ? count - half : half, run))
            return false;
    return true;
}

static bool offer_runs(point_tree *tree, size_t points, const gr_plane *plane) {
    for (int32_t y = 0; y < tree->grid->height; y++) {
        const uint64_t *line = gr_plane_line(plane, (size_t)y + 1);
        for (size_t end = 0, bit; (bit = gr_find_up(line, end, plane->length)) < plane->length;) {
            end = gr_scan_up(line, bit, UINT64_MAX);
            if (!offer_run(tree, 1, 0, points, (gr_box){(int32_t)bit - 1, y, (int32_t)end - 2, y}))
                return false;
        }
    }
    return true;
}

bool gr_find_closest(gridray_context *context, gr_closest *closest, const gr_grid *grid,
                     const gr_plane *plane, gr_cells points) {
    gr_points *images = &closest->points;
    closest->cells.count = images->count = 0;
    for (size_t i = 0; i < points.count; i++) {
        if (!GR_RESERVE(context, *images, images->count + GR_MOST_IMAGES))
            return false;
        images->count += gr_images(grid, points.items[i], images->items + images->count);
    }
    if (!GR_RESIZE(context, closest->boxes, 4 * images->count))
        return false;
    qsort(images->items, images->count, sizeof *images->items, compare_in_z_order);
    point_tree tree = {context,  grid,           images->items, closest->boxes.items,
                       INFINITY, &closest->cells};
    build_boxes(&tree, 1, 0, images->count);
    return offer_runs(&tree, images->count, plane);
}

void gr_closest_release(gr_closest *closest) {
    gridray_free(closest->cells.items);
    gridray_free(closest->points.items);
    gridray_free(closest->boxes.items);
}
