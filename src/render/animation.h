/* Travellers that move over a map, as an SVG that plays by itself: SMIL needs no script. */
#ifndef GR_RENDER_ANIMATION_H
#define GR_RENDER_ANIMATION_H

#include "render/picture.h"

/* Gives a traveller's cells at times 0, 1, ... as gridray_fleet_path does. */
typedef size_t gr_track_reader(const void *source, size_t traveller, gridray_point *cells,
                               size_t capacity);

typedef struct gr_animation {
    const gridray_map *map;
    size_t travellers; /* those with no cells are left out */
    size_t steps;      /* no track is longer than one more than this */
    gr_track_reader *read_track;
    const void *source;
} gr_animation;

char *gr_animation_svg(gridray_context *context, const gr_animation *animation);

#endif
