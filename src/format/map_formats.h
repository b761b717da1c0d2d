/* The readers behind gridray_map_read. Each returns NULL, with the error, on failure. */
#ifndef GR_FORMAT_MAP_FORMATS_H
#define GR_FORMAT_MAP_FORMATS_H

#include "format/options.h"
#include "format/text.h"
#include "route/map.h"

gridray_map *gr_read_movingai(gridray_context *context, const gr_text *text);
bool gr_is_movingai_header(gr_span line);

#endif
