#include "render/picture.h"

#include <string.h>

static gridray_picture *picture_from(gridray_context *context, gridray_picture model) {
    gridray_picture *picture = gr_alloc(context, 1, sizeof *picture);
    if (picture)
        *picture = model;
    return picture;
}

gridray_picture *gridray_picture_of_board(gridray_context *context, const gridray_board *board) {
    if (!GR_GIVEN(context, board))
        return NULL;
    return picture_from(
        context, (gridray_picture){.board = board, .width = board->width, .height = board->height});
}

gridray_picture *gridray_picture_of_map(gridray_context *context, const gridray_map *map) {
    if (!GR_GIVEN(context, map))
        return NULL;
    return picture_from(context, (gridray_picture){.map = map,
                                                   .width = gridray_map_width(map),
                                                   .height = gridray_map_height(map)});
}

void gridray_picture_free(gridray_picture *picture) {
    if (!picture)
        return;
    gridray_free(picture->path.items);
    gridray_free(picture->line.items);
    gridray_free(picture->hops.items);
    gridray_free(picture);
}

bool gridray_picture_set_path(gridray_context *context, gridray_picture *picture,
                              const gridray_point *path, size_t count) {
    if (!GR_GIVEN(context, picture) || (count && !GR_GIVEN(context, path)))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!gr_check_point(context, "the path's cell", path[i], picture->width, picture->height))
            return false;
    if (!GR_RESIZE(context, picture->path, count))
        return false;
    if (count)
        memcpy(picture->path.items, path, count * sizeof *path);
    picture->hops.count = picture->line.count = 0;
    return true;
}

bool gridray_picture_set_route(gridray_context *context, gridray_picture *picture,
                               const gridray_router *router) {
    size_t count = 0;
    const gridray_point *turns = gridray_router_turns(router, &count);
    if (!GR_GIVEN(context, picture) || !GR_GIVEN(context, router) ||
        !GR_RESERVE(context, picture->hops, count) ||
        !gridray_picture_set_path(context, picture, turns, count))
        return false;
    for (; picture->hops.count < count; picture->hops.count++)
        picture->hops.items[picture->hops.count] =
            gridray_router_hops_to(router, picture->hops.count);
    return true;
}

/* A corner is shown at the cell on the outside of its turn, which the path does not go round. */
static gridray_point cell_beside_turn(const gridray_picture *picture, const gridray_position *line,
                                      size_t count, size_t index) {
    gridray_position at = line[index];
    gridray_position inward = {0, 0};
    for (size_t i = index ? index - 1 : 0; i <= index + 1 && i < count; i++) {
        double dx = line[i].x - at.x;
        double dy = line[i].y - at.y;
        double length = fmax(sqrt(dx * dx + dy * dy), 1e-9);
        inward = (gridray_position){inward.x + dx / length, inward.y + dy / length};
    }
    double x = inward.x > 0 ? ceil(at.x - 0.5) : floor(at.x + 0.5);
    double y = inward.y > 0 ? ceil(at.y - 0.5) : floor(at.y + 0.5);
    return (gridray_point){(int32_t)fmin(fmax(x, 0), picture->width - 1),
                           (int32_t)fmin(fmax(y, 0), picture->height - 1)};
}

bool gridray_picture_set_line(gridray_context *context, gridray_picture *picture,
                              const gridray_position *line, size_t count) {
    if (!GR_GIVEN(context, picture) || (count && !GR_GIVEN(context, line)))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!(line[i].x >= -0.5 && line[i].x <= picture->width - 0.5 && line[i].y >= -0.5 &&
              line[i].y <= picture->height - 0.5))
            return GR_BAD_ARGUMENT(context, "position %zu of the line is off the grid", i);
    if (!GR_RESERVE(context, picture->line, count) || !GR_RESIZE(context, picture->path, count))
        return false;
    picture->line.count = count;
    picture->hops.count = 0;
    for (size_t i = 0; i < count; i++) {
        picture->path.items[i] = cell_beside_turn(picture, line, count, i);
        picture->line.items[i] =
            (gridray_point){(int32_t)lround((line[i].x + 0.5) * GRIDRAY_SVG_CELL),
                            (int32_t)lround((line[i].y + 0.5) * GRIDRAY_SVG_CELL)};
    }
    return true;
}

bool gridray_picture_set_map(gridray_context *context, gridray_picture *picture,
                             const gridray_map *map) {
    if (!GR_GIVEN(context, picture) || !GR_GIVEN(context, map))
        return false;
    if (map->grid.width != picture->width || map->grid.height != picture->height)
        return GR_BAD_ARGUMENT(context, "the map is %dx%d, and the picture %dx%d", map->grid.width,
                               map->grid.height, picture->width, picture->height);
    picture->map = map;
    return true;
}

bool gridray_picture_set_ends(gridray_context *context, gridray_picture *picture,
                              const gridray_point *start, const gridray_point *goal) {
    if (!GR_GIVEN(context, picture) ||
        (start && !gr_check_point(context, "the start", *start, picture->width, picture->height)) ||
        (goal && !gr_check_point(context, "the goal", *goal, picture->width, picture->height)))
        return false;
    const gridray_point *ends[] = {start, goal};
    for (size_t i = 0; i < GR_COUNT(ends); i++) {
        picture->has_end[i] = ends[i] != NULL;
        if (ends[i])
            picture->ends[i] = *ends[i];
    }
    return true;
}

bool gridray_picture_set_entry(gridray_context *context, gridray_picture *picture, gridray_point at,
                               gridray_direction direction) {
    if (!GR_GIVEN(context, picture) ||
        !gr_check_point(context, "the entry", at, picture->width, picture->height))
        return false;
    if (!picture->board)
        return GR_BAD_ARGUMENT(context, "beams need a board, and this is a picture of a map");
    if ((unsigned)direction >= GR_DIRECTIONS)
        return GR_BAD_ARGUMENT(context, "%d is no direction", (int)direction);
    picture->has_entry = true;
    picture->entry = gr_beam_into(at, (unsigned)direction);
    return true;
}

bool gridray_picture_set_field(gridray_context *context, gridray_picture *picture,
                               const gridray_field *field) {
    if (!GR_GIVEN(context, picture))
        return false;
    picture->field = field;
    return true;
}
