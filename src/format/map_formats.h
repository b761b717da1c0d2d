/* The readers behind gridray_map_read. Each returns NULL, with the error, on failure. */
#ifndef GR_FORMAT_MAP_FORMATS_H
#define GR_FORMAT_MAP_FORMATS_H

#include "format/options.h"
#include "format/text.h"
#include "grid/load.h"

gridray_map *gr_read_movingai(gridray_context *context, const gr_text *text);
bool gr_is_movingai_header(gr_span line);

gridray_map *gr_read_csv(gridray_context *context, const gr_text *text, gridray_cells cells);
gridray_map *gr_read_json(gridray_context *context, const gr_text *text, gridray_cells cells);
gridray_map *gr_read_ros(gridray_context *context, const gr_text *text,
                         const gridray_read_options *options);

/* The error of a reader whose library is not in the build. */
static inline bool gr_refuse_format(gridray_context *context, const char *what) {
    return GR_FAIL(context, GRIDRAY_ERROR_UNSUPPORTED, GR_NOWHERE,
                   "this build cannot read %s: it was made without GRIDRAY_FORMATS", what);
}

#endif
