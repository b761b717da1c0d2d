/* The light, the walls and the colours of a picture, cell by cell. */
#include "render/picture.h"

#include "trace/tracer.h"

#include <math.h>

static bool shine(gridray_context *context, gr_scene *scene) {
    scene->traced = gr_traceable_view(context, scene->board);
    if (!scene->traced)
        return false;
    gr_plane emitters = {0};
    gr_survey survey = {gr_palette_select(&scene->traced->palette, gr_is_emitter), &emitters};
    gr_budget budget = gr_budget_start(context);
    const gridray_picture *picture = scene->picture;
    bool shone = gr_light_lay(&budget, &scene->light, scene->traced, &survey, 1) &&
                 (!picture->has_entry || GR_PUSH(context, scene->light.waiting, picture->entry)) &&
                 gr_light_fire_all(&budget, &scene->light, &emitters);
    gr_plane_release(&emitters);
    return shone;
}

static bool shine_without_limit(gridray_context *context, gr_scene *scene) {
    gridray_context unlimited = context ? *context : (gridray_context){0};
    unlimited.max_work = 0;
    unlimited.progress = NULL;
    if (shine(&unlimited, scene))
        return true;
    gr_copy_error(context, &unlimited);
    return false;
}

static bool measure_field(gridray_context *context, gr_scene *scene) {
    const gridray_picture *picture = scene->picture;
    for (gridray_point at = {0, 0}; at.y < picture->height; at.y++) {
        for (at.x = 0; at.x < picture->width; at.x++) {
            double cost = gridray_field_cost(picture->field, at);
            if (isnan(cost))
                return GR_BAD_ARGUMENT(context, "the field has not been computed for this map");
            if (isfinite(cost))
                scene->farthest = GR_MAX(scene->farthest, cost);
        }
    }
    return true;
}

bool gr_scene_open(gridray_context *context, gr_scene *scene, const gridray_picture *picture,
                   uint32_t flags) {
    *scene = (gr_scene){.picture = picture, .board = picture->board};
    if (flags & ~(GRIDRAY_RENDER_BEAMS | GRIDRAY_RENDER_UNTITLED | GRIDRAY_RENDER_COLOUR))
        return GR_BAD_ARGUMENT(context, "%u holds an unknown flag", (unsigned)flags);
    scene->map = picture->map;
    if (!scene->map && gr_board_has_world(scene->board) &&
        !(scene->map = scene->own_map = gridray_map_from_board(context, scene->board)))
        return false;
    scene->grid = scene->map ? scene->map->grid : gr_grid_of(picture->width, picture->height);
    if (picture->field && !measure_field(context, scene))
        return false;
    return !scene->board || !(flags & GRIDRAY_RENDER_BEAMS) || gr_board_has_world(scene->board) ||
           gr_is_hex(&scene->grid) ||
           (gr_board_check(context, scene->board) && shine_without_limit(context, scene));
}

void gr_scene_close(gr_scene *scene) {
    gr_light_release(&scene->light);
    gridray_free(scene->traced);
    gridray_map_free(scene->own_map);
}

unsigned gr_scene_arrivals(const gr_scene *scene, gridray_point at) {
    return scene->traced ? gr_light_arrivals(&scene->light, at) : 0;
}

unsigned gr_scene_departures(const gr_scene *scene, gridray_point at) {
    if (!scene->traced)
        return 0;
    const gr_cell *cell = gr_board_at(scene->traced, at);
    if (cell->piece.portal)
        at = gr_portal_twin(&scene->board->portals[cell->piece.portal], at);
    unsigned ways = cell->optics.emits;
    for (unsigned in = gr_scene_arrivals(scene, at); in; in &= in - 1)
        ways |= cell->optics.out[gr_lowest_bit(in)];
    return ways;
}

bool gr_scene_is_lit(const gr_scene *scene, gridray_point at) {
    unsigned arrivals = gr_scene_arrivals(scene, at);
    if (!arrivals)
        return false;
    const gr_cell *cell = gr_board_at(scene->traced, at);
    return cell->piece.kind == GR_MINE || (arrivals & cell->optics.lights);
}

bool gr_scene_is_wall(const gr_scene *scene, gridray_point at) {
    return scene->board ? gr_board_at(scene->board, at)->piece.kind == GR_WALL
                        : isinf(gridray_map_cost(scene->picture->map, at));
}

/* Of a bare list of points, it can only tell that a hop is possible. */
bool gr_scene_hops_to(const gr_scene *scene, size_t point) {
    const gridray_picture *picture = scene->picture;
    if (picture->hops.count)
        return picture->hops.items[point];
    gridray_point from = picture->path.items[point - 1];
    gridray_point to = picture->path.items[point];
    if (scene->map)
        return isfinite(gr_link_cost(&scene->map->links, &scene->grid, from, to)) ||
               (gr_king_distance(from, to) > 1 && gr_headings_between(&scene->grid, from, to));
    unsigned digit = gr_board_at(scene->board, from)->piece.portal;
    return digit && gr_board_at(scene->board, to)->piece.portal == digit;
}

static bool find_path_end(const gridray_picture *picture, bool goal, gridray_point *at) {
    if (picture->has_end[goal])
        *at = picture->ends[goal];
    else if (picture->path.count)
        *at = picture->path.items[goal ? picture->path.count - 1 : 0];
    return picture->has_end[goal] || picture->path.count;
}

/* The start hides a goal on the same cell. */
bool gr_scene_end(const gr_scene *scene, gr_kind_id sign, gridray_point *at) {
    gridray_point start;
    return find_path_end(scene->picture, sign == GR_GOAL, at) &&
           !(sign == GR_GOAL && find_path_end(scene->picture, false, &start) &&
             gr_same_point(start, *at));
}

bool gr_scene_sign(const gr_scene *scene, gr_kind_id sign, gridray_point *at) {
    if (!gr_scene_end(scene, sign, at))
        return false;
    unsigned kind = scene->board ? gr_board_at(scene->board, *at)->piece.kind : GR_EMPTY;
    return kind == GR_EMPTY || kind == GR_RESERVED || kind == GR_PATH || kind == GR_TERRAIN ||
           kind == GR_WALL;
}

uint32_t gr_blend(uint32_t from, uint32_t to, double share) {
    uint32_t weight = (uint32_t)(share * 256);
    uint32_t colour = 0;
    for (unsigned shift = 0; shift < 24; shift += 8)
        colour |= ((from >> shift & 255) * (256 - weight) + (to >> shift & 255) * weight) / 256
                  << shift;
    return colour;
}

uint32_t gr_heat_colour(double share) {
    static const uint32_t stops[] = {0xf9e66b, 0x9bd57f, 0x45b3a5, 0x3f86c2, 0x6c4fb3};
    size_t last = GR_COUNT(stops) - 1;
    double place = share * (double)last;
    size_t stop = GR_MIN((size_t)place, last - 1);
    return gr_blend(stops[stop], stops[stop + 1], place - (double)stop);
}

double gr_scene_heat(const gr_scene *scene, gridray_point at) {
    double cost = gridray_field_cost(scene->picture->field, at);
    return cost > 0 && isfinite(cost) ? cost / scene->farthest : cost;
}

uint32_t gr_scene_floor(const gr_scene *scene, gridray_point at) {
    enum { SLOW = 0xa8793c, QUICK = 0xbfe8e0, WATER = 0x9cc7ee };
    const gridray_picture *picture = scene->picture;
    if (gr_scene_is_wall(scene, at)) {
        if (scene->board || isinf(gr_own_cost(scene->map, at)))
            return gr_scene_wall_colour(scene);
        return gr_ground_of(scene->map, at) == GRIDRAY_GROUND_DEEP_WATER ? WATER : GR_MARGIN_COLOUR;
    }
    if (picture->field) {
        double heat = gr_scene_heat(scene, at);
        return isinf(heat) ? GR_PAPER : gr_heat_colour(heat);
    }
    double cost =
        scene->board ? gr_board_at(scene->board, at)->cost : gridray_map_cost(picture->map, at);
    return cost >= 1 ? gr_blend(GR_PAPER, SLOW, (cost - 1) / (cost + 3))
                     : gr_blend(QUICK, GR_PAPER, cost);
}
