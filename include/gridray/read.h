/* Input formats, and the options that every reader takes. */
#ifndef GRIDRAY_READ_H
#define GRIDRAY_READ_H

#include "context.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum gridray_format {
    GRIDRAY_FORMAT_AUTO = 0,
    GRIDRAY_FORMAT_BOARD = 1, /* compact or spaced, whichever it is */
    GRIDRAY_FORMAT_COMPACT = 2,
    GRIDRAY_FORMAT_SPACED = 3,
    GRIDRAY_FORMAT_BALL = 4,
    GRIDRAY_FORMAT_MOVINGAI = 5,
    GRIDRAY_FORMAT_IMAGE = 6,
    GRIDRAY_FORMAT_ROS = 7,
    GRIDRAY_FORMAT_CSV = 8,
    GRIDRAY_FORMAT_JSON = 9, /* any nested list, such as a printed NumPy array */
    GRIDRAY_FORMAT_ESRI = 10
} gridray_format;

/* Readers take NULL for the defaults. */
typedef struct gridray_read_options gridray_read_options;

GRIDRAY_API gridray_read_options *gridray_read_options_new(gridray_context *context);
GRIDRAY_API void gridray_read_options_free(gridray_read_options *options);
GRIDRAY_API void gridray_read_options_set_format(gridray_read_options *options,
                                                 gridray_format format);

/* As the `legend` header, for example "x=*, o=@". It is copied, and checked when it is used. */
GRIDRAY_API bool gridray_read_options_set_legend(gridray_context *context,
                                                 gridray_read_options *options, const char *legend);

/* What the numbers of a table mean. There is no default, as other tools disagree on 0. */
typedef enum gridray_cells {
    GRIDRAY_CELLS_UNSET = 0,
    GRIDRAY_CELLS_WALLS = 1, /* non-zero blocks */
    GRIDRAY_CELLS_COSTS = 2  /* the cost of stepping there; 0, empty, inf and nan block */
} gridray_cells;

GRIDRAY_API void gridray_read_options_set_cells(gridray_read_options *options, gridray_cells cells);

/* The number that is floor under GRIDRAY_CELLS_WALLS, in place of 0. */
GRIDRAY_API void gridray_read_options_set_floor(gridray_read_options *options, double value);

/* What a CSV table has labels for. By default they are recognised, and a table that leaves doubt is
 * refused. */
typedef enum gridray_labels {
    GRIDRAY_LABELS_AUTO = 0,
    GRIDRAY_LABELS_NONE = 1,
    GRIDRAY_LABELS_COLUMNS = 2, /* in the first row */
    GRIDRAY_LABELS_ROWS = 3,    /* in the first column */
    GRIDRAY_LABELS_BOTH = 4
} gridray_labels;

GRIDRAY_API void gridray_read_options_set_labels(gridray_read_options *options,
                                                 gridray_labels labels);

/* What becomes of the unknown cells of a ROS map. */
typedef enum gridray_unknown {
    GRIDRAY_UNKNOWN_BLOCKED = 0,
    GRIDRAY_UNKNOWN_FREE = 1
} gridray_unknown;

GRIDRAY_API void gridray_read_options_set_unknown(gridray_read_options *options,
                                                  gridray_unknown unknown);

/* Supplies the image that a ROS map names, or a scenario's patches, since the library opens no
 * files. `name` is as the map has it, and may be any path. Returns NULL, or else the reason for
 * failing. The bytes and the reason stay the loader's, and must last until the read returns. */
typedef const char *(*gridray_loader)(void *user, const char *name, const void **data,
                                      size_t *size);

GRIDRAY_API void gridray_read_options_set_loader(gridray_read_options *options,
                                                 gridray_loader loader, void *user);

struct gridray_board;
struct gridray_map;
struct gridray_ball;

/* Reads a file that may hold any of several things; pass NULL for those that are of no use. A board
 * becomes a map if `board` is NULL. One result is set and the others are NULL; on failure, all are.
 * Returns the format that it chose, or GRIDRAY_FORMAT_AUTO if it failed before that. */
GRIDRAY_API gridray_format gridray_read(gridray_context *context, const void *data, size_t size,
                                        const gridray_read_options *options,
                                        struct gridray_board **board, struct gridray_map **map,
                                        struct gridray_ball **ball);

/* What `data` looks like; text that looks like nothing else is GRIDRAY_FORMAT_BOARD. Integers
 * between blanks are GRIDRAY_FORMAT_BALL, which gridray_map_read takes as a table if cells are set.
 * Returns GRIDRAY_FORMAT_AUTO on failure. */
GRIDRAY_API gridray_format gridray_detect_format(gridray_context *context, const void *data,
                                                 size_t size);

#ifdef __cplusplus
}
#endif
#endif
