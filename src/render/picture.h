/* What there is to draw, whatever the kind of picture. */
#ifndef GR_RENDER_PICTURE_H
#define GR_RENDER_PICTURE_H

#include <gridray/render.h>

#include "trace/field.h"

struct gridray_picture {
    const gridray_board *board; /* one of these two is NULL */
    const gridray_map *map;
    const gridray_field *field;
    int32_t width, height;
    gr_points path;
    gridray_point ends[2]; /* start and goal */
    bool has_end[2];
    bool has_entry;
    gr_beam entry;
};

/* A picture with what has to be worked out before it is drawn. */
typedef struct gr_scene {
    const gridray_picture *picture;
    const gridray_board *board;
    gridray_board *traced; /* the board as the beams see it; NULL without beams */
    gr_field light;
    double farthest; /* the largest finite cost in the field */
} gr_scene;

/* Close the scene whether or not this succeeds. */
bool gr_scene_open(gridray_context *context, gr_scene *scene, const gridray_picture *picture,
                   uint32_t flags);
void gr_scene_close(gr_scene *scene);

/* Sets of directions: how beams come into a cell, and how they go out. */
unsigned gr_scene_arrivals(const gr_scene *scene, gridray_point at);
unsigned gr_scene_departures(const gr_scene *scene, gridray_point at);

/* A target that is lit, or a mine that is hit. */
bool gr_scene_is_lit(const gr_scene *scene, gridray_point at);
bool gr_scene_is_wall(const gr_scene *scene, gridray_point at);
bool gr_scene_is_hop(const gr_scene *scene, gridray_point from, gridray_point to);

/* Where the sign GR_START or GR_GOAL is to be added; false if nowhere. */
bool gr_scene_sign(const gr_scene *scene, gr_kind_id sign, gridray_point *at);

/* Colours are 0xRRGGBB. Any two that must be told apart also differ in lightness. */
enum {
    GR_NO_COLOUR = 0,
    GR_PAPER = 0xffffff,
    GR_DARK = 0x1f2937,
    GR_WALL_COLOUR = 0x414b5c,
    GR_BEAM_COLOUR = 0xe5391f,
    GR_PATH_COLOUR = 0x0b63c5,
    GR_LIT_COLOUR = 0xffc933,
    GR_START_COLOUR = 0x00875f
};

/* The colour under a cell that is no wall: its heat, or else the shade of its terrain. */
uint32_t gr_scene_ground(const gr_scene *scene, gridray_point at);

/* From light yellow at 0 to dark violet at 1, darker all the way. */
uint32_t gr_heat_colour(double share);

/* `share` of the way from one colour to the other. */
uint32_t gr_blend(uint32_t from, uint32_t to, double share);

#endif
