/* What there is to draw, whatever the kind of picture. */
#ifndef GR_RENDER_PICTURE_H
#define GR_RENDER_PICTURE_H

#include <gridray/render.h>

#include "grid/map.h"
#include "trace/light.h"

struct gridray_picture {
    const gridray_board *board; /* NULL for a picture of a map */
    const gridray_map *map;     /* for a board: NULL, or its world */
    const gridray_field *field;
    int32_t width, height;
    gr_points path;
    gr_points line; /* none, or for each point of the path its exact place, in the units of SVG */
    gr_bytes hops;  /* none, or for each point of the path whether a hop leads to it */
    gridray_point ends[2]; /* start and goal */
    bool has_end[2];
    bool has_entry;
    gr_beam entry;
};

/* A picture with what has to be worked out before it is drawn. */
typedef struct gr_scene {
    const gridray_picture *picture;
    const gridray_board *board;
    const gridray_map *map; /* NULL for a board that has only squares and portals */
    gridray_map *own_map;
    gr_grid grid;
    gridray_board *traced; /* the board as the beams see it; NULL without beams */
    gr_light light;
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
/* Does a hop lead to that point of the path? */
bool gr_scene_hops_to(const gr_scene *scene, size_t point);

/* Where GR_START or GR_GOAL lies; false if nowhere. The second is also false on a piece. */
bool gr_scene_end(const gr_scene *scene, gr_kind_id sign, gridray_point *at);
bool gr_scene_sign(const gr_scene *scene, gr_kind_id sign, gridray_point *at);

/* Colours are 0xRRGGBB. Any two that must be told apart also differ in lightness. */
enum {
    GR_NO_COLOUR = 0,
    GR_PAPER = 0xffffff,
    GR_DARK = 0x1f2937,
    GR_WALL_COLOUR = 0x414b5c,
    GR_MARGIN_COLOUR = 0xb4bbc6,
    GR_BEAM_COLOUR = 0xe5391f,
    GR_PATH_COLOUR = 0x0b63c5,
    GR_LIT_COLOUR = 0xffc933,
    GR_START_COLOUR = 0x00875f
};

/* In grey print, the usual walls would melt into the far end of a field. */
static inline uint32_t gr_scene_wall_colour(const gr_scene *scene) {
    return scene->picture->field ? 0x14181f : GR_WALL_COLOUR;
}

/* A cell's cost in the field, from 0 to 1 for the farthest; INFINITY for no way. */
double gr_scene_heat(const gr_scene *scene, gridray_point at);

/* The colour of a wall, or of the margin round one; or else of a cell's heat or terrain. */
uint32_t gr_scene_floor(const gr_scene *scene, gridray_point at);

/* A rectangle of cells, summed up. */
typedef struct gr_patch {
    uint32_t colour; /* the mean of the floor */
    uint32_t mark;   /* the colour of a beam or a piece in it, or GR_NO_COLOUR */
    double walls;    /* their share */
    double heat;     /* the least */
} gr_patch;

/* The patch may reach past the right and the bottom of the grid. */
gr_patch gr_scene_patch(const gr_scene *scene, gridray_point first, gridray_point size);

/* How many parts of that size hold `whole`, which is above 0. */
static inline int32_t gr_parts_of(int32_t whole, int32_t part) {
    return (whole - 1) / part + 1;
}

/* The rules and the costs of terrain as sentences, still to be made safe. NULL on failure. */
char *gr_describe_rules(gridray_context *context, const gridray_board *board);

/* From light yellow at 0 to violet at 1, darker all the way. */
uint32_t gr_heat_colour(double share);

/* `share` of the way from one colour to the other. */
uint32_t gr_blend(uint32_t from, uint32_t to, double share);

#endif
