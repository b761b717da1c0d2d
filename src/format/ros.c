/* Reads ROS maps: what each shade of the image means, by the rules of Nav2's map server. */
#include "format/image.h"
#include "format/ros_yaml.h"

#include <math.h>

enum { UNKNOWN = -1, FREE = 0, OCCUPIED = 100 };

/* In single precision, as Nav2 does it, so a shade right at a threshold falls on the same side. */
static int occupancy_of(const gr_ros_settings *settings, unsigned shade) {
    if (settings->mode == GR_ROS_RAW)
        return shade <= OCCUPIED ? (int)shade : UNKNOWN;
    float lightness = (float)shade / GR_WHITE;
    float level = settings->negate ? lightness : 1 - lightness;
    if (level <= (float)settings->free_thresh)
        return FREE;
    if (level >= (float)settings->occupied_thresh)
        return OCCUPIED;
    if (settings->mode == GR_ROS_TRINARY)
        return UNKNOWN;
    float range = (float)(settings->occupied_thresh - settings->free_thresh);
    return (int)roundf((level - (float)settings->free_thresh) / range * OCCUPIED);
}

static bool is_free_space(int occupancy, gridray_unknown unknown) {
    return occupancy == UNKNOWN ? unknown == GRIDRAY_UNKNOWN_FREE : occupancy < OCCUPIED;
}

static gr_shading shading_of(const gr_ros_settings *settings, gridray_unknown unknown) {
    gr_shading shading = {0};
    for (unsigned shade = 0; shade <= GR_WHITE; shade++) {
        int occupancy = occupancy_of(settings, shade);
        if (is_free_space(occupancy, unknown))
            gr_byteset_add(&shading.floor, (uint8_t)shade);
        if (is_free_space(settings->mode == GR_ROS_RAW ? occupancy : UNKNOWN, unknown))
            gr_byteset_add(&shading.translucent_floor, (uint8_t)shade);
    }
    return shading;
}

/* The caller knows only the YAML file, so the error points at the image's name in it. */
static void blame_image(gridray_context *context, const gr_ros_settings *settings) {
    if (!context || context->error == GRIDRAY_ERROR_MEMORY)
        return;
    gridray_context cause = *context;
    gr_place place = cause.error_place;
    if (place.line)
        gr_set_error(context, cause.error, settings->image_place, "%.120s:%u:%u: %s",
                     settings->image, place.line, place.column, cause.message);
    else
        gr_set_error(context, cause.error, settings->image_place, "%.120s: %s", settings->image,
                     cause.message);
}

static gridray_map *read_image(gridray_context *context, const gr_ros_settings *settings,
                               const gridray_read_options *options) {
    const void *data = NULL;
    size_t size = 0;
    if (!options->loader) {
        gr_set_error(context, GRIDRAY_ERROR_ARGUMENT, settings->image_place,
                     "a ROS map needs a loader for its image; see gridray_read_options_set_loader");
        return NULL;
    }
    const char *failure = options->loader(options->loader_user, settings->image, &data, &size);
    if (failure) {
        gr_set_error(context, GRIDRAY_ERROR_INPUT, settings->image_place,
                     "cannot read the image '%.120s': %s", settings->image, failure);
        return NULL;
    }
    gr_shading shading = shading_of(settings, options->unknown);
    gridray_map *map = gr_read_image(context, data, size, &shading);
    if (!map)
        blame_image(context, settings);
    return map;
}

gridray_map *gr_read_ros(gridray_context *context, const gr_text *text,
                         const gridray_read_options *options) {
    gr_ros_settings settings;
    gridray_map *map = gr_read_ros_settings(context, text, &settings)
                           ? read_image(context, &settings, options)
                           : NULL;
    if (map)
        gr_map_load_frame(map,
                          (gr_frame){settings.resolution, settings.origin[0], settings.origin[1],
                                     cos(settings.origin[2]), sin(settings.origin[2])});
    gridray_free(settings.image);
    return map;
}
