/* A pack: levels, each with all that is known of it. */
#ifndef GR_GENERATE_PACK_H
#define GR_GENERATE_PACK_H

#include "generate/grade.h"

typedef struct gr_packed_level {
    char *id, *level, *solution;
    char *chapter; /* NULL for none */
    uint64_t measures[GR_MEASURES];
    uint64_t shape; /* its gr_shape_hash */
} gr_packed_level;

struct gridray_pack {
    GR_LIST(gr_packed_level) levels;
    char *title; /* NULL for none */
};

void gr_packed_level_clear(gr_packed_level *packed);
void gr_pack_clear(gridray_pack *pack);

/* Fills in the text, the solution and the measures. GRIDRAY_NO if there is no solution. */
gridray_outcome gr_pack_board(gr_budget *budget, const gridray_board *board,
                              gr_packed_level *packed);

#endif
