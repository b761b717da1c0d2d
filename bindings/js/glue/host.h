/* What the package needs besides the public API. src/exports.ts declares the same. */
#ifndef GRIDRAY_WEB_HOST_H
#define GRIDRAY_WEB_HOST_H

#include <gridray/gridray.h>

/* A context whose progress and notes go to JavaScript. */
gridray_context *web_context_new(void);

/* Memory for arguments and results. Free it with gridray_free. */
void *web_alloc(gridray_context *context, size_t count, size_t size);

gridray_corners web_map_corners(const gridray_map *map);
gridray_metric web_map_metric(const gridray_map *map);

/* Copies a whole field, row by row. `next` gets the indices of cells. */
void web_field_copy(const gridray_field *field, const gridray_map *map, double *costs,
                    int32_t *next);

#endif
