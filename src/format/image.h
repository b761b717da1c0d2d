/* Images as maps. A decoder hands over a row of pixels at a time: no picture is held in memory. */
#ifndef GR_FORMAT_IMAGE_H
#define GR_FORMAT_IMAGE_H

#include "format/parsers.h"

/* A shade is from 0, for black, to GR_WHITE; or else GR_CLEAR. */
enum { GR_WHITE = 255, GR_OPAQUE = 255, GR_CLEAR = 256 };

/* What the shades mean. Some mean another thing in an image that has none but the `usual` ones. */
typedef struct gr_shading {
    double cost[GR_CLEAR + 1]; /* 0 blocks */
    unsigned clear_below;      /* a pixel with less alpha is GR_CLEAR */
    bool on_white;             /* any other is laid on white, as a viewer shows it */
    gr_byteset usual;
    gr_byteset doubtful;  /* these all have one cost, */
    double doubtful_cost; /* and this one in such an image, */
    bool needs_clear;     /* which may also have to have a clear pixel */
} gr_shading;

/* What looks darker than half blocks; but on a clear ground, so does a drawing that is all light.
 */
gr_shading gr_plain_shading(void);
gridray_map *gr_parse_image(gridray_context *context, gr_lines lines, const gr_shading *shading);

/* A picture that the host has decoded: red, green, blue and alpha, row by row. */
typedef struct gr_pixels {
    int32_t width, height;
    const uint8_t *rgba;
} gr_pixels;

gridray_map *gr_map_of_pixels(gridray_context *context, const gr_pixels *pixels,
                              const gr_shading *shading);

typedef struct gr_picture_loader {
    gridray_context *context;
    const gr_shading *shading;
    gridray_map *map;
    int32_t width, height;
    gr_byteset floor;
    bool has_costs, has_clear;
    bool in_doubt;   /* only usual shades have been met */
    uint64_t *held;  /* a bit for each doubtful pixel met in that time */
    double own_cost; /* theirs, once the doubt is gone */
} gr_picture_loader;

bool gr_begin_picture(gr_picture_loader *loader, int32_t width, int32_t height, bool has_alpha);

/* Loads every `step`th cell of a row. A pixel is grey or RGB, with or without alpha. */
bool gr_load_pixels(gr_picture_loader *loader, gridray_point at, int32_t step,
                    const uint8_t *pixels, size_t channels);

/* libpng serves this, unless the host does (GRIDRAY_HOST_FORMATS). */
bool gr_decode_png(gr_picture_loader *loader, const void *data, size_t size);
bool gr_decode_netpbm(gr_picture_loader *loader, gr_lines lines);

/* By the weights of Rec. 601. */
static inline uint8_t gr_shade_of_colour(const uint8_t rgb[3]) {
    return (uint8_t)((299U * rgb[0] + 587U * rgb[1] + 114U * rgb[2] + 500) / 1000);
}

#endif
