/* Map files, in a build with neither libpng nor libyaml: the host decodes pictures. */
#ifndef GRIDRAY_WEB_FILES_H
#define GRIDRAY_WEB_FILES_H

#include <gridray/gridray.h>

/* `rgba` has four bytes a pixel, row by row. Returns NULL on failure. */
gridray_map *web_map_of_pixels(gridray_context *context, int32_t width, int32_t height,
                               const uint8_t *rgba);

/* These give a ROS map its image, as a Netpbm file or as pixels, which must outlive the reading.
 * Free the result with gridray_free after that. It is NULL on failure. */
void *web_supply_file(gridray_context *context, gridray_read_options *options, const void *data,
                      size_t size);
void *web_supply_pixels(gridray_context *context, gridray_read_options *options, int32_t width,
                        int32_t height, const uint8_t *rgba);

/* Makes the reading of a ROS map fail with a message in JavaScript's terms. */
void web_supply_nothing(gridray_read_options *options);

/* The image that a ROS map names. Free it with gridray_free. Returns NULL on failure. */
char *web_ros_image_name(gridray_context *context, const void *yaml, size_t size);

#endif
