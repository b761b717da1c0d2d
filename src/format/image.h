/* Images as maps. A decoder turns each pixel into a shade, from 0 for black to 255 for white, and
 * puts it straight into the map: no picture is ever held in memory. */
#ifndef GR_FORMAT_IMAGE_H
#define GR_FORMAT_IMAGE_H

#include "format/map_formats.h"

enum { GR_WHITE = 255, GR_OPAQUE = 255 };

/* Which shades are open. */
typedef struct gr_shading {
    gr_byteset floor;
    gr_byteset translucent_floor; /* for pixels that are not opaque */
    bool on_white;                /* those are first laid on white, as a viewer shows them */
} gr_shading;

/* For a plain image, where what looks darker than half blocks. */
gr_shading gr_plain_shading(void);

gridray_map *gr_read_image(gridray_context *context, const void *data, size_t size,
                           const gr_shading *shading);
gridray_map *gr_read_png(gridray_context *context, const void *data, size_t size,
                         const gr_shading *shading);
gridray_map *gr_read_netpbm(gridray_context *context, const gr_text *text,
                            const gr_shading *shading);

/* True for PNG, and for the common formats that are known only to be refused by name. */
bool gr_has_image_signature(const void *data, size_t size);
bool gr_has_netpbm_header(const gr_text *text);

/* By the weights of Rec. 601. */
static inline uint8_t gr_shade_of_colour(const uint8_t rgb[3]) {
    return (uint8_t)((299U * rgb[0] + 587U * rgb[1] + 114U * rgb[2] + 500) / 1000);
}

static inline bool gr_pixel_is_floor(const gr_shading *shading, uint8_t shade, uint8_t alpha) {
    if (alpha == GR_OPAQUE)
        return gr_byteset_has(&shading->floor, shade);
    if (shading->on_white)
        shade = (uint8_t)(GR_WHITE - ((GR_WHITE - shade) * alpha + GR_OPAQUE / 2) / GR_OPAQUE);
    return gr_byteset_has(&shading->translucent_floor, shade);
}

#endif
