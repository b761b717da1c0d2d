/* A scenario: queries with their lengths, and for a map that changes, the patches in between. */
#ifndef GR_FORMAT_SCENARIO_H
#define GR_FORMAT_SCENARIO_H

#include "format/parsers.h"

/* A rectangle of cells, whose costs begin at `first` in those of all patches. */
typedef struct gr_map_patch {
    gridray_point size;
    size_t first;
} gr_map_patch;

typedef struct gr_map_change {
    size_t query; /* that it comes before */
    size_t patch;
    gridray_point at;
} gr_map_change;

struct gridray_scenario {
    gr_points starts, goals;
    GR_LIST(double) lengths;
    gridray_point size; /* of the map */
    GR_LIST(gr_map_patch) patches;
    GR_LIST(double) costs;
    GR_LIST(gr_map_change) changes;
};

/* changing.c: `version 2`, which reads its patch file through `open_patches`. That sets the lines,
 * or fails with the error. */
typedef bool gr_patch_opener(gridray_context *context, void *user, gr_span name, gr_lines *lines);
gridray_scenario *gr_parse_changing_scenario(gridray_context *context, gr_lines lines,
                                             gr_patch_opener *open_patches, void *user);

#endif
