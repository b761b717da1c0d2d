/* What the package needs besides the public API. */
#ifndef GRIDRAY_WEB_HOST_H
#define GRIDRAY_WEB_HOST_H

#include <gridray/gridray.h>

/* A context whose progress and notes go to JavaScript. */
gridray_context *web_context_new(void);

/* Memory for arguments and results. Free it with gridray_free. */
void *web_alloc(gridray_context *context, size_t count, size_t size);

/* Copies for each cell, row by row, the index of the one that gridray_field_next gives. */
void web_field_copy_next(const gridray_field *field, int32_t width, int32_t height, int32_t *next);

/* Link `index` of a map. Gives its cost, or a negative number past the last. */
double web_map_link(const gridray_map *map, size_t index, gridray_point ends[2]);

/* Copies the two ends of up to `capacity` forbidden steps, and returns how many there are. */
size_t web_map_forbidden(const gridray_map *map, gridray_point *ends, size_t capacity);

/* Those of the whole map, row by row. */
void web_map_copy_grounds(const gridray_map *map, uint8_t *grounds);

/* Gives the x and y of the bottom left corner, and the cosine and sine of the yaw. */
void web_map_frame(const gridray_map *map, double numbers[4]);
void web_map_set_frame(gridray_map *map, double resolution, double x, double y, double yaw);

#endif
