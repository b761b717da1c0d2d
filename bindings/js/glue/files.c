#include "files.h"

#include "format/image.h"

#include <string.h>

/* In place of libpng. */
bool gr_decode_png(gr_picture_loader *loader, const void *data, size_t size) {
    (void)data;
    (void)size;
    return GR_FAIL(loader->context, GRIDRAY_ERROR_UNSUPPORTED, GR_NOWHERE,
                   "decode a PNG image first, and pass its pixels as an ImageData has them");
}

gridray_map *web_map_of_pixels(gridray_context *context, int32_t width, int32_t height,
                               const uint8_t *rgba) {
    gr_shading shading = gr_plain_shading();
    return gr_map_of_pixels(context, &(gr_pixels){width, height, rgba}, &shading);
}

static const char *load_supplied(void *user, const char *name, const void **data, size_t *size) {
    (void)name;
    const gr_span *file = user;
    *data = file->text;
    *size = file->length;
    return NULL;
}

void *web_supply_file(gridray_context *context, gridray_read_options *options, const void *data,
                      size_t size) {
    gr_span *file = gr_alloc(context, 1, sizeof *file);
    if (file) {
        *file = (gr_span){data, size, GR_NOWHERE};
        gridray_read_options_set_loader(options, load_supplied, file);
    }
    return file;
}

void *web_supply_pixels(gridray_context *context, gridray_read_options *options, int32_t width,
                        int32_t height, const uint8_t *rgba) {
    gr_pixels *pixels = gr_alloc(context, 1, sizeof *pixels);
    if (pixels)
        *pixels = (gr_pixels){width, height, rgba};
    options->pixels = pixels;
    return pixels;
}

static const char *load_nothing(void *user, const char *name, const void **data, size_t *size) {
    (void)user;
    (void)name;
    *data = NULL;
    *size = 0;
    return "pass it as the option image";
}

void web_supply_nothing(gridray_read_options *options) {
    gridray_read_options_set_loader(options, load_nothing, NULL);
}

static const char *note_name(void *user, const char *name, const void **data, size_t *size) {
    *(char **)user = gr_copy_text(NULL, name, strlen(name));
    *data = NULL;
    *size = 0;
    return "out of memory"; /* which is seen only if that copy failed */
}

char *web_ros_image_name(gridray_context *context, const void *yaml, size_t size) {
    char *name = NULL;
    gridray_read_options options = {
        .format = GRIDRAY_FORMAT_ROS, .loader = note_name, .loader_user = &name};
    gridray_map_free(gridray_map_read(context, yaml, size, &options));
    return name;
}
