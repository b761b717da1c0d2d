#ifndef GR_FORMAT_OPTIONS_H
#define GR_FORMAT_OPTIONS_H

#include <gridray/read.h>

struct gridray_read_options {
    gridray_format format;
    char *legend;
    gridray_cells cells;
    gridray_unknown unknown;
    gridray_loader loader;
    void *loader_user;
};

/* The options, or the defaults for NULL. */
const gridray_read_options *gr_read_options(const gridray_read_options *options);

static inline bool gr_is_board_format(gridray_format format) {
    return format == GRIDRAY_FORMAT_BOARD || format == GRIDRAY_FORMAT_COMPACT ||
           format == GRIDRAY_FORMAT_SPACED;
}

#endif
