/* The world under a drawing: squares or hexes, links, and forbidden steps. */
#include "render/drawing.h"

/* Hexes whose centres are GR_UNIT apart lie in lines of this pitch, and reach this far to a corner.
 */
enum { HEX_PITCH = 87, HEX_RADIUS = 58, HEX_HALF_SIDE = 29 };
enum { LINK_COLOUR = 0xb05fd3 };

/* Hexes are worked out as if they lay in rows, and this turns a point to and from that. */
static gridray_point as_in_rows(const gr_scene *scene, gridray_point point) {
    return gr_shifts_rows(&scene->grid) ? point : (gridray_point){point.y, point.x};
}

gridray_point gr_scene_centre(const gr_scene *scene, gridray_point cell) {
    if (!gr_is_hex(&scene->grid))
        return gr_centre_of(cell);
    gridray_point at = as_in_rows(scene, cell);
    return as_in_rows(
        scene,
        (gridray_point){at.x * GR_UNIT + (1 + gr_shift_of(&scene->grid, cell)) * GR_HALF_UNIT,
                        at.y * HEX_PITCH + HEX_RADIUS});
}

gridray_point gr_scene_size(const gr_scene *scene) {
    gridray_point cells = {scene->grid.width, scene->grid.height};
    if (!gr_is_hex(&scene->grid))
        return (gridray_point){cells.x * GR_UNIT, cells.y * GR_UNIT};
    cells = as_in_rows(scene, cells);
    return as_in_rows(scene, (gridray_point){cells.x * GR_UNIT + GR_HALF_UNIT,
                                             cells.y * HEX_PITCH + HEX_HALF_SIDE});
}

gridray_point gr_scene_cell_at(const gr_scene *scene, double x, double y) {
    gridray_point place = as_in_rows(scene, (gridray_point){(int32_t)x, (int32_t)y});
    gridray_point at = {0, (place.y - HEX_HALF_SIDE / 2) / HEX_PITCH};
    at.x = (place.x - gr_shift_of(&scene->grid, as_in_rows(scene, at)) * GR_HALF_UNIT) / GR_UNIT;
    at = as_in_rows(scene, at);
    return (gridray_point){GR_MIN(at.x, scene->grid.width - 1),
                           GR_MIN(at.y, scene->grid.height - 1)};
}

static void draw_box(gr_drawing *drawing, gr_ink_id ink, uint32_t colour, gridray_point from,
                     gridray_point to) {
    gr_draw(drawing, (gr_shape){.ink = (uint8_t)ink, .form = GR_FORM_BOX, .colour = colour},
            (gridray_point[]){from, to}, 2);
}

/* One box for each stretch of a colour. */
static void draw_floor_row(gr_drawing *drawing, const gr_scene *scene, int32_t y) {
    for (int32_t x = 0, end = 1; x < scene->picture->width; x = end++) {
        uint32_t colour = gr_scene_floor(scene, (gridray_point){x, y});
        while (end < scene->picture->width &&
               gr_scene_floor(scene, (gridray_point){end, y}) == colour)
            end++;
        if (colour != GR_PAPER)
            draw_box(drawing, colour == gr_scene_wall_colour(scene) ? GR_INK_WALL : GR_INK_GROUND,
                     colour, (gridray_point){x * GR_UNIT, y * GR_UNIT},
                     (gridray_point){end * GR_UNIT, (y + 1) * GR_UNIT});
    }
}

static void draw_grid(gr_drawing *drawing, gridray_point size) {
    gr_shape line = {.ink = GR_INK_GRID, .form = GR_FORM_LINE};
    for (int32_t x = GR_UNIT; x < size.x; x += GR_UNIT)
        gr_draw(drawing, line, (gridray_point[]){{x, 0}, {x, size.y}}, 2);
    for (int32_t y = GR_UNIT; y < size.y; y += GR_UNIT)
        gr_draw(drawing, line, (gridray_point[]){{0, y}, {size.x, y}}, 2);
    int32_t inset = gr_inks[GR_INK_FRAME].width / 2;
    draw_box(drawing, GR_INK_FRAME, GR_NO_COLOUR, (gridray_point){inset, inset},
             (gridray_point){size.x - inset, size.y - inset});
}

static void draw_hex(gr_drawing *drawing, const gr_scene *scene, gridray_point at) {
    gridray_point corners[] = {
        {0, -HEX_RADIUS}, {GR_HALF_UNIT, -HEX_HALF_SIDE}, {GR_HALF_UNIT, HEX_HALF_SIDE},
        {0, HEX_RADIUS},  {-GR_HALF_UNIT, HEX_HALF_SIDE}, {-GR_HALF_UNIT, -HEX_HALF_SIDE}};
    for (size_t i = 0; i < GR_COUNT(corners); i++)
        corners[i] = gr_rotated(gr_scene_centre(scene, at), as_in_rows(scene, corners[i]), 0);
    uint32_t colour = gr_scene_floor(scene, at);
    if (colour != GR_PAPER)
        gr_draw(drawing, (gr_shape){GR_INK_PLATE, GR_FORM_POLYGON, .colour = colour}, corners,
                GR_COUNT(corners));
    gr_draw(drawing, (gr_shape){GR_INK_COMB, GR_FORM_POLYGON, .colour = GR_NO_COLOUR}, corners,
            GR_COUNT(corners));
}

void gr_draw_ground(gr_drawing *drawing, const gr_scene *scene) {
    gr_box all = gr_whole_box(&scene->grid);
    if (gr_is_hex(&scene->grid)) {
        GR_EACH_CELL (at, all)
            draw_hex(drawing, scene, at);
        return;
    }
    draw_grid(drawing, gr_scene_size(scene));
    for (int32_t y = 0; y <= all.bottom; y++)
        draw_floor_row(drawing, scene, y);
}

/* A line between two points of the drawing, along which others are placed. */
typedef struct drawn_line {
    gridray_point from;
    double length, dx, dy;
} drawn_line;

static drawn_line line_of(gridray_point from, gridray_point to) {
    double dx = to.x - from.x;
    double dy = to.y - from.y;
    double length = sqrt(dx * dx + dy * dy);
    return (drawn_line){from, length, dx / length, dy / length};
}

static gridray_point point_by(drawn_line line, double along, double aside) {
    return (gridray_point){line.from.x + (int32_t)lround(line.dx * along - line.dy * aside),
                           line.from.y + (int32_t)lround(line.dy * along + line.dx * aside)};
}

static void draw_arrowhead(gr_drawing *drawing, drawn_line line, double tip, double length,
                           uint32_t colour) {
    gridray_point points[] = {point_by(line, tip, 0), point_by(line, tip - length, 12),
                              point_by(line, tip - length, -12)};
    gr_draw(drawing, (gr_shape){GR_INK_SPOT, GR_FORM_POLYGON, .colour = colour}, points,
            GR_COUNT(points));
}

/* A fence on the side between the cells. If it can be crossed the other way, an arrow shows that.
 */
static void draw_forbidden_step(gr_drawing *drawing, const gr_scene *scene, gridray_point at,
                                unsigned heading) {
    const gr_grid *grid = &scene->grid;
    gridray_point other = gr_adjacent(grid, at, heading);
    if (!gr_on_grid(grid, other) || !gr_has_heading(gr_sides(grid, at), heading))
        return;
    drawn_line line =
        line_of(gr_scene_centre(scene, gr_moved(at, heading, 1)), gr_scene_centre(scene, at));
    double half = gr_is_hex(grid) ? HEX_HALF_SIDE : heading % 2 ? 16 : GR_HALF_UNIT;
    gridray_point ends[] = {point_by(line, line.length / 2, half),
                            point_by(line, line.length / 2, -half)};
    gr_draw(drawing, (gr_shape){.ink = GR_INK_FENCE}, ends, 2);
    if (!gr_has_heading(scene->map->forbidden[gr_cell_index(grid, other)], gr_reversed(heading)))
        draw_arrowhead(drawing, line, line.length / 2 + 24, 22, GR_WALL_COLOUR);
}

static void draw_link(gr_drawing *drawing, const gr_scene *scene, const gr_link *link) {
    /* A board shows its portals by their digits. */
    if (scene->board && link->cost == 0 &&
        gr_board_at(scene->board, link->ends[GR_FROM])->piece.portal &&
        gr_board_at(scene->board, link->ends[GR_TO])->piece.portal)
        return;
    gridray_point ends[] = {gr_scene_centre(scene, link->ends[GR_FROM]),
                            gr_scene_centre(scene, link->ends[GR_TO])};
    drawn_line line = line_of(ends[0], ends[1]);
    gr_draw(drawing, (gr_shape){.ink = GR_INK_LINK, .colour = LINK_COLOUR}, ends, 2);
    gr_draw(drawing, (gr_shape){GR_INK_RING, GR_FORM_CIRCLE, 16, .colour = LINK_COLOUR}, ends, 1);
    draw_arrowhead(drawing, line, line.length - 16, 28, LINK_COLOUR);
}

void gr_draw_moves(gr_drawing *drawing, const gr_scene *scene) {
    const gridray_map *map = scene->map;
    for (size_t i = 0; map && i < map->links.list.count; i++)
        draw_link(drawing, scene, &map->links.list.items[i]);
    if (!map || !map->forbidding_cells)
        return;
    gr_box all = gr_whole_box(&scene->grid);
    GR_EACH_CELL (at, all)
        for (unsigned left = map->forbidden[gr_cell_index(&scene->grid, at)]; left;
             left &= left - 1)
            draw_forbidden_step(drawing, scene, at, gr_lowest_bit(left));
}
