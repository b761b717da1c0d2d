/* Hands an image to its decoder. */
#include "format/image.h"

#include <string.h>

static bool starts_with(const void *data, size_t size, const char *signature) {
    return data && gr_span_starts((gr_span){data, size, {0}}, signature);
}

static bool is_png(const void *data, size_t size) {
    return starts_with(data, size, "\x89PNG");
}

static bool is_binary_netpbm(const void *data, size_t size) {
    return starts_with(data, size, "P4") || starts_with(data, size, "P5") ||
           starts_with(data, size, "P6");
}

static const char *foreign_format(const void *data, size_t size) {
    if (starts_with(data, size, "\xff\xd8\xff"))
        return "JPEG";
    if (starts_with(data, size, "GIF87a") || starts_with(data, size, "GIF89a"))
        return "GIF";
    bool bmp = starts_with(data, size, "BM") && size > 10 &&
               memcmp((const char *)data + 6, "\0\0\0\0", 4) == 0;
    return bmp ? "BMP" : NULL;
}

bool gr_has_image_signature(const void *data, size_t size) {
    return is_png(data, size) || foreign_format(data, size);
}

gr_shading gr_plain_shading(void) {
    gr_shading shading = {.on_white = true};
    for (unsigned shade = GR_WHITE / 2 + 1; shade <= GR_WHITE; shade++)
        gr_byteset_add(&shading.floor, (uint8_t)shade);
    shading.translucent_floor = shading.floor;
    return shading;
}

gridray_map *gr_read_image(gridray_context *context, const void *data, size_t size,
                           const gr_shading *shading) {
    if (is_png(data, size))
        return gr_read_png(context, data, size, shading);
    const char *foreign = foreign_format(data, size);
    if (foreign) {
        gr_set_error(context, GRIDRAY_ERROR_INPUT, GR_NOWHERE,
                     "this is a %s image; save it as PNG or PGM", foreign);
        return NULL;
    }
    /* Pixels may look like anything that gets tidied away from a text. */
    gr_text text = {.data = data, .size = size};
    gridray_map *map = is_binary_netpbm(data, size) || gr_text_open_map(context, &text, data, size)
                           ? gr_read_netpbm(context, &text, shading)
                           : NULL;
    gr_text_close(&text);
    return map;
}
