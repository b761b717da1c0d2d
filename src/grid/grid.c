#include "grid/grid.h"

gr_grid gr_grid_of(int32_t width, int32_t height) {
    return (gr_grid){width, height, .row_bits = gr_words_for((size_t)width + 2) * 64,
                     .column_bits = gr_words_for((size_t)height + 2) * 64};
}

bool gr_check_layout(gridray_context *context, const gr_grid *grid) {
    if ((unsigned)grid->layout > GRIDRAY_LAYOUT_HEX_EVEN_Q ||
        (unsigned)grid->wrap > GRIDRAY_WRAP_XY)
        return GR_BAD_ARGUMENT(context, "unknown layout or wrap");
    bool rows = gr_shifts_rows(grid);
    int32_t lines = rows ? grid->height : grid->width;
    if (gr_is_hex(grid) && (grid->wrap & (rows ? GRIDRAY_WRAP_Y : GRIDRAY_WRAP_X)) && lines % 2)
        return GR_BAD_ARGUMENT(context,
                               "these hexes wrap in %s only with an even number of %s, not %d",
                               rows ? "y" : "x", rows ? "rows" : "columns", lines);
    return true;
}

bool gr_need_rows(gridray_context *context, const gr_grid *grid, gr_plane *plane) {
    return plane->words ||
           gr_plane_reset(context, plane, (size_t)grid->width + 2, (size_t)grid->height + 2);
}

bool gr_need_columns(gridray_context *context, const gr_grid *grid, gr_plane *plane) {
    return plane->words ||
           gr_plane_reset(context, plane, (size_t)grid->height + 2, (size_t)grid->width + 2);
}

double gr_squared_distance(const gr_grid *grid, gridray_point a, gridray_point b) {
    a = gr_to_axial(grid, a);
    b = gr_to_axial(grid, b);
    double dx = a.x - b.x;
    double dy = a.y - b.y;
    return dx * dx + dy * dy + (gr_is_hex(grid) ? dx * dy : 0);
}

size_t gr_images(const gr_grid *grid, gridray_point at, gridray_point images[GR_MOST_IMAGES]) {
    gridray_point beyond = {at.x + (2 * at.x < grid->width ? grid->width : -grid->width),
                            at.y + (2 * at.y < grid->height ? grid->height : -grid->height)};
    size_t count = 0;
    for (unsigned edges = 0; edges <= GRIDRAY_WRAP_XY; edges++)
        if (!(edges & ~(unsigned)grid->wrap))
            images[count++] = (gridray_point){edges & GRIDRAY_WRAP_X ? beyond.x : at.x,
                                              edges & GRIDRAY_WRAP_Y ? beyond.y : at.y};
    return count;
}

typedef struct interval {
    int32_t first, last;
} interval;

static size_t split_interval(interval whole, int32_t size, bool wraps, interval parts[2]) {
    int32_t length = whole.last - whole.first + 1;
    if (!wraps) {
        parts[0] = (interval){GR_MAX(whole.first, 0), GR_MIN(whole.last, size - 1)};
        return parts[0].first <= parts[0].last;
    }
    int32_t first = length >= size ? 0 : (whole.first % size + size) % size;
    int32_t last = first + GR_MIN(length, size) - 1;
    parts[0] = (interval){first, GR_MIN(last, size - 1)};
    parts[1] = (interval){0, last - size};
    return last >= size ? 2 : 1;
}

gr_parts gr_parts_of_box(const gr_grid *grid, gr_box box) {
    interval across[2];
    interval down[2];
    size_t columns = split_interval((interval){box.left, box.right}, grid->width,
                                    grid->wrap & GRIDRAY_WRAP_X, across);
    size_t rows = split_interval((interval){box.top, box.bottom}, grid->height,
                                 grid->wrap & GRIDRAY_WRAP_Y, down);
    gr_parts parts = {.count = 0};
    for (size_t y = 0; y < rows; y++)
        for (size_t x = 0; x < columns; x++)
            parts.boxes[parts.count++] =
                (gr_box){across[x].first, down[y].first, across[x].last, down[y].last};
    return parts;
}

gr_box gr_surroundings(const gr_grid *grid, gr_box box, int32_t reach) {
    gr_box near = gr_clipped(grid, gr_widened(box, reach));
    if (grid->wrap & GRIDRAY_WRAP_X) {
        near.left = box.left - GR_MIN(reach, (grid->width + 1) / 2);
        near.right = box.right + GR_MIN(reach, (grid->width + 1) / 2);
    }
    if (grid->wrap & GRIDRAY_WRAP_Y) {
        near.top = box.top - GR_MIN(reach, (grid->height + 1) / 2);
        near.bottom = box.bottom + GR_MIN(reach, (grid->height + 1) / 2);
    }
    return near;
}

unsigned gr_headings_between(const gr_grid *grid, gridray_point from, gridray_point to) {
    unsigned headings = 0;
    for (unsigned heading = 0; heading < GR_HEADINGS; heading++)
        headings |= (unsigned)gr_same_point(gr_adjacent(grid, from, heading), to) << heading;
    return headings & gr_sides(grid, from);
}

gridray_point gr_nearest_image(const gr_grid *grid, gridray_point at, gridray_point to) {
    gridray_point images[GR_MOST_IMAGES];
    for (size_t i = 0, count = gr_images(grid, at, images); i < count; i++)
        if (gr_squared_distance(grid, images[i], to) < gr_squared_distance(grid, at, to))
            at = images[i];
    return at;
}
